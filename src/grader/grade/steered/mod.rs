//! Assesses a program whose spins we choose: every face, at every basket size, in every seat, for each kind of player.

mod conclusion;
mod short_log;
mod unsteered;

use std::collections::BTreeSet;

use super::Grade;
use super::evidence::Evidence;
use super::policy::{self, RunCounts};
use crate::analysis::cover::{Case, Goal, Plan, Planner};
use crate::analysis::explore::Survey;
use crate::check::{Extent, Mistake};
use crate::engine::error::Result;
use crate::engine::rules::PlayerKind;
use crate::grader::intake::needs_a_person;
use crate::grader::marks::Assessment;
use crate::grader::steer::{Driver, SteeredGame, Steering, Table};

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
    crew: RunCounts,
}

pub fn assess(
    grade: &Grade,
    driver: &mut Driver,
    survey: &Survey,
    steering: &Steering,
) -> Result<Assessment> {
    let all = cases(grade, survey, steering);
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
        crew: RunCounts::default(),
    };
    while !exam.wanted.is_empty()
        && !exam.crew.has_steered_enough()
        && !exam.driver.is_out_of_time()
    {
        exam.play_next()?;
    }
    if exam.driver.is_out_of_time() && exam.crew.finished == 0 {
        return Err(policy::out_of_time(grade.time));
    }
    if exam.crew.unread > 0 {
        return Err(needs_a_person("some of its games could not be followed"));
    }
    exam.settle_rows();
    exam.settle_early_ends();
    exam.confirm_unsteered()?;
    exam.conclude()
}

/// Every case that the mixes of players and the program's spinner allow.
fn cases(grade: &Grade, survey: &Survey, steering: &Steering) -> Vec<Case> {
    let missing = steering.missing(grade.rules.live_faces());
    let mut cases = Vec::new();
    for &(seat, basket) in &survey.spins {
        let sits_here = |&kind: &PlayerKind| grade.mixes.iter().any(|mix| mix[seat] == kind);
        for kind in PlayerKind::BOTH.into_iter().filter(sits_here) {
            for face in grade.rules.live_faces().filter(|&face| !missing.has(face)) {
                cases.push(Case {
                    seat,
                    kind,
                    basket,
                    face,
                });
            }
        }
    }
    cases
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
        let seed = self.crew.runs + self.crew.fruitless;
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
        self.crew.fruitless = if self.wanted.len() < wanted.len() {
            0
        } else {
            self.crew.fruitless + 1
        };
        Ok(())
    }

    /// Crosses off the cases that a game has shown, and keeps what went wrong in it.
    fn record(&mut self, plan: Plan, game: SteeredGame) {
        let turns = &game.reading.turns;
        let case_of = |index: usize| {
            let turn = turns.get(index)?;
            Some(Case {
                seat: turn.seat,
                kind: plan.kinds[turn.seat],
                basket: turn.before,
                face: turn.face,
            })
        };
        let mut mistakes = game.reading.mistakes.iter();
        let broken = mistakes.find(|mistake| mistake.changes_the_game());
        let broken_at = broken.map(Mistake::spin_to_blame);
        let wrong = broken_at.and_then(case_of);
        let fatal = self.fatal_case(&plan, &game);
        self.wrong.extend(wrong);
        self.fatal.extend(fatal);

        let is_shown = |&index: &usize| turns[index].is_confirmed;
        let legal = 0..broken_at.unwrap_or(usize::MAX).min(turns.len());
        let shown = legal.filter(is_shown).filter_map(case_of);
        for case in shown.chain(wrong).chain(fatal) {
            self.wanted.remove(&Goal::Case(case));
        }

        self.crew.count(game.reading.extent, &game.failures);
        self.crew.finished += usize::from(game.reading.extent == Extent::GameEnd);
        let SteeredGame {
            played,
            reading,
            failures,
        } = game;
        self.evidence.add(
            played.text,
            &reading.cast,
            reading.mistakes,
            failures,
            Some(plan),
        );
    }

    /// A failure is blamed on the spin that was asked for and never told, or on the one that ended the game.
    fn fatal_case(&self, plan: &Plan, game: &SteeredGame) -> Option<Case> {
        if !game.failures.iter().any(|failure| failure.is_fatal()) {
            return None;
        }
        let told = game.reading.turns.len();
        if let Some(&next) = plan.cases.get(told) {
            let may_have_spun = matches!(self.steering, Steering::Variable);
            return (may_have_spun || game.played.spin_count() > told).then_some(next);
        }
        let is_cut_short = game.reading.extent == Extent::CutShort;
        plan.cases.last().copied().filter(|_| is_cut_short)
    }
}
