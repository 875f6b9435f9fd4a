//! Reports in each format. Users' text stays text in all of them.

#[cfg(unix)]
pub mod class;
#[cfg(unix)]
pub mod feedback;
#[cfg(unix)]
pub mod html;
mod json;
mod junit;
mod text;

use super::args::Format;
use super::output;
use crate::base::error::Result;
use crate::verdict::{Report, Verdict};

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

fn print_errors(reports: &[Report]) {
    for report in reports {
        match report.error.clone() {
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
