//! Turns what was found into points, under a rubric and the marker's decisions.

use super::decisions::{Decision, known_code};
use super::{Assessment, Reason, Record};
use crate::engine::error::Result;
use crate::engine::rules::Rules;
use crate::engine::text::same_word;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::grading::Grading;
use crate::grader::student::Student;

/// Keeps a share that is exact from being rounded down a whole tenth.
const ROUNDING_SLACK: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Mark {
    pub student: Student,
    pub outcome: Outcome,
    pub max_score: f64,
    pub parts: Vec<PartScore>,
    /// What was found. One that was waived is a note.
    pub findings: Vec<Finding>,
    /// How many games were played.
    pub games: usize,
    pub steered: bool,
    /// Each of the marker's decisions that bears on it, in words for the student.
    pub decisions: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Scored(f64),
    NeedsAPerson(Reason),
}

/// The points for one part of the rubric.
#[derive(Clone, Debug)]
pub struct PartScore {
    pub kind: FindingKind,
    pub score: f64,
    pub max_score: f64,
}

impl Mark {
    pub fn score(&self) -> Option<f64> {
        match self.outcome {
            Outcome::Scored(score) => Some(score),
            Outcome::NeedsAPerson(_) => None,
        }
    }

    pub fn reason_for_a_person(&self) -> Option<&Reason> {
        match &self.outcome {
            Outcome::NeedsAPerson(reason) => Some(reason),
            Outcome::Scored(_) => None,
        }
    }
}

/// Refuses a cost for a code that no finding can have.
pub fn check_costs(rules: &Rules, grading: &Grading) -> Result<()> {
    let codes = Code::all(rules);
    for (code, _) in &grading.costs {
        known_code(&code.name, &codes).map_err(|error| error.or_at(&code.place))?;
    }
    Ok(())
}

pub fn mark(record: &Record, grading: &Grading, decision: &Decision) -> Mark {
    let mut mark = Mark {
        student: record.student.clone(),
        outcome: Outcome::NeedsAPerson(record.needs_a_person.clone().unwrap_or_default()),
        max_score: grading
            .rubric
            .iter()
            .map(|part| f64::from(part.points))
            .sum(),
        parts: Vec::new(),
        findings: record.findings().to_vec(),
        games: 0,
        steered: false,
        decisions: Vec::new(),
    };
    if let Some(assessment) = &record.assessment {
        mark.parts = parts(assessment, grading, &decision.waived);
        mark.outcome = Outcome::Scored(tenths(mark.parts.iter().map(|part| part.score).sum()));
        mark.games = assessment.games;
        mark.steered = assessment.steered;
    }
    for finding in &mut mark.findings {
        if cost(finding, grading, &decision.waived) == 0 && cost(finding, grading, &[]) > 0 {
            mark.decisions
                .push(format!("`{}` was waived, and costs nothing.", finding.code));
            finding.kind = FindingKind::Note;
        }
    }
    adjust(&mut mark, decision);
    mark
}

/// A score that is given by hand is final, so nothing is taken off it.
fn adjust(mark: &mut Mark, decision: &Decision) {
    let late = decision.late.filter(|&late| late > 0.0);
    if let Some(score) = decision.score {
        let before = mark.score().map(|before| format!(", in place of {before}"));
        mark.decisions.push(format!(
            "The marker gave a score of {score}{}.",
            before.unwrap_or_default()
        ));
        mark.outcome = Outcome::Scored(score);
    } else if let (Some(score), Some(late)) = (mark.score(), late) {
        mark.decisions
            .push(format!("{late} points were taken off for lateness."));
        mark.outcome = Outcome::Scored(((score - late).max(0.0) * 100.0).round() / 100.0);
    }
    if let Some(comment) = &decision.comment {
        mark.decisions.push(format!("From the marker: {comment}"));
    }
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
