//! The result for each input of a command, and its output formats. Every format escapes the text that came from users.

pub mod json;
mod junit;
pub mod text;

use indexmap::IndexMap;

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
    /// The mark, which only `grade` and `marks` set.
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
        let error = mark.unscored_reason().map(|(status, reason)| {
            let error = Error::new(format!("{status}: {}", reason.cause));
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
            _ if self.findings.iter().any(|it| it.is(&Code::PARTLY_CHECKED)) => Verdict::Partial,
            _ => Verdict::Pass,
        }
    }

    /// Returns the findings that are not notes.
    pub fn mistakes(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_note())
    }
}

/// Prints the reports of `command`, and gives the worst verdict.
pub fn print(command: &str, reports: &[Report], format: Format) -> Result<Verdict> {
    print_errors(reports);
    match format {
        Format::Json => output::json(&json::render(reports))?,
        Format::Junit => output::print(&junit::render(command, reports)?)?,
        #[cfg(unix)]
        Format::Csv => output::print(&class::csv(reports)?)?,
        #[cfg(unix)]
        Format::Gradescope => output::json(&feedback::gradescope(reports))?,
        _ => output::print(&text::render(reports))?,
    }
    Ok(worst(reports))
}

/// Prints each report's error to stderr. Students who have no score for the same reason, such as a missing compiler,
/// share one message.
pub fn print_errors(reports: &[Report]) {
    let mut groups = IndexMap::<_, (&Report, &Error, usize)>::new();
    for (place, report) in reports.iter().enumerate() {
        let Some(error) = &report.error else { continue };
        // A report without a mark has its index in its key, so it is never grouped.
        let own_place = report.mark.is_none().then_some(place);
        let (.., count) = groups
            .entry((error.summary(), own_place))
            .or_insert((report, error, 0));
        *count += 1;
    }
    for (report, error, count) in groups.into_values() {
        let input = &report.input;
        if count > 1 {
            output::error(
                &error
                    .clone()
                    .note(format!("in {input} and {} more", count - 1)),
            );
        } else if error.summary().contains(input) {
            output::error(error);
        } else {
            output::error(&error.clone().note(format!("in {input}")));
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
