//! Plans one game, greedily: at each choice it takes the option that meets most goals, or else leads toward one.
//!
//! A *goal* is something that a test should show, such as "a dog is spun with 1 cherry in the basket". If that goal is
//! open and the basket is empty, no face meets it yet, so the planner prefers the face that picks 1 cherry. Random
//! noise in the scores makes each seed give a different game.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Allowed, Focus, PlannedGame, Table};
use crate::engine::error::Result;
use crate::engine::game::{Game, SeededRng};
use crate::engine::rules::{FaceId, MessageId, PlayerKind, Seat};
use crate::engine::state::{Ending, Input};

/// What a move scores for each goal that it meets.
const GOAL_SCORE: i64 = 100;
/// What a move that ends the game gains if it is time to end, and loses if it is not.
const ENDING_SCORE: i64 = 10 * GOAL_SCORE;
/// What a move loses for each point between the basket that it leaves and the nearest basket with a goal.
const DISTANCE_COST: i64 = 3;
/// The most that random noise adds to a move's score.
const MOST_NOISE: usize = 8;

/// After this many rounds without meeting a goal, the planner takes an ending that meets one.
const ROUNDS_TO_WAIT: usize = 2;
/// After this many rounds without meeting a goal, the planner takes any ending.
const ROUNDS_TO_GIVE_UP: usize = 8;

/// A game that cannot be ended is abandoned at this many times its wanted length.
const OVERRUN: usize = 4;

/// Something that a game may show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Goal {
    /// A face is spun at a basket size by anybody. The next two goals ask for one seat, and one kind of player.
    Spin(i32, FaceId),
    SpinBySeat(Seat, i32, FaceId),
    SpinByKind(PlayerKind, i32, FaceId),
    /// A die gives the outcome of this name, for one seat at a table of some size.
    Draw {
        seats: usize,
        seat: Seat,
        outcome: String,
    },
    Message(MessageId),
    MessageTo(PlayerKind, MessageId),
    /// A branch of an effect, identified by its last message, changes the basket of a player who did not spin.
    EffectOnOther(Option<MessageId>),
    Win(Seat),
    WinBy(PlayerKind),
    SharedWin,
    AllWin,
    AllLose,
}

pub struct Planner<'a> {
    pub is_wanted: &'a dyn Fn(&Goal) -> bool,
    pub allows: Allowed<'a>,
    /// The number of spins after which the planner looks for an end.
    pub length: usize,
    /// With a focus, the game is planned so that its length alone shows a mistake at any of its goals.
    pub focus: Option<Focus>,
}

#[derive(Clone)]
pub struct Plan {
    pub game: PlannedGame,
    /// The wanted goals that the game meets.
    pub met: FxHashSet<Goal>,
    /// Under a focus, the games that a mistake in one of those goals would have led to.
    pub(super) mistaken: Vec<PlannedGame>,
    spins_without_a_goal: usize,
    /// The basket sizes at which some face is wanted and has not been spun.
    open_baskets: Vec<i32>,
}

/// One option, and where it leads.
pub(super) struct Move {
    pub input: Input,
    pub next: PlannedGame,
    pub goals: Vec<Goal>,
    pub mistaken: Vec<PlannedGame>,
}

impl Goal {
    /// Returns the goals that a game, or a part of a game, meets.
    pub(super) fn met_by(planned: &PlannedGame) -> Vec<Self> {
        let Table { rules, lineup, .. } = &*planned.table;
        let mut goals = Vec::from_iter(
            planned
                .spins
                .iter()
                .map(|spin| Self::Spin(spin.before, spin.face)),
        );
        for draw in &planned.draws {
            let outcome = draw.die.name_of(rules, draw.outcome);
            goals.push(Self::Draw {
                seats: rules.seat_count(),
                seat: draw.seat,
                outcome,
            });
        }
        for &(message, seat) in &planned.said {
            goals.extend([
                Self::Message(message),
                Self::MessageTo(lineup[seat].kind, message),
            ]);
        }
        match planned.state.ending() {
            Some(Ending::Won { announcer, winners }) => {
                goals.extend([Self::Win(announcer), Self::WinBy(lineup[announcer].kind)]);
                if winners.len() > 1 {
                    goals.push(Self::SharedWin);
                }
            }
            Some(Ending::AllWin) => goals.push(Self::AllWin),
            Some(Ending::AllLose) => goals.push(Self::AllLose),
            None => {}
        }
        goals
    }
}

impl Planner<'_> {
    /// Plans a game. It is left unfinished if it runs too long, or if no move is allowed.
    pub fn plan(&self, game: &mut Game, table: &Arc<Table>, seed: u64) -> Result<Plan> {
        let start = PlannedGame::start(game, table)?;
        let met = Goal::met_by(&start)
            .into_iter()
            .filter(self.is_wanted)
            .collect();
        let mut plan = Plan {
            game: start,
            met,
            mistaken: Vec::new(),
            spins_without_a_goal: 0,
            open_baskets: Vec::new(),
        };
        if self.focus.is_none() {
            let largest = table
                .rules
                .seats()
                .map(|seat| table.rules.cherries(seat))
                .max();
            // Where a score may pass its target, there are spins from beyond it too.
            plan.open_baskets = self.open_among(&plan, 0..2 * largest.unwrap_or(0));
        }
        let mut rng = SeededRng::new(seed);
        // Each face gets its own amount of noise for the whole game. That favours some faces, and so reaches endings
        // that need the same face again and again.
        let noise_by_face =
            Vec::from_iter(game.rules.faces.iter().map(|_| 1 + rng.below(MOST_NOISE)));
        while !plan.game.is_over() && plan.game.spins.len() < OVERRUN * self.length {
            let mut scored = Vec::new();
            for option in self.moves(game, &plan)? {
                let most_noise = option
                    .input
                    .face()
                    .map_or(MOST_NOISE, |face| noise_by_face[face.index()]);
                let merit = match &self.focus {
                    Some(focus) => focus.merit(self, &plan, &option),
                    None => self.merit(&plan, &option) + rng.below(1 + most_noise) as i64,
                };
                scored.push(((merit, rng.bits()), option));
            }
            let Some((_, best)) = scored.into_iter().max_by_key(|&(merit, _)| merit) else {
                break;
            };
            plan.spins_without_a_goal += best.next.spins.len();
            if !best.goals.is_empty() {
                plan.spins_without_a_goal = 0;
            }
            plan.game.play(game, best.input)?;
            if !best.goals.is_empty() {
                plan.met.extend(best.goals);
                plan.open_baskets = self.open_among(&plan, plan.open_baskets.iter().copied());
            }
            plan.mistaken = best.mistaken;
        }
        plan.mistaken = Vec::new();
        Ok(plan)
    }

    fn moves(&self, game: &mut Game, plan: &Plan) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for input in plan.game.options(game)? {
            let next = plan.game.ahead(game, input)?;
            if !(self.allows)(&next) {
                continue;
            }
            if let Some(focus) = &self.focus {
                moves.extend(focus.try_move(self, game, plan, input, next)?);
            } else {
                let goals = Goal::met_by(&next)
                    .into_iter()
                    .filter(|goal| self.is_open(plan, goal))
                    .collect();
                moves.push(Move {
                    input,
                    next,
                    goals,
                    mistaken: Vec::new(),
                });
            }
        }
        Ok(moves)
    }

    /// Whether a goal is wanted, and the plan has not met it yet.
    pub(super) fn is_open(&self, plan: &Plan, goal: &Goal) -> bool {
        (self.is_wanted)(goal) && !plan.met.contains(goal)
    }

    fn open_among(&self, plan: &Plan, baskets: impl Iterator<Item = i32>) -> Vec<i32> {
        let has_goal = |&basket: &i32| {
            let mut faces = plan.game.table.rules.live_faces();
            faces.any(|face| self.is_open(plan, &Goal::Spin(basket, face)))
        };
        baskets.filter(has_goal).collect()
    }

    /// Scores a move when there is no focus. A higher score is better.
    fn merit(&self, plan: &Plan, option: &Move) -> i64 {
        let Table { rules, lineup, .. } = &*plan.game.table;
        let gain = GOAL_SCORE * option.goals.len() as i64;
        let idle_rounds = plan.spins_without_a_goal / rules.seat_count();
        let is_due = plan.game.spins.len() >= self.length || idle_rounds >= ROUNDS_TO_WAIT;
        let is_overdue =
            plan.game.spins.len() >= 2 * self.length || idle_rounds >= ROUNDS_TO_GIVE_UP;
        if option.next.is_over() {
            return if is_overdue || is_due && gain > 0 {
                ENDING_SCORE + gain
            } else {
                -ENDING_SCORE
            };
        }
        let seat = plan.game.state.seat();
        let basket = option.next.state.basket(seat);
        let nearest = plan
            .open_baskets
            .iter()
            .map(|open| (open - basket).abs())
            .min();
        let wants_to_win = self.is_open(plan, &Goal::Win(seat))
            || self.is_open(plan, &Goal::WinBy(lineup[seat].kind));
        let distance = match nearest {
            _ if is_overdue || wants_to_win && is_due => rules.tree(seat, basket),
            Some(away) => away,
            None if wants_to_win => rules.tree(seat, basket),
            None => 0,
        };
        gain - DISTANCE_COST * i64::from(distance)
    }
}
