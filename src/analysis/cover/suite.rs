//! Builds a suite: a few short games that between them show all of a rule set.
//!
//! It lists the goals, and plans games until they are met, allowing longer games when short ones meet no more. It then
//! adds games for rare messages, for combinations of draws, and for the mutants that are not yet caught.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::combinations::add_games_for_combinations;
use super::mutants::GamesBySeatCount;
use super::mutation::{MutationScore, catch_mutants};
use super::rare_messages::games_for_rare_messages;
use super::{Allowed, Goal, Plan, PlannedGame, Planner, Table, random_game, shortest_ending};
use crate::analysis::explore::Survey;
use crate::engine::error::Result;
use crate::engine::rules::{MessageId, PlayerKind, Role, Rules};
use crate::engine::text::list;

/// A game of about this many rounds fits a few screens.
const ROUNDS: usize = 5;

/// Each game is the best of about this many plans, or of fewer when the games are longer.
const CANDIDATES: u64 = 60;

/// Goals that short games miss are tried for with games up to this many times as long.
const LONGEST: usize = 32;
const MOST_GAMES: usize = 200;
const NAMED_AT_MOST: usize = 12;

/// Every face is tried at every basket size only if that makes no more cases than this.
const MOST_CASES: usize = 400;
/// The same for a spinner with one face. More sizes than a board has squares are sums of money, which all play alike.
const MOST_CASES_OF_ONE_FACE: usize = 120;
const RANDOM_GAMES: u64 = 400;

pub struct Suite {
    pub games: Vec<PlannedGame>,
    /// What no game reaches, in words.
    pub unreached: Vec<String>,
    pub mutation: MutationScore,
}

/// Builds the suite for these tables. `survey` must be of the first table's rules.
pub fn suite(tables: &[Arc<Table>], survey: &Survey, allows: Allowed) -> Result<Suite> {
    let rules = &tables[0].rules;
    let mut games = GamesBySeatCount::new(rules.raw.clone());
    let mut random_games = Vec::new();
    for (seed, table) in (0..RANDOM_GAMES).zip(tables.iter().cycle()) {
        let game = games.at(table)?;
        let start = PlannedGame::start(game, table)?;
        random_games.push(random_game(game, &start, allows, seed)?);
    }
    random_games.sort_by_key(|planned| planned.choices.len());

    let mut wanted = goals(rules, survey, &random_games);
    let mut suite = Vec::new();
    let mut stretch = 1;
    while stretch <= LONGEST && suite.len() < MOST_GAMES && !wanted.is_empty() {
        let is_wanted = |goal: &Goal| wanted.contains(goal);
        let planner = Planner {
            is_wanted: &is_wanted,
            allows,
            length: stretch * ROUNDS * rules.seat_count(),
            focus: None,
        };
        // The tables take turns, so that each is seen if there are games enough.
        let table_count = if stretch == 1 { 1 } else { tables.len() };
        let next_tables = Vec::from_iter(tables.iter().cycle().skip(suite.len()).take(table_count));
        let Some(plan) = best_plan(
            &mut games,
            &planner,
            &next_tables,
            CANDIDATES / stretch as u64,
        )?
        else {
            stretch *= 2;
            continue;
        };
        wanted.retain(|goal| !plan.met.contains(goal));
        suite.push(shortest_ending(
            games.at(&plan.game.table)?,
            plan.game,
            allows,
        )?);
    }
    suite.extend(games_for_rare_messages(
        &tables[0],
        &random_games,
        allows,
        &mut wanted,
    )?);
    add_games_for_combinations(survey, &random_games, &mut suite);
    let mutation = catch_mutants(tables, survey, &random_games, allows, &mut suite)?;
    for goal in suite.iter().flat_map(Goal::met_by) {
        wanted.remove(&goal);
    }
    Ok(Suite {
        games: suite,
        unreached: describe(rules, &wanted),
        mutation,
    })
}

/// Returns the plan that meets most goals for its length, preferring finished games, or `None` if no plan meets any.
fn best_plan(
    games: &mut GamesBySeatCount,
    planner: &Planner,
    tables: &[&Arc<Table>],
    candidates: u64,
) -> Result<Option<Plan>> {
    let mut plans = Vec::new();
    for (seed, table) in (0..candidates + tables.len() as u64).zip(tables.iter().cycle()) {
        let game = games.at(table)?;
        let mut plan = planner.plan(game, table, seed)?;
        let printed = plan
            .game
            .lines(game)?
            .into_iter()
            .map(|line| Goal::Message(line.message));
        plan.met.extend(printed.filter(planner.is_wanted));
        plans.push(plan);
    }
    plans.retain(|plan| !plan.met.is_empty());
    let merit = |plan: &Plan| {
        (
            plan.game.is_over(),
            100 * plan.met.len() / (plan.game.spins.len() + planner.length),
        )
    };
    Ok(plans.into_iter().max_by_key(merit))
}

fn goals(rules: &Rules, survey: &Survey, random_games: &[PlannedGame]) -> BTreeSet<Goal> {
    let mut goals = BTreeSet::from([Goal::SharedWin, Goal::AllWin, Goal::AllLose]);
    goals.extend(
        rules
            .message_ids()
            .filter(|&id| rules.messages[id].has_words())
            .map(Goal::Message),
    );
    goals.extend(rules.seats().map(Goal::Win));
    goals.extend(PlayerKind::BOTH.map(Goal::WinBy));

    let baskets = BTreeSet::from_iter(survey.spins.iter().map(|&(_, basket)| basket));
    let faces = rules.live_faces().count();
    let most_cases = if faces == 1 {
        MOST_CASES_OF_ONE_FACE
    } else {
        MOST_CASES
    };
    if baskets.len() * faces <= most_cases {
        goals.extend(
            baskets
                .iter()
                .flat_map(|&basket| rules.live_faces().map(move |face| Goal::Spin(basket, face))),
        );
    }
    let seen = BTreeSet::from_iter(random_games.iter().flat_map(Goal::met_by));
    let by_player = seen
        .into_iter()
        .filter(|goal| matches!(goal, Goal::Draw { .. } | Goal::MessageTo(..)));
    goals.extend(by_player.take(MOST_CASES));
    goals
}

/// Puts the unmet goals into words. The dialogue's messages and the kinds of ending are left out, since no rule set
/// reaches them all.
fn describe(rules: &Rules, unmet: &BTreeSet<Goal>) -> Vec<String> {
    let mut spins = Vec::new();
    let mut messages = Vec::new();
    let mut wins = Vec::new();
    for goal in unmet {
        match *goal {
            Goal::Spin(basket, face) => spins.push(format!(
                "a {} at a {} of {basket}",
                rules.faces[face].name, rules.words.score
            )),
            Goal::Message(id)
                if rules.messages[id].is_from_script()
                    || rules.messages[id].is_closing() && !is_other_ending(id) =>
            {
                messages.push(format!("`{}`", rules.messages[id].name));
            }
            Goal::Win(seat) => wins.push(seat.to_string()),
            _ => {}
        }
    }
    let mut unreached = Vec::new();
    for (lead, mut items) in [
        ("no game has", spins),
        ("no game prints", messages),
        ("no game is won by seat", wins),
    ] {
        if items.len() > NAMED_AT_MOST {
            let more = items.split_off(NAMED_AT_MOST).len();
            items.push(format!("{more} more"));
        }
        if !items.is_empty() {
            unreached.push(format!("{lead} {}", list(items, "or")));
        }
    }
    unreached
}

fn is_other_ending(message: MessageId) -> bool {
    matches!(
        Role::of(message),
        Some(Role::SharedWin | Role::AllWon | Role::AllLost)
    )
}
