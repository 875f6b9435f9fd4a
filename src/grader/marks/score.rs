//! Turns what was found into points, under a rubric and the marker's decisions.

use super::decisions::{Decision, known_code};
use super::record::{Assessment, Options, Reason, Record};
use crate::engine::error::Result;
use crate::engine::rules::Rules;
use crate::engine::text::{list, same_word};
use crate::engine::verdict::{Code, Finding, FindingKind, Verdict};
use crate::grader::grading::Grading;
use crate::grader::student::Student;

/// Keeps floating-point error from rounding an exact score down by a whole tenth.
const ROUNDING_SLACK: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Mark {
    pub student: Student,
    pub status: MarkStatus,
    pub max_score: f64,
    pub parts: Vec<PartScore>,
    /// What was found. A finding that was waived has become a note.
    pub findings: Vec<Finding>,

    pub options: Options,
    /// How many games were played.
    pub games: usize,
    pub steered: bool,
    pub confined: bool,
    /// Each of the marker's decisions that affects this mark, in words for the student.
    pub decisions: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum MarkStatus {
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
        match self.status {
            MarkStatus::Scored(score) | MarkStatus::Overridden(score) => Some(score),
            MarkStatus::NeedsAPerson(_) | MarkStatus::NotYetMarked(_) => None,
        }
    }

    /// For a mark with no score, returns its status in words and the reason.
    pub fn unscored_reason(&self) -> Option<(&'static str, &Reason)> {
        match &self.status {
            MarkStatus::NeedsAPerson(reason) => Some(("needs a person", reason)),
            MarkStatus::NotYetMarked(reason) => Some(("not yet marked", reason)),
            MarkStatus::Scored(_) | MarkStatus::Overridden(_) => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.status {
            MarkStatus::Scored(_) if self.findings.iter().all(Finding::is_note) => Verdict::Pass,
            MarkStatus::Overridden(score) if score == self.max_score => Verdict::Pass,
            MarkStatus::Scored(_) | MarkStatus::Overridden(_) => Verdict::Fail,
            MarkStatus::NeedsAPerson(_) | MarkStatus::NotYetMarked(_) => Verdict::Error,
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

    /// Applies the marker's score, late penalty and comment. A score given by hand is final, so no penalty is taken off
    /// it.
    fn adjust(&mut self, decision: &Decision) {
        let late = decision.late.filter(|&late| late > 0.0);
        if let Some(score) = decision.score {
            let before = self.score().map(|before| format!(", in place of {before}"));
            self.decisions.push(format!(
                "The marker gave a score of {score}{}.",
                before.unwrap_or_default()
            ));
            self.status = MarkStatus::Overridden(score);
            if score == self.max_score {
                self.findings.retain(Finding::is_note);
                self.parts
                    .iter_mut()
                    .for_each(|part| part.score = Some(part.max_score));
            }
        } else if let (Some(score), Some(late)) = (self.score(), late) {
            self.decisions
                .push(format!("{late} points were taken off for lateness."));
            self.status = MarkStatus::Scored(hundredths((score - late).max(0.0)));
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
    let waived = waived_failure(record, decision);
    let is_scored = record.needs_a_person.is_none() && waived.is_none();
    let parts = match assessment {
        Some(assessment) if is_scored => parts(assessment, grading, decision),
        _ => Vec::new(),
    };
    let mut mark = Mark {
        student: record.student.clone(),
        status: waived.unwrap_or_else(|| status(record, &parts)),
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

/// Returns `NeedsAPerson` if a waived failure kept some cases from being tried, since nothing is known of those cases.
fn waived_failure(record: &Record, decision: &Decision) -> Option<MarkStatus> {
    let assessment = record.assessment.as_ref()?;
    let mut failures = assessment
        .findings
        .iter()
        .filter(|it| it.kind == FindingKind::Run && !it.is(&Code::STRAY_CHILD));
    let waived = failures.find(|it| decision.waived.contains(&it.code))?;
    (assessment.credit.working < 1.0).then(|| {
        MarkStatus::NeedsAPerson(Reason {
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

fn status(record: &Record, parts: &[PartScore]) -> MarkStatus {
    let not_yet = |cause: String, advice: &str| {
        MarkStatus::NotYetMarked(Reason {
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
        (Some(reason), _) => MarkStatus::NeedsAPerson(reason.clone()),
        (None, None) => not_yet(
            "the marking has not reached this submission".to_owned(),
            "run `cherryo grade` again to carry on",
        ),
        _ if missing.is_empty() => {
            MarkStatus::Scored(hundredths(parts.iter().filter_map(|part| part.score).sum()))
        }
        _ => not_yet(
            format!("there are no points yet for {}", list(missing, "or")),
            "give `by_hand` points in decisions.yaml; for a test that is new, grade again",
        ),
    }
}

/// Returns what one finding costs. A note costs nothing unless the rules give its code a cost.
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

/// Rounds to two decimal places, since binary fractions do not add exactly.
pub fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::Disk;
    use crate::engine::rules::RulesChoice;
    use crate::grader::grading;

    fn finding(kind: FindingKind, code: &'static str) -> Finding {
        Finding::new(kind, Code::fixed(code), "")
    }

    fn with_findings(findings: Vec<Finding>) -> Assessment {
        Assessment {
            findings,
            ..Assessment::default()
        }
    }

    /// Marks under the assignment's rubric: 25 for rules at 8 a mistake, 10 for format at 2, 10 for running at 5, and 5
    /// for the spinner.
    fn marked(assessment: Assessment, decision: &Decision) -> Mark {
        let rules = RulesChoice::new(None, &[]).load(&Disk).unwrap();
        let record = Record {
            assessment: Some(assessment),
            ..Record::default()
        };
        mark(&record, &grading::read(&rules).unwrap(), decision)
    }

    fn part_scores(assessment: Assessment) -> Vec<f64> {
        let mark = marked(assessment, &Decision::default());
        mark.parts.iter().map(|part| part.score.unwrap()).collect()
    }

    #[test]
    fn each_mistake_is_taken_off_its_own_part_and_a_note_is_free() {
        let findings = vec![
            finding(FindingKind::Rules, "a"),
            finding(FindingKind::Format, "b"),
            finding(FindingKind::Format, "c"),
            finding(FindingKind::Note, "d"),
        ];
        assert_eq!(part_scores(with_findings(findings)), [17.0, 6.0, 10.0, 5.0]);
    }

    #[test]
    fn no_part_goes_below_zero() {
        let findings = ["a", "b", "c", "d"].map(|code| finding(FindingKind::Rules, code));
        assert_eq!(
            part_scores(with_findings(findings.into())),
            [0.0, 10.0, 10.0, 5.0]
        );
    }

    #[test]
    fn no_part_earns_more_than_the_share_of_the_game_that_was_tried() {
        let mut assessment = with_findings(vec![finding(FindingKind::Run, "crash")]);
        assessment.credit.working = 0.2;
        assert_eq!(part_scores(assessment), [5.0, 2.0, 2.0, 1.0]);
    }

    #[test]
    fn a_mistake_that_spoils_most_cases_costs_more_than_its_usual_price() {
        let mut assessment = with_findings(vec![finding(FindingKind::Rules, "a")]);
        assessment.credit.wrong.insert("a".to_owned(), 0.8);
        assert_eq!(part_scores(assessment), [5.0, 10.0, 10.0, 5.0]);
    }

    #[test]
    fn a_waived_mistake_is_free_unless_it_kept_cases_from_being_tried() {
        let decision = Decision {
            waived: vec!["crash".to_owned()],
            ..Decision::default()
        };
        let mut assessment = with_findings(vec![finding(FindingKind::Run, "crash")]);
        assert_eq!(marked(assessment.clone(), &decision).score(), Some(50.0));

        assessment.credit.working = 0.5;
        let status = marked(assessment, &decision).status;
        assert!(matches!(status, MarkStatus::NeedsAPerson(_)), "{status:?}");
    }

    #[test]
    fn lateness_comes_off_a_computed_score_and_not_off_the_markers_own() {
        let score = |late, score| {
            let decision = Decision {
                late: Some(late),
                score,
                ..Decision::default()
            };
            marked(Assessment::default(), &decision).score()
        };
        assert_eq!(score(2.5, None), Some(47.5));
        assert_eq!(score(80.0, None), Some(0.0));
        assert_eq!(score(2.5, Some(40.0)), Some(40.0));
    }
}
