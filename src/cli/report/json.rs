//! Reports as JSON. A key, once released, stays.

use serde_json::{Map, Value, json};

use crate::base::error::Error;
use crate::base::text::printable;
use crate::rules::Kind;
use crate::verdict::{Finding, Part, Report};

pub fn all(reports: &[Report]) -> Value {
    json!({"results": reports.iter().map(one).collect::<Vec<_>>()})
}

fn one(report: &Report) -> Value {
    let error = report.error.as_ref().map(as_finding);
    let findings: Vec<_> = error.iter().chain(&report.findings).map(finding).collect();
    let mut result =
        json!({"input": report.input, "verdict": report.verdict().name(), "findings": findings});
    if let Some(mark) = &report.mark {
        let part = |part: &Part| {
            (
                part.kind.name().to_owned(),
                json!({"score": points(part.score), "max_score": points(part.max_score)}),
            )
        };
        result["score"] = json!(mark.score().map(points));
        result["max_score"] = points(mark.max_score);
        result["rubric"] = mark.parts.iter().map(part).collect::<Map<_, _>>().into();
        result["student"] = json!(printable(&mark.student));
        result["id"] = json!(mark.id);
        result["late"] = json!(mark.late);
        result["games"] = json!(mark.games);
    }
    result
}

/// Whole points are written without a fraction.
pub fn points(points: f64) -> Value {
    if points.fract() == 0.0 {
        json!(points as u64)
    } else {
        json!(points)
    }
}

fn as_finding(error: &Error) -> Finding {
    let (file, line) = error
        .place()
        .map(|place| (place.source.name.clone(), place.line()))
        .unzip();
    Finding {
        file,
        line,
        ..Finding::new(Kind::Run, error.summary())
    }
}

fn finding(finding: &Finding) -> Value {
    let always = [
        ("kind", json!(finding.kind.name())),
        ("line", json!(finding.line)),
        ("count", json!(finding.count)),
        ("message", json!(printable(&finding.message))),
    ];
    let details = [
        ("file", &finding.file),
        ("expected", &finding.expected),
        ("found", &finding.found),
        ("output", &finding.output),
        ("help", &finding.help),
    ];
    let details = details
        .into_iter()
        .filter_map(|(key, text)| Some((key, json!(printable(text.as_ref()?)))));
    always
        .into_iter()
        .chain(details)
        .map(|(key, value)| (key.to_owned(), value))
        .collect::<Map<_, _>>()
        .into()
}
