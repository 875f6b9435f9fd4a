//! A game in progress, with its players.

use super::LineSink;
use crate::engine::error::Result;
use crate::engine::game::{self, Game, Strategy, StrategyId};
use crate::engine::limits;
use crate::engine::log::{BadAnswer, PlayerSpec};
use crate::engine::state::{Event, Input};
use crate::engine::transcript::{Line, LineRenderer, Lineup, Position};

pub struct Session<'a> {
    pub game: &'a mut Game,
    pub lineup: Lineup,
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
            lineup: Lineup::new(&game.rules, players),
            strategies,
            bad_answers: Vec::new(),
            position: Position::seating(&game.rules),
            inputs: Vec::new(),
            game,
        })
    }

    pub fn renderer(&self) -> LineRenderer<'_> {
        LineRenderer {
            rules: &self.game.rules,
            lineup: &self.lineup,
        }
    }

    /// Sets the game up, and returns the lines that follow.
    pub fn start(&mut self, sink: &mut dyn LineSink) -> Result<Vec<Line>> {
        let mut events = Vec::new();
        self.position.state = self.game.start(&mut events)?;
        Ok(self.render(&events, sink))
    }

    /// Applies one input, and returns the lines that follow.
    pub fn step(&mut self, input: Input, sink: &mut dyn LineSink) -> Result<Vec<Line>> {
        // No log is this long, but turns that end with no spin use no entries and so could go on for ever.
        if self.inputs.len() > 2 * limits::GAME_SPINS {
            return Err(game::endless());
        }
        let events = self.position.step(self.game, input)?;
        self.inputs.push(input);
        Ok(self.render(&events, sink))
    }

    fn render(&mut self, events: &[Event], sink: &mut dyn LineSink) -> Vec<Line> {
        pass_on_traces(events, sink);
        LineRenderer {
            rules: &self.game.rules,
            lineup: &self.lineup,
        }
        .render_events(events, &mut self.position)
    }

    /// Returns the equally likely answers to the open question, by chance or by a written strategy. Returns `None` for
    /// a seat that plays `best`.
    pub fn advice(&mut self, sink: &mut dyn LineSink) -> Result<Option<Vec<usize>>> {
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
        pass_on_traces(&events, sink);
        Ok(Some(picks))
    }
}

fn pass_on_traces(events: &[Event], sink: &mut dyn LineSink) {
    for event in events {
        if let Event::Trace(trace) = event {
            sink.note(&format!("trace: {trace}"));
        }
    }
}
