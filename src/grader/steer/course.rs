//! A game that is to be played through a program, as the rules say that it goes.

use std::sync::Arc;

use crate::analysis::cover;
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{FaceId, MessageId, PlayerKind, Rules, Seat};
use crate::engine::state::{Event, Input, State};
use crate::engine::transcript::Cast;

/// Who is to play.
pub struct Table {
    pub players: Vec<PlayerSpec>,
    pub cast: Cast,
}

#[derive(Clone)]
pub struct Course {
    pub table: Arc<Table>,
    pub state: State,
    pub inputs: Vec<Input>,
    pub spins: Vec<Spin>,
    /// What the humans are to type at the script's questions.
    pub answers: Vec<String>,
    round: usize,
}

#[derive(Clone, Copy)]
pub struct Spin {
    pub seat: Seat,
    pub round: usize,
    /// The spinner's basket.
    pub before: i32,
    pub face: FaceId,
    /// The last that the rules say of it, which tells one branch of an effect from another.
    pub message: Option<MessageId>,
    inputs_before: usize,
}

impl Table {
    pub fn new(rules: &Rules, players: Vec<PlayerSpec>) -> Arc<Self> {
        Arc::new(Self {
            cast: Cast::new(rules, &players),
            players,
        })
    }

    pub fn of_kinds(rules: &Rules, kinds: impl IntoIterator<Item = PlayerKind>) -> Arc<Self> {
        Self::new(rules, cover::players(rules, kinds))
    }

    pub fn kinds(&self) -> Vec<PlayerKind> {
        self.cast.0.iter().map(|player| player.kind).collect()
    }
}

impl Course {
    pub fn of_inputs(game: &mut Game, table: &Arc<Table>, inputs: &[Input]) -> Result<Self> {
        let state = game.start(&mut Vec::new())?;
        let mut course = Self {
            table: table.clone(),
            state,
            inputs: Vec::new(),
            spins: Vec::new(),
            answers: Vec::new(),
            round: 1,
        };
        inputs
            .iter()
            .try_for_each(|&input| course.push(game, input))?;
        Ok(course)
    }

    /// As many of `faces` as the game takes. `None` if what a program would do with one cannot be foreseen.
    pub fn of_faces(
        game: &mut Game,
        table: &Arc<Table>,
        faces: impl IntoIterator<Item = FaceId>,
    ) -> Result<Option<Self>> {
        let mut course = Self::of_inputs(game, table, &[])?;
        let mut is_foreseen = course.settle(game)?;
        for face in faces {
            if is_foreseen && !course.is_over() {
                is_foreseen = course.spin(game, face)?;
            }
        }
        Ok(is_foreseen.then_some(course))
    }

    pub fn is_over(&self) -> bool {
        self.state.ending().is_some()
    }

    pub fn faces(&self) -> impl Iterator<Item = FaceId> {
        self.spins.iter().map(|spin| spin.face)
    }

    /// Its first spins, with their answers.
    pub fn prefix(&self, game: &mut Game, spins: usize) -> Result<Self> {
        let inputs = self
            .spins
            .get(spins)
            .map_or(self.inputs.len(), |spin| spin.inputs_before);
        Self::of_inputs(game, &self.table, &self.inputs[..inputs])
    }

    /// Where a spin would lead, as a course with only that spin in it.
    pub fn ahead(&self, game: &mut Game, face: FaceId) -> Result<Option<Self>> {
        let Self {
            table,
            state,
            round,
            ..
        } = self;
        let mut next = Self {
            table: table.clone(),
            state: state.clone(),
            round: *round,
            inputs: Vec::new(),
            spins: Vec::new(),
            answers: Vec::new(),
        };
        Ok(next.spin(game, face)?.then_some(next))
    }

    /// Plays a face and answers its questions. Tells whether a program must do the same.
    pub fn spin(&mut self, game: &mut Game, face: FaceId) -> Result<bool> {
        if !self.state.awaits(Input::Spin(face)) {
            return Ok(false);
        }
        self.push(game, Input::Spin(face))?;
        self.settle(game)
    }

    /// We answer for humans. A computer's answer is known only if its strategy leaves it no choice.
    fn settle(&mut self, game: &mut Game) -> Result<bool> {
        while let Some(question) = self.state.question() {
            let option = match (question.chooser(), game.default_strategy) {
                (Some(seat), _) if self.table.cast[seat].kind.is_human() => {
                    self.round % question.options.len()
                }
                (Some(_), Strategy::Written(strategy)) => {
                    match game.advise(&self.state, strategy, &mut Vec::new())? {
                        &[only] => only,
                        _ => return Ok(false),
                    }
                }
                _ => return Ok(false),
            };
            self.push(game, Input::Answer(option))?;
        }
        Ok(true)
    }

    fn push(&mut self, game: &mut Game, input: Input) -> Result<()> {
        let seat = self.state.seat();
        match (input, self.state.question()) {
            (Input::Spin(face), _) => self.spins.push(Spin {
                seat,
                round: self.round,
                before: self.state.basket(seat),
                face,
                message: None,
                inputs_before: self.inputs.len(),
            }),
            (Input::Answer(option), Some(question))
                if question
                    .chooser()
                    .is_some_and(|seat| self.table.cast[seat].kind.is_human()) =>
            {
                self.answers
                    .extend(question.options.get(option).map(ToString::to_string));
            }
            _ => {}
        }
        let mut events = Vec::new();
        game.step(&mut self.state, input, &mut events)?;
        self.inputs.push(input);
        for event in events {
            match (event, self.spins.last_mut()) {
                (Event::Said(said), Some(spin)) => spin.message = Some(said.message),
                (Event::RoundBegan, Some(_)) => self.round += 1,
                _ => {}
            }
        }
        Ok(())
    }
}
