//! Plans games whose length shows whether each face is played rightly, at every basket size, by every seat and kind.
//!
//! Only the winner's basket shows in when a game ends, and a spill wipes out any mistake before it. So each game has
//! one seat in focus, and carries shadows: the states that a mistake in one of its goals would have led to. No spin is
//! taken that would make a shadow the same as the true game.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::engine::error::Result;
use crate::engine::game::{Chance, Game};
use crate::engine::rules::{FaceId, MessageId, PlayerKind, Seat};
use crate::engine::state::Cell;
use crate::grader::steer::{Course, Spin, Table, Wheel};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    BySeat(Seat, i32, FaceId),
    ByKind(PlayerKind, i32, FaceId),
    /// A branch of an effect, with the focus on its spinner or on another whom it touches.
    Branch(Option<MessageId>, bool),
}

pub struct Planner<'a> {
    pub wheel: &'a Wheel,
    pub met: &'a BTreeSet<Goal>,
    pub is_barred: &'a dyn Fn(&Spin) -> bool,
    /// The seats that are only ever given the idle face.
    pub idle_seats: &'a [Seat],
}

pub struct Plan {
    pub course: Course,
    pub goals: BTreeSet<Goal>,
    focus: Seat,
    shadows: Vec<Course>,
}

struct Move {
    face: FaceId,
    ends: bool,
    /// The basket that it leaves the seat in focus.
    basket: i32,
    goals: Vec<Goal>,
    shadows: Vec<Course>,
}

impl Planner<'_> {
    /// `None` if the game cannot be played to its end.
    pub fn plan(
        &self,
        game: &mut Game,
        table: &Arc<Table>,
        focus: Seat,
        seed: u64,
    ) -> Result<Option<Plan>> {
        let Some(course) = Course::of_faces(game, table, [])? else {
            return Ok(None);
        };
        let mut plan = Plan {
            course,
            goals: BTreeSet::new(),
            focus,
            shadows: Vec::new(),
        };
        let mut chance = Chance::new(seed);
        let gauge = &self.wheel.gauge;
        while !plan.course.is_over() {
            let is_late = plan.course.spins.len() > gauge.most_spins();
            let is_focus = plan.course.state.seat() == focus;
            let usual = if is_focus {
                gauge.ruler
            } else {
                self.wheel.idle
            };
            let is_held = is_late || self.idle_seats.contains(&plan.course.state.seat());
            let mut moves = Vec::new();
            for face in game
                .rules
                .clone()
                .live_faces()
                .filter(|&face| self.wheel.has(face) && (face == usual || !is_held))
            {
                moves.extend(
                    self.try_face(game, &plan, face)?
                        .filter(|it| is_focus || !it.ends),
                );
            }
            let target = self.next_basket(game, &plan);
            // A new goal comes first, though not one that ends the game while there is another.
            let merit = |it: &Move| match (it.goals.is_empty(), it.ends) {
                (false, ends) => (2 + usize::from(!ends), 0),
                (true, _) if is_focus && it.basket <= target => (1, it.basket),
                (true, _) => (0, 0),
            };
            let best = moves
                .into_iter()
                .max_by_key(|it| (merit(it), chance.bits()));
            let Some(best) = best.filter(|_| plan.course.spins.len() < 2 * gauge.most_spins())
            else {
                return Ok(None);
            };
            plan.course.spin(game, best.face)?;
            plan.goals.extend(best.goals);
            plan.shadows = best.shadows;
        }
        Ok(Some(plan))
    }

    /// The next larger basket at which the seat in focus has a goal, or else a full one.
    fn next_basket(&self, game: &Game, plan: &Plan) -> i32 {
        let (seat, kind) = (plan.focus, plan.course.table.cast[plan.focus].kind);
        let full = game.rules.cherries(seat);
        let has_goal = |&basket: &i32| {
            let faces = game.rules.live_faces().filter(|&face| self.wheel.has(face));
            let mut goals = faces.flat_map(|face| {
                [
                    Goal::BySeat(seat, basket, face),
                    Goal::ByKind(kind, basket, face),
                ]
            });
            goals.any(|goal| !self.met.contains(&goal) && !plan.goals.contains(&goal))
        };
        (plan.course.state.basket(seat) + 1..full)
            .find(has_goal)
            .unwrap_or(full)
    }

    fn try_face(&self, game: &mut Game, plan: &Plan, face: FaceId) -> Result<Option<Move>> {
        let Some(next) = plan
            .course
            .ahead(game, face)?
            .filter(|next| !(self.is_barred)(&next.spins[0]))
        else {
            return Ok(None);
        };
        let mut shadows: Vec<Course> = Vec::new();
        for shadow in &plan.shadows {
            match shadow.ahead(game, face)? {
                Some(shadow)
                    if shadow.state == next.state || shadow.is_over() && next.is_over() =>
                {
                    return Ok(None);
                }
                shadow => shadows.extend(shadow.filter(|shadow| !shadow.is_over())),
            }
        }

        let Spin {
            seat,
            before,
            message,
            ..
        } = next.spins[0];
        let (was, is) = (
            plan.course.state.basket(plan.focus),
            next.state.basket(plan.focus),
        );
        let mut goals = match seat == plan.focus {
            true => vec![
                Goal::BySeat(seat, before, face),
                Goal::ByKind(next.table.cast[seat].kind, before, face),
                Goal::Branch(message, true),
            ],
            false => Vec::from_iter((was != is).then_some(Goal::Branch(message, false))),
        };
        goals.retain(|goal| !self.met.contains(goal) && !plan.goals.contains(goal));
        let possible = 0..game.rules.cherries(plan.focus);
        for wrong in [was, is - 1, is + 1].into_iter().filter(|wrong| {
            !goals.is_empty() && !next.is_over() && *wrong != is && possible.contains(wrong)
        }) {
            let mut shadow = next.clone();
            shadow.state.cells[Cell::basket(plan.focus)] = wrong;
            if shadows.iter().all(|known| known.state != shadow.state) {
                shadows.push(shadow);
            }
        }
        Ok(Some(Move {
            face,
            ends: next.is_over(),
            basket: is,
            goals,
            shadows,
        }))
    }
}
