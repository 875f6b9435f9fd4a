//! Plays a game one input at a time. All that the page keeps of it is its log.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::RuleSet;
use super::progress::CREW;
use crate::analysis::solve::BestPlay;
use crate::engine::error::Result;
use crate::engine::game::{self, Chance, Game, Spinner};
use crate::engine::limits;
use crate::engine::log::{self, Log, PlayerSpec, check_name};
use crate::engine::play::{Adviser, Audience, Overrides, Replay, Session, computers_answer};
use crate::engine::rules::PlayerKind;
use crate::engine::state::Input;

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Player {
    Human {
        name: Option<String>,
        age: Option<i64>,
    },
    Computer {
        strategy: Option<String>,
    },
}

/// The chooser's chance of winning after each option.
#[derive(Serialize, Tsify)]
pub struct Hint(Vec<f64>);

/// A pair that `cherryo verify` passes.
#[derive(Serialize, Tsify)]
pub struct Record {
    log: String,
    transcript: String,
}

/// Best play under one rule set and one log's header.
struct Solved {
    of: (RuleSet, String),
    adviser: BestPlay<'static>,
}

thread_local! {
    /// Solving can take seconds, and one solution serves a whole game.
    static LAST_SOLVED: RefCell<Option<Solved>> = const { RefCell::new(None) };
}

/// A game that has been replayed to the end of its log.
struct Resumed<'a> {
    set: &'a RuleSet,
    /// The log's text above its spins.
    header: String,
    session: Session<'a>,
}

impl<'a> Resumed<'a> {
    fn new(
        set: &'a RuleSet,
        log: &'a Log,
        game: &'a mut Game,
        audience: &mut dyn Audience,
    ) -> Result<Self> {
        let mut replay = Replay::new(game, log, &Overrides::default())?;
        replay.run(audience)?;
        Ok(Self {
            set,
            header: log::header(&log.rules, &replay.players),
            session: replay.session,
        })
    }

    fn into_log(self) -> Result<String> {
        let Session {
            game,
            inputs,
            bad_answers,
            ..
        } = self.session;
        let entries = log::entries(game, &inputs, &bad_answers)?;
        Ok(self.header + entries.as_str())
    }

    fn with_adviser<T>(&mut self, job: impl FnOnce(&mut Session, &mut dyn Adviser) -> T) -> T {
        let of = (self.set.clone(), self.header.clone());
        let earlier = LAST_SOLVED.take().filter(|solved| solved.of == of);
        let mut adviser = earlier.map_or_else(|| BestPlay::new(&CREW), |solved| solved.adviser);
        let result = job(&mut self.session, &mut adviser);
        LAST_SOLVED.set(Some(Solved { of, adviser }));
        result
    }

    fn awaits_draw(&self) -> bool {
        let question = self.session.position.state.question();
        question.is_some_and(|question| question.chooser().is_none())
    }

    /// A spin, a draw or a computer's answer.
    fn input_by_chance(&mut self, chance: &mut Chance) -> Result<Input> {
        if self.session.position.state.question().is_none() {
            let spinner = Spinner::new(&self.session.game.rules);
            return Ok(Input::Spin(spinner.spin(chance)));
        }
        self.with_adviser(|session, adviser| computers_answer(session, adviser, chance, &mut ()))
            .map(Input::Answer)
    }
}

/// The log of a game that is about to begin.
pub fn new_game(set: &RuleSet, players: Vec<Player>) -> Result<String> {
    let mut specs = Vec::new();
    for player in players {
        specs.push(match player {
            Player::Human { name, age } => PlayerSpec {
                kind: PlayerKind::Human,
                name: name
                    .as_deref()
                    .map(check_name)
                    .transpose()?
                    .map(str::to_owned),
                age,
                ..PlayerSpec::default()
            },
            Player::Computer { strategy } => PlayerSpec {
                strategy,
                ..PlayerSpec::default()
            },
        });
    }
    rewind(set, &log::header(&set.choice(), &specs), 0)
}

/// The log with one more input, and any draws that follow it. That is a person's `answer`, or else as `seed` decides.
pub fn advance(set: &RuleSet, log: &str, answer: Option<usize>, seed: u64) -> Result<String> {
    let (log, mut game) = set.open_log(log)?;
    let mut resumed = Resumed::new(set, &log, &mut game, &mut ())?;
    if resumed.session.inputs.len() >= limits::GAME_SPINS {
        return Err(game::endless());
    }
    let chance = &mut Chance::new(seed);
    let input = match answer {
        Some(option) => Input::Answer(option),
        None => resumed.input_by_chance(chance)?,
    };
    resumed.session.step(input, &mut ())?;
    while resumed.awaits_draw() {
        let lot = resumed.input_by_chance(chance)?;
        resumed.session.step(lot, &mut ())?;
    }
    resumed.into_log()
}

/// The log with only its first `inputs`.
pub fn rewind(set: &RuleSet, log: &str, inputs: usize) -> Result<String> {
    let (log, mut game) = set.open_log(log)?;
    let mut resumed = Resumed::new(set, &log, &mut game, &mut ())?;
    resumed.session.inputs.truncate(inputs);
    resumed.into_log()
}

pub fn hint(set: &RuleSet, log: &str) -> Result<Hint> {
    let (log, mut game) = set.open_log(log)?;
    let mut resumed = Resumed::new(set, &log, &mut game, &mut ())?;
    let chances = resumed.with_adviser(|session, adviser| adviser.chances(session))?;
    Ok(Hint(chances))
}

pub fn record(set: &RuleSet, log: &str) -> Result<Record> {
    let (log, mut game) = set.open_log(log)?;
    let mut transcript = String::new();
    let resumed = Resumed::new(set, &log, &mut game, &mut transcript)?;
    Ok(Record {
        log: resumed.into_log()?,
        transcript,
    })
}
