//! Plays a game one input at a time. The page stores only the log, so each call replays the log to recover the game.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::RuleSet;
use super::progress::EXECUTOR;
use crate::analysis::solve::BestPlay;
use crate::engine::error::Result;
use crate::engine::game::{self, Game, SeededRng, Spinner};
use crate::engine::limits;
use crate::engine::log::{self, Log, PlayerSpec, check_name};
use crate::engine::play::{Adviser, LineSink, Overrides, Replay, Session, computers_answer};
use crate::engine::rules::PlayerKind;
use crate::engine::state::Input;

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SeatChoice {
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

/// A log and its transcript, which together pass `cherryo verify`.
#[derive(Serialize, Tsify)]
pub struct GameFiles {
    log: String,
    transcript: String,
}

/// A cached solution for best play. Its key is the rule set and the log's header.
struct Solved {
    key: (RuleSet, String),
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
        sink: &mut dyn LineSink,
    ) -> Result<Self> {
        let mut replay = Replay::new(game, log, &Overrides::default())?;
        replay.run(sink)?;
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

    /// Runs `job` with an adviser on best play, which is reused from the last call if the rules and players are the
    /// same.
    fn with_adviser<T>(&mut self, job: impl FnOnce(&mut Session, &mut dyn Adviser) -> T) -> T {
        let key = (self.set.clone(), self.header.clone());
        let earlier = LAST_SOLVED.take().filter(|solved| solved.key == key);
        let mut adviser = earlier.map_or_else(|| BestPlay::new(&EXECUTOR), |solved| solved.adviser);
        let result = job(&mut self.session, &mut adviser);
        LAST_SOLVED.set(Some(Solved { key, adviser }));
        result
    }

    fn awaits_draw(&self) -> bool {
        let question = self.session.position.state.question();
        question.is_some_and(|question| question.chooser().is_none())
    }

    /// Chooses an input that needs no person: a spin, a draw or a computer's answer.
    fn automatic_input(&mut self, rng: &mut SeededRng) -> Result<Input> {
        if self.session.position.state.question().is_none() {
            let spinner = Spinner::new(&self.session.game.rules);
            return Ok(Input::Spin(spinner.spin(rng)));
        }
        self.with_adviser(|session, adviser| computers_answer(session, adviser, rng, &mut ()))
            .map(Input::Answer)
    }
}

/// Returns the log of a game that is about to begin.
pub fn new_game(set: &RuleSet, players: Vec<SeatChoice>) -> Result<String> {
    let mut specs = Vec::new();
    for player in players {
        specs.push(match player {
            SeatChoice::Human { name, age } => PlayerSpec {
                kind: PlayerKind::Human,
                name: name
                    .as_deref()
                    .map(check_name)
                    .transpose()?
                    .map(str::to_owned),
                age,
                ..PlayerSpec::default()
            },
            SeatChoice::Computer { strategy } => PlayerSpec {
                strategy,
                ..PlayerSpec::default()
            },
        });
    }
    let (log, mut game) = set.open_log(&log::header(&set.choice(), &specs))?;
    let mut resumed = Resumed::new(set, &log, &mut game, &mut ())?;
    // A game that is too large for `best` is refused now, and not at that seat's first question.
    resumed
        .with_adviser(|session, adviser| adviser.prepare(session))
        .map_err(|error| error.note("give that seat another strategy"))?;
    resumed.into_log()
}

/// Returns the log with one more input, and any draws that follow it. The input is `answer` if a person gave one.
/// Otherwise it is a spin, a draw or a computer's answer, with `seed` for any randomness.
pub fn advance(set: &RuleSet, log: &str, answer: Option<usize>, seed: u64) -> Result<String> {
    let (log, mut game) = set.open_log(log)?;
    let mut resumed = Resumed::new(set, &log, &mut game, &mut ())?;
    if resumed.session.inputs.len() >= limits::GAME_SPINS {
        return Err(game::endless());
    }
    let rng = &mut SeededRng::new(seed);
    let input = match answer {
        Some(option) => Input::Answer(option),
        None => resumed.automatic_input(rng)?,
    };
    resumed.session.step(input, &mut ())?;
    while resumed.awaits_draw() {
        let draw = resumed.automatic_input(rng)?;
        resumed.session.step(draw, &mut ())?;
    }
    resumed.into_log()
}

/// Returns the log cut down to its first `inputs` inputs.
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

pub fn game_files(set: &RuleSet, log: &str) -> Result<GameFiles> {
    let (log, mut game) = set.open_log(log)?;
    let mut transcript = String::new();
    let resumed = Resumed::new(set, &log, &mut game, &mut transcript)?;
    Ok(GameFiles {
        log: resumed.into_log()?,
        transcript,
    })
}
