//! A few short games that between them show all of a rule set.

use std::collections::BTreeSet;

use super::{Goal, Plan, Planner, mixes, players};
use crate::analysis::explore::Survey;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{MessageId, PlayerKind, Rules};
use crate::engine::text::list;
use crate::engine::transcript::{Cast, Narrator, Position};

/// A game of about this many rounds fits a few screens.
const ROUNDS: usize = 5;
/// Each game is the best of this many plans.
const CANDIDATES: u64 = 60;
/// Goals that short games miss are tried for with games up to this many times as long.
const LONGEST: usize = 32;
const MOST_GAMES: usize = 200;
const NAMED_AT_MOST: usize = 12;

pub struct Suite {
    pub plans: Vec<Plan>,
    /// What no game reaches, in words.
    pub unreached: Vec<String>,
}

pub fn suite(game: &mut Game) -> Result<Suite> {
    let rules = game.rules.clone();
    let mut wanted = goals(game)?;
    let mixes = mixes(&rules);
    let mut plans: Vec<Plan> = Vec::new();
    let mut stretch = 1;
    while stretch <= LONGEST && plans.len() < MOST_GAMES && !wanted.is_empty() {
        let planner = Planner {
            wanted: &wanted,
            is_barred: &|_| false,
            length: stretch * ROUNDS * rules.seat_count(),
        };
        let mut candidates = Vec::new();
        for seed in 0..CANDIDATES / stretch as u64 + mixes.len() as u64 {
            // The mixes take turns, so that each is seen if there are games enough.
            let mix =
                &mixes[(plans.len() + seed as usize * usize::from(stretch > 1)) % mixes.len()];
            let mut plan = planner.plan(game, mix, seed)?;
            plan.met.extend(
                messages_shown(game, &plan)?
                    .into_iter()
                    .filter(|goal| wanted.contains(goal)),
            );
            candidates.push(plan);
        }
        let merit = |plan: &Plan| {
            (
                plan.is_finished,
                100 * plan.met.len() / (plan.cases.len() + planner.length),
            )
        };
        match candidates
            .into_iter()
            .filter(|plan| !plan.met.is_empty())
            .max_by_key(merit)
        {
            Some(plan) => {
                wanted.retain(|goal| !plan.met.contains(goal));
                plans.push(plan);
            }
            None => stretch *= 2,
        }
    }
    Ok(Suite {
        plans,
        unreached: describe(&rules, &wanted),
    })
}

fn goals(game: &mut Game) -> Result<BTreeSet<Goal>> {
    let survey = Survey::new(game)?;
    let rules = &game.rules;
    let mut goals = BTreeSet::from([Goal::SharedWin, Goal::AllWin, Goal::AllLose]);
    for &(_, basket) in &survey.spins {
        goals.extend(rules.live_faces().map(|face| Goal::Spin(basket, face)));
    }
    let is_printed = |&id: &MessageId| {
        PlayerKind::BOTH
            .iter()
            .any(|&kind| rules.messages[id].wording(kind).is_some())
    };
    goals.extend(rules.message_ids().filter(is_printed).map(Goal::Message));
    goals.extend(rules.seats().map(Goal::Win));
    goals.extend(PlayerKind::BOTH.map(Goal::WinBy));
    Ok(goals)
}

/// Every message in a plan's transcript, prompts and the frame included.
fn messages_shown(game: &mut Game, plan: &Plan) -> Result<BTreeSet<Goal>> {
    let rules = game.rules.clone();
    let cast = Cast::new(&rules, &players(&rules, plan.kinds.iter().copied()));
    let narrator = Narrator {
        rules: &rules,
        cast: &cast,
    };
    let mut events = Vec::new();
    let mut position = Position::at_start(game.start(&mut events)?);
    let mut lines = narrator.opening();
    lines.extend(narrator.tell(&events, &mut position));
    for &input in &plan.inputs {
        lines.extend(narrator.lead_in(&position));
        let events = position.step(game, input)?;
        lines.extend(narrator.tell(&events, &mut position));
    }
    Ok(lines
        .iter()
        .map(|line| Goal::Message(line.message))
        .collect())
}

/// The frame's messages and the kinds of ending are left out, since no rule set has them all.
fn describe(rules: &Rules, unmet: &BTreeSet<Goal>) -> Vec<String> {
    let mut spins = Vec::new();
    let mut messages = Vec::new();
    let mut wins = Vec::new();
    for goal in unmet {
        match *goal {
            Goal::Spin(basket, face) => spins.push(format!(
                "a {} with {basket} in the basket",
                rules.faces[face].name
            )),
            Goal::Message(id)
                if rules.messages[id].is_scripts() || rules.messages[id].is_closing() =>
            {
                messages.push(format!("`{}`", rules.messages[id].name))
            }
            Goal::Win(seat) => wins.push(seat.to_string()),
            _ => {}
        }
    }
    let mut unreached = Vec::new();
    for (lead, items) in [
        ("no game has", spins),
        ("no game prints", messages),
        ("no game is won by seat", wins),
    ] {
        let more = items
            .len()
            .checked_sub(NAMED_AT_MOST)
            .filter(|&more| more > 0)
            .map(|more| format!("{more} more"));
        if !items.is_empty() {
            unreached.push(format!(
                "{lead} {}",
                list(items.into_iter().take(NAMED_AT_MOST).chain(more), "or")
            ));
        }
    }
    unreached
}
