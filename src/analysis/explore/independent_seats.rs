//! Explores one seat at a time, where it can be proved that the seats do not affect one another. For the assignment
//! that is four games of 10 states, in place of one of 40,000.
//!
//! Each seat is played alone, while the other seats stay as they started. The seat plays the same way in the whole game
//! if it writes only its own cells, and if each of its reads of another seat gives the same result in every state of
//! that other seat. For example, the default end test reads every basket, but asks only whether the basket is full, and
//! no basket is full while the game goes on.

use super::{Answering, Exploration, Explorer, Limit};
use crate::analysis::Simulator;
use crate::analysis::dependencies::Accesses;
use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::{Rules, Seat};
use crate::engine::state::{Cell, Order, Phase, State, Trigger};

/// If one seat has more states than this, the whole game is explored instead, under the usual limits.
const STATES_PER_SEAT: usize = 200_000;

/// Most games whose seats affect one another show it within this many states, so a search that small comes first.
const STATES_IN_A_FIRST_LOOK: usize = 16;

/// Explores each seat's own game from `start`. In those games every turn opens a round.
///
/// Returns `None` if the seats may affect one another, a seat has a decision to make by `best`, a script fails, or a
/// seat may never finish.
pub fn explore_seats_separately(
    simulator: &mut Simulator,
    answering: Answering,
    start: &State,
) -> Option<Vec<Exploration>> {
    let rules = simulator.rules.clone();
    let plain_order = Order {
        seat: start.seat(),
        rounds_begun: start.order.rounds_begun,
        ..Order::default()
    };
    let is_setting_up =
        matches!(&start.phase, Phase::Asking(pending) if pending.trigger == Trigger::SetUp);
    if rules.hooks.before_turn.is_some() {
        return None;
    }
    if start.order != plain_order || is_setting_up || start.ending().is_some() {
        return None;
    }

    let mut games = Vec::new();
    let mut all_accesses = Vec::new();
    for seat in rules.seats() {
        let (alone, accesses) = explore_alone(simulator, answering, start, seat)?;
        games.push(alone);
        all_accesses.push(accesses);
    }
    let mut seats = rules.seats().zip(&all_accesses);
    seats
        .all(|(seat, accesses)| sees_no_change(&rules, seat, accesses, &games))
        .then_some(games)
}

/// Returns the state that one seat's own game starts from, when the whole game is at `start`.
fn own_start(start: &State, seat: Seat) -> State {
    let mut root = start.clone();
    if seat != start.seat() {
        if let Phase::Asking(pending) = &start.phase {
            root.cells = pending.cells_before.clone();
        }
        root.phase = Phase::Turn;
    }
    keep_turn(&mut root, seat);
    root
}

/// Returns a hash of all that one seat's own game depends on, given that the seats do not affect one another.
pub fn own_identity(rules: &Rules, start: &State, seat: Seat) -> u64 {
    let root = own_start(start, seat);
    let (cells, answers) = match &root.phase {
        Phase::Asking(pending) => (
            &pending.cells_before,
            Some((pending.trigger, &pending.answers)),
        ),
        _ => (&root.cells, None),
    };
    let own_cells = Vec::from_iter(Cell::of_seat(rules, seat).map(|cell| cells[cell]));
    let has_had_its_turn = seat < start.seat();
    let is_mid_turn = root.phase != Phase::Turn;
    fingerprint((seat, own_cells, answers, has_had_its_turn, is_mid_turn))
}

/// Explores one seat's own game, and returns it with all that the seat read and changed. Returns `None` if the seat
/// cannot be explored alone.
pub fn explore_alone(
    simulator: &mut Simulator,
    answering: Answering,
    start: &State,
    seat: Seat,
) -> Option<(Exploration, Accesses)> {
    let root = own_start(start, seat);

    let mut result = None;
    for most_states in [STATES_IN_A_FIRST_LOOK, STATES_PER_SEAT] {
        let explorer = Explorer {
            most_states,
            alone: Some(seat),
            ..Explorer::new(answering, &())
        };
        simulator.records.accesses = Some(Accesses::default());
        let alone = explorer.explore(simulator, std::slice::from_ref(&root));
        let accesses = simulator.records.accesses.take().unwrap_or_default();
        let keeps_to_itself = accesses
            .writes
            .iter()
            .all(|cell| cell.owner(&simulator.rules) == Some(seat));
        if !keeps_to_itself || accesses.changes_order || !alone.failures.is_empty() {
            return None;
        }
        // What is best for one seat depends on where the others stand.
        if matches!(answering, Answering::Strategies(_)) && alone.graph.has_decisions() {
            return None;
        }
        match alone.stopped_by {
            None => {
                result = Some((alone, accesses));
                break;
            }
            Some(Limit::States(_)) => {}
            Some(_) => return None,
        }
    }
    let (mut alone, accesses) = result?;
    if alone.graph.can_end().contains(&false) {
        return None;
    }
    // A seat that has had its turn in this round waits for the next round. A seat in mid-turn needs a node that opens
    // the present round.
    if seat < start.seat() || root.phase != Phase::Turn {
        alone.graph.start = alone.graph.add_round_before(alone.graph.start);
    }
    Some((alone, accesses))
}

/// If a new turn is starting, gives that turn to `seat` and makes it open a round.
pub(super) fn keep_turn(state: &mut State, seat: Seat) {
    if state.phase == Phase::Turn {
        state.order.seat = seat;
        state.order.rounds_begun = 1;
    }
}

/// Whether each read that `seat` made of another seat would give the same result in every state of that seat.
fn sees_no_change(rules: &Rules, seat: Seat, accesses: &Accesses, games: &[Exploration]) -> bool {
    accesses
        .reads
        .iter()
        .all(|&(query, seen)| match query.cell.owner(rules) {
            Some(other) if other != seat => games[other.index()]
                .states()
                .all(|state| query.evaluate(&state.cells) == seen),
            _ => true,
        })
}
