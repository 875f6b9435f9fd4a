//! Converts a script's result for one seat into its result for another, so that the seats can share cached work.
//!
//! If a spin takes seat 1's basket from 4 to 6, then the same spin takes seat 2's from 4 to 6. That reasoning is valid
//! only for a result whose `is_seat_independent` is true.

use std::sync::Arc;

use crate::engine::rules::{Rules, Seat};
use crate::engine::script::{CallResult, CellQuery, CellRead};
use crate::engine::state::{Asked, Cell, Cells, Event, Question, Said};

pub struct SeatSwap<'a> {
    rules: &'a Rules,
    from: Seat,
    to: Seat,
}

impl<'a> SeatSwap<'a> {
    /// Returns `None` unless the seats are different, have trees of the same size, and have no settings of their own.
    pub fn new(rules: &'a Rules, from: Seat, to: Seat) -> Option<Self> {
        let [first, second] = [from, to].map(|seat| &rules.by_seat[seat]);
        let are_alike = first.cherries == second.cherries
            && first.settings.is_empty()
            && second.settings.is_empty();
        (from != to && are_alike).then_some(Self { rules, from, to })
    }

    /// Pairs each cell of `from` with the matching cell of `to`.
    fn pairs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        Cell::of_seat(self.rules, self.from).zip(Cell::of_seat(self.rules, self.to))
    }

    /// Returns the cells as they would be if the two players changed places.
    pub fn cells(&self, cells: &Cells) -> Cells {
        let mut swapped = cells.clone();
        for (from, to) in self.pairs() {
            swapped[from] = cells[to];
            swapped[to] = cells[from];
        }
        swapped
    }

    /// Maps a cell of `from` to the matching cell of `to`. Any other cell maps to itself.
    fn cell(&self, cell: Cell) -> Cell {
        self.pairs()
            .find(|&(from, _)| from == cell)
            .map_or(cell, |(_, to)| to)
    }

    pub fn read(&self, (query, seen): CellRead) -> CellRead {
        let cell = self.cell(query.cell);
        (CellQuery { cell, ..query }, seen)
    }

    pub fn result(&self, result: &CallResult) -> CallResult {
        let event = |event: &Event| match event {
            Event::Said(said) => Event::Said(self.said(said)),
            other => other.clone(),
        };
        CallResult {
            writes: result
                .writes
                .iter()
                .map(|&(cell, value)| (self.cell(cell), value))
                .collect(),
            events: result.events.iter().map(event).collect(),
            question: result
                .question
                .as_ref()
                .map(|question| self.question(question)),
            prompt: result.prompt.as_deref().map(|prompt| self.said(prompt)),
            picks: Vec::new(),
            ..*result
        }
    }

    fn said(&self, said: &Said) -> Arc<Said> {
        Arc::new(Said {
            message: said.message,
            seat: self.to,
            values: said.values.clone(),
        })
    }

    fn question(&self, question: &Arc<Question>) -> Arc<Question> {
        let Asked::Player { prompt, .. } = question.asked else {
            return question.clone();
        };
        let asked = Asked::Player {
            seat: self.to,
            prompt,
        };
        Arc::new(Question::new(
            &question.name,
            asked,
            question.options.clone(),
        ))
    }
}
