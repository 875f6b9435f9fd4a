//! What a student is told: as a text file, in a zip for their course system, or through Gradescope.

use std::io::{Cursor, Write};

use serde::Serialize;

use crate::cli::report::Report;
use crate::cli::report::json::Points;
use crate::cli::report::text::{self, plain};
use crate::engine::error::{Error, Result};
use crate::engine::text::printable;
use crate::engine::verdict::{Code, Finding};
use crate::grader::marks::Outcome;
use crate::grader::marks::PartScore;

/// Gradescope would render HTML by default, so every format is set to this.
const TEXT: &str = "text";

/// It opens with the score, and leaves out what is only for the marker.
pub fn feedback(report: &Report) -> String {
    let Some(mark) = &report.mark else {
        return String::new();
    };
    let mut text = match &mark.outcome {
        Outcome::Scored(score) => format!("Score: {score}/{}\n", mark.max_score),
        Outcome::NeedsAPerson(reason) => format!(
            "No score yet. A person needs to review this submission: {}.\n",
            printable(&reason.cause)
        ),
    };
    if !mark.parts.is_empty() {
        text += &format!("The checks gave {}.\n", text::parts(mark));
    }
    text.extend(
        mark.decisions
            .iter()
            .map(|decision| printable(decision) + "\n"),
    );
    for finding in report
        .findings
        .iter()
        .filter(|finding| !finding.is(&Code::Unchecked))
    {
        text += &format!("\n{}", for_student(report, finding));
    }
    text
}

fn for_student(report: &Report, finding: &Finding) -> String {
    let mut text = plain(&text::finding(report, finding, "."));
    if finding.log.is_none() && !finding.is_note() {
        text += "    again: run `cherryo grade .` in your folder\n";
    }
    text
}

/// A zip of texts, each at its path.
pub fn zip(files: &[(String, String)]) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        archive
            .start_file(path, zip::write::SimpleFileOptions::default())
            .map_err(Error::new)?;
        archive.write_all(text.as_bytes()).map_err(Error::new)?;
    }
    Ok(archive.finish().map_err(Error::new)?.into_inner())
}

/// Gradescope's `results.json`.
#[derive(Serialize)]
pub struct Gradescope {
    score: Points,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    tests: Vec<GradescopeTest>,
}

#[derive(Serialize)]
struct GradescopeTest {
    name: &'static str,
    name_format: &'static str,
    score: Points,
    max_score: Points,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: &'static str,
}

pub fn gradescope(reports: &[Report]) -> Option<Gradescope> {
    let report = reports.first()?;
    let mark = report.mark.as_ref()?;
    let test = |part: &PartScore| {
        let findings = report
            .findings
            .iter()
            .filter(|finding| finding.kind == part.kind);
        GradescopeTest {
            name: part.kind.name(),
            name_format: TEXT,
            score: Points(part.score),
            max_score: Points(part.max_score),
            status: if part.score == part.max_score {
                "passed"
            } else {
                "failed"
            },
            output: findings
                .map(|finding| for_student(report, finding))
                .collect(),
            output_format: TEXT,
            visibility: "visible",
        }
    };
    // Gradescope needs a number.
    let warning = if mark.score().is_none() {
        "This score is not a mark.\n"
    } else {
        ""
    };
    Some(Gradescope {
        score: Points(mark.score().unwrap_or(0.0)),
        output: format!("{warning}{}", feedback(report)),
        output_format: TEXT,
        test_output_format: TEXT,
        test_name_format: TEXT,
        tests: mark.parts.iter().map(test).collect(),
    })
}
