//! Assesses a program whose spins we choose: every face, at every basket size, in every seat, for each kind of player.

mod short_log;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::evidence::{Charge, Evidence, cite};
use super::policy::{self, Progress};
use super::{Grade, spinner};
use crate::base::error::Result;
use crate::check::{Extent, Mistake, Slip};
use crate::cover::{Case, Goal, Plan, Planner};
use crate::explore::Survey;
use crate::intake::needs_a_person;
use crate::log;
use crate::marks::{Assessment, Credit};
use crate::rules::{FaceId, Faces, FindingKind, PlayerKind};
use crate::state::Input;
use crate::steer::{Driver, Failure, Spins, SteeredGame, Steering, Table};
use crate::verdict::{Code, Finding};

/// An unsteered game is stopped after this many random numbers.
const UNSTEERED_NUMBERS: usize = 600;

struct Exam<'a, 'p> {
    grade: &'a Grade<'a>,
    driver: &'a mut Driver<'p>,
    steering: &'a Steering,
    /// Every case there is, and those not yet played.
    all: Vec<Case>,
    wanted: BTreeSet<Goal>,
    /// The cases in which a rule broke or the run failed.
    wrong: BTreeSet<Case>,
    fatal: BTreeSet<Case>,
    evidence: Evidence,
    progress: Progress,
}

pub fn assess(
    grade: &Grade,
    driver: &mut Driver,
    survey: &Survey,
    steering: &Steering,
) -> Result<Assessment> {
    let rules = grade.rules;
    let missing = steering.missing(rules.live_faces());
    let mut all = Vec::new();
    for &(seat, basket) in &survey.spins {
        let kinds = PlayerKind::BOTH
            .into_iter()
            .filter(|&kind| grade.mixes.iter().any(|mix| mix[seat] == kind));
        for kind in kinds {
            all.extend(
                rules
                    .live_faces()
                    .filter(|&face| !missing.has(face))
                    .map(|face| Case {
                        seat,
                        kind,
                        basket,
                        face,
                    }),
            );
        }
    }
    let wanted = all.iter().copied().map(Goal::Case).collect();
    let mut exam = Exam {
        grade,
        driver,
        steering,
        all,
        wanted,
        wrong: BTreeSet::new(),
        fatal: BTreeSet::new(),
        evidence: Evidence::default(),
        progress: Progress::default(),
    };
    while !exam.wanted.is_empty()
        && !exam.progress.has_steered_enough()
        && !exam.driver.is_out_of_time()
    {
        exam.play_next()?;
    }
    if exam.driver.is_out_of_time() && exam.progress.finished == 0 {
        return Err(policy::out_of_time(grade.time));
    }
    exam.settle_rows();
    exam.confirm_unsteered()?;
    exam.conclude()
}

impl Exam<'_, '_> {
    /// Whether a case has failed, or enough like it have.
    fn is_like(failed: &BTreeSet<Case>, case: Case) -> bool {
        let alike = failed
            .iter()
            .filter(|other| (other.basket, other.face) == (case.basket, case.face));
        failed.contains(&case) || alike.count() >= policy::FAILURES_TO_GENERALISE
    }

    fn barred(&self) -> BTreeSet<Case> {
        let has_failed =
            |&&case: &&Case| Self::is_like(&self.wrong, case) || Self::is_like(&self.fatal, case);
        self.all.iter().filter(has_failed).copied().collect()
    }

    fn plan(
        &mut self,
        wanted: &BTreeSet<Goal>,
        barred: &BTreeSet<Case>,
        rounds: usize,
        kinds: &[PlayerKind],
        seed: u64,
    ) -> Result<Plan> {
        let missing = self.steering.missing(self.grade.rules.live_faces());
        let is_barred = |case: Case| barred.contains(&case) || missing.has(case.face);
        Planner {
            wanted,
            is_barred: &is_barred,
            length: rounds * kinds.len(),
        }
        .plan(&mut self.driver.checker.game, kinds, seed)
    }

    fn play(&mut self, plan: &Plan) -> Result<SteeredGame> {
        let table = Table::of_kinds(self.grade.rules, plan.kinds.iter().copied());
        self.driver
            .play_steered(self.steering, &table, &plan.inputs, false)
    }

    fn play_next(&mut self) -> Result<()> {
        let barred = self.barred();
        self.wanted
            .retain(|goal| !matches!(goal, Goal::Case(case) if barred.contains(case)));
        let wanted = self.wanted.clone();
        let seed = self.progress.runs + self.progress.fruitless;
        let mut mixes = self
            .grade
            .mixes
            .iter()
            .cycle()
            .skip(seed)
            .take(self.grade.mixes.len());
        let has_cases = |mix: &&Vec<PlayerKind>| {
            wanted
                .iter()
                .any(|goal| matches!(goal, Goal::Case(case) if mix[case.seat] == case.kind))
        };
        let Some(mix) = mixes.find(has_cases) else {
            return Ok(());
        };
        let plan = self.plan(&wanted, &barred, policy::ROUNDS_PER_GAME, mix, seed as u64)?;
        if !plan.met.is_empty() {
            let game = self.play(&plan)?;
            self.record(plan, game);
        }
        self.progress.fruitless = if self.wanted.len() < wanted.len() {
            0
        } else {
            self.progress.fruitless + 1
        };
        Ok(())
    }

    fn record(
        &mut self,
        plan: Plan,
        SteeredGame {
            played,
            reading,
            failures,
        }: SteeredGame,
    ) {
        let case_of = |index: usize| {
            let turn = reading.turns.get(index)?;
            Some(Case {
                seat: turn.seat,
                kind: plan.kinds[turn.seat],
                basket: turn.before,
                face: turn.face,
            })
        };
        let broken = reading
            .mistakes
            .iter()
            .find(|mistake| mistake.changes_the_game());
        let broken_at = broken.map(|mistake| {
            mistake
                .spin
                .map_or(mistake.turns_before.saturating_sub(1), |spin| spin.index)
        });
        let wrong = broken_at.and_then(case_of);
        self.wrong.extend(wrong);

        // A failure is blamed on the spin that was asked for and never told, or on the one that ended the game.
        let told = reading.turns.len();
        let is_fatal = failures.iter().any(|failure| failure.is_fatal());
        let is_in_a_spin =
            played.spin_count() > told || matches!(self.steering, Steering::Variable);
        let fatal = match plan.cases.get(told) {
            Some(&next) => is_in_a_spin.then_some(next),
            None => plan
                .cases
                .last()
                .copied()
                .filter(|_| reading.extent == Extent::CutShort),
        };
        let fatal = fatal.filter(|_| is_fatal);
        self.fatal.extend(fatal);

        let is_shown = |&index: &usize| {
            reading.turns[index].is_confirmed
                || reading.extent == Extent::GameEnd && index + 1 == told
        };
        let shown = (0..broken_at.unwrap_or(told).min(told))
            .filter(is_shown)
            .filter_map(case_of);
        for case in shown.chain(wrong).chain(fatal) {
            self.wanted.remove(&Goal::Case(case));
        }
        self.progress.count(&failures);
        self.progress.finished += usize::from(reading.extent == Extent::GameEnd);
        self.evidence.add(
            played.text,
            &reading.cast,
            reading.mistakes,
            failures,
            Some(plan),
        );
    }

    /// A wrong row near a game's end may be a misprint or its spin's doing. Other games have shown which.
    fn settle_rows(&mut self) {
        let is_row = |mistake: &Mistake| {
            matches!(mistake.slip, Slip::Total { .. })
                && mistake.message() == Some(crate::rules::Flow::Row.id())
        };
        let (of_spins, misprints): (Vec<&Mistake>, Vec<&Mistake>) = self
            .evidence
            .mistakes()
            .filter(|it| matches!(it.slip, Slip::Total { .. }))
            .partition(|it| it.spin.is_some());
        let rows_are_wrong =
            misprints.iter().filter(|mistake| is_row(mistake)).count() > of_spins.len();
        if of_spins.is_empty() {
            return;
        }
        for exhibit in &mut self.evidence.exhibits {
            exhibit
                .mistakes
                .retain(|mistake| !is_row(mistake) || mistake.spin.is_some() != rows_are_wrong);
        }
    }

    /// A program that fails only with its own numbers is not the one that was steered.
    fn confirm_unsteered(&mut self) -> Result<()> {
        let Steering::Numbers(wheel) = self.steering else {
            return Ok(());
        };
        let breaks_a_rule = |mistake: &Mistake| mistake.slip.kind() == FindingKind::Rules;
        if wheel.reseeds
            || self.evidence.has_fatal_failure()
            || self.evidence.mistakes().any(breaks_a_rule)
        {
            return Ok(());
        }
        for mix in self
            .grade
            .mixes
            .iter()
            .cycle()
            .take(policy::UNSTEERED_GAMES)
        {
            let table = Table::of_kinds(self.grade.rules, mix.iter().copied());
            self.driver.date += 1;
            let played = self
                .driver
                .play(&table, Spins::OwnUpTo(UNSTEERED_NUMBERS))?;
            let reading = self.driver.read(&played, &table, None)?;
            let failure = Failure::all(&played, &reading)
                .into_iter()
                .find(|failure| failure.is_fatal());
            let broken = self
                .driver
                .checker
                .findings(&reading)
                .into_iter()
                .find(|finding| finding.kind == FindingKind::Rules);
            if let Some(finding) = failure
                .map(|failure| failure.finding(&played.text))
                .or(broken)
            {
                return Err(needs_a_person(&format!(
                    "it is right with our spins, but with its own: {}",
                    finding.message
                )));
            }
        }
        Ok(())
    }

    fn conclude(mut self) -> Result<Assessment> {
        let mut assessment = Assessment {
            steered: true,
            games: self.progress.runs,
            credit: self.credit(),
            ..Assessment::default()
        };
        let evidence = std::mem::take(&mut self.evidence);
        let charges = evidence.charges(&self.driver.checker);
        let rules_count = |charge: &Charge| {
            (charge.finding.kind == FindingKind::Rules).then_some(charge.finding.count)
        };
        let commonest = charges.iter().filter_map(rules_count).max();
        for charge in charges {
            let exhibit = &evidence.exhibits[charge.exhibit];
            match &exhibit.plan {
                Some(plan) if !charge.finding.is_note() => {
                    let may_be_a_consequence =
                        rules_count(&charge).is_some_and(|count| Some(count) < commonest);
                    let shown = if may_be_a_consequence {
                        self.shown_alone(&charge, plan)?
                    } else {
                        Some(self.shown_briefly(&charge, plan, &exhibit.text)?)
                    };
                    if let Some((finding, text)) = shown {
                        cite(&mut assessment, finding, &text);
                    }
                }
                _ => cite(&mut assessment, charge.finding, &exhibit.text),
            }
        }
        if let Steering::Numbers(wheel) = self.steering {
            let faulty: Faces = self
                .wrong
                .iter()
                .chain(&self.fatal)
                .map(|case| case.face)
                .collect();
            for mut finding in spinner::findings(self.grade.rules, wheel, faulty) {
                let missing: Option<FaceId> = self
                    .steering
                    .missing(self.grade.rules.live_faces())
                    .iter()
                    .next();
                if let Some(face) = missing.filter(|_| finding.is(&Code::MissingFace)) {
                    finding.log = self.log(&[], &[Input::Spin(face)]).ok();
                }
                assessment.findings.push(finding);
            }
        }
        if !self.wanted.is_empty() && assessment.findings.iter().all(Finding::is_note) {
            let note = format!(
                "{} of the {} cases were not reached",
                self.wanted.len(),
                self.all.len()
            );
            assessment
                .findings
                .push(Finding::note(Code::Unchecked, note));
        }
        Ok(assessment)
    }

    fn credit(&self) -> Credit {
        let share = |count: usize| count as f64 / self.all.len().max(1) as f64;
        let count_like = |failed: &BTreeSet<Case>| {
            self.all
                .iter()
                .filter(|&&case| Self::is_like(failed, case))
                .count()
        };
        let lost = if self.evidence.has_fatal_failure() {
            count_like(&self.fatal) + self.wanted.len()
        } else {
            0
        };

        let rules = self.grade.rules;
        let causes = self.evidence.causes(rules);
        let changing: Vec<_> = causes
            .iter()
            .filter(|cause| cause.example.changes_the_game())
            .collect();
        let all_wrong = share(count_like(&self.wrong));
        let mistakes: usize = changing.iter().map(|cause| cause.count).sum();
        let wrong: BTreeMap<String, f64> = changing
            .iter()
            .map(|cause| {
                (
                    cause.code.to_string(),
                    all_wrong * cause.count as f64 / mistakes as f64,
                )
            })
            .collect();
        Credit {
            working: (1.0 - share(lost)).max(0.0),
            wrong,
        }
    }

    fn log(&mut self, kinds: &[PlayerKind], inputs: &[Input]) -> Result<String> {
        let players = crate::cover::players(self.grade.rules, kinds.iter().copied());
        let game = &mut self.driver.checker.game;
        log::whole(
            Path::new("log.yaml"),
            self.grade.choice,
            &players,
            game,
            inputs,
        )
    }
}
