//! Explores one seat at a time, where it can be proved that the seats do not affect one another.
//!
//! Each seat is played alone, with the others held where they start. That is also how it plays in
//! the whole game if it changes nothing but its own cells, and if all that it sees of another seat
//! is the same wherever that seat can stand. The inherited end test looks at every basket, but only
//! to see whether it is full, which it never is while the game goes on.

use super::{Answering, Exploration, Explorer, Limit};
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::{Accesses, Game};
use crate::engine::rules::{Rules, Seat};
use crate::engine::state::{Cell, Order, Phase, State, Trigger};

/// A seat that has more states than this is better left to the whole game's limits.
const STATES_PER_SEAT: usize = 200_000;

const FIRST_LOOK: usize = 16;

/// Each seat's own game from `start`, in which every turn opens a round. `None` if the seats may
/// affect one another, or one plays `best`, or a script fails, or some seat may never finish.
pub fn apart(game: &mut Game, answering: Answering, start: &State) -> Option<Vec<Exploration>> {
    let rules = game.rules.clone();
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
        let (alone, accesses) = explore_alone(game, answering, start, seat)?;
        games.push(alone);
        all_accesses.push(accesses);
    }
    let mut seats = rules.seats().zip(&all_accesses);
    seats
        .all(|(seat, accesses)| sees_no_change(&rules, seat, accesses, &games))
        .then_some(games)
}

/// The state that one seat's own game starts from, when the whole game is at `start`.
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

/// A hash of all that one seat's own game depends on, where the seats do not affect one another.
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

/// One seat's own game, with all that it read and changed.
pub fn explore_alone(
    game: &mut Game,
    answering: Answering,
    start: &State,
    seat: Seat,
) -> Option<(Exploration, Accesses)> {
    let root = own_start(start, seat);

    // A short look first, since most games whose seats meet show it at once.
    let mut result = None;
    for most_states in [FIRST_LOOK, STATES_PER_SEAT] {
        let explorer = Explorer {
            most_states,
            alone: Some(seat),
            ..Explorer::new(answering, &())
        };
        let (alone, accesses) =
            game.watch(|game| explorer.explore(game, std::slice::from_ref(&root)));
        let keeps_to_itself = accesses
            .writes
            .iter()
            .all(|cell| cell.owner(&game.rules) == Some(seat));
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
    // A seat that has had its turn in this round waits for the next. One in mid-turn opens this one.
    if seat < start.seat() || root.phase != Phase::Turn {
        alone.graph.start = alone.graph.add_round_before(alone.graph.start);
    }
    Some((alone, accesses))
}

/// Hands a new turn back to `seat`, as the start of a round.
pub(super) fn keep_turn(state: &mut State, seat: Seat) {
    if state.phase == Phase::Turn {
        state.order.seat = seat;
        state.order.rounds_begun = 1;
    }
}

/// Whether all that `seat` saw of the others is what it would see wherever they stand.
fn sees_no_change(rules: &Rules, seat: Seat, accesses: &Accesses, games: &[Exploration]) -> bool {
    accesses
        .sightings
        .iter()
        .all(|&(probe, seen)| match probe.cell.owner(rules) {
            Some(other) if other != seat => games[other.index()]
                .states()
                .all(|state| probe.see(&state.cells) == seen),
            _ => true,
        })
}
