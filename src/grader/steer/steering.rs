//! The three ways to steer a program, and the search for the way that works for a given program.

use std::sync::Arc;

use super::race::{NotARace, RaceMap};
use super::responder::AnswerPlan;
use super::{Driver, OutcomeMap, PlayedRun};
use crate::analysis::cover::{DieProbe, PlannedAnswer, PlannedDraw, PlannedGame, Table};
use crate::engine::error::Result;
use crate::engine::rules::{Role, Seat};
use crate::grader::program::{RunMode, RunPlan};

pub enum Steering {
    /// Tokens were learnt from when the program's games end.
    Race(Box<RaceMap>),
    /// Tokens were learnt from the lines that the program prints.
    Draws(OutcomeMap),
    /// The program reads its draws from the environment variable `CHERRYO_SPINS`.
    Listed,
}

/// All that a program is given in one run.
#[derive(Clone)]
pub struct PlannedRun {
    pub table: Arc<Table>,
    pub draws: Vec<PlannedDraw>,
    pub answers: AnswerPlan,
    pub mode: RunMode,
}

impl PlannedRun {
    pub fn of(planned: &PlannedGame) -> Self {
        let answers = AnswerPlan {
            answers: planned.answers(),
            stops_when_out_of_answers: true,
        };
        Self {
            table: planned.table.clone(),
            draws: planned.draws.clone(),
            answers,
            mode: RunMode::default(),
        }
    }

    /// Extends this run with a yes to the offer of another game, and then the game `second`.
    pub fn then(mut self, second: &PlannedGame) -> Self {
        let text = self.table.rules.words.yes.clone();
        let yes = PlannedAnswer {
            question: Role::AskAgain.id(),
            seat: Seat::FIRST,
            text,
            draws_before: None,
            is_bad: false,
        };
        self.answers.answers.push(yes);
        for mut answer in second.answers() {
            answer.draws_before = answer.draws_before.map(|draws| draws + self.draws.len());
            self.answers.answers.push(answer);
        }
        self.draws.extend(second.draws.iter().cloned());
        self
    }
}

impl Steering {
    /// Returns the way that works for this program, or as the inner error the reason why none does.
    pub fn find(
        driver: &mut Driver,
        tables: &[Arc<Table>],
        dice: &Result<Vec<DieProbe>, String>,
    ) -> Result<Result<Self, String>> {
        match RaceMap::find(driver, tables)? {
            Ok(map) => return Ok(Ok(Self::Race(map.into()))),
            Err(NotARace::Dependent) => {
                return Ok(Err("its random numbers depend on earlier ones".to_owned()));
            }
            Err(NotARace::Unmeasurable) => {}
        }
        Self::find_by_lines(driver, dice)
    }

    /// Does as `find` does, but without trying to treat the game as a race.
    pub fn find_by_lines(
        driver: &mut Driver,
        dice: &Result<Vec<DieProbe>, String>,
    ) -> Result<Result<Self, String>> {
        let dice = match dice {
            Ok(dice) => dice,
            Err(why) => return Ok(Err(why.clone())),
        };
        let why = match OutcomeMap::learn(driver, dice)? {
            Ok(map) => return Ok(Ok(Self::Draws(map))),
            Err(why) => why,
        };
        Ok(if takes_listed_draws(driver, dice)? {
            Ok(Self::Listed)
        } else {
            Err(why)
        })
    }

    /// Whether there is a random number for each of a game's draws.
    pub fn can_play(&self, planned: &PlannedGame) -> bool {
        planned.draws.iter().all(|draw| self.can_give(draw))
    }

    pub fn can_give(&self, draw: &PlannedDraw) -> bool {
        match self {
            Self::Race(map) => draw.outcome.face().is_some_and(|face| map.has(face)),
            Self::Draws(map) => map.has(draw),
            Self::Listed => true,
        }
    }

    /// Whether a run shows how many draws the program took, and stops when the planned draws run out.
    pub fn counts_draws(&self) -> bool {
        !matches!(self, Self::Listed)
    }

    pub fn play(&self, driver: &mut Driver, run: &PlannedRun) -> Result<PlayedRun> {
        let plan = match self {
            Self::Race(map) => {
                map.run_plan(run.draws.iter().filter_map(|draw| draw.outcome.face()))
            }
            Self::Draws(map) => map.run_plan(&run.draws),
            Self::Listed => return play_listed(driver, run),
        };
        driver.play(
            &run.table,
            &run.answers,
            &RunPlan {
                mode: run.mode,
                ..plan
            },
        )
    }
}

fn play_listed(driver: &mut Driver, run: &PlannedRun) -> Result<PlayedRun> {
    let names = Vec::from_iter(
        run.draws
            .iter()
            .map(|draw| draw.die.name_of(&run.table.rules, draw.outcome)),
    );
    let mut answers = run.answers.clone();
    for answer in &mut answers.answers {
        answer.draws_before = None;
    }
    driver.play(
        &run.table,
        &answers,
        &RunPlan {
            listed: Some(names.join(",")),
            mode: run.mode,
            ..RunPlan::default()
        },
    )
}

/// Whether the program obeys `CHERRYO_SPINS`: each outcome of the first die prints the same lines in two runs, and the
/// number of distinct outputs is more than half the number of outcomes.
fn takes_listed_draws(driver: &mut Driver, dice: &[DieProbe]) -> Result<bool> {
    let Some(probe) = dice.first() else {
        return Ok(false);
    };
    let mut openings = Vec::new();
    for outcome in &probe.outcomes {
        // A program goes on with its own draws once the list has run out, so only the start is compared.
        let roll = &outcome.rolls[0];
        let lines = roll.after.lines(&mut driver.game)?;
        let mut opening = || -> Result<Vec<String>> {
            let text = play_listed(driver, &PlannedRun::of(&roll.after))?
                .run
                .output()
                .text;
            let due = lines.iter().flat_map(|line| line.text.lines());
            let due = Vec::from_iter(due.filter(|text| !text.is_empty()));
            let unique = due
                .iter()
                .position(|&text| Some(text) == roll.unique_line.as_deref());
            let length = unique.map_or(due.len(), |place| place + 1);
            Ok(text
                .lines()
                .filter(|text| !text.is_empty())
                .take(length)
                .map(str::to_owned)
                .collect())
        };
        let first = opening()?;
        if first != opening()? {
            return Ok(false);
        }
        openings.push(first);
    }
    openings.sort();
    openings.dedup();
    Ok(openings.len() > 1 && 2 * openings.len() > probe.outcomes.len())
}
