//! The marker's page. The template escapes everything that it is given.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::cli::report::Report;
use crate::cli::report::json::{Points, made_printable};
use crate::engine::error::{Error, Result};
use crate::engine::text::printable;
use crate::engine::verdict::Finding;
use crate::grader::marks::{Common, Record};

const BINS: usize = 10;

#[derive(Serialize)]
struct StudentView<'a> {
    name: String,
    id: String,
    late: bool,
    score: Option<Points>,
    status: &'static str,
    steered: bool,
    parts: String,
    wait: Option<String>,
    decisions: &'a [String],
    findings: Vec<Finding>,
    sources: Vec<SourceView>,
}

#[derive(Serialize)]
struct SourceView {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct Bin {
    label: String,
    students: usize,
    /// Its height, as a percentage of the tallest.
    height: usize,
}

pub fn page(records: &[Record], reports: &[Report], commonest: &[Common]) -> Result<String> {
    let mut templates = Environment::new();
    // A name that ends in `.html` turns escaping on.
    templates
        .add_template("page.html", include_str!("page.html"))
        .map_err(Error::new)?;
    let students: Vec<StudentView> = records
        .iter()
        .zip(reports)
        .filter_map(|(record, report)| student(record, report))
        .collect();
    let max_score = reports
        .iter()
        .find_map(|report| report.mark.as_ref())
        .map_or(0.0, |mark| mark.max_score);
    let bins = bins(&students, max_score);
    let values = context! {
        students => Serde(&students),
        commonest => Serde(commonest),
        bins => Serde(&bins),
        max_score => Serde(Points(max_score)),
    };
    templates
        .get_template("page.html")
        .and_then(|page| page.render(values))
        .map_err(Error::new)
}

fn student<'a>(record: &Record, report: &'a Report) -> Option<StudentView<'a>> {
    let mark = report.mark.as_ref()?;
    let cited = |finding: &Finding| made_printable(finding.clone());
    let source = |file: &crate::grader::marks::SourceFile| SourceView {
        name: printable(&file.name),
        text: printable(&file.text.replace('\t', "    ")),
    };
    Some(StudentView {
        name: printable(&mark.student.name),
        id: printable(mark.student.id.as_deref().unwrap_or_default()),
        late: mark.student.late,
        score: mark.score().map(Points),
        status: report.verdict().name(),
        steered: mark.steered,
        parts: crate::cli::report::text::parts(mark),
        wait: mark
            .wait()
            .map(|(wait, reason)| format!("{wait}: {}", printable(&reason.summary()))),
        decisions: &mark.decisions,
        findings: report.findings.iter().map(cited).collect(),
        sources: record.sources.iter().map(source).collect(),
    })
}

/// Equal bins below full marks, and one for those.
fn bins(students: &[StudentView], max_score: f64) -> Vec<Bin> {
    let width = max_score / BINS as f64;
    let mut counts = [0; BINS + 1];
    for Points(score) in students.iter().filter_map(|student| student.score.as_ref()) {
        counts[BINS.min((score / width) as usize)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let bin = |(place, students): (usize, usize)| {
        let start = (place as f64 * width * 10.0).round() / 10.0;
        Bin {
            label: if place == BINS {
                start.to_string()
            } else {
                format!("{start}+")
            },
            students,
            height: 100 * students / tallest,
        }
    };
    counts.into_iter().enumerate().map(bin).collect()
}
