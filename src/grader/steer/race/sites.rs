//! Finds the call sites whose draws start a turn. Draws at other sites only finish a spin or choose some words.
//!
//! A *burst* is a series of calls for random numbers with no output between them.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::probes::ProbePlan;
use crate::analysis::cover::Table;
use crate::engine::error::Result;
use crate::grader::program::{ANY_SITE, DrawPlan, Exit, RunPlan, TokenChoice};
use crate::grader::steer::{Driver, EVEN_TOKENS, PlayedRun};

/// The bursts to allow for each turn. The first number suits most programs, and the second those with an animation.
const BURSTS_IN_A_TURN: [usize; 2] = [2, 10];
/// The search gives up after this many *duds*, which are games that stop within two rounds, if no game has kept going.
const MOST_DUDS: usize = 16;

/// A hang or a flood counts as this many duds, since each takes so long.
const SLOW_DUD: usize = 4;

pub struct TurnSites {
    pub repeated: Vec<u64>,
    /// The sites that are met only once in a game, in order. Such a site may seed a generator, or be the compiler's
    /// copy of the first turn.
    pub single: Vec<u64>,
}

/// Returns a plan in which each burst of draws at one of `sites` takes the next of `tokens`.
pub fn burst_plan(sites: &[u64], tokens: Vec<u64>) -> RunPlan {
    burst_plan_with_choices(
        sites
            .iter()
            .map(|&site| (site, TokenChoice::Next))
            .collect(),
        tokens,
    )
}

fn burst_plan_with_choices(sites: Vec<(u64, TokenChoice)>, tokens: Vec<u64>) -> RunPlan {
    RunPlan {
        draws: DrawPlan::Bursts { sites, tokens },
        ..RunPlan::default()
    }
}

pub fn find(
    driver: &mut Driver,
    probes: &ProbePlan,
    tables: &[Arc<Table>],
) -> Result<Option<TurnSites>> {
    let Some((ender, idler, most)) = ender_and_idler(driver, probes, &tables[0])? else {
        return Ok(None);
    };
    let (mut repeated, mut single) = (IndexSet::new(), IndexSet::new());
    for table in tables {
        let drawn = Vec::from_iter(
            driver
                .play_freely(table, &burst_plan(&[ANY_SITE], vec![ender; most]))?
                .run
                .draws()
                .map(|draw| draw.site),
        );
        let mut counts = IndexMap::<u64, usize>::new();
        for &site in &drawn {
            *counts.entry(site).or_default() += 1;
        }
        let common = Vec::from_iter(
            counts
                .iter()
                .filter(|&(_, &count)| count > 1)
                .map(|(&site, _)| site),
        );
        single.extend(counts.into_keys().filter(|site| !common.contains(site)));
        // A site starts a turn if the game still ends when every other site gets the idle token.
        for &site in &common {
            let held = common.iter().map(|&other| {
                (
                    other,
                    TokenChoice::Always(if other == site { ender } else { idler }),
                )
            });
            let plan = burst_plan_with_choices(held.collect(), vec![0; most]);
            if !repeated.contains(&site)
                && (common.len() == 1 || driver.play_freely(table, &plan)?.lasted().is_some())
            {
                repeated.insert(site);
            }
        }
        // A program may finish the round after a win, and the compiler may give those turns their own copy of the loop,
        // with new sites. Unlike draws for the closing words, such draws do not follow a win by the last seat.
        let after_the_win = drawn
            .rsplit(|site| repeated.contains(site))
            .next()
            .unwrap_or_default();
        if (1..probes.seats).contains(&after_the_win.len()) {
            let sites = Vec::from_iter(repeated.iter().copied());
            let token_for = |spin| {
                if spin % probes.seats == 0 {
                    ender
                } else {
                    idler
                }
            };
            let last_seat_wins = burst_plan(&sites, (1..=most).map(token_for).collect());
            if ends_on_a_token(&driver.play_freely(table, &last_seat_wins)?) {
                repeated.extend(after_the_win);
            }
        }
    }
    single.retain(|site| !repeated.contains(site));
    if repeated.is_empty() {
        return Ok(None);
    }
    Ok(Some(TurnSites {
        repeated: repeated.into_iter().collect(),
        single: single.into_iter().collect(),
    }))
}

/// Whether a run stopped within its tokens, and made no other draw after the last token that it took.
fn ends_on_a_token(played: &PlayedRun) -> bool {
    played.lasted().is_some()
        && played
            .run
            .draws()
            .last()
            .is_some_and(|draw| draw.took_token)
}

/// Returns a token that ends the game when every draw gets it, a token that does not, and how many tokens a run needed
/// to show the difference.
fn ender_and_idler(
    driver: &mut Driver,
    probes: &ProbePlan,
    table: &Table,
) -> Result<Option<(u64, u64, usize)>> {
    for most in BURSTS_IN_A_TURN.map(|bursts| bursts * probes.most_spins()) {
        let (mut ender, mut idler, mut duds) = (None, None, 0);
        for token in 1..=EVEN_TOKENS {
            let played = driver.play_freely(table, &burst_plan(&[ANY_SITE], vec![token; most]))?;
            match played.lasted() {
                None => idler = idler.or(Some(token)),
                Some(0) => return Ok(None),
                Some(length) if length > 2 * probes.seats => ender = ender.or(Some(token)),
                Some(_) if matches!(played.run.exit, Exit::Hung | Exit::Flooded) => {
                    duds += SLOW_DUD
                }
                Some(_) => duds += 1,
            }
            match (ender, idler) {
                (Some(ender), Some(idler)) => return Ok(Some((ender, idler, most))),
                (_, None) if duds >= MOST_DUDS => break,
                _ => {}
            }
        }
        if idler.is_none() {
            return Ok(None);
        }
    }
    Ok(None)
}
