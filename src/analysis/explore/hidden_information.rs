//! Finds whether a spin hides anything: whether two ways through it look the same on the screen, and yet differ.
//!
//! A script that draws a card and prints it hides nothing. One that puts the card in a counter and prints "You drew a
//! card" hides a draw. Best play must then work on beliefs, or it would peek.

use super::{Answering, Branch, identity, unfold};
use crate::analysis::Simulator;
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::Seat;
use crate::engine::state::{Cell, Input, State};

#[derive(Clone, Default)]
pub struct HiddenInformation {
    /// Whether a draw, or a written strategy's answer, is hidden.
    pub has_draw: bool,
    /// A question whose answer by `best` is hidden.
    pub choice: Option<String>,
}

/// A point at which a spin ends or a player decides.
struct Point {
    /// A hash of what the screen shows there.
    seen: u64,
    /// A hash of all that can follow it.
    future: u64,
    chooser: Option<Seat>,
    /// For a decision, the next points at which the spin ends or a different player decides.
    exits: Vec<Point>,
}

impl HiddenInformation {
    /// Finds what is hidden by the spin that `input` starts, or with no input by the rest of the spin that `state` is
    /// in.
    pub fn of(
        simulator: &mut Simulator,
        answering: Answering,
        state: &State,
        input: Option<Input>,
    ) -> Result<Self> {
        let mut hidden = Self::default();
        hidden.points(simulator, answering, state, input, &mut Vec::new())?;
        Ok(hidden)
    }

    pub fn add(&mut self, other: &Self) {
        self.has_draw |= other.has_draw;
        self.choice = self.choice.take().or_else(|| other.choice.clone());
    }

    /// Adds to `points` the points that an input leads to. Returns a hash of those points and their chances.
    fn points(
        &mut self,
        simulator: &mut Simulator,
        answering: Answering,
        state: &State,
        input: Option<Input>,
        points: &mut Vec<Point>,
    ) -> Result<u64> {
        let first = points.len();
        let mut future = 0;
        for branch in unfold(simulator, answering, state, input)? {
            let point = self.point(simulator, answering, &branch)?;
            future = fingerprint((future, point.seen, point.future, branch.chance.to_bits()));
            points.push(point);
        }
        self.has_draw |= any_look_alike_but_differ(&mut points[first..]);
        Ok(future)
    }

    /// Returns the point at which a branch stops. For a decision, it also notes whether the answer is hidden.
    fn point(
        &mut self,
        simulator: &mut Simulator,
        answering: Answering,
        branch: &Branch,
    ) -> Result<Point> {
        let Branch {
            state,
            seen,
            written,
            ..
        } = branch;
        let Some(question) = state.question() else {
            // This spin is cached for every state in which it reads the same. In some of those, a write to a cell that it
            // never read makes a difference, even if it makes none here.
            let mut unread_writes = Vec::new();
            if let Some(dependencies) = &simulator.records.dependencies
                && state.ending().is_none()
            {
                unread_writes.extend(
                    written
                        .iter()
                        .filter(|&&cell| !dependencies.has_read_value(cell)),
                );
            }
            let future = unread_writes
                .into_iter()
                .fold(identity(state), |future, cell: &Cell| {
                    future ^ fingerprint(cell)
                });
            return Ok(Point {
                seen: *seen,
                future,
                chooser: None,
                exits: Vec::new(),
            });
        };
        let mut next = Vec::new();
        let mut future = 0;
        for option in 0..question.options.len() {
            let after = self.points(
                simulator,
                answering,
                state,
                Some(Input::Answer(option)),
                &mut next,
            )?;
            future = fingerprint((future, after));
        }
        let chooser = question.chooser();
        let mut exits = Vec::new();
        for point in next {
            if point.chooser == chooser {
                exits.extend(point.exits)
            } else {
                exits.push(point)
            }
        }
        if any_look_alike_but_differ(&mut exits) {
            self.choice.get_or_insert_with(|| question.name.clone());
        }
        Ok(Point {
            seen: *seen,
            future,
            chooser,
            exits,
        })
    }
}

/// Whether two of the points look the same on the screen, and yet have different futures.
fn any_look_alike_but_differ(points: &mut [Point]) -> bool {
    points.sort_unstable_by_key(|point| point.seen);
    points
        .array_windows()
        .any(|[a, b]| a.seen == b.seen && a.future != b.future)
}
