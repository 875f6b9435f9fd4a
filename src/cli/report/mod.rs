//! Reports in each format. Users' text stays text in all of them.

mod json;
mod junit;
mod marks;
mod text;

pub use marks::feedback;
pub use text::one_line;

use super::args::Format;
use super::output;
use crate::base::error::Result;
use crate::verdict::{Report, Verdict};

/// Prints the reports of `command`, and gives the worst verdict.
pub fn print(command: &str, reports: &[Report], format: Format) -> Result<Verdict> {
    for (input, error) in reports
        .iter()
        .filter_map(|report| Some((&report.input, report.error.clone()?)))
    {
        output::error(&if error.summary().contains(input) {
            error
        } else {
            error.note(format!("in {input}"))
        });
    }
    match format {
        Format::Text if reports.iter().all(|report| report.mark.is_some()) => {
            output::print(&marks::text(reports))?
        }
        Format::Text => output::print(&text::all(reports))?,
        Format::Json => output::json(&json::all(reports))?,
        Format::Junit => output::print(&junit::all(command, reports)?)?,
        Format::Csv => output::print(&marks::csv(reports)?)?,
        Format::Gradescope => output::json(&marks::gradescope(reports))?,
    }
    Ok(reports
        .iter()
        .map(Report::verdict)
        .max()
        .unwrap_or(Verdict::Error))
}
