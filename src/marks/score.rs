//! Turns what was found into points, under a rubric and the marker's decisions.

use super::decisions::{Decision, known_code};
use super::{Assessment, Record};
use crate::base::error::{Error, Result};
use crate::base::text::same_word;
use crate::rules::{FindingKind, Grading, Rules};
use crate::verdict::{Code, Finding, Mark, PartScore, Report};

/// Keeps a share that is exact from being rounded down a whole tenth.
const ROUNDING_SLACK: f64 = 1e-9;

/// Refuses a cost for a code that no finding can have.
pub fn check_costs(rules: &Rules) -> Result<()> {
    let codes = Code::all(rules);
    for (code, _) in &rules.grading.costs {
        known_code(&code.name, &codes).map_err(|error| error.or_at(&code.place))?;
    }
    Ok(())
}

pub fn report(record: &Record, grading: &Grading, decision: &Decision) -> Report {
    let student = &record.student;
    let mut mark = Mark {
        student: student.name.clone(),
        id: student.id.clone(),
        late: student.late,
        max_score: grading
            .rubric
            .iter()
            .map(|part| f64::from(part.points))
            .sum(),
        ..Mark::default()
    };
    let mut findings = record.findings().to_vec();
    if let Some(assessment) = &record.assessment {
        mark.parts = parts(assessment, grading, &decision.waived);
        mark.score = Some(tenths(mark.parts.iter().map(|part| part.score).sum()));
        mark.games = assessment.games;
        mark.steered = assessment.steered;
    }
    for finding in &mut findings {
        if cost(finding, grading, &decision.waived) == 0 && cost(finding, grading, &[]) > 0 {
            mark.decisions
                .push(format!("`{}` was waived, and costs nothing.", finding.code));
            finding.kind = FindingKind::Note;
        }
    }
    adjust(&mut mark, decision);

    let reason = record
        .needs_a_person
        .as_ref()
        .filter(|_| mark.score.is_none());
    let error = reason.map(|reason| {
        reason
            .advice
            .iter()
            .fold(Error::new(&reason.cause), Error::help)
    });
    Report {
        input: record.input.clone(),
        findings,
        error,
        mark: Some(mark),
    }
}

/// A score that is given by hand is final, so nothing is taken off it.
fn adjust(mark: &mut Mark, decision: &Decision) {
    if let Some(score) = decision.score {
        let before = mark
            .score
            .map(|before| format!(", in place of {before}"))
            .unwrap_or_default();
        mark.decisions
            .push(format!("The marker gave a score of {score}{before}."));
        mark.score = Some(score);
    } else if let (Some(score), Some(late)) = (mark.score, decision.late.filter(|&late| late > 0.0))
    {
        mark.decisions
            .push(format!("{late} points were taken off for lateness."));
        mark.score = Some(((score - late).max(0.0) * 100.0).round() / 100.0);
    }
    mark.decisions.extend(
        decision
            .comment
            .iter()
            .map(|comment| format!("From the marker: {comment}")),
    );
}

/// What one finding costs. A note costs nothing unless the rules give its code a cost.
fn cost(finding: &Finding, grading: &Grading, waived: &[String]) -> u32 {
    if waived.contains(&finding.code) {
        return 0;
    }
    let own = grading
        .costs
        .iter()
        .find(|(code, _)| same_word(&code.name, &finding.code))
        .map(|&(_, cost)| cost);
    let usual = grading
        .rubric
        .iter()
        .find(|part| part.kind == finding.kind)
        .map(|part| part.each);
    own.or(usual).unwrap_or(0)
}

/// Each distinct mistake is deducted once, and no part earns more than the share of the game that works.
fn parts(assessment: &Assessment, grading: &Grading, waived: &[String]) -> Vec<PartScore> {
    let mut parts = Vec::new();
    for criterion in &grading.rubric {
        let is_charged_here = |finding: &&Finding| {
            criterion.kind
                == if finding.is_note() {
                    FindingKind::Run
                } else {
                    finding.kind
                }
        };
        let mut deducted = 0;
        let mut share = assessment.credit.working;
        for finding in assessment.findings.iter().filter(is_charged_here) {
            let cost = cost(finding, grading, waived);
            deducted += cost;
            if cost >= criterion.each.max(1) {
                share -= assessment.credit.wrong.get(&finding.code).unwrap_or(&0.0);
            }
        }
        let max_score = f64::from(criterion.points);
        let cap = (10.0 * max_score * share.max(0.0) + ROUNDING_SLACK).floor() / 10.0;
        parts.push(PartScore {
            kind: criterion.kind,
            score: f64::from(criterion.points.saturating_sub(deducted)).min(cap),
            max_score,
        });
    }
    parts
}

/// Parts are in tenths, which binary fractions do not add exactly.
fn tenths(points: f64) -> f64 {
    (points * 10.0).round() / 10.0
}
