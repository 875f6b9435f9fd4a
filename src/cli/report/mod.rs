//! Reports in each format. Users' text stays text in all of them.

pub mod json;
mod junit;
pub mod text;

use super::args::Format;
#[cfg(unix)]
use super::grader::{class, feedback};
use super::output;
use crate::engine::error::{Error, Result};
use crate::engine::verdict::{Code, Finding, Verdict};
use crate::grader::marks::Mark;

/// What was concluded about one input.
#[derive(Clone, Debug)]
pub struct Report {
    pub input: String,
    pub findings: Vec<Finding>,
    pub error: Option<Error>,
    /// For `grade` and `marks` only.
    pub mark: Option<Mark>,
}

impl Report {
    pub fn new(input: impl ToString, outcome: Result<Vec<Finding>>) -> Self {
        let (findings, error) = match outcome {
            Ok(findings) => (findings, None),
            Err(error) => (Vec::new(), Some(error)),
        };
        Self {
            input: input.to_string(),
            findings,
            error,
            mark: None,
        }
    }

    pub fn of_mark(input: &str, mark: Mark) -> Self {
        let error = mark.wait().map(|(wait, reason)| {
            let error = Error::new(format!("{wait}: {}", reason.cause));
            reason.advice.iter().fold(error, Error::help)
        });
        Self {
            input: input.to_owned(),
            findings: mark.findings.clone(),
            error,
            mark: Some(mark),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.mark, &self.error) {
            (Some(mark), _) => mark.verdict(),
            (_, Some(_)) => Verdict::Error,
            _ if self.mistakes().next().is_some() => Verdict::Fail,
            _ if self.findings.iter().any(|it| it.is(&Code::PartlyChecked)) => Verdict::Partial,
            _ => Verdict::Pass,
        }
    }

    /// Its findings, without the notes.
    pub fn mistakes(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_note())
    }
}

/// Prints the reports of `command`, and gives the worst verdict.
pub fn print(command: &str, reports: &[Report], format: Format) -> Result<Verdict> {
    print_errors(reports);
    match format {
        Format::Json => output::json(&json::all(reports))?,
        Format::Junit => output::print(&junit::all(command, reports)?)?,
        #[cfg(unix)]
        Format::Csv => output::print(&class::csv(reports)?)?,
        #[cfg(unix)]
        Format::Gradescope => output::json(&feedback::gradescope(reports))?,
        _ => output::print(&text::all(reports))?,
    }
    Ok(worst(reports))
}

/// Students who wait for one reason, such as a missing JDK, share one message.
pub fn print_errors(reports: &[Report]) {
    for (place, report) in reports.iter().enumerate() {
        let is_alike = |other: &&Report| {
            other.mark.is_some()
                && other.error.as_ref().map(Error::summary)
                    == report.error.as_ref().map(Error::summary)
        };
        if reports[..place].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let others = reports[place + 1..].iter().filter(is_alike).count();
        match report.error.clone() {
            Some(error) if others > 0 => {
                output::error(&error.note(format!("in {} and {others} more", report.input)))
            }
            Some(error) if error.summary().contains(&report.input) => output::error(&error),
            Some(error) => output::error(&error.note(format!("in {}", report.input))),
            None => {}
        }
    }
}

pub fn worst(reports: &[Report]) -> Verdict {
    reports
        .iter()
        .map(Report::verdict)
        .max()
        .unwrap_or(Verdict::Error)
}
