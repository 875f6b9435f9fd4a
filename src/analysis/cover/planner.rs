//! Plans one game. At each spin it takes the face that meets most goals, or else leads toward one.

use std::collections::BTreeSet;

use crate::engine::error::Result;
use crate::engine::game::{Chance, Game, Strategy};
use crate::engine::rules::{FaceId, MessageId, PlayerKind, Seat};
use crate::engine::state::{Ending, Event, Input, State};

/// What a goal that is met at once is worth, beside each cherry of distance from the next, and the
/// most that a whim adds.
const GOAL: i64 = 100;
const DISTANCE: i64 = 3;
const WHIM: usize = 8;
/// Rounds without meeting a goal, after which a wanted ending is taken, and then any ending.
const ROUNDS_TO_WAIT: usize = 2;
const ROUNDS_TO_GIVE_UP: usize = 8;
/// A game that cannot be ended is left after this many times its wanted length.
const OVERRUN: usize = 4;

/// One face, spun by one kind of player at one seat and basket size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    pub seat: Seat,
    pub kind: PlayerKind,
    pub basket: i32,
    pub face: FaceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Case(Case),
    /// A face at a basket size, whoever spins it.
    Spin(i32, FaceId),
    Message(MessageId),
    Win(Seat),
    WinBy(PlayerKind),
    SharedWin,
    AllWin,
    AllLose,
}

#[derive(Clone, Default)]
pub struct Plan {
    pub kinds: Vec<PlayerKind>,
    pub inputs: Vec<Input>,
    /// The case of each spin.
    pub cases: Vec<Case>,
    /// The wanted goals that it meets.
    pub met: BTreeSet<Goal>,
    pub is_finished: bool,
}

pub struct Planner<'a> {
    pub wanted: &'a BTreeSet<Goal>,
    /// Cases that must not be played.
    pub is_barred: &'a dyn Fn(Case) -> bool,
    /// The number of spins after which it looks for an end.
    pub length: usize,
}

/// One input that could come next.
struct Move {
    input: Input,
    state: State,
    case: Option<Case>,
    goals: Vec<Goal>,
}

impl Planner<'_> {
    pub fn plan(&self, game: &mut Game, kinds: &[PlayerKind], seed: u64) -> Result<Plan> {
        let mut plan = Plan {
            kinds: kinds.to_vec(),
            ..Plan::default()
        };
        let mut chance = Chance::new(seed);
        // A liking for some faces all through a game reaches endings that need one again and again.
        let whims: Vec<usize> = game
            .rules
            .faces
            .iter()
            .map(|_| 1 + chance.below(WHIM))
            .collect();
        let mut events = Vec::new();
        let mut state = game.start(&mut events)?;
        plan.met
            .extend(goals_of(&events, kinds).filter(|goal| self.wanted.contains(goal)));
        let mut idle_spins = 0;

        while state.ending().is_none() && plan.cases.len() < OVERRUN * self.length {
            let idle_rounds = idle_spins / kinds.len();
            let mut best: Option<(i64, Move)> = None;
            for next in self.moves(game, &state, &plan)? {
                let whim =
                    chance.below(1 + next.case.map_or(WHIM, |case| whims[case.face.index()]));
                let worth = self.worth(game, &plan, state.seat(), &next, idle_rounds) + whim as i64;
                if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                    best = Some((worth, next));
                }
            }
            let Some((_, next)) = best else { break };
            idle_spins = if next.goals.is_empty() {
                idle_spins + usize::from(next.case.is_some())
            } else {
                0
            };
            plan.inputs.push(next.input);
            plan.cases.extend(next.case);
            plan.met.extend(next.goals);
            state = next.state;
        }
        plan.is_finished = state.ending().is_some();
        Ok(plan)
    }

    fn moves(&self, game: &mut Game, state: &State, plan: &Plan) -> Result<Vec<Move>> {
        let mut inputs = game.inputs(state);
        // A computer answers as its strategy would, which is what a program is asked to do.
        let chooser = state.question().and_then(|question| question.chooser());
        if let (Some(seat), Strategy::Written(strategy)) =
            (chooser, game.seat_strategies[chooser.unwrap_or_default()])
            && !plan.kinds[seat].is_human()
        {
            inputs = game
                .advise(state, strategy, &mut Vec::new())?
                .iter()
                .copied()
                .map(Input::Answer)
                .collect();
        }
        let seat = state.seat();
        let mut moves = Vec::new();
        for input in inputs {
            let case = match input {
                Input::Spin(face) => Some(Case {
                    seat,
                    kind: plan.kinds[seat],
                    basket: state.basket(seat),
                    face,
                }),
                Input::StartTurn | Input::Answer(_) => None,
            };
            if case.is_some_and(self.is_barred) {
                continue;
            }
            let mut next = state.clone();
            let mut events = Vec::new();
            game.step(&mut next, input, &mut events)?;
            let of_case = case
                .into_iter()
                .flat_map(|case| [Goal::Case(case), Goal::Spin(case.basket, case.face)]);
            let goals = of_case
                .chain(goals_of(&events, &plan.kinds))
                .filter(|goal| self.is_open(plan, goal));
            moves.push(Move {
                input,
                goals: goals.collect(),
                state: next,
                case,
            });
        }
        Ok(moves)
    }

    fn is_open(&self, plan: &Plan, goal: &Goal) -> bool {
        self.wanted.contains(goal) && !plan.met.contains(goal)
    }

    fn worth(&self, game: &Game, plan: &Plan, seat: Seat, next: &Move, idle_rounds: usize) -> i64 {
        let gain = GOAL * next.goals.len() as i64;
        let is_due = plan.cases.len() >= self.length || idle_rounds >= ROUNDS_TO_WAIT;
        let is_overdue = plan.cases.len() >= 2 * self.length
            || idle_rounds >= ROUNDS_TO_GIVE_UP
            || plan.met.len() == self.wanted.len();
        if next.state.ending().is_some() {
            return if is_overdue || is_due && gain > 0 {
                10 * GOAL + gain
            } else {
                -10 * GOAL
            };
        }
        let basket = next.state.basket(seat);
        let tree = game.rules.cherries(seat) - basket;
        let is_wanted = |basket: i32| {
            let case = |face| Case {
                seat,
                kind: plan.kinds[seat],
                basket,
                face,
            };
            let mut faces = game
                .rules
                .live_faces()
                .filter(|&face| !(self.is_barred)(case(face)));
            faces.any(|face| {
                self.is_open(plan, &Goal::Case(case(face)))
                    || self.is_open(plan, &Goal::Spin(basket, face))
            })
        };
        let wants_to_win = is_overdue
            || self.is_open(plan, &Goal::Win(seat))
            || self.is_open(plan, &Goal::WinBy(plan.kinds[seat]));
        let nearest = (0..game.rules.cherries(seat))
            .find(|away| is_wanted(basket + away) || is_wanted(basket - away));
        let distance = match nearest {
            _ if is_overdue || wants_to_win && is_due => tree,
            Some(away) => away,
            None if wants_to_win => tree,
            None => 0,
        };
        gain - DISTANCE * i64::from(distance)
    }
}

fn goals_of(events: &[Event], kinds: &[PlayerKind]) -> impl Iterator<Item = Goal> {
    events.iter().flat_map(|event| match *event {
        Event::Said(ref said) => vec![Goal::Message(said.message)],
        Event::TurnMissed(_) => vec![Goal::Message(crate::engine::rules::Role::MissedTurn.id())],
        Event::GameEnded(Ending::Won { crier, winners }) => {
            let shared = (winners.len() > 1).then_some(Goal::SharedWin);
            [Goal::Win(crier), Goal::WinBy(kinds[crier.index()])]
                .into_iter()
                .chain(shared)
                .collect()
        }
        Event::GameEnded(Ending::AllWin) => vec![Goal::AllWin],
        Event::GameEnded(Ending::AllLose) => vec![Goal::AllLose],
        _ => Vec::new(),
    })
}
