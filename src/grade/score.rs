//! Turns findings into points.

use crate::rules::Criterion;
use crate::verdict::{Finding, Part};

/// Each distinct mistake is deducted once, and no part earns more than the share of the game that was `seen`.
pub fn parts(rubric: &[Criterion], findings: &[Finding], seen: f64) -> Vec<Part> {
    let part = |criterion: &Criterion| {
        let mistakes = findings
            .iter()
            .filter(|finding| finding.kind == criterion.kind)
            .count() as u32;
        let (earned, max_score) = (
            criterion.points.saturating_sub(mistakes * criterion.each),
            f64::from(criterion.points),
        );
        Part {
            kind: criterion.kind,
            score: f64::from(earned).min((10.0 * max_score * seen).floor() / 10.0),
            max_score,
        }
    };
    rubric.iter().map(part).collect()
}
