//! Reports as JSON. Users rely on these keys, so a released key is never renamed or removed.

use serde::{Serialize, Serializer};

use crate::cli::output::Results;
use crate::cli::report::Report;
use crate::engine::error::Error;
use crate::engine::text::printable;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::grader::marks::Mark;
use crate::grader::marks::PartScore;

#[derive(Serialize)]
pub struct ReportJson<'a> {
    input: &'a str,
    verdict: &'static str,
    findings: Vec<Finding>,
    #[serde(flatten)]
    mark: Option<MarkJson<'a>>,
}

#[derive(Serialize)]
struct MarkJson<'a> {
    score: Option<Points>,
    max_score: Points,
    #[serde(serialize_with = "by_name")]
    rubric: &'a [PartScore],
    student: String,
    id: Option<&'a str>,
    late: bool,
    games: usize,
    steered: bool,
    confined: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    decisions: &'a [String],
}

#[derive(Serialize)]
struct PartJson {
    score: Option<Points>,
    max_score: Points,
}

/// A number of points. A whole number is serialised without a fraction, as `50` and not `50.0`.
pub struct Points(pub f64);

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

fn by_name<S: Serializer>(parts: &[PartScore], serializer: S) -> Result<S::Ok, S::Error> {
    let json = |part: &PartScore| PartJson {
        score: part.score.map(Points),
        max_score: Points(part.max_score),
    };
    serializer.collect_map(parts.iter().map(|part| (&part.name, json(part))))
}

pub fn render(reports: &[Report]) -> Results<ReportJson<'_>> {
    Results {
        results: reports.iter().map(one).collect(),
    }
}

fn one(report: &Report) -> ReportJson<'_> {
    let findings = report
        .error
        .iter()
        .map(as_finding)
        .chain(report.findings.iter().cloned());
    ReportJson {
        input: &report.input,
        verdict: report.verdict().name(),
        findings: findings.map(made_printable).collect(),
        mark: report.mark.as_ref().map(mark),
    }
}

fn mark(mark: &Mark) -> MarkJson<'_> {
    MarkJson {
        score: mark.score().map(Points),
        max_score: Points(mark.max_score),
        rubric: &mark.parts,
        student: printable(&mark.student.name),
        id: mark.student.id.as_deref(),
        late: mark.student.late,
        games: mark.games,
        steered: mark.steered,
        confined: mark.confined,
        decisions: &mark.decisions,
    }
}

fn as_finding(error: &Error) -> Finding {
    Finding {
        file: error.place().map(|place| place.source.name.clone()),
        line: error.place().map(|place| place.line()),
        ..Finding::new(FindingKind::Run, Code::NOT_CHECKED, error.summary())
    }
}

fn made_printable(mut finding: Finding) -> Finding {
    let details = [
        &mut finding.file,
        &mut finding.expected,
        &mut finding.found,
        &mut finding.output,
        &mut finding.help,
        &mut finding.rule,
    ];
    for text in details.into_iter().flatten().chain([&mut finding.message]) {
        *text = printable(text);
    }
    finding
}
