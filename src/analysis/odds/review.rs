//! Looks back over a game: who was ahead after each entry, and what each choice cost.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::course::Course;
use super::{Odds, Start, exact};
use crate::analysis::explore::{Answering, apart, explore_alone, own_identity};
use crate::analysis::solve::{Belief, Solution, too_long};
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::{Input, State};

/// One entry of a log.
pub struct Step {
    pub before: State,
    pub input: Input,
    pub round: usize,
    /// Each seat's chance after it.
    pub win: Vec<f64>,
    pub choice: Option<Choice>,
}

pub struct Choice {
    /// The chance that the chooser gave up, if they play their best from then on.
    pub cost: f64,
    pub best: usize,
}

/// Each seat's chance at the start, and a step for each input.
pub fn review(
    odds: &Odds,
    game: &mut Game,
    strategies: &[Strategy],
    inputs: &[Input],
) -> Result<(Vec<f64>, Vec<Step>)> {
    let mut starts = vec![Start::new_game(game)?];
    for &input in inputs {
        let mut next = starts[starts.len() - 1].clone();
        game.step(&mut next.state, input, &mut Vec::new())?;
        if next.state.question().is_none() && next.state.ending().is_none() {
            next.round += usize::from(next.state.order.rounds_begun);
        }
        starts.push(next);
    }
    let wins = chances(odds, game, strategies, &starts, inputs)?;

    let mut steps = Vec::new();
    for ((start, &input), win) in starts.iter().zip(inputs).zip(&wins[1..]) {
        steps.push(Step {
            before: start.state.clone(),
            input,
            round: start.round,
            win: win.clone(),
            choice: None,
        });
    }
    for seat in game.rules.seats() {
        judge_choices(odds, game, strategies, seat, &mut steps)?;
    }
    // The start of a turn is no entry of the log.
    steps.retain(|step| step.input != Input::StartTurn);
    Ok((wins[0].clone(), steps))
}

/// Each seat's chance from each of `starts`.
fn chances(
    odds: &Odds,
    game: &mut Game,
    strategies: &[Strategy],
    starts: &[Start],
    inputs: &[Input],
) -> Result<Vec<Vec<f64>>> {
    let seats = game.rules.seats();
    // The log's reader knows every answer in it, but no draw that the screen did not show.
    let roots = Belief::along(game, &vec![Strategy::Best; strategies.len()], inputs)?;
    let roots = Vec::from_iter(roots.into_iter().map(|root| Belief {
        hidden_choice: None,
        ..root
    }));
    let hid_nothing = roots
        .iter()
        .zip(starts)
        .all(|(root, start)| root.states.len() == 1 && *root.sample() == start.state);
    let is_apart =
        hid_nothing && apart(game, Answering::Strategies(strategies), &starts[0].state).is_some();
    if is_apart && !strategies.contains(&Strategy::Best) {
        return race_chances(odds, game, strategies, starts);
    }

    let solution = Solution::new(game, strategies, &roots, seats.clone().collect(), odds.crew)?;
    let from = |root| {
        seats
            .clone()
            .map(|seat| solution.chance_from_root(root, seat))
            .collect()
    };
    Ok((0..roots.len()).map(from).collect())
}

/// The same where the seats do not affect one another. A seat comes back to the same basket many times, so its own
/// game is worked out only once from there.
fn race_chances(
    odds: &Odds,
    game: &mut Game,
    strategies: &[Strategy],
    starts: &[Start],
) -> Result<Vec<Vec<f64>>> {
    let rules = game.rules.clone();
    let mut courses = FxHashMap::default();
    let mut all = Vec::new();
    for Start { state, .. } in starts {
        if let Some(ending) = state.ending() {
            let winners = ending.winners(rules.seat_count());
            all.push(rules.seats().map(|seat| winners.has(seat).into()).collect());
            continue;
        }
        let keys = Vec::from_iter(rules.seats().map(|seat| own_identity(&rules, state, seat)));
        for (seat, &key) in rules.seats().zip(&keys) {
            if let Entry::Vacant(unknown) = courses.entry(key) {
                let answering = Answering::Strategies(strategies);
                let (alone, _) =
                    explore_alone(game, answering, state, seat).ok_or_else(too_long)?;
                let course = exact::follow(&alone.graph, rules.seat_count(), odds.crew);
                unknown.insert(course.ok_or_else(too_long)?);
            }
        }
        all.push(Course::chances_in_race(&Vec::from_iter(
            keys.iter().map(|key| &courses[key]),
        )));
    }
    Ok(all)
}

fn judge_choices(
    odds: &Odds,
    game: &mut Game,
    strategies: &[Strategy],
    seat: Seat,
    steps: &mut [Step],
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
    let beliefs = Belief::along(
        game,
        &strategies,
        &Vec::from_iter(steps.iter().map(|step| step.input)),
    )?;
    let roots = Vec::from_iter(own.iter().map(|&place| beliefs[place].clone()));
    let solution = Solution::new(game, &strategies, &roots, Seats::NONE, odds.crew)?;
    for (place, belief) in own.into_iter().zip(&roots) {
        let Input::Answer(taken) = steps[place].input else {
            continue;
        };
        let chances = solution.chances(game, belief)?;
        let best = solution.answer(game, belief)?;
        steps[place].choice = Some(Choice {
            cost: (chances[best] - chances[taken]).max(0.0),
            best,
        });
    }
    Ok(())
}
