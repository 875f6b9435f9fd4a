//! Finds the places in a program whose draws open a turn. Others only finish a spin, or choose some words.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::probes::ProbePlan;
use crate::analysis::cover::Table;
use crate::engine::error::Result;
use crate::grader::program::{ANY_SITE, DrawPlan, Exit, RunPlan, TokenChoice};
use crate::grader::steer::{Driver, EVEN_TOKENS};

/// The bursts of draws that one turn may have: first as most programs do, and then as one with an animation does.
const BURSTS_IN_A_TURN: [usize; 2] = [2, 10];
/// After this many games that stop at once, the rest will too.
const MOST_DUDS: usize = 16;

/// A hang or a flood counts as this many, since each takes so long.
const SLOW_DUD: usize = 4;

pub struct Sites {
    pub repeated: Vec<u64>,
    /// Those met once in a game, in order. One may seed a generator, or be a first turn that the compiler copied.
    pub single: Vec<u64>,
}

/// Each burst of draws at one of `sites` takes the next token.
pub fn deal(sites: &[u64], tokens: Vec<u64>) -> RunPlan {
    deal_by_choice(
        sites
            .iter()
            .map(|&site| (site, TokenChoice::Next))
            .collect(),
        tokens,
    )
}

fn deal_by_choice(sites: Vec<(u64, TokenChoice)>, tokens: Vec<u64>) -> RunPlan {
    RunPlan {
        draws: DrawPlan::Bursts { sites, tokens },
        ..RunPlan::default()
    }
}

pub fn find(
    driver: &mut Driver,
    probes: &ProbePlan,
    tables: &[Arc<Table>],
) -> Result<Option<Sites>> {
    let Some((ender, idler, most)) = ender_and_idler(driver, probes, &tables[0])? else {
        return Ok(None);
    };
    let (mut repeated, mut single) = (IndexSet::new(), IndexSet::new());
    for table in tables {
        let drawn = Vec::from_iter(
            driver
                .play_freely(table, &deal(&[ANY_SITE], vec![ender; most]))?
                .run
                .draws()
                .map(|draw| draw.site),
        );
        let mut counts = IndexMap::<u64, usize>::new();
        drawn
            .iter()
            .for_each(|&site| *counts.entry(site).or_default() += 1);
        let common = Vec::from_iter(
            counts
                .iter()
                .filter(|&(_, &count)| count > 1)
                .map(|(&site, _)| site),
        );
        single.extend(counts.into_keys().filter(|site| !common.contains(site)));
        // A site opens a turn if the game still ends when every other is held idle.
        for &site in &common {
            let held = common.iter().map(|&other| {
                (
                    other,
                    TokenChoice::Always(if other == site { ender } else { idler }),
                )
            });
            let plan = deal_by_choice(held.collect(), vec![0; most]);
            if !repeated.contains(&site)
                && (common.len() == 1 || driver.play_freely(table, &plan)?.lasted().is_some())
            {
                repeated.insert(site);
            }
        }
        // A compiler may give the rest of a round that is played after a win its own copy of the loop. Unlike draws
        // for the closing words, those do not follow a win by the last seat.
        let after_the_win = drawn
            .rsplit(|site| repeated.contains(site))
            .next()
            .unwrap_or_default();
        if (1..probes.seats).contains(&after_the_win.len()) {
            let for_the_last = (1..=most).map(|spin| {
                if spin % probes.seats == 0 {
                    ender
                } else {
                    idler
                }
            });
            let played = driver.play_freely(
                table,
                &deal(
                    &Vec::from_iter(repeated.iter().copied()),
                    for_the_last.collect(),
                ),
            )?;
            if played.lasted().is_some()
                && played
                    .run
                    .draws()
                    .last()
                    .is_some_and(|draw| draw.took_token)
            {
                repeated.extend(after_the_win);
            }
        }
    }
    single.retain(|site| !repeated.contains(site));
    if repeated.is_empty() {
        return Ok(None);
    }
    Ok(Some(Sites {
        repeated: repeated.into_iter().collect(),
        single: single.into_iter().collect(),
    }))
}

/// A token that ends the game when every draw is given it, one that does not, and how many tokens it takes to tell.
fn ender_and_idler(
    driver: &mut Driver,
    probes: &ProbePlan,
    table: &Table,
) -> Result<Option<(u64, u64, usize)>> {
    for most in BURSTS_IN_A_TURN.map(|bursts| bursts * probes.most_spins()) {
        let (mut ender, mut idler, mut duds) = (None, None, 0);
        for token in 1..=EVEN_TOKENS {
            let played = driver.play_freely(table, &deal(&[ANY_SITE], vec![token; most]))?;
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
