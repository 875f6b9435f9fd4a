//! Builds students' programs and finds out what they do: by steering them, or else by watching them.

mod attribution;
mod describe;
mod evidence;
mod failure;
mod fairness;
mod listed;
mod measure;
mod own_tests;
mod plan;
mod replay;
mod shrink;
mod spinner;
mod steered;
mod watch;
mod words;

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

pub use replay::Replayer;

use crate::analysis::Crew;
use crate::analysis::explore::Survey;
use crate::check::Checker;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::rules::{PlayerKind, Rules, RulesChoice};
use crate::engine::transcript::Level;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::build::{BuildOptions, Built, Toolchain};
use crate::grader::grading::{self, Grading};
use crate::grader::intake::Submission;
use crate::grader::marks::{Assessed, Credit, SourceFile, read_sources};
use crate::grader::program::{Reaper, is_interrupted, keep_to_one_core};
use crate::grader::steer::{Driver, Table, Unsteerable, Wheel};
use crate::threads;
use evidence::Evidence;

const DEPENDS_ON_THE_TABLE: &str = "what a random number does in it depends on who is playing";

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
    /// Assesses each submission, and gives each to `done` as soon as it is ready. An error in the rules stops them all.
    pub fn all<T: Send>(
        &self,
        submissions: &[&Submission],
        recipe: &BuildOptions,
        jobs: usize,
        crew: &dyn Crew,
        done: impl Fn(usize, Assessed, Vec<SourceFile>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let survey = Survey::new(&mut Game::new(self.rules)?)?;
        let grading = grading::read(self.rules)?;
        let toolchain = Toolchain::new(recipe, &grading);
        let _reaper = Reaper::new();
        crew.stage("marking", 0, submissions.len() as u64);
        let one = |(index, submission): (usize, &&Submission)| {
            let mut sources = Vec::new();
            let built = (!is_interrupted())
                .then(|| toolchain.build(submission, |folder| sources = read_sources(folder)))?;
            let mut evidence = Evidence::new(self.choice);
            let doubt = built
                .and_then(|built| self.assess(built, &survey, &grading, &mut evidence))
                .err();
            crew.advance(1);
            // Only an error in the rules points to a place in a file.
            if let Some(error) = doubt.as_ref().filter(|error| error.place().is_some()) {
                return Some(Err(error.clone()));
            }
            (!is_interrupted()).then(|| done(index, evidence.conclude(doubt), sources))
        };
        threads::together(jobs.min(submissions.len()).max(1), || {
            rayon::broadcast(|worker| keep_to_one_core(worker.index(), worker.num_threads()));
            submissions
                .par_iter()
                .enumerate()
                .with_max_len(1)
                .filter_map(one)
                .collect()
        })?
    }

    fn assess(
        &self,
        built: Built,
        survey: &Survey,
        grading: &Grading,
        evidence: &mut Evidence,
    ) -> Result<()> {
        match built {
            Built::Failed(finding) => {
                evidence.note(finding);
                evidence.assessment.credit = Credit::NONE;
                for test in &grading.tests {
                    evidence.note(Finding::new(
                        FindingKind::Test,
                        test.code(),
                        format!("{}: there is no program to run", test.name),
                    ));
                    evidence.assessment.tests.push(test.name.clone());
                }
            }
            Built::Ready(mut program, warnings) => {
                let mut driver = Driver::new(
                    &mut program,
                    Checker::new(self.rules, self.level)?,
                    survey,
                    self.time,
                );
                let tables = tables(self.rules, &self.mixes, survey);
                warnings.into_iter().for_each(|note| evidence.note(note));
                if let Err(doubt) = play_and_confirm(&mut driver, &tables, grading, evidence) {
                    if let Some(run) = &driver.last_run {
                        evidence.show_last_run(run);
                    }
                    // Whatever else went wrong may have followed from a refusal.
                    return Err(driver
                        .program
                        .refusals
                        .first()
                        .filter(|_| doubt.place().is_none())
                        .unwrap_or(doubt));
                }
            }
        }
        Ok(())
    }
}

fn play_and_confirm(
    driver: &mut Driver,
    tables: &[Arc<Table>],
    grading: &Grading,
    evidence: &mut Evidence,
) -> Result<()> {
    driver.learn_answers()?;
    own_tests::run(driver, &grading.tests, evidence)?;
    assess_play(driver, tables, evidence)?;
    let is_misseated =
        |finding: &Finding| finding.is(&Code::WrongKind) || finding.is(&Code::WrongName);
    if driver.offer.is_none() && evidence.assessment.findings.iter().any(is_misseated) {
        return Err(Error::new(
            "we could not tell how to answer its questions about who is playing",
        )
        .help("try it by hand"));
    }
    attribution::confirm(driver, tables, &evidence.assessment)
}

/// Measuring is done at the first table. Computers are quickest, but only a human's answers are ours to choose.
fn tables(rules: &Rules, mixes: &[Vec<PlayerKind>], survey: &Survey) -> Vec<Arc<Table>> {
    let mut mixes = mixes.to_vec();
    mixes.sort_by_key(|kinds| {
        kinds
            .iter()
            .filter(|kind| kind.is_human() == survey.answers.is_empty())
            .count()
    });
    mixes.dedup();
    mixes
        .into_iter()
        .map(|kinds| Table::of_kinds(rules, kinds))
        .collect()
}

/// A program may fail with only computers seated, so the last table is tried too.
fn find_wheel(driver: &mut Driver, tables: &[Arc<Table>]) -> Result<Result<Wheel, Unsteerable>> {
    let found = Wheel::find(driver, tables)?;
    if matches!(found, Err(Unsteerable::Because(_))) && tables.len() > 1 {
        return Wheel::find(driver, &Vec::from_iter(tables.iter().rev().cloned()));
    }
    Ok(found)
}

fn assess_play(driver: &mut Driver, tables: &[Arc<Table>], evidence: &mut Evidence) -> Result<()> {
    let before = evidence.assessment.clone();
    let why = match find_wheel(driver, tables)? {
        Ok(wheel) if steered::assess(driver, &wheel, tables, evidence)? => return Ok(()),
        Ok(_) => Unsteerable::Because(DEPENDS_ON_THE_TABLE),
        Err(why) => why,
    };
    evidence.assessment = before;
    assess_unsteered(driver, tables, &why, evidence)
}

fn assess_unsteered(
    driver: &mut Driver,
    tables: &[Arc<Table>],
    why: &Unsteerable,
    evidence: &mut Evidence,
) -> Result<()> {
    match (listed::courses(driver)?, why) {
        (Some(courses), _) => listed::assess(driver, &courses, evidence)?,
        (None, Unsteerable::Because(why)) => evidence.note(Finding::note(
            Code::Unchecked,
            format!("it was watched, and not steered: {why}"),
        )),
        (None, Unsteerable::NeverEnds) => {}
    }
    watch::assess(driver, tables, evidence)?;
    let endless = evidence
        .assessment
        .findings
        .iter_mut()
        .find(|finding| finding.is(&Code::Endless));
    if let (Some(finding), Unsteerable::NeverEnds) = (endless, why) {
        let message = "the game cannot be won: it never ends with its own spins, nor with any one spin over and over";
        *finding = Finding::new(FindingKind::Rules, Code::MustWin, message);
    }
    Ok(())
}
