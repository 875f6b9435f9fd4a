//! The scratch copy of the game that one script call works on, and the record of what it read and did.
//!
//! Its errors have no place. The caller knows the script's line.

use std::sync::Arc;

use super::call_result::{CallResult, Probe, Sighting, Test};
use super::speech::Speech;
use super::syntax::Syntax;
use crate::engine::error::{Error, Result};
use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::{CounterId, Rules, Seat, Seats};
use crate::engine::state::{Answers, Cell, Cells, Ending, OrderChange, Trigger};
use crate::engine::text::{quote, same_word, suggest};

/// What the call is for, which limits what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Action(Trigger),
    EndTest,
    Strategy,
}

pub struct Draft {
    pub rules: Arc<Rules>,
    pub syntax: Arc<Syntax>,
    pub purpose: Purpose,
    pub speech: Speech,
    pub order: OrderChange,
    pub ending: Option<Ending>,
    /// How many of the script's functions this call has started: an effect, and then a hook.
    pub functions_run: usize,
    cells: Cells,
    sightings: Vec<Sighting>,
    written: Vec<Cell>,
    spins_again: bool,
}

impl Draft {
    pub fn new(
        rules: &Arc<Rules>,
        syntax: &Arc<Syntax>,
        cells: &Cells,
        purpose: Purpose,
        answers: Answers,
    ) -> Self {
        Self {
            rules: rules.clone(),
            syntax: syntax.clone(),
            purpose,
            speech: Speech::new(answers),
            order: OrderChange::default(),
            ending: None,
            functions_run: 0,
            cells: cells.clone(),
            sightings: Vec::new(),
            written: Vec::new(),
            // Before a turn, its first spin is still to come.
            spins_again: purpose == Purpose::Action(Trigger::BeforeTurn),
        }
    }

    /// A cell's value, for a script that will only put it to `test`.
    pub fn read_for(&mut self, cell: Cell, test: Test) -> i64 {
        let probe = Probe { cell, test };
        let whole = Probe {
            cell,
            test: Test::Value,
        };
        let is_known = self
            .sightings
            .iter()
            .any(|&(earlier, _)| earlier == probe || earlier == whole);
        if !is_known && !self.written.contains(&cell) {
            self.sightings.push((probe, probe.see(&self.cells)));
        }
        self.cells[cell].into()
    }

    pub fn read(&mut self, cell: Cell) -> i64 {
        self.read_for(cell, Test::Value)
    }

    pub fn tree(&mut self, seat: Seat) -> i64 {
        let basket = self.read(Cell::basket(seat));
        self.rules.tree(seat, basket as i32).into()
    }

    pub fn is_full(&mut self, seat: Seat) -> bool {
        let full = self.rules.cherries(seat);
        self.read_for(Cell::basket(seat), Test::AtLeast(full)) >= i64::from(full)
    }

    /// Refuses `action` in a call that may only read.
    pub fn may_act(&self, action: &str) -> Result<()> {
        if matches!(self.purpose, Purpose::EndTest | Purpose::Strategy) {
            let cause = format!(
                "`{action}` cannot be used here: a strategy or the end test only reads the game"
            );
            return Err(Error::new(cause).help("move this into an effect"));
        }
        Ok(())
    }

    fn write(&mut self, cell: Cell, value: i64) {
        self.cells[cell] = value as i32;
        if !self.written.contains(&cell) {
            self.written.push(cell);
        }
    }

    /// Moves up to `count` cherries into a basket, and tells how many moved.
    pub fn pick(&mut self, seat: Seat, count: i64) -> Result<i64> {
        self.may_move("pick", count)?;
        let room = i64::from(self.rules.fullest_basket(seat)) - self.read(Cell::basket(seat));
        let moved = count.min(room);
        self.add_to_basket(seat, moved);
        Ok(moved)
    }

    /// Moves up to `count` cherries back to the tree, and tells how many moved.
    pub fn put_back(&mut self, seat: Seat, count: i64) -> Result<i64> {
        self.may_move("put_back", count)?;
        let moved = count.min(self.read(Cell::basket(seat)));
        self.add_to_basket(seat, -moved);
        Ok(moved)
    }

    fn may_move(&self, action: &str, count: i64) -> Result<()> {
        self.may_act(action)?;
        if count < 0 {
            let help = "`pick` fills a basket and `put_back` empties it; give either 0 or more";
            return Err(Error::new(format!("`{action}` was given {count} cherries")).help(help));
        }
        Ok(())
    }

    fn add_to_basket(&mut self, seat: Seat, more: i64) {
        let basket = self.read(Cell::basket(seat));
        self.write(Cell::basket(seat), basket + more);
    }

    fn counter(&self, name: &str) -> Result<CounterId> {
        let names = self
            .rules
            .counters
            .iter()
            .map(|counter| counter.name.as_str());
        match names.clone().position(|known| same_word(known, name)) {
            Some(index) => Ok(CounterId::at(index)),
            None => {
                Err(Error::new(format!("unknown counter {}", quote(name)))
                    .help(suggest(name, names)))
            }
        }
    }

    pub fn count(&mut self, seat: Seat, name: &str, test: Test) -> Result<i64> {
        let cell = Cell::counter(&self.rules, self.counter(name)?, seat);
        Ok(self.read_for(cell, test))
    }

    pub fn set_count(&mut self, seat: Seat, name: &str, value: i64) -> Result<()> {
        self.may_act("set_count")?;
        let counter = self.counter(name)?;
        let range = &self.rules.counters[counter].range;
        if !i32::try_from(value).is_ok_and(|value| range.contains(&value)) {
            let cause = format!(
                "the counter `{name}` would be {value}, outside {} to {}",
                range.start(),
                range.end()
            );
            return Err(Error::new(cause).help("widen its `min` or `max`, or test its value first"));
        }
        self.write(Cell::counter(&self.rules, counter, seat), value);
        Ok(())
    }

    pub fn add_count(&mut self, seat: Seat, name: &str, more: i64) -> Result<()> {
        let now = self.count(seat, name, Test::Value)?;
        self.set_count(seat, name, now.saturating_add(more))
    }

    pub fn spin_again(&mut self) -> Result<()> {
        self.may_change_turn("spin_again")?;
        self.spins_again = true;
        Ok(())
    }

    pub fn end_turn(&mut self) -> Result<()> {
        self.may_change_turn("end_turn")?;
        self.spins_again = false;
        Ok(())
    }

    fn may_change_turn(&self, action: &str) -> Result<()> {
        self.may_act(action)?;
        if self.purpose == Purpose::Action(Trigger::SetUp) {
            return Err(
                Error::new("nobody has spun yet").help("to choose who starts, use `plays_next`")
            );
        }
        Ok(())
    }

    /// Ends the game with these players and their teams as the winners. The first of them cries out.
    pub fn win(&mut self, players: &[Seat]) -> Result<()> {
        let Some(&crier) = players.first() else {
            return Err(
                Error::new("`share_win` was given nobody").help("if nobody wins, use `all_lose`")
            );
        };
        let teams = players.iter().map(|&seat| self.rules.by_seat[seat].team);
        let winners = teams.fold(Seats::NONE, |winners, team| winners | team);
        self.end(Ending::Won { crier, winners })
    }

    /// The first ending that a call gives is the one that stands.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        if self.purpose == Purpose::Strategy {
            return Err(
                Error::new("a strategy cannot end the game").help("return one of the options")
            );
        }
        let standing = *self.ending.get_or_insert(ending);
        let seats = self.rules.seat_count();
        if standing.winners(seats) != ending.winners(seats) {
            self.speech.doubt(
                "the game has already ended in this call, so this ending is ignored",
                "for a tie use `share_win(players)`; otherwise `return` after the first ending",
            )?;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> (CallResult, Vec<Sighting>) {
        let mut outcome = CallResult {
            writes: self
                .written
                .iter()
                .map(|&cell| (cell, self.cells[cell]))
                .collect(),
            spins_again: self.spins_again,
            order: self.order,
            ending: self.ending,
            ..self.speech.finish(&self.rules)
        };
        outcome.sequel = self
            .speech
            .waypoint
            .filter(|_| outcome.question.is_some())
            .map(|waypoint| {
                let CallResult {
                    writes,
                    spins_again,
                    order,
                    screen,
                    question,
                    ..
                } = &outcome;
                fingerprint((waypoint, writes, spins_again, order, screen, question))
            });
        (outcome, std::mem::take(&mut self.sightings))
    }
}
