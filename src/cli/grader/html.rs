//! `marks --format html`: one page on a whole class, for the marker. The template escapes every value.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::cli::report::json::Points;
use crate::cli::report::{Report, text};
use crate::engine::error::{Error, Result};
use crate::engine::log::scalar;
use crate::engine::text::printable;
use crate::engine::verdict::{Code, Finding, Verdict};
use crate::grader::marks::{CommonMistake, Mark, MarkStatus, Record, SourceFile, game_name};

const BINS: usize = 10;

/// Text that shows a file to hold the entry point, in C++, Java or Python. Such files are listed first.
const MAIN_MARKERS: [&str; 3] = [" main(", " main (", "__main__"];

#[derive(Serialize)]
struct StudentView<'a> {
    name: String,
    id: String,
    late: bool,
    score: Option<Points>,
    status: &'static str,
    parts: String,
    /// Why there is no score.
    reason: Option<String>,
    /// For a student who needs a person: what to add to `decisions.yaml`, and what their program last printed.
    decision_lines: Option<String>,
    transcript: Option<String>,
    decisions: &'a [String],
    findings: Vec<FindingView<'a>>,
    /// The codes of the findings, without the notes.
    mistakes: Vec<&'a str>,
    sources: Vec<SourceView>,
}

#[derive(Serialize)]
struct FindingView<'a> {
    kind: &'static str,
    code: &'a str,
    /// The first line of the finding as the student sees it. `details` has the other lines.
    heading: String,
    details: String,
}

#[derive(Serialize)]
struct SourceView {
    name: String,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Bin {
    label: String,
    students: usize,
    /// The bar's height, as a percentage of the tallest bar.
    height: usize,
}

pub fn page(records: &[Record], reports: &[Report], commonest: &[CommonMistake]) -> Result<String> {
    let mut templates = Environment::new();
    // A name that ends in `.html` turns escaping on.
    templates
        .add_template("page.html", include_str!("page.html"))
        .map_err(Error::new)?;
    let students = Vec::from_iter(
        records
            .iter()
            .zip(reports)
            .filter_map(|(record, report)| student(record, report)),
    );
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
    let needs_a_person = matches!(mark.status, MarkStatus::NeedsAPerson(_));
    let mut sources = Vec::from_iter(&record.sources);
    sources.sort_by_key(|file| !MAIN_MARKERS.iter().any(|main| file.text.contains(main)));
    Some(StudentView {
        name: printable(&mark.student.name),
        id: printable(mark.student.id.as_deref().unwrap_or_default()),
        late: mark.student.late,
        score: mark.score().map(Points),
        status: status(mark),
        parts: text::parts(mark),
        reason: mark
            .unscored_reason()
            .map(|(_, reason)| printable(&reason.summary())),
        decision_lines: needs_a_person.then(|| decision_lines(mark)),
        transcript: needs_a_person.then(|| last_run(record)).flatten(),
        decisions: &mark.decisions,
        findings: report
            .findings
            .iter()
            .map(|it| finding(report, it))
            .collect(),
        mistakes: report
            .mistakes()
            .map(|finding| finding.code.as_str())
            .collect(),
        sources: sources.into_iter().map(source).collect(),
    })
}

fn status(mark: &Mark) -> &'static str {
    match mark.unscored_reason() {
        Some((wait, _)) => wait,
        None if mark.verdict() == Verdict::Pass => "no mistakes",
        None => "has mistakes",
    }
}

fn decision_lines(mark: &Mark) -> String {
    let who = printable(&scalar(
        mark.student.id.as_ref().unwrap_or(&mark.student.name),
    ));
    format!(
        "students:\n  {who}:\n    score: YOUR_MARK  # out of {}",
        mark.max_score
    )
}

/// Returns the transcript of the program's last run, if a finding cites it.
fn last_run(record: &Record) -> Option<String> {
    let cited = record
        .findings()
        .iter()
        .find(|finding| finding.is(&Code::LAST_RUN))?
        .file
        .as_ref()?;
    let mut games = record.assessment.as_ref()?.transcripts.iter().enumerate();
    games
        .find(|&(index, _)| game_name(index) == *cited)
        .map(|(_, text)| printable(text))
}

fn finding<'a>(report: &Report, finding: &'a Finding) -> FindingView<'a> {
    let shown = text::without_colour(&text::finding(report, finding, "."));
    let (heading, details) = shown.split_once('\n').unwrap_or((&shown, ""));
    let details = Vec::from_iter(
        details
            .lines()
            .map(|line| line.strip_prefix("  ").unwrap_or(line)),
    )
    .join("\n");
    FindingView {
        kind: finding.kind.name(),
        code: &finding.code,
        heading: heading.trim().to_owned(),
        details,
    }
}

fn source(file: &SourceFile) -> SourceView {
    SourceView {
        name: printable(&file.name),
        lines: file
            .text
            .lines()
            .map(|line| printable(&line.replace('\t', "    ")))
            .collect(),
    }
}

/// Returns a histogram of the scores: `BINS` equal bins below full marks, and one more for full marks.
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
