//! Reviews a logged game: each seat's chance of winning after each entry, and how much chance each choice gave up.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::round_odds::RoundOdds;
use super::{OddsJob, Start, exact};
use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, explore_alone, explore_seats_separately, own_identity};
use crate::analysis::solve::{Belief, BeliefTracker, Solution, too_long};
use crate::engine::error::Result;
use crate::engine::game::Strategy;
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::{Input, State};

/// One entry of a log.
pub struct ReviewStep {
    pub before: State,
    pub input: Input,
    pub round: usize,
    /// Each seat's chance of winning after the entry.
    pub win: Vec<f64>,
    pub choice: Option<ChoiceCost>,
}

pub struct ChoiceCost {
    /// The chance that the chooser gave up, if they play their best from then on.
    pub cost: f64,
    pub best: usize,
}

/// Returns each seat's chance of winning at the start, and a step for each entry of the log.
pub fn review(
    odds: &OddsJob,
    simulator: &mut Simulator,
    strategies: &[Strategy],
    inputs: &[Input],
) -> Result<(Vec<f64>, Vec<ReviewStep>)> {
    let mut starts = vec![Start::new_game(simulator)?];
    for &input in inputs {
        let mut next = starts[starts.len() - 1].clone();
        simulator.step(&mut next.state, input)?;
        if next.state.question().is_none() && next.state.ending().is_none() {
            next.round += usize::from(next.state.order.rounds_begun);
        }
        starts.push(next);
    }
    let wins = chances(odds, simulator, strategies, &starts, inputs)?;

    let mut steps = Vec::new();
    for ((start, &input), win) in starts.iter().zip(inputs).zip(&wins[1..]) {
        steps.push(ReviewStep {
            before: start.state.clone(),
            input,
            round: start.round,
            win: win.clone(),
            choice: None,
        });
    }
    for seat in simulator.rules.seats() {
        judge_choices(odds, simulator, strategies, seat, &mut steps)?;
    }
    // The start of a turn is an input, but a log has no entry for it.
    steps.retain(|step| step.input != Input::StartTurn);
    Ok((wins[0].clone(), steps))
}

/// Returns each seat's chance of winning from each of `starts`.
fn chances(
    odds: &OddsJob,
    simulator: &mut Simulator,
    strategies: &[Strategy],
    starts: &[Start],
    inputs: &[Input],
) -> Result<Vec<Vec<f64>>> {
    let seats = simulator.rules.seats();
    // The chances are those of someone who knows every answer in the log, but no draw that the screen did not show.
    let roots = BeliefTracker::along(simulator, &vec![Strategy::Best; strategies.len()], inputs)?;
    let roots = Vec::from_iter(roots.into_iter().map(|root| Belief {
        hidden_choice: None,
        ..root
    }));
    let hid_nothing = roots
        .iter()
        .zip(starts)
        .all(|(root, start)| root.states.len() == 1 && *root.any_state() == start.state);
    let are_seats_independent = hid_nothing
        && explore_seats_separately(
            simulator,
            Answering::Strategies(strategies),
            &starts[0].state,
        )
        .is_some();
    if are_seats_independent && !strategies.contains(&Strategy::Best) {
        return race_chances(odds, simulator, strategies, starts);
    }

    let solution = Solution::new(
        simulator,
        strategies,
        &roots,
        seats.clone().collect(),
        odds.executor,
    )?;
    let from = |root| {
        seats
            .clone()
            .map(|seat| solution.chance_from_root(root, seat))
            .collect()
    };
    Ok((0..roots.len()).map(from).collect())
}

/// Does the job of `chances` where the seats do not affect one another. A seat comes back to the same basket many
/// times, so its own odds from each position are memoised.
fn race_chances(
    odds: &OddsJob,
    simulator: &mut Simulator,
    strategies: &[Strategy],
    starts: &[Start],
) -> Result<Vec<Vec<f64>>> {
    let rules = simulator.rules.clone();
    let mut seat_odds = FxHashMap::default();
    let mut all = Vec::new();
    for Start { state, .. } in starts {
        if let Some(ending) = state.ending() {
            let winners = ending.winners(rules.seat_count());
            all.push(rules.seats().map(|seat| winners.has(seat).into()).collect());
            continue;
        }
        let keys = Vec::from_iter(rules.seats().map(|seat| own_identity(&rules, state, seat)));
        for (seat, &key) in rules.seats().zip(&keys) {
            if let Entry::Vacant(unknown) = seat_odds.entry(key) {
                let answering = Answering::Strategies(strategies);
                let (alone, _) =
                    explore_alone(simulator, answering, state, seat).ok_or_else(too_long)?;
                let round_odds = exact::follow(&alone.graph, rules.seat_count(), odds.executor);
                unknown.insert(round_odds.ok_or_else(too_long)?);
            }
        }
        all.push(RoundOdds::chances_in_race(&Vec::from_iter(
            keys.iter().map(|key| &seat_odds[key]),
        )));
    }
    Ok(all)
}

/// Fills in the cost of each choice that `seat` made, by solving the game with that seat playing `best`.
fn judge_choices(
    odds: &OddsJob,
    simulator: &mut Simulator,
    strategies: &[Strategy],
    seat: Seat,
    steps: &mut [ReviewStep],
) -> Result<()> {
    let is_own = |&place: &usize| {
        steps[place]
            .before
            .question()
            .and_then(|question| question.chooser())
            == Some(seat)
    };
    let own = Vec::from_iter((0..steps.len()).filter(is_own));
    if own.is_empty() {
        return Ok(());
    }
    let mut strategies = strategies.to_vec();
    strategies[seat] = Strategy::Best;
    let beliefs = BeliefTracker::along(
        simulator,
        &strategies,
        &Vec::from_iter(steps.iter().map(|step| step.input)),
    )?;
    let roots = Vec::from_iter(own.iter().map(|&place| beliefs[place].clone()));
    let solution = Solution::new(simulator, &strategies, &roots, Seats::NONE, odds.executor)?;
    for (place, belief) in own.into_iter().zip(&roots) {
        let Input::Answer(taken) = steps[place].input else {
            continue;
        };
        let chances = solution.chances(simulator, belief)?;
        let best = solution.answer(simulator, belief)?;
        steps[place].choice = Some(ChoiceCost {
            cost: (chances[best] - chances[taken]).max(0.0),
            best,
        });
    }
    Ok(())
}
