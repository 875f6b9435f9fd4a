//! Finds the places in a program whose draws open a turn. Others only finish a spin, or choose some words.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::gauge::Gauge;
use super::{Driver, EVEN_TOKENS, Table, Unsteerable};
use crate::engine::error::Result;
use crate::grader::program::{ANY_SITE, DrawPlan, RunPlan, TokenChoice};

/// The bursts of draws that one turn may have: first as most programs do, and then as one with an animation does.
const BURSTS_IN_A_TURN: [usize; 2] = [2, 10];
/// After this many games that stop at once, the rest will too.
const MOST_DUDS: usize = 16;

pub struct Sites {
    pub repeated: Vec<u64>,
    /// Those met once in a game, in order. One may seed a generator, or be a first turn that the compiler copied.
    pub single: Vec<u64>,
}

/// Each burst of draws at one of `sites` takes the next token.
pub fn deal(sites: &[u64], tokens: Vec<u64>) -> RunPlan {
    let sites = sites
        .iter()
        .map(|&site| (site, TokenChoice::Next))
        .collect();
    RunPlan {
        draws: DrawPlan { sites, tokens },
        ..RunPlan::default()
    }
}

pub fn find(
    driver: &mut Driver,
    gauge: &Gauge,
    tables: &[Arc<Table>],
) -> Result<Result<Sites, Unsteerable>> {
    let (ender, idler, most) = match ender_and_idler(driver, gauge, &tables[0])? {
        Ok(found) => found,
        Err(why) => return Ok(Err(why)),
    };
    let (mut repeated, mut single) = (IndexSet::new(), IndexSet::new());
    for table in tables {
        let drawn = Vec::from_iter(
            driver
                .play(table, &[], &deal(&[ANY_SITE], vec![ender; most]))?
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
            let mut orders = deal(&[], vec![0; most]);
            orders.draws.sites = held.collect();
            if !repeated.contains(&site)
                && (common.len() == 1 || driver.play(table, &[], &orders)?.lasted().is_some())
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
        if (1..gauge.seats).contains(&after_the_win.len()) {
            let for_the_last = (1..=most).map(|spin| {
                if spin % gauge.seats == 0 {
                    ender
                } else {
                    idler
                }
            });
            let played = driver.play(
                table,
                &[],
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
        return Ok(Err(Unsteerable::Because("no one place draws its spins")));
    }
    Ok(Ok(Sites {
        repeated: repeated.into_iter().collect(),
        single: single.into_iter().collect(),
    }))
}

/// A token that ends the game when every draw is given it, one that does not, and how many tokens it takes to tell.
fn ender_and_idler(
    driver: &mut Driver,
    gauge: &Gauge,
    table: &Table,
) -> Result<Result<(u64, u64, usize), Unsteerable>> {
    let own_generator =
        Unsteerable::Because("its spins do not come from `rand()` or <random>, one turn at a time");
    for most in BURSTS_IN_A_TURN.map(|bursts| bursts * gauge.most_spins()) {
        let (mut ender, mut idler, mut duds) = (None, None, 0);
        for token in 1..=EVEN_TOKENS {
            match driver
                .play(table, &[], &deal(&[ANY_SITE], vec![token; most]))?
                .lasted()
            {
                None => idler = idler.or(Some(token)),
                Some(0) => return Ok(Err(own_generator)),
                Some(length) if length > 2 * gauge.seats => ender = ender.or(Some(token)),
                Some(_) => duds += 1,
            }
            match (ender, idler) {
                (Some(ender), Some(idler)) => return Ok(Ok((ender, idler, most))),
                (_, None) if duds >= MOST_DUDS => break,
                _ => {}
            }
        }
        if idler.is_none() {
            return Ok(Err(own_generator));
        }
    }
    Ok(Err(Unsteerable::NeverEnds))
}
