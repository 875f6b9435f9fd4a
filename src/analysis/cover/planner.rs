//! Plans one game, greedily: at each choice it takes the option that meets most goals, or else leads toward one.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Allowed, Focus, PlannedGame, Table};
use crate::engine::error::Result;
use crate::engine::game::{Chance, Game};
use crate::engine::rules::{FaceId, MessageId, PlayerKind, Seat};
use crate::engine::state::{Ending, Input};

/// What a goal that is met at once is worth, beside each point of distance from the next, and the most that chance adds.
const GOAL: i64 = 100;
const DISTANCE: i64 = 3;
const MOST_NOISE: usize = 8;

/// Rounds without meeting a goal, after which a wanted ending is taken, and then any ending.
const ROUNDS_TO_WAIT: usize = 2;
const ROUNDS_TO_GIVE_UP: usize = 8;

/// A game that cannot be ended is left after this many times its wanted length.
const OVERRUN: usize = 4;

/// Something that a game may show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    /// A face at a basket size: by anybody, by one seat, and by one kind of player.
    Spin(i32, FaceId),
    SpinBySeat(Seat, i32, FaceId),
    SpinByKind(PlayerKind, i32, FaceId),
    /// The outcome of this name, for one seat at a table of some size.
    Draw {
        seats: usize,
        seat: Seat,
        outcome: String,
    },
    Message(MessageId),
    MessageTo(PlayerKind, MessageId),
    /// A branch of an effect, by its last message, changes the basket of a player who did not spin.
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
    /// The number of spins after which it looks for an end.
    pub length: usize,
    /// With one, the game is planned so that its length alone shows each of its goals.
    pub focus: Option<Focus>,
}

pub struct Plan {
    pub game: PlannedGame,
    /// The wanted goals that it meets.
    pub met: BTreeSet<Goal>,
    /// Under a focus, the games that a mistake in one of those goals would have led to.
    pub(super) mistaken: Vec<PlannedGame>,
    spins_without_a_goal: usize,
}

/// One option, and where it leads.
pub(super) struct Move {
    pub input: Input,
    pub next: PlannedGame,
    pub goals: Vec<Goal>,
    pub mistaken: Vec<PlannedGame>,
}

impl Goal {
    /// All that a game, or a part of one, meets.
    pub(super) fn met_by(planned: &PlannedGame) -> Vec<Self> {
        let Table { rules, cast, .. } = &*planned.table;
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
                Self::MessageTo(cast[seat].kind, message),
            ]);
        }
        match planned.state.ending() {
            Some(Ending::Won { crier, winners }) => {
                goals.extend([Self::Win(crier), Self::WinBy(cast[crier].kind)]);
                goals.extend((winners.len() > 1).then_some(Self::SharedWin));
            }
            Some(Ending::AllWin) => goals.push(Self::AllWin),
            Some(Ending::AllLose) => goals.push(Self::AllLose),
            None => {}
        }
        goals
    }
}

impl Planner<'_> {
    /// The game is left unfinished if it runs too long, or if nothing is allowed.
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
        };
        let mut chance = Chance::new(seed);
        // A liking for some faces all through a game reaches endings that need one again and again.
        let likings = Vec::from_iter(
            game.rules
                .faces
                .iter()
                .map(|_| 1 + chance.below(MOST_NOISE)),
        );
        while !plan.game.is_over() && plan.game.spins.len() < OVERRUN * self.length {
            let mut scored = Vec::new();
            for option in self.moves(game, &plan)? {
                let liking = option
                    .input
                    .face()
                    .map_or(MOST_NOISE, |face| likings[face.index()]);
                let merit = match &self.focus {
                    Some(focus) => focus.merit(self, &plan, &option),
                    None => self.merit(&plan, &option) + chance.below(1 + liking) as i64,
                };
                scored.push(((merit, chance.bits()), option));
            }
            let Some((_, best)) = scored.into_iter().max_by_key(|&(merit, _)| merit) else {
                break;
            };
            plan.spins_without_a_goal += best.next.spins.len();
            if !best.goals.is_empty() {
                plan.spins_without_a_goal = 0;
            }
            plan.game.play(game, best.input)?;
            plan.met.extend(best.goals);
            plan.mistaken = best.mistaken;
        }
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

    pub(super) fn is_open(&self, plan: &Plan, goal: &Goal) -> bool {
        (self.is_wanted)(goal) && !plan.met.contains(goal)
    }

    fn merit(&self, plan: &Plan, option: &Move) -> i64 {
        let Table { rules, cast, .. } = &*plan.game.table;
        let gain = GOAL * option.goals.len() as i64;
        let idle_rounds = plan.spins_without_a_goal / rules.seat_count();
        let is_due = plan.game.spins.len() >= self.length || idle_rounds >= ROUNDS_TO_WAIT;
        let is_overdue =
            plan.game.spins.len() >= 2 * self.length || idle_rounds >= ROUNDS_TO_GIVE_UP;
        if option.next.is_over() {
            return if is_overdue || is_due && gain > 0 {
                10 * GOAL + gain
            } else {
                -10 * GOAL
            };
        }
        let seat = plan.game.state.seat();
        let basket = option.next.state.basket(seat);
        let has_goal = |basket| {
            rules
                .live_faces()
                .any(|face| self.is_open(plan, &Goal::Spin(basket, face)))
        };
        let nearest = (0..rules.cherries(seat))
            .find(|away| has_goal(basket + away) || has_goal(basket - away));
        let wants_to_win = self.is_open(plan, &Goal::Win(seat))
            || self.is_open(plan, &Goal::WinBy(cast[seat].kind));
        let distance = match nearest {
            _ if is_overdue || wants_to_win && is_due => rules.tree(seat, basket),
            Some(away) => away,
            None if wants_to_win => rules.tree(seat, basket),
            None => 0,
        };
        gain - DISTANCE * i64::from(distance)
    }
}
