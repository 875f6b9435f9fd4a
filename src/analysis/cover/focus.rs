//! Restricts the planner to games whose length alone shows whether each spin was played correctly.
//!
//! Suppose that a program's dog takes 1 cherry and not 2. The game can then end early, but only if that seat goes on to
//! win, and no spill has emptied its basket meanwhile. So one seat is *in focus*, and must win. Beside the true game,
//! the planner follows the *mistaken* games that an error at one of its goals would have led to. It takes no spin that
//! would make a mistaken game the same as the true game.

use super::planner::{Move, Plan};
use super::{Goal, PlannedGame, PlannedSpin, Planner};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces, Seat};
use crate::engine::state::{Cell, Input};

pub struct Focus {
    pub seat: Seat,
    /// The faces that can be played.
    pub faces: Faces,
    /// The face that fills a basket most slowly.
    pub slow_face: FaceId,
    /// A face that leaves an empty basket empty.
    pub idle_face: FaceId,
    /// The seats that are only ever given the idle face.
    pub idle_seats: Vec<Seat>,
}

impl Focus {
    /// Returns the move that `input` makes, or `None` if it is not allowed, lets another seat win, or hides a mistake.
    pub(super) fn try_move(
        &self,
        planner: &Planner,
        game: &mut Game,
        plan: &Plan,
        input: Input,
        next: PlannedGame,
    ) -> Result<Option<Move>> {
        let Some(&spin) = next.spins.first() else {
            return Ok(None);
        };
        if !self.may_spin(planner, plan, &spin) || next.is_over() && spin.seat != self.seat {
            return Ok(None);
        }
        let mut mistaken = Vec::new();
        for wrong in plan
            .mistaken
            .iter()
            .filter(|wrong| wrong.state.awaits(input))
        {
            let wrong = wrong.ahead(game, input)?;
            if wrong.state == next.state || wrong.is_over() && next.is_over() {
                return Ok(None);
            }
            mistaken.push(wrong);
        }
        let (before, after) = (
            plan.game.state.basket(self.seat),
            next.state.basket(self.seat),
        );
        let mut goals = Vec::new();
        if spin.seat == self.seat {
            goals.extend(self.spin_goals(plan, before, spin.face));
            goals.extend(spin.message.map(Goal::Message));
        } else if before != after {
            goals.push(Goal::EffectOnOther(spin.message));
        }
        goals.retain(|goal| planner.is_open(plan, goal));
        if !goals.is_empty() && !next.is_over() {
            self.add_mistakes(&next, [before, after - 1, after + 1], &mut mistaken);
        }
        Ok(Some(Move {
            input,
            next,
            goals,
            mistaken,
        }))
    }

    /// Whether a spin is allowed. A game that has run long gets only the slow and idle faces, which lead to its end.
    fn may_spin(&self, planner: &Planner, plan: &Plan, spin: &PlannedSpin) -> bool {
        let usual = if spin.seat == self.seat {
            self.slow_face
        } else {
            self.idle_face
        };
        let is_restricted =
            plan.game.spins.len() > planner.length || self.idle_seats.contains(&spin.seat);
        self.faces.has(spin.face) && (spin.face == usual || !is_restricted)
    }

    fn spin_goals(&self, plan: &Plan, basket: i32, face: FaceId) -> [Goal; 2] {
        let kind = plan.game.table.lineup[self.seat].kind;
        [
            Goal::SpinBySeat(self.seat, basket, face),
            Goal::SpinByKind(kind, basket, face),
        ]
    }

    /// Adds a mistaken copy of `right` for each of `baskets` that is possible, wrong and not yet followed.
    fn add_mistakes(
        &self,
        right: &PlannedGame,
        baskets: [i32; 3],
        mistaken: &mut Vec<PlannedGame>,
    ) {
        let possible = 0..right.table.rules.cherries(self.seat);
        for basket in baskets
            .into_iter()
            .filter(|basket| possible.contains(basket))
        {
            let mut wrong = right.clone();
            wrong.state.cells[Cell::basket(self.seat)] = basket;
            if wrong.state != right.state && mistaken.iter().all(|known| known.state != wrong.state)
            {
                mistaken.push(wrong);
            }
        }
    }

    /// Scores a move. Meeting a new goal is best, preferably without ending the game. Next best is filling the basket
    /// of the seat in focus towards its next goal, without passing that goal.
    pub(super) fn merit(&self, planner: &Planner, plan: &Plan, option: &Move) -> i64 {
        let basket = option.next.state.basket(self.seat);
        if !option.goals.is_empty() {
            i64::MAX - i64::from(option.next.is_over())
        } else if plan.game.state.seat() == self.seat && basket <= self.next_basket(planner, plan) {
            1 + i64::from(basket)
        } else {
            0
        }
    }

    /// Returns the next larger basket size at which the seat in focus has a goal, or else a full basket.
    fn next_basket(&self, planner: &Planner, plan: &Plan) -> i32 {
        let full = plan.game.table.rules.cherries(self.seat);
        let has_goal = |&basket: &i32| {
            let mut goals = self
                .faces
                .iter()
                .flat_map(|face| self.spin_goals(plan, basket, face));
            goals.any(|goal| planner.is_open(plan, &goal))
        };
        (plan.game.state.basket(self.seat) + 1..full)
            .find(has_goal)
            .unwrap_or(full)
    }
}
