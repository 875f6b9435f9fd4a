//! Turns what was found into points, under a rubric and the marker's decisions.

use super::decisions::{Decision, known_code};
use super::record::{Assessment, Options, Reason, Record};
use crate::engine::error::Result;
use crate::engine::rules::Rules;
use crate::engine::text::{list, same_word};
use crate::engine::verdict::{Code, Finding, FindingKind, Verdict};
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

    pub options: Options,
    /// How many games were played.
    pub games: usize,
    pub steered: bool,
    pub confined: bool,
    /// Each of the marker's decisions that bears on it, in words for the student.
    pub decisions: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Scored(f64),
    /// The marker gave this in place of whatever was found.
    Overridden(f64),
    NeedsAPerson(Reason),
    NotYetMarked(Reason),
}

/// The points for one part of the mark.
#[derive(Clone, Debug)]
pub struct PartScore {
    pub name: String,
    /// `None` for a part that the marker has yet to give.
    pub score: Option<f64>,
    pub max_score: f64,
}

impl Mark {
    pub fn score(&self) -> Option<f64> {
        match self.outcome {
            Outcome::Scored(score) | Outcome::Overridden(score) => Some(score),
            Outcome::NeedsAPerson(_) | Outcome::NotYetMarked(_) => None,
        }
    }

    /// What is said of a mark that has no score, and why it has none.
    pub fn wait(&self) -> Option<(&'static str, &Reason)> {
        match &self.outcome {
            Outcome::NeedsAPerson(reason) => Some(("needs a person", reason)),
            Outcome::NotYetMarked(reason) => Some(("not yet marked", reason)),
            Outcome::Scored(_) | Outcome::Overridden(_) => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.outcome {
            Outcome::Scored(_) if self.findings.iter().all(Finding::is_note) => Verdict::Pass,
            Outcome::Overridden(score) if score == self.max_score => Verdict::Pass,
            Outcome::Scored(_) | Outcome::Overridden(_) => Verdict::Fail,
            Outcome::NeedsAPerson(_) | Outcome::NotYetMarked(_) => Verdict::Error,
        }
    }

    fn waive(&mut self, grading: &Grading, waived: &[String]) {
        for finding in &mut self.findings {
            if waived.contains(&finding.code) && cost(finding, grading) > 0 {
                let effect = if self.parts.is_empty() {
                    ""
                } else {
                    ", and costs nothing"
                };
                self.decisions
                    .push(format!("`{}` was waived{effect}.", finding.code));
                finding.kind = FindingKind::Note;
            }
        }
    }

    /// A score that is given by hand is final, so nothing is taken off it.
    fn adjust(&mut self, decision: &Decision) {
        let late = decision.late.filter(|&late| late > 0.0);
        if let Some(score) = decision.score {
            let before = self.score().map(|before| format!(", in place of {before}"));
            self.decisions.push(format!(
                "The marker gave a score of {score}{}.",
                before.unwrap_or_default()
            ));
            self.outcome = Outcome::Overridden(score);
            if score == self.max_score {
                self.findings.retain(Finding::is_note);
                self.parts
                    .iter_mut()
                    .for_each(|part| part.score = Some(part.max_score));
            }
        } else if let (Some(score), Some(late)) = (self.score(), late) {
            self.decisions
                .push(format!("{late} points were taken off for lateness."));
            self.outcome = Outcome::Scored(hundredths((score - late).max(0.0)));
        }
        if let Some(comment) = &decision.comment {
            self.decisions.push(format!("From the marker: {comment}"));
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
    let assessment = record.assessment.as_ref();
    let is_scored = record.needs_a_person.is_none() && waived_failure(record, decision).is_none();
    let parts = assessment
        .filter(|_| is_scored)
        .map(|it| parts(it, grading, decision))
        .unwrap_or_default();
    let mut mark = Mark {
        student: record.student.clone(),
        outcome: waived_failure(record, decision).unwrap_or_else(|| outcome(record, &parts)),
        max_score: grading.max_score(),
        parts,
        findings: record.findings().to_vec(),

        options: record.options.clone(),
        games: assessment.map_or(0, |it| it.games),
        steered: assessment.is_some_and(|it| it.steered),
        confined: record.confined,
        decisions: Vec::new(),
    };
    mark.waive(grading, &decision.waived);
    mark.adjust(decision);
    mark
}

/// A failure that kept cases from being tried cannot simply be waived, since nothing is known of those cases.
fn waived_failure(record: &Record, decision: &Decision) -> Option<Outcome> {
    let assessment = record.assessment.as_ref()?;
    let mut failures = assessment
        .findings
        .iter()
        .filter(|it| it.kind == FindingKind::Run && !it.is(&Code::StrayChild));
    let waived = failures.find(|it| decision.waived.contains(&it.code))?;
    (assessment.credit.working < 1.0).then(|| {
        Outcome::NeedsAPerson(Reason {
            cause: format!(
                "`{}` was waived, but it kept some of the game from being tried",
                waived.code
            ),
            advice: Some(
                "give a `score` in decisions.yaml, or mend the program and grade it again"
                    .to_owned(),
            ),
        })
    })
}

fn outcome(record: &Record, parts: &[PartScore]) -> Outcome {
    let not_yet = |cause: String, advice: &str| {
        Outcome::NotYetMarked(Reason {
            cause,
            advice: Some(advice.to_owned()),
        })
    };
    let missing = Vec::from_iter(
        parts
            .iter()
            .filter(|part| part.score.is_none())
            .map(|part| &part.name),
    );
    match (&record.needs_a_person, &record.assessment) {
        (Some(reason), _) => Outcome::NeedsAPerson(reason.clone()),
        (None, None) => not_yet(
            "the marking has not reached this submission".to_owned(),
            "run `cherryo grade` again to carry on",
        ),
        _ if missing.is_empty() => {
            Outcome::Scored(hundredths(parts.iter().filter_map(|part| part.score).sum()))
        }
        _ => not_yet(
            format!("there are no points yet for {}", list(missing, "or")),
            "give `by_hand` points in decisions.yaml; for a test that is new, grade again",
        ),
    }
}

/// What one finding costs. A note costs nothing unless the rules give its code a cost.
fn cost(finding: &Finding, grading: &Grading) -> u32 {
    let own = grading
        .costs
        .iter()
        .find(|(code, _)| same_word(&code.name, &finding.code));
    let usual = grading.rubric.iter().find(|part| part.kind == finding.kind);
    let test = grading.tests.iter().find(|test| finding.is(&test.code()));
    own.map(|&(_, cost)| cost)
        .or(usual.map(|part| part.each))
        .or(test.map(|test| test.points))
        .unwrap_or(0)
}

fn parts(assessment: &Assessment, grading: &Grading, decision: &Decision) -> Vec<PartScore> {
    let charged = assessment
        .findings
        .iter()
        .filter(|finding| !decision.waived.contains(&finding.code));
    let part = |name: &str, score: Option<f64>, most: u32| PartScore {
        name: name.to_owned(),
        score,
        max_score: most.into(),
    };
    let mut parts = Vec::new();

    // Each mistake is deducted once, and no part earns more than the share of the game that works.
    for criterion in &grading.rubric {
        let part_of = |finding: &Finding| {
            if finding.is_note() {
                FindingKind::Run
            } else {
                finding.kind
            }
        };
        let mut deducted = 0;
        let mut share = assessment.credit.working;
        for finding in charged
            .clone()
            .filter(|finding| part_of(finding) == criterion.kind)
        {
            let cost = cost(finding, grading);
            deducted += cost;
            if cost >= criterion.each.max(1) {
                share -= assessment.credit.wrong.get(&finding.code).unwrap_or(&0.0);
            }
        }
        let cap =
            (10.0 * f64::from(criterion.points) * share.max(0.0) + ROUNDING_SLACK).floor() / 10.0;
        let score = f64::from(criterion.points.saturating_sub(deducted)).min(cap);
        parts.push(part(criterion.kind.name(), Some(score), criterion.points));
    }
    for test in &grading.tests {
        let lost: u32 = charged
            .clone()
            .filter(|it| it.is(&test.code()))
            .map(|it| cost(it, grading))
            .sum();
        let was_run = assessment.tests.contains(&test.name);
        parts.push(part(
            &test.name,
            was_run.then(|| test.points.saturating_sub(lost).into()),
            test.points,
        ));
    }
    for (place, (name, most)) in grading.by_hand.iter().enumerate() {
        parts.push(part(
            name,
            decision.by_hand.get(place).copied().flatten(),
            *most,
        ));
    }
    parts
}

/// Binary fractions do not add exactly.
pub fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
