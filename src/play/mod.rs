//! Plays a game, from a log or from a person, and tells it line by line.

mod dialogue;
mod live;
mod replay;

pub use dialogue::{Console, Stop};
pub use live::Live;
pub use replay::{Overrides, Replay};

use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::game::{Game, StrategyId};
use crate::log::Seat;
use crate::state::{Event, Input};
use crate::transcript::{Cast, Line, Narrator, Position};

/// Where a game is told.
pub trait Audience {
    fn line(&mut self, line: &Line) -> Result<()>;
    /// Something that is not part of the transcript.
    fn note(&mut self, note: &str);
}

/// Collects a transcript and drops the notes.
impl Audience for String {
    fn line(&mut self, line: &Line) -> Result<()> {
        if self.len() > limits::TRANSCRIPT_BYTES {
            let cause = format!(
                "a transcript may be {} at most",
                limits::size(limits::TRANSCRIPT_BYTES)
            );
            return Err(Error::new(cause).help("print it with `cherryo replay` instead"));
        }
        self.push_str(&line.to_string());
        Ok(())
    }

    fn note(&mut self, _: &str) {}
}

/// A game in progress, with its players.
pub struct Table<'a> {
    game: &'a mut Game,
    cast: Cast,
    strategies: Vec<StrategyId>,
    at: Position,
    /// Every input so far.
    inputs: Vec<Input>,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a mut Game, seats: &[Seat]) -> Result<Self> {
        let (cast, at) = (Cast::new(&game.rules, seats), Position::start(&game.rules));
        Ok(Self {
            strategies: Seat::strategies(seats, game)?,
            game,
            cast,
            at,
            inputs: Vec::new(),
        })
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator {
            rules: &self.game.rules,
            cast: &self.cast,
        }
    }

    fn first_round(&mut self) -> Vec<Line> {
        Narrator {
            rules: &self.game.rules,
            cast: &self.cast,
        }
        .open_round(&mut self.at)
    }

    /// Takes a step, and gives the lines that follow it.
    fn step(&mut self, input: Input, audience: &mut dyn Audience) -> Result<Vec<Line>> {
        let (seat, mut events) = (self.at.state.seat, Vec::new());
        self.game.step(&mut self.at.state, input, &mut events)?;
        self.inputs.push(input);
        pass_on_traces(&events, audience);
        let narrator = Narrator {
            rules: &self.game.rules,
            cast: &self.cast,
        };
        let mut lines = narrator.told(&events, &self.at);
        lines.extend(narrator.aftermath(seat, &mut self.at));
        Ok(lines)
    }

    /// The options that the asked seat's strategy would draw from.
    fn advice(&mut self, seat: usize, audience: &mut dyn Audience) -> Result<Vec<usize>> {
        let mut events = Vec::new();
        let picks = self
            .game
            .advise(&self.at.state, self.strategies[seat], &mut events)?
            .to_vec();
        pass_on_traces(&events, audience);
        Ok(picks)
    }
}

fn pass_on_traces(events: &[Event], audience: &mut dyn Audience) {
    for event in events {
        if let Event::Trace(trace) = event {
            audience.note(&format!("trace: {trace}"));
        }
    }
}
