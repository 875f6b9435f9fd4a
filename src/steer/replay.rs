//! Replays a log through a student's program.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::sites::{Role, Site};
use super::{Attempt, Driver, Failure, SteeredGame, Steering, Table};
use crate::base::error::{Error, Result};
use crate::base::text::{argument, list};
use crate::check::{Checker, Extent};
use crate::explore::Survey;
use crate::play::Replay;
use crate::program::{Program, tail};
use crate::rules::{Level, Rules};
use crate::state::Input;
use crate::verdict::Finding;

/// For learning how to steer, and then for each log.
const TIME: Duration = Duration::from_secs(30);

pub struct Replayer<'a> {
    program: &'a (dyn Program + Sync),
    level: Option<Level>,
    /// What has been learnt of the program under each rule set, which is kept alive to keep its address.
    learnt: Mutex<Vec<(Arc<Rules>, Result<Learnt>)>>,
}

struct Learnt {
    survey: Survey,
    steering: Steering,
    offer: usize,
    is_preloading: bool,
    hangs: usize,
    sites: HashMap<Site, Role>,
}

pub struct Replayed {
    /// What the program printed for the log.
    pub shown: String,
    pub findings: Vec<Finding>,
}

impl<'a> Replayer<'a> {
    pub fn new(program: &'a (dyn Program + Sync), level: Option<Level>) -> Self {
        Self {
            program,
            level,
            learnt: Mutex::default(),
        }
    }

    /// `replay` has been run to its end.
    pub fn replay(&self, rules: &Arc<Rules>, replay: &Replay) -> Result<Replayed> {
        let mut all = self.learnt.lock().unwrap_or_else(PoisonError::into_inner);
        let place = all
            .iter()
            .position(|(known, _)| Arc::ptr_eq(known, rules))
            .unwrap_or(all.len());
        if place == all.len() {
            all.push((rules.clone(), self.learn(rules)));
        }
        let learnt = all[place].1.as_mut().map_err(|error| error.clone())?;

        let spins = replay.inputs().iter().filter_map(Input::face);
        let missing = learnt.steering.missing(spins);
        if !missing.is_empty() {
            let names = list(missing.iter().map(|face| &rules.faces[face].name), "or");
            let cause = format!(
                "the program cannot be steered through this log: no random number gives it a {names}"
            );
            return Err(Error::new(cause)
                .help("check the range of the random number, and which face each value gives"));
        }

        let mut driver = Driver::new(
            self.program,
            Checker::new(rules, self.level)?,
            &learnt.survey,
            TIME,
        );
        driver.offer = learnt.offer;
        driver.is_preloading = learnt.is_preloading;
        driver.hangs = learnt.hangs;
        driver.sites = std::mem::take(&mut learnt.sites);
        let game = driver.play_steered(
            &learnt.steering,
            &Table::new(rules, &replay.players),
            replay.inputs(),
            true,
        );
        learnt.sites = std::mem::take(&mut driver.sites);
        if driver.is_out_of_time() {
            return Err(Error::new(format!(
                "the program did not get through this log in {} s",
                TIME.as_secs()
            )));
        }
        Ok(replayed(&driver.checker, game?))
    }

    fn learn(&self, rules: &Arc<Rules>) -> Result<Learnt> {
        let mut checker = Checker::new(rules, self.level)?;
        let survey = Survey::new(&mut checker.game)?;
        let mut driver = Driver::new(self.program, checker, &survey, TIME);
        let refuse = |why: &str| Error::new(format!("the program cannot be steered: {why}"));
        match driver.try_to_steer()? {
            Attempt::Steered(steering) => {
                let Driver { offer, is_preloading, hangs, sites, .. } = driver;
                Ok(Learnt { survey, steering, offer, is_preloading, hangs, sites })
            }
            Attempt::Unsteerable(why) => {
                Err(refuse(&why).help("take each spin from `rand()` or <random>, or from CHERRYO_SPINS; `cherryo grade` can still watch it play"))
            }
            Attempt::NotUnderstood(first) => {
                let reading = driver.read(&first, &Table::of_kinds(rules, []), None)?;
                let failures = Failure::all(&first, &reading);
let failure = failures.first().map(|it| it.finding(&first.text).message);
                let error = refuse("no turn of the game could be followed in its output");
                let printed = format!("it printed:\n{}", tail(&first.text, 6));
Err(failure.into_iter().fold(error, Error::note).note(printed))
            }
        }
    }
}

fn replayed(
    checker: &Checker,
    SteeredGame {
        played,
        reading,
        failures,
    }: SteeredGame,
) -> Replayed {
    let rules = &checker.game.rules;
    let mut findings = Vec::new();
    for cause in crate::check::distinct(rules, reading.mistakes.iter()) {
        let mut finding = checker.finding(&cause, &reading.cast);
        let index = cause
            .example
            .spin
            .map(|spin| spin.index)
            .or(cause.example.turns_before.checked_sub(1));
        if let Some((index, turn)) =
            index.and_then(|index| Some((index, reading.turns.get(index)?)))
        {
            let when = if cause.example.spin.is_some() {
                "at"
            } else {
                "after"
            };
            let face = &rules.faces[turn.face].name;
            finding.message += &format!(
                " ({when} spin {} of the log, a {face} with {} in the basket)",
                index + 1,
                turn.before
            );
        }
        findings.push(finding);
    }
    findings.extend(failures.iter().map(|failure| failure.finding(&played.text)));

    let mut shown = played.text;
    // What it printed for the spins to spare is no part of the log's game.
    if reading.extent == Extent::InputsEnd {
        let line_end = shown[reading.read_to..]
            .find('\n')
            .map_or(shown.len(), |end| reading.read_to + end + 1);
        shown.truncate(line_end);
    }
    Replayed { shown, findings }
}

impl Replayed {
    /// The findings, with the command that prints the output whose lines they cite.
    pub fn into_findings(mut self, log: &Path, submission: &Path) -> Vec<Finding> {
        let command = format!(
            "cherryo replay {} --program {}",
            argument(log.display()),
            argument(submission.display())
        );
        for finding in self
            .findings
            .iter_mut()
            .filter(|finding| finding.line.is_some())
        {
            finding.file = Some("output".to_owned());
            let see = format!("to see the output: {command}");
            finding.help = Some(
                finding
                    .help
                    .take()
                    .map_or(see.clone(), |help| format!("{help}; {see}")),
            );
        }
        self.findings
    }
}
