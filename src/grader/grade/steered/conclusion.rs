//! Turns what a steered program has shown into findings and credit.

use std::collections::BTreeSet;
use std::path::Path;

use super::Exam;
use crate::analysis::cover::Case;
use crate::check::{Mistake, Slip};
use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::log;
use crate::engine::rules::{Faces, Flow, PlayerKind};
use crate::engine::state::Input;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::grader::grade::evidence::{Charge, cite};
use crate::grader::grade::spinner;
use crate::grader::marks::{Assessment, Credit};
use crate::grader::steer::{Steering, Wheel};

impl Exam<'_, '_> {
    pub(super) fn conclude(mut self) -> Result<Assessment> {
        let mut assessment = Assessment {
            steered: true,
            games: self.crew.runs,
            credit: self.credit(),
            ..Assessment::default()
        };
        self.cite_charges(&mut assessment)?;
        if let Steering::Numbers(wheel) = self.steering {
            assessment.findings.extend(self.spinner_findings(wheel));
        }
        if !self.wanted.is_empty() && assessment.findings.iter().all(Finding::is_note) {
            let missed = self.wanted.len();
            let note = format!("{missed} of the {} cases were not reached", self.all.len());
            assessment
                .findings
                .push(Finding::note(Code::Unchecked, note));
        }
        Ok(assessment)
    }

    /// A wrong row near a game's end may be a misprint or its spin's doing. Other games have shown which.
    pub(super) fn settle_rows(&mut self) {
        let is_total = |mistake: &Mistake| matches!(mistake.slip, Slip::Total { .. });
        let is_row =
            |mistake: &Mistake| is_total(mistake) && mistake.message() == Some(Flow::Row.id());
        let mut of_spins = 0;
        let mut misprints = 0;
        for mistake in self.evidence.mistakes() {
            of_spins += usize::from(is_total(mistake) && mistake.spin.is_some());
            misprints += usize::from(is_row(mistake) && mistake.spin.is_none());
        }
        if of_spins == 0 {
            return;
        }
        let blames_spins = of_spins >= misprints;
        for exhibit in &mut self.evidence.exhibits {
            exhibit
                .mistakes
                .retain(|mistake| !is_row(mistake) || mistake.spin.is_some() == blames_spins);
        }
    }

    /// A face that gives too many cherries can end a game before any total shows it. That is one cause.
    pub(super) fn settle_early_ends(&mut self) {
        let face_that_overfills = |mistake: &Mistake| match mistake.slip {
            Slip::Total { due, found, .. } if found > due.into() => Some(mistake.spin?.face),
            _ => None,
        };
        let overfilling: Faces = self
            .evidence
            .mistakes()
            .filter_map(face_that_overfills)
            .collect();
        for exhibit in &mut self.evidence.exhibits {
            let Some(plan) = &exhibit.plan else { continue };
            exhibit.mistakes.retain(|mistake| {
                let last = plan.cases.get(mistake.spin_to_blame());
                let is_explained = last.is_some_and(|case| overfilling.has(case.face));
                mistake.slip != Slip::EarlyEnd || !is_explained
            });
        }
    }

    /// Adds each finding with the shortest game that shows it.
    fn cite_charges(&mut self, assessment: &mut Assessment) -> Result<()> {
        let evidence = std::mem::take(&mut self.evidence);
        let charges = evidence.charges(&self.driver.checker);
        let times_broken = |charge: &Charge| {
            (charge.finding.kind == FindingKind::Rules).then_some(charge.finding.count)
        };
        let commonest = charges.iter().filter_map(times_broken).max().unwrap_or(0);
        for charge in charges {
            let exhibit = &evidence.exhibits[charge.exhibit];
            let Some(plan) = exhibit.plan.as_ref().filter(|_| !charge.finding.is_note()) else {
                cite(assessment, charge.finding, &exhibit.text);
                continue;
            };
            let may_be_a_consequence = times_broken(&charge).is_some_and(|times| times < commonest);
            let shown = if may_be_a_consequence {
                self.shown_alone(&charge, plan)?
            } else {
                Some(self.shown_briefly(&charge, plan, &exhibit.text)?)
            };
            if let Some((finding, text)) = shown {
                cite(assessment, finding, &text);
            }
        }
        Ok(())
    }

    fn spinner_findings(&mut self, wheel: &Wheel) -> Vec<Finding> {
        let rules = self.grade.rules;
        let failed = self.wrong.iter().chain(&self.fatal);
        let faulty: Faces = failed.map(|case| case.face).collect();
        let missing = self.steering.missing(rules.live_faces());
        let mut findings = spinner::findings(rules, wheel, faulty);
        for finding in &mut findings {
            if finding.is(&Code::MissingFace)
                && let Some(face) = missing.iter().next()
            {
                finding.log = self.log(&[], &[Input::Spin(face)]).ok();
            }
        }
        findings
    }

    fn credit(&self) -> Credit {
        let share = |count: usize| count as f64 / self.all.len().max(1) as f64;
        let lost = if self.evidence.has_fatal_failure() {
            self.count_like(&self.fatal) + self.wanted.len()
        } else {
            0
        };
        let mut credit = Credit {
            working: (1.0 - share(lost)).max(0.0),
            wrong: Default::default(),
        };

        // The wrong cases are shared among the causes by how often each was seen.
        let all_wrong = share(self.count_like(&self.wrong));
        let mut causes = self.evidence.causes(self.grade.rules);
        causes.retain(|cause| cause.example.changes_the_game());
        let mistakes: usize = causes.iter().map(|cause| cause.count).sum();
        for cause in causes {
            let wrong = all_wrong * cause.count as f64 / mistakes as f64;
            credit.wrong.insert(cause.code.to_string(), wrong);
        }
        credit
    }

    fn count_like(&self, failed: &BTreeSet<Case>) -> usize {
        let alike = self.all.iter().filter(|&&case| Self::is_like(failed, case));
        alike.count()
    }

    pub(super) fn log(&mut self, kinds: &[PlayerKind], inputs: &[Input]) -> Result<String> {
        let players = crate::analysis::cover::players(self.grade.rules, kinds.iter().copied());
        let game = &mut self.driver.checker.game;
        log::whole(
            &self.grade.choice.seen_from(Path::new("log.yaml"), &Disk),
            &players,
            game,
            inputs,
        )
    }
}
