//! Finds whether a spin hides anything: whether two ways through it look the same on the screen, and yet differ.

use super::{Answering, Branch, identity, unfold};
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::Game;
use crate::engine::rules::Seat;
use crate::engine::state::{Input, State};

#[derive(Clone, Default)]
pub struct Secrets {
    /// Whether a draw, or a written strategy's answer, is hidden.
    pub has_draw: bool,
    /// A question whose answer by `best` is hidden.
    pub choice: Option<String>,
}

/// A point at which a spin ends or somebody decides.
struct Point {
    seen: u64,
    /// Points with the same future have the same one of these.
    future: u64,
    chooser: Option<Seat>,
    /// For a decision, the points at which its chooser's part is over.
    exits: Vec<Point>,
}

impl Secrets {
    /// Of the script that `input` starts, or with none of the rest of the one that `state` is in.
    pub fn of(
        game: &mut Game,
        answering: Answering,
        state: &State,
        input: Option<Input>,
    ) -> Result<Self> {
        let mut secrets = Self::default();
        secrets.points(game, answering, state, input, &mut Vec::new())?;
        Ok(secrets)
    }

    pub fn add(&mut self, other: &Self) {
        self.has_draw |= other.has_draw;
        self.choice = self.choice.take().or_else(|| other.choice.clone());
    }

    /// Adds to `points` those that an input leads to, and gives a hash of them with their chances.
    fn points(
        &mut self,
        game: &mut Game,
        answering: Answering,
        state: &State,
        input: Option<Input>,
        points: &mut Vec<Point>,
    ) -> Result<u64> {
        let first = points.len();
        let mut future = 0;
        for branch in unfold(game, answering, state, input)? {
            let point = self.point(game, answering, &branch)?;
            future = fingerprint((future, point.seen, point.future, branch.chance.to_bits()));
            points.push(point);
        }
        self.has_draw |= look_alike(&mut points[first..]);
        Ok(future)
    }

    fn point(&mut self, game: &mut Game, answering: Answering, branch: &Branch) -> Result<Point> {
        let Branch {
            state,
            seen,
            written,
            ..
        } = branch;
        let Some(question) = state.question() else {
            // This spin stands for others in which a cell that it never read holds something else.
            let footprint = game
                .footprint()
                .as_ref()
                .filter(|_| state.ending().is_none());
            let blind = written
                .iter()
                .filter(|&&cell| footprint.is_some_and(|footprint| !footprint.knows(cell)));
            let future = blind.fold(identity(state), |future, cell| future ^ fingerprint(cell));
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
                game,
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
        if look_alike(&mut exits) {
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

fn look_alike(points: &mut [Point]) -> bool {
    points.sort_unstable_by_key(|point| point.seen);
    points
        .array_windows()
        .any(|[a, b]| a.seen == b.seen && a.future != b.future)
}
