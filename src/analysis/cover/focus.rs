//! Narrows the planner to games whose length alone shows whether each spin was played rightly.
//!
//! Only the winner's basket shows in when a game ends, and a spill wipes out any mistake before it. So one seat is in
//! focus and wins. Beside the true game run the games that a mistake at one of its goals would have led to, and no spin
//! is taken that would make one of those the same as the true game.

use super::planner::{Move, Plan};
use super::{Goal, PlannedGame, Planner, Spin};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces, Seat};
use crate::engine::state::{Cell, Input};

pub struct Focus {
    pub seat: Seat,
    /// The faces that can be played.
    pub faces: Faces,
    /// The face that fills a basket most slowly, and one that leaves an empty basket empty.
    pub slow_face: FaceId,
    pub idle_face: FaceId,
    /// The seats that are only ever given the idle face.
    pub idle_seats: Vec<Seat>,
}

impl Focus {
    /// `None` if the move would let another seat win, or hide a mistake.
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

    /// A game that has run long heads straight for its end.
    fn may_spin(&self, planner: &Planner, plan: &Plan, spin: &Spin) -> bool {
        let usual = if spin.seat == self.seat {
            self.slow_face
        } else {
            self.idle_face
        };
        let is_held =
            plan.game.spins.len() > planner.length || self.idle_seats.contains(&spin.seat);
        self.faces.has(spin.face) && (spin.face == usual || !is_held)
    }

    fn spin_goals(&self, plan: &Plan, basket: i32, face: FaceId) -> [Goal; 2] {
        let kind = plan.game.table.cast[self.seat].kind;
        [
            Goal::SpinBySeat(self.seat, basket, face),
            Goal::SpinByKind(kind, basket, face),
        ]
    }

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

    /// A new goal comes first, though not one that ends the game while there is another. Then comes the way to the next.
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

    /// The next larger basket at which the seat in focus has a goal, or else a full one.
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
