//! Searches for the probes from which a game's dice can be learnt.
//!
//! A die's first draw usually shows all its outcomes. It does not if, say, a hare on the first square stays there
//! whether it sleeps or slips. That die then gets a second probe, further on, which is reached by the hop that the first
//! probe did show.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::dice::Roll;
use super::{Allowed, Die, DieOutcome, DieProbe, PlannedDraw, PlannedGame, Table, random_game};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::state::Input;

/// Dice are looked for in this many random games at each table.
const GAMES_SEARCHED: u64 = 20;

/// The limit on different dice, since each takes dozens of runs of a program to learn. A deck of cards counts as a new
/// die after each card is dealt.
const MOST_DICE: usize = 8;

/// A die's outcomes are compared at no more than this many of its draws.
const MOST_DRAWS_COMPARED: usize = 60;

const NO_GAME_ENDS: &str = "no game ends before a computer makes a choice that the rules leave open; if it chooses at random, write that as a `draw`";

/// A draw in one of the random games: the game, and the draw's index in it.
type DrawInGame<'a> = (&'a PlannedGame, usize);

/// Returns the probes, in the order in which they can be learnt from. The last probe of each die is complete. The inner
/// error says why a program's draws cannot be worked out from its lines.
pub fn die_probes(game: &mut Game, tables: &[Arc<Table>]) -> Result<Result<Vec<DieProbe>, String>> {
    let mut games = random_games(game, tables, &|_| true)?;
    let stops_at_a_choice = |it: &PlannedGame| it.choosing_computer().is_some();
    if games.iter().any(stops_at_a_choice) && !games.iter().any(PlannedGame::is_over) {
        return Ok(Err(NO_GAME_ENDS.to_owned()));
    }
    let Some(mut unlearnt) = dice_in(&games) else {
        let why = format!("the rules draw from more than {MOST_DICE} different lists");
        return Ok(Err(why));
    };
    let mut probes = Vec::<DieProbe>::new();
    loop {
        let count_before = probes.len();
        for die in &unlearnt {
            probes.extend(next_probe(game, &games, die, &probes)?);
        }
        unlearnt.retain(|die| !probes.iter().any(|it| it.die == *die && it.is_complete()));
        let Some(die) = unlearnt.first() else {
            return Ok(Ok(probes));
        };
        if probes.len() == count_before {
            return Ok(Err(format!(
                "the rules' lines do not show what {} gave; print its result before the next draw or question, or draw it later",
                die.description()
            )));
        }
        let is_steerable = |part: &PlannedGame| can_give_all(&probes, &part.draws);
        games.extend(random_games(game, tables, &is_steerable)?);
    }
}

fn random_games(
    game: &mut Game,
    tables: &[Arc<Table>],
    allows: Allowed,
) -> Result<Vec<PlannedGame>> {
    let allows = |part: &PlannedGame| part.first_free_choice.is_none() && allows(part);
    let mut games = Vec::new();
    for table in tables {
        let start = PlannedGame::start(game, table)?;
        for seed in 0..GAMES_SEARCHED {
            games.push(random_game(game, &start, &allows, seed)?);
        }
    }
    Ok(games)
}

/// Returns the dice of `games` in the order in which they first come up, or `None` if there are too many.
fn dice_in(games: &[PlannedGame]) -> Option<Vec<Die>> {
    let mut dice = Vec::new();
    for (whole, index) in draws_in(games) {
        let die = &whole.draws[index].die;
        if !dice.contains(die) {
            dice.push(die.clone());
        }
        if dice.len() > MOST_DICE {
            return None;
        }
    }
    Some(dice)
}

/// Returns every draw of `games`, with the earliest first.
fn draws_in(games: &[PlannedGame]) -> Vec<DrawInGame<'_>> {
    let mut draws = Vec::new();
    for whole in games {
        draws.extend((0..whole.draws.len()).map(|index| (whole, index)));
    }
    draws.sort_by_key(|&(_, index)| index);
    draws
}

/// Returns the earliest complete probe of `die` that the `earlier` probes make it possible to reach. Failing that,
/// returns the probe that shows most outcomes which they do not, if any does.
fn next_probe(
    game: &mut Game,
    games: &[PlannedGame],
    die: &Die,
    earlier: &[DieProbe],
) -> Result<Option<DieProbe>> {
    let mut draws = draws_in(games);
    draws.retain(|&(whole, index)| whole.draws[index].die == *die);
    let groups = group_alike_outcomes(game, &draws)?;
    draws.retain(|&(whole, index)| can_give_all(earlier, &whole.draws[..index]));

    let is_new = |it: &&DieOutcome| it.is_shown() && !can_give(earlier, die, it.inputs[0]);
    let mut best = None;
    let mut most_new = 0;
    let mut seen = FxHashSet::default();
    for (whole, index) in draws {
        let before = whole.before_draw(game, index)?;
        if seen.len() == MOST_DRAWS_COMPARED {
            break;
        } else if !seen.insert(before.state.fingerprint()) {
            continue;
        }
        let Some(probe) = DieProbe::new(game, die, before, &groups)? else {
            continue;
        };
        if probe.is_complete() {
            return Ok(Some(probe));
        }
        let new_outcomes = probe.outcomes.iter().filter(is_new).count();
        if new_outcomes > most_new {
            (best, most_new) = (Some(probe), new_outcomes);
        }
    }
    Ok(best)
}

/// Groups a die's inputs that print the same and lead to the same state, at draws from early to late in the game. One
/// draw would not do, since a small loss and a large one are alike for a player who has nothing.
fn group_alike_outcomes(game: &mut Game, draws: &[DrawInGame]) -> Result<Vec<Vec<Input>>> {
    let mut groups = Vec::new();
    let step = draws.len().div_ceil(MOST_DRAWS_COMPARED).max(1);
    for &(whole, index) in draws.iter().step_by(step) {
        let before = whole.before_draw(game, index)?;
        if groups.is_empty() {
            groups.push(before.options(game)?);
        }
        let mut finer = Vec::new();
        for group in &groups {
            finer.extend(split_by_result(game, &before, group)?);
        }
        groups = finer;
        if groups.iter().all(|group| group.len() == 1) {
            break;
        }
    }
    Ok(groups)
}

fn split_by_result(
    game: &mut Game,
    before: &PlannedGame,
    inputs: &[Input],
) -> Result<Vec<Vec<Input>>> {
    let mut by_result = IndexMap::<_, Vec<Input>>::new();
    for &input in inputs {
        let rolls = Roll::all(game, before, input)?.unwrap_or_default();
        let result = |roll: Roll| (roll.lines, roll.after.state.fingerprint());
        let results = Vec::from_iter(rolls.into_iter().map(result));
        by_result.entry(results).or_default().push(input);
    }
    Ok(by_result.into_values().collect())
}

fn can_give_all(probes: &[DieProbe], draws: &[PlannedDraw]) -> bool {
    draws
        .iter()
        .all(|draw| can_give(probes, &draw.die, draw.outcome))
}

/// Whether one of `probes` shows this outcome of this die, so that a program can be given it.
fn can_give(probes: &[DieProbe], die: &Die, input: Input) -> bool {
    let of_die = probes.iter().filter(|probe| probe.die == *die);
    let mut outcomes = of_die.flat_map(|probe| &probe.outcomes);
    outcomes.any(|outcome| outcome.inputs.contains(&input) && outcome.is_shown())
}
