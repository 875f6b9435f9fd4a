//! Builds students' programs and finds out what they do, by steering them through planned games.
//!
//! `race` judges a race by when its games end, and `games` judges any game by its draws, questions and lines.

mod attribution;
mod divergence;
mod doubt;
mod evidence;
mod failure;
mod fairness;
mod games;
mod judge;
mod own_tests;
mod race;
mod replay;
mod seeding;
mod shares;
mod spare_numbers;
mod test_plan;
mod unsteered;

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

pub use replay::{Replayed, Replayer};
pub use test_plan::TestPlan;

use crate::analysis::Executor;
use crate::engine::error::{Error, Result};
use crate::engine::rules::RulesChoice;
use crate::engine::transcript::Level;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::build::{BuildOptions, Built, Toolchain};
use crate::grader::grading::{self, Grading};
use crate::grader::intake::Submission;
use crate::grader::marks::{Assessed, Credit, SourceFile, read_sources};
use crate::grader::program::{Program, Reaper, is_interrupted, keep_to_one_core};
use crate::grader::steer::{Driver, Steering};
use crate::threads;
use evidence::Evidence;
use games::GameTests;

pub struct Grader<'a> {
    pub plan: Arc<TestPlan>,
    /// How the rules were named, for the logs that findings give.
    pub choice: &'a RulesChoice,
    pub level: Option<Level>,
    /// The time that all of one program's runs may use.
    pub time: Duration,
}

impl Grader<'_> {
    /// Assesses each submission, and gives each to `done` as soon as it is ready. An error in the rules stops them all.
    pub fn all<T: Send>(
        &self,
        submissions: &[&Submission],
        options: &BuildOptions,
        jobs: usize,
        executor: &dyn Executor,
        done: impl Fn(usize, Assessed, Vec<SourceFile>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let grading = grading::read(&self.plan.rules)?;
        let toolchain = Toolchain::new(options, &grading);
        let _reaper = Reaper::new();
        self.plan.start_planning()?;
        executor.set_progress("marking", 0, submissions.len() as u64);
        let one = |(index, submission): (usize, &&Submission)| {
            if is_interrupted() {
                return None;
            }
            let mut sources = Vec::new();
            let built = toolchain.build(submission, |folder| sources = read_sources(folder));
            let mut evidence = Evidence::new(self.choice);
            let doubt = built
                .and_then(|built| self.assess(built, &grading, &mut evidence))
                .err();
            executor.add_progress(1);
            // Only an error in the rules points to a place in a file.
            if let Some(error) = doubt.as_ref().filter(|error| error.place().is_some()) {
                return Some(Err(error.clone()));
            }
            (!is_interrupted()).then(|| done(index, evidence.conclude(doubt), sources))
        };
        threads::in_pool(jobs.min(submissions.len()).max(1), || {
            rayon::broadcast(|worker| keep_to_one_core(worker.index(), worker.num_threads()));
            submissions
                .par_iter()
                .enumerate()
                .with_max_len(1)
                .filter_map(one)
                .collect()
        })?
    }

    fn assess(&self, built: Built, grading: &Grading, evidence: &mut Evidence) -> Result<()> {
        match built {
            Built::Ready(mut program, warnings) => {
                if let Some(note) = warnings {
                    evidence.note(note);
                }
                self.assess_program(&mut program, grading, evidence)
            }
            Built::Failed(finding) => {
                evidence.note(finding);
                evidence.assessment.credit = Credit::NONE;
                for test in &grading.tests {
                    let message = format!("{}: there is no program to run", test.name);
                    evidence.note(Finding::new(FindingKind::Test, test.code(), message));
                    evidence.assessment.tests.push(test.name.clone());
                }
                Ok(())
            }
        }
    }

    fn assess_program(
        &self,
        program: &mut Program,
        grading: &Grading,
        evidence: &mut Evidence,
    ) -> Result<()> {
        let mut driver = Driver::new(
            program,
            &self.plan.rules,
            self.level,
            &self.plan.survey,
            self.time,
        )?;
        let Err(doubt) = play_and_confirm(&mut driver, &self.plan, grading, evidence) else {
            return Ok(());
        };
        if let Some(run) = &driver.last_run {
            evidence.show_last_run(run);
        }
        match driver.program.refusals.first() {
            // Whatever else went wrong may have followed from a refusal.
            Some(refusal) if doubt.place().is_none() => Err(refusal),
            _ => Err(doubt),
        }
    }
}

fn play_and_confirm(
    driver: &mut Driver,
    plan: &TestPlan,
    grading: &Grading,
    evidence: &mut Evidence,
) -> Result<()> {
    driver.learn_answers()?;
    own_tests::run(driver, &grading.tests, evidence)?;
    play(driver, plan, evidence)?;
    let is_misseated =
        |finding: &Finding| finding.is(&Code::WRONG_KIND) || finding.is(&Code::WRONG_NAME);
    if driver.offer.is_none() && evidence.assessment.findings.iter().any(is_misseated) {
        return Err(Error::new(
            "we could not tell how to answer its questions about who is playing",
        )
        .help("try it by hand"));
    }
    attribution::confirm(driver, &plan.tables, &evidence.assessment)
}

/// Finds a way to steer the program, and then tests its rules, its format and its randomness.
fn play(driver: &mut Driver, plan: &TestPlan, evidence: &mut Evidence) -> Result<()> {
    let mut steering = Steering::find(driver, &plan.tables, &plan.dice)?;
    if let Ok(Steering::Race(map)) = &steering {
        let before = evidence.assessment.clone();
        if !race::assess(driver, map, plan, evidence)? {
            evidence.assessment = before;
            steering = Steering::find_by_lines(driver, &plan.dice)?;
        }
    }
    let mut steering = match steering {
        Ok(steering) => steering,
        Err(why) => return unsteered::assess(driver, &plan.tables, &why, evidence),
    };
    evidence.assessment.steered = true;
    let longest = GameTests::new(driver, &mut steering, evidence).run(plan)?;
    let bad_seeding = seeding::judge(driver, &steering, &longest)?;
    // A program that lists its spins is sampled by running it freely, which shows nothing if every run is the same.
    let can_sample = bad_seeding.is_none() || !matches!(steering, Steering::Listed);
    let mut findings = Vec::from_iter(bad_seeding);
    if can_sample {
        let dice = plan.dice.as_deref().unwrap_or_default();
        findings.extend(fairness::judge(
            driver,
            &mut steering,
            dice,
            &plan.rules.words,
        )?);
    }
    // A move that is not on the die, such as taking 3 sticks of 2, may be the broken rule that was charged already.
    if evidence.has_kind(FindingKind::Rules) {
        findings.retain(|finding| !finding.is(&Code::WRONG_FACE));
    }
    findings
        .into_iter()
        .for_each(|finding| evidence.note(finding));
    Ok(())
}
