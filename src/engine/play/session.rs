//! A game in progress, with its players.

use super::Audience;
use crate::engine::error::Result;
use crate::engine::game::{self, Game, Strategy, StrategyId};
use crate::engine::limits;
use crate::engine::log::{BadAnswer, PlayerSpec};
use crate::engine::state::{Event, Input};
use crate::engine::transcript::{Cast, Line, Narrator, Position};

pub struct Session<'a> {
    pub game: &'a mut Game,
    pub cast: Cast,
    pub strategies: Vec<Strategy>,
    pub position: Position,
    /// Every input so far.
    pub inputs: Vec<Input>,
    pub bad_answers: Vec<BadAnswer>,
}

impl<'a> Session<'a> {
    pub fn new(game: &'a mut Game, players: &[PlayerSpec]) -> Result<Self> {
        let strategies = PlayerSpec::strategies(players, game)?;
        PlayerSpec::check_seating(&game.rules, players)?;
        Ok(Self {
            cast: Cast::new(&game.rules, players),
            strategies,
            bad_answers: Vec::new(),
            position: Position::seating(&game.rules),
            inputs: Vec::new(),
            game,
        })
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator {
            rules: &self.game.rules,
            cast: &self.cast,
        }
    }

    /// Sets the game up, and gives the lines that tell of it.
    pub fn start(&mut self, audience: &mut dyn Audience) -> Result<Vec<Line>> {
        let mut events = Vec::new();
        self.position.state = self.game.start(&mut events)?;
        Ok(self.tell(&events, audience))
    }

    /// Takes a step, and gives the lines that follow it.
    pub fn step(&mut self, input: Input, audience: &mut dyn Audience) -> Result<Vec<Line>> {
        // A log cannot hold this many inputs, but turns that end with no spin need no log.
        if self.inputs.len() > 2 * limits::GAME_SPINS {
            return Err(game::endless());
        }
        let events = self.position.step(self.game, input)?;
        self.inputs.push(input);
        Ok(self.tell(&events, audience))
    }

    fn tell(&mut self, events: &[Event], audience: &mut dyn Audience) -> Vec<Line> {
        pass_on_traces(events, audience);
        Narrator {
            rules: &self.game.rules,
            cast: &self.cast,
        }
        .tell(events, &mut self.position)
    }

    /// The equally likely answers to the question being asked, by chance or by a written strategy.
    /// It is `None` for a seat that plays `best`.
    pub fn advice(&mut self, audience: &mut dyn Audience) -> Result<Option<Vec<usize>>> {
        let chooser = self
            .position
            .state
            .question()
            .and_then(|question| question.chooser());
        let strategy = match chooser.map(|seat| self.strategies[seat]) {
            Some(Strategy::Best) => return Ok(None),
            Some(Strategy::Written(written)) => written,
            None => StrategyId::default(),
        };
        let mut events = Vec::new();
        let picks = self
            .game
            .advise(&self.position.state, strategy, &mut events)?
            .to_vec();
        pass_on_traces(&events, audience);
        Ok(Some(picks))
    }
}

fn pass_on_traces(events: &[Event], audience: &mut dyn Audience) {
    for event in events {
        if let Event::Trace(trace) = event {
            audience.note(&format!("trace: {trace}"));
        }
    }
}
