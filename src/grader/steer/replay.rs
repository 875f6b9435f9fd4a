//! Replays a log through a student's program.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::driver::Learnt;
use super::{Attempt, Driver, Failure, Played, SteeredGame, Steering, Table};
use crate::analysis::explore::Survey;
use crate::check::{Checker, Extent};
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::Rules;
use crate::engine::state::Input;
use crate::engine::text::{argument, list};
use crate::engine::transcript::Level;
use crate::engine::verdict::Finding;
use crate::grader::program::Program;

/// For learning how to steer, and then for each log.
const TIME: Duration = Duration::from_secs(30);
const HOW_TO_BE_STEERED: &str = "take each spin from `rand()` or <random>, or from CHERRYO_SPINS; \
    `cherryo grade` can still watch it play";

pub struct Replayer<'a> {
    program: &'a (dyn Program + Sync),
    level: Option<Level>,
    /// By rule set, which is kept alive to keep its address.
    /// The lock is held for a whole log, since a program's runs share its folder.
    controls: Mutex<Vec<(Arc<Rules>, Result<Controls>)>>,
}

/// All that it takes to steer the program under one rule set.
struct Controls {
    survey: Survey,
    steering: Steering,
    learnt: Learnt,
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
            controls: Mutex::default(),
        }
    }

    /// `replay` has been run to its end.
    pub fn replay(&self, rules: &Arc<Rules>, replay: &Replay) -> Result<Replayed> {
        let mut all = self.controls.lock().unwrap_or_else(PoisonError::into_inner);
        let place = all
            .iter()
            .position(|(known, _)| Arc::ptr_eq(known, rules))
            .unwrap_or(all.len());
        if place == all.len() {
            all.push((rules.clone(), self.learn(rules)));
        }
        let (_, controls) = &mut all[place];
        let controls = controls.as_mut().map_err(|error| error.clone())?;

        let spins = replay.inputs().iter().filter_map(Input::face);
        let missing = controls.steering.missing(spins);
        if !missing.is_empty() {
            let names = list(missing.iter().map(|face| &rules.faces[face].name), "or");
            let cause = format!(
                "the program cannot be steered through this log: no random number gives it a {names}"
            );
            return Err(Error::new(cause)
                .help("check the range of the random number, and which face each value gives"));
        }

        let checker = Checker::new(rules, self.level)?;
        let mut driver = Driver::new(self.program, checker, &controls.survey, TIME);
        driver.learnt = controls.learnt.clone();
        let table = Table::new(rules, &replay.players);
        let game = driver.play_steered(&controls.steering, &table, replay.inputs(), true);
        controls.learnt = driver.learnt.clone();
        if driver.is_out_of_time() {
            return Err(Error::new(format!(
                "the program did not get through this log in {} s",
                TIME.as_secs()
            )));
        }
        Ok(replayed(&driver.checker, game?))
    }

    fn learn(&self, rules: &Arc<Rules>) -> Result<Controls> {
        let mut checker = Checker::new(rules, self.level)?;
        let survey = Survey::new(&mut checker.game)?;
        let mut driver = Driver::new(self.program, checker, &survey, TIME);
        match driver.try_to_steer()? {
            Attempt::Steered(steering) => Ok(Controls {
                learnt: driver.learnt,
                survey,
                steering,
            }),
            Attempt::Unsteerable(why) => Err(cannot_steer(&why).help(HOW_TO_BE_STEERED)),
            Attempt::NotUnderstood(first) => Err(not_understood(&mut driver, &first)?),
        }
    }
}

fn cannot_steer(why: &str) -> Error {
    Error::new(format!("the program cannot be steered: {why}"))
}

fn not_understood(driver: &mut Driver, first: &Played) -> Result<Error> {
    let table = Table::of_kinds(&driver.rules(), []);
    let reading = driver.read(first, &table, None)?;
    let mut error = cannot_steer("no turn of the game could be followed in its output");
    if let Some(failure) = Failure::all(first, &reading).first() {
        error = error.note(failure.finding(&first.text).message);
    }
    Ok(error.note(first.last_words()))
}

fn replayed(checker: &Checker, game: SteeredGame) -> Replayed {
    let SteeredGame {
        played,
        reading,
        failures,
    } = game;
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
