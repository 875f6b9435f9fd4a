//! Builds students' programs and finds out what they do: by steering them, or else by watching them.

mod evidence;
mod policy;
mod spinner;
mod steered;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use crate::analysis::Crew;
use crate::analysis::explore::Survey;
use crate::check::Checker;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{PlayerKind, Rules, RulesChoice};
use crate::engine::transcript::Level;
use crate::grader::intake::{Submission, needs_a_person};
use crate::grader::marks::{Assessment, Credit, SourceFile, read_sources};
use crate::grader::program::{
    Built, Program, Reaper, Recipe, Toolchain, is_interrupted, keep_to_one_core,
};
use crate::grader::steer::{Attempt, Driver, Failure, Played, Steering};
use crate::threads;
use evidence::Evidence;

pub struct Grade<'a> {
    pub rules: &'a Arc<Rules>,
    /// How the rules were named, for the logs that findings give.
    pub choice: &'a RulesChoice,
    pub level: Option<Level>,
    /// The mixes of humans and computers to play.
    pub mixes: Vec<Vec<PlayerKind>>,
    /// For each program's runs.
    pub time: Duration,
}

impl Grade<'_> {
    /// Assesses each submission, and gives each to `done` as soon as it is ready.
    pub fn all<T: Send>(
        &self,
        submissions: &[Submission],
        recipe: &Recipe,
        jobs: usize,
        crew: &dyn Crew,
        done: impl Fn(usize, Result<Assessment>, Vec<SourceFile>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let survey = Survey::new(&mut Game::new(self.rules)?)?;
        let grading = crate::grader::grading::read(self.rules)?;
        let toolchain = Toolchain::new(recipe, &grading)?;
        let _reaper = Reaper::new();
        crew.stage("marking", 0, submissions.len() as u64);
        let one = |(index, submission)| {
            let mut sources = Vec::new();
            let built = (!is_interrupted())
                .then(|| toolchain.build(submission, |folder| sources = read_sources(folder)))?;
            let assessment = built.and_then(|built| self.assess_built(built, &survey));
            crew.advance(1);
            (!is_interrupted()).then(|| done(index, assessment, sources))
        };
        let threads = jobs.min(submissions.len());
        threads::together(threads, || {
            rayon::broadcast(|worker| keep_to_one_core(worker.index(), worker.num_threads()));
            submissions
                .par_iter()
                .enumerate()
                .with_max_len(1)
                .filter_map(one)
                .collect()
        })?
    }

    fn assess_built(&self, built: Built, survey: &Survey) -> Result<Assessment> {
        match built {
            Built::Failed(finding) => Ok(Assessment {
                findings: vec![finding],
                credit: Credit::NONE,
                ..Assessment::default()
            }),
            Built::Ready(program, warnings) => {
                let mut assessment = self.assess(&program, survey)?;
                assessment.findings.extend(warnings);
                Ok(assessment)
            }
        }
    }

    /// An error means that a person has to look.
    pub fn assess(&self, program: &dyn Program, survey: &Survey) -> Result<Assessment> {
        let mut driver = Driver::new(
            program,
            Checker::new(self.rules, self.level)?,
            survey,
            self.time,
        );
        let assessment = match driver.try_to_steer()? {
            Attempt::NotUnderstood(first) => self.not_understood(&mut driver, *first)?,
            Attempt::Unsteerable(why) => watch::assess(self, &mut driver, survey, Some(&why))?,
            Attempt::Steered(steering) => {
                let mut assessment = steered::assess(self, &mut driver, survey, &steering)?;
                // Listed spins say nothing of its own spinner, so that is watched.
                if let Steering::Variable = steering {
                    watch::add_spinner_findings(self, &mut driver, survey, &mut assessment);
                }
                assessment
            }
        };
        policy::vet(assessment)
    }

    /// A program that fails by itself before any turn has earned nothing. Any other may only be unusual.
    fn not_understood(&self, driver: &mut Driver, first: Played) -> Result<Assessment> {
        if first.is_out_of_time() {
            return Err(policy::out_of_time(self.time));
        }
        let table = crate::grader::steer::Table::of_kinds(self.rules, []);
        let reading = driver.read(&first, &table, None)?;
        let failures = Failure::all(&first, &reading);
        if let Some(why) = policy::why_not_understood(&first, &reading, &failures) {
            return Err(needs_a_person(&why).note(first.last_words()));
        }
        let mut evidence = Evidence::default();
        evidence.add(first.text, &reading.cast, Vec::new(), failures, None);
        Ok(Assessment {
            credit: Credit::NONE,
            ..evidence.into_assessment(&driver.checker)
        })
    }
}
