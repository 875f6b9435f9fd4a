//! Reports in each format. Users' text stays text in all of them.

mod json;
mod junit;
mod text;

pub use text::one_line;

use super::args::Format;
use super::output;
use crate::base::error::Result;
use crate::verdict::{Report, Verdict};

/// Prints the reports of `command`, and gives the worst verdict.
pub fn print(command: &str, reports: &[Report], format: Format) -> Result<Verdict> {
    reports.iter().filter_map(|report| report.error.as_ref()).for_each(output::error);
    match format {
        Format::Text => output::print(&text::all(reports))?,
        Format::Json => output::json(&json::all(reports))?,
        Format::Junit => output::print(&junit::all(command, reports)?)?,
        Format::Csv | Format::Gradescope => todo!(),
    }
    Ok(reports.iter().map(Report::verdict).max().unwrap_or(Verdict::Error))
}
