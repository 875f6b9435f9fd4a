//! The scratch copy of the game that one script call works on, and the record of what the call read and did.
//!
//! Errors made here have no file or line. The caller adds the script's line.

use std::sync::Arc;

use super::call_result::{CallResult, CellQuery, CellRead, Predicate};
use super::output::ScriptOutput;
use super::syntax::Syntax;
use crate::engine::error::{Error, Result};

use crate::engine::rules::{CounterId, Rules, Seat, Seats};
use crate::engine::state::{Answers, Cell, Cells, Ending, OrderChange, Trigger};
use crate::engine::text::{quote, same_word, suggest};

/// What the call is for, which limits what it may do.
#[derive(Clone, Copy, PartialEq)]
pub enum CallKind {
    Action(Trigger),
    EndTest,
    Strategy,
}

pub struct CallState {
    pub rules: Arc<Rules>,
    pub syntax: Arc<Syntax>,
    pub kind: CallKind,
    pub output: ScriptOutput,
    pub order: OrderChange,
    pub ending: Option<Ending>,
    /// How many of the script's functions this call has started: an effect, and then a hook.
    pub functions_run: usize,
    /// Whether the call has said a message with `{each:MESSAGE}` or `{others:MESSAGE}` in it.
    pub prints_other_seats: bool,
    cells: Cells,
    reads: Vec<CellRead>,
    written: Vec<Cell>,
    spins_again: bool,
}

impl CallState {
    pub fn new(
        rules: &Arc<Rules>,
        syntax: &Arc<Syntax>,
        cells: &Cells,
        kind: CallKind,
        answers: Answers,
    ) -> Self {
        Self {
            rules: rules.clone(),
            syntax: syntax.clone(),
            kind,
            output: ScriptOutput::new(answers),
            order: OrderChange::default(),
            ending: None,
            functions_run: 0,
            prints_other_seats: false,
            cells: cells.clone(),
            reads: Vec::new(),
            written: Vec::new(),
            // Before a turn, its first spin is still to come.
            spins_again: kind == CallKind::Action(Trigger::BeforeTurn),
        }
    }

    /// Returns a cell's value, and records the read as `predicate`. The script must use the value for nothing else.
    ///
    /// Nothing is recorded if the call has already made this query, read the whole value, or written the cell.
    pub fn read_for(&mut self, cell: Cell, predicate: Predicate) -> i64 {
        let query = CellQuery { cell, predicate };
        let whole = CellQuery {
            cell,
            predicate: Predicate::Value,
        };
        let is_known = self
            .reads
            .iter()
            .any(|&(earlier, _)| earlier == query || earlier == whole);
        if !is_known && !self.written.contains(&cell) {
            self.reads.push((query, query.evaluate(&self.cells)));
        }
        self.cells[cell].into()
    }

    pub fn read(&mut self, cell: Cell) -> i64 {
        self.read_for(cell, Predicate::Value)
    }

    pub fn tree(&mut self, seat: Seat) -> i64 {
        let basket = self.read(Cell::basket(seat));
        self.rules.tree(seat, basket as i32).into()
    }

    pub fn is_full(&mut self, seat: Seat) -> bool {
        let full = self.rules.cherries(seat);
        self.read_for(Cell::basket(seat), Predicate::AtLeast(full)) >= i64::from(full)
    }

    /// Refuses `action` in a call that may only read.
    pub fn may_act(&self, action: &str) -> Result<()> {
        if matches!(self.kind, CallKind::EndTest | CallKind::Strategy) {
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

    /// Moves up to `count` cherries into a basket, and returns how many moved.
    pub fn pick(&mut self, seat: Seat, count: i64) -> Result<i64> {
        self.may_move("pick", count)?;
        let room = i64::from(self.rules.fullest_basket(seat)) - self.read(Cell::basket(seat));
        let moved = count.min(room);
        self.add_to_basket(seat, moved);
        Ok(moved)
    }

    /// Moves up to `count` cherries back to the tree, and returns how many moved.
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

    pub fn count(&mut self, seat: Seat, name: &str, predicate: Predicate) -> Result<i64> {
        let cell = Cell::counter(&self.rules, self.counter(name)?, seat);
        Ok(self.read_for(cell, predicate))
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
        let now = self.count(seat, name, Predicate::Value)?;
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
        if self.kind == CallKind::Action(Trigger::SetUp) {
            return Err(
                Error::new("nobody has spun yet").help("to choose who starts, use `plays_next`")
            );
        }
        Ok(())
    }

    /// Ends the game with these players and their teams as the winners. The closing lines are about the first player.
    pub fn win(&mut self, players: &[Seat]) -> Result<()> {
        let Some(&announcer) = players.first() else {
            return Err(
                Error::new("`share_win` was given nobody").help("if nobody wins, use `all_lose`")
            );
        };
        let teams = players.iter().map(|&seat| self.rules.by_seat[seat].team);
        let winners = teams.fold(Seats::NONE, |winners, team| winners | team);
        self.end(Ending::Won { announcer, winners })
    }

    /// Ends the game. If the call has already ended it, the first ending stands.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        if self.kind == CallKind::Strategy {
            return Err(
                Error::new("a strategy cannot end the game").help("return one of the options")
            );
        }
        let first_ending = *self.ending.get_or_insert(ending);
        let seats = self.rules.seat_count();
        if first_ending.winners(seats) != ending.winners(seats) {
            self.output.fail_if_strict(
                "the game has already ended in this call, so this ending is ignored",
                "for a tie use `share_win(players)`; otherwise `return` after the first ending",
            )?;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> (CallResult, Vec<CellRead>) {
        let result = CallResult {
            writes: self
                .written
                .iter()
                .map(|&cell| (cell, self.cells[cell]))
                .collect(),
            spins_again: self.spins_again,
            order: self.order,
            ending: self.ending,
            ..self.output.finish()
        };
        (result, std::mem::take(&mut self.reads))
    }
}
