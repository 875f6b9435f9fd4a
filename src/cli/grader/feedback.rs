//! A student's feedback: as a text file, in an archive for their course system, or as Gradescope's results.

use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use crate::cli::report::Report;
use crate::cli::report::json::Points;
use crate::cli::report::text::{self, without_colour};
use crate::engine::error::{Error, Result};
use crate::engine::text::printable;
use crate::engine::verdict::{Code, Finding};
use crate::grader::marks::{MarkStatus, PartScore, TO_CHECK_PREFIX};
use crate::grader::student::ReplyForm;

/// Gradescope would render HTML by default, so every format is set to this.
const TEXT: &str = "text";
const FILE_NAME: &str = "feedback.txt";

/// Returns a student's feedback. It opens with the score, and leaves out the findings that are only for the marker.
pub fn feedback(report: &Report) -> String {
    let Some(mark) = &report.mark else {
        return String::new();
    };
    let mut text = match &mark.status {
        MarkStatus::Scored(score) => format!(
            "Score: {score}/{}\nThe parts are {}.\n",
            mark.max_score,
            text::parts(mark)
        ),
        MarkStatus::Overridden(score) => format!("Score: {score}/{}\n", mark.max_score),
        MarkStatus::NeedsAPerson(reason) => format!(
            "No score yet. A person needs to review this submission: {}.\n",
            printable(&reason.cause)
        ),
        MarkStatus::NotYetMarked(reason) => {
            format!("No score yet: {}.\n", printable(&reason.cause))
        }
    };
    text.extend(
        mark.decisions
            .iter()
            .map(|decision| printable(decision) + "\n"),
    );
    for finding in report.findings.iter().filter(|finding| {
        !finding.is(&Code::UNCHECKED) && !finding.message.starts_with(TO_CHECK_PREFIX)
    }) {
        text += &format!("\n{}", for_student(report, finding));
    }
    text
}

fn for_student(report: &Report, finding: &Finding) -> String {
    without_colour(&text::finding(report, finding, "."))
}

/// Whether a file is a zip that holds only feedback files, and so is safe to overwrite.
pub fn is_feedback_zip(path: &Path) -> bool {
    let archive = File::open(path)
        .ok()
        .and_then(|file| zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| {
        archive
            .file_names()
            .all(|name| name.is_ok_and(|name| name.ends_with(FILE_NAME)))
    })
}

/// Packs feedback as `form`. Canvas shows feedback under the name of the student's upload, so the content must suit
/// that name's extension.
pub fn pack(text: &str, form: ReplyForm) -> Result<Vec<u8>> {
    match form {
        ReplyForm::Text => Ok(text.into()),
        ReplyForm::Zip => zip(&[(FILE_NAME.to_owned(), text.into())]),
        ReplyForm::Tar => tar(text, Vec::new()).map_err(Error::new),
        ReplyForm::TarGz => {
            let packed = tar(text, GzEncoder::new(Vec::new(), Compression::default()));
            packed.and_then(GzEncoder::finish).map_err(Error::new)
        }
    }
}

fn tar<W: Write>(text: &str, out: W) -> io::Result<W> {
    let mut header = tar::Header::new_gnu();
    header.set_size(text.len() as u64);
    header.set_mode(0o644);
    let mut archive = tar::Builder::new(out);
    archive.append_data(&mut header, FILE_NAME, text.as_bytes())?;
    archive.into_inner()
}

/// Builds a zip from pairs of a path and its content.
pub fn zip(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive
            .start_file(path, zip::write::SimpleFileOptions::default())
            .map_err(Error::new)?;
        archive.write_all(bytes).map_err(Error::new)?;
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
    name: String,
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
        let findings = report.findings.iter().filter(|finding| {
            finding.kind.name() == part.name || finding.is(&Code::test(&part.name))
        });
        GradescopeTest {
            name: part.name.clone(),
            name_format: TEXT,
            score: Points(part.score.unwrap_or(0.0)),
            max_score: Points(part.max_score),
            status: if part.score == Some(part.max_score) {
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
    // Gradescope needs a number, so a submission with no score gets 0 and a warning.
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
