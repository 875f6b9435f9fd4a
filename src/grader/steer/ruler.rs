//! Finds the two tokens with which all the others are measured: the ruler's and an idle one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gauge::Gauge;
use super::sites::{Sites, deal};
use super::{Driver, EVEN_TOKENS, Played, Table};
use crate::engine::error::Result;

/// A game whose length is off by more than one part in this many is not measuring what we think.
const MOST_ERROR: usize = 3;

#[derive(Clone)]
pub struct Ruler {
    pub table: Arc<Table>,
    pub sites: Vec<u64>,
    pub token: u64,
    pub idle: u64,
    /// How many spins longer its game is than the rules say.
    pub overrun: isize,
}

impl Ruler {
    pub fn find(
        driver: &mut Driver,
        gauge: &Gauge,
        table: &Arc<Table>,
        sites: &Sites,
    ) -> Result<Option<Self>> {
        let mut ruler = Self {
            table: table.clone(),
            sites: sites.repeated.clone(),
            token: 0,
            idle: 0,
            overrun: 0,
        };
        let mut by_length = ruler.constant_games(driver, gauge)?;
        for skipped in 0..sites.single.len() {
            if by_length.contains_key(&Some(gauge.length)) {
                break;
            }
            let wider = Self {
                table: table.clone(),
                sites: [&sites.repeated, &sites.single[skipped..]].concat(),
                ..ruler
            };
            let lengths = wider.constant_games(driver, gauge)?;
            if lengths.contains_key(&Some(gauge.length)) {
                (ruler, by_length) = (wider, lengths);
            }
        }

        // Where one seat is favoured, the ruler is still the token that takes the first seat longest.
        ruler.idle = by_length.remove(&None).unwrap_or(0);
        let mut longest = by_length
            .get(&Some(gauge.length))
            .map(|&token| (gauge.length, token));
        for &token in by_length
            .values()
            .filter(|_| !by_length.contains_key(&Some(gauge.length)))
        {
            ruler.token = token;
            longest = longest.max(
                ruler
                    .probe(driver, gauge, 0, token)?
                    .lasted()
                    .map(|length| (length, token)),
            );
        }
        let Some((_, token)) = longest else {
            return Ok(None);
        };
        ruler.token = token;
        Ok(ruler.find_idle(driver, gauge)?.then_some(ruler))
    }

    /// A token for each length of game in which every spin is the same. It stops at the one that the ruler should have.
    fn constant_games(
        &self,
        driver: &mut Driver,
        gauge: &Gauge,
    ) -> Result<BTreeMap<Option<usize>, u64>> {
        let mut by_length = BTreeMap::new();
        for token in 1..=EVEN_TOKENS {
            let lasted = driver
                .play(
                    &self.table,
                    &[],
                    &deal(&self.sites, vec![token; gauge.most_spins()]),
                )?
                .lasted();
            by_length.entry(lasted).or_insert(token);
            if lasted == Some(gauge.length) {
                break;
            }
        }
        Ok(by_length)
    }

    /// An idle token lets the ruler win, and costs it a round if it comes first. Tells whether there is one.
    fn find_idle(&mut self, driver: &mut Driver, gauge: &Gauge) -> Result<bool> {
        let mut best: Option<((usize, usize), u64, usize)> = None;
        for token in 1..=EVEN_TOKENS {
            self.idle = token;
            let lasted = self.probe(driver, gauge, 0, self.token)?.lasted();
            let Some(length) =
                lasted.filter(|length| MOST_ERROR * length.abs_diff(gauge.length) <= gauge.length)
            else {
                continue;
            };
            let delayed = self.probe(driver, gauge, 0, token)?.lasted();
            let Some(excess) =
                delayed.and_then(|delayed| delayed.checked_sub(length + gauge.seats))
            else {
                continue;
            };
            let flaws = (length.abs_diff(gauge.length), excess);
            if best.is_none_or(|(fewest, ..)| flaws < fewest) {
                best = Some((flaws, token, length));
            }
            if flaws == (0, 0) {
                break;
            }
        }
        let Some((_, idle, length)) = best else {
            return Ok(false);
        };
        (self.idle, self.overrun) = (idle, length as isize - gauge.length as isize);
        // Each run has another date, so spins that are the program's own would not repeat.
        for _ in 0..2 {
            if self.probe(driver, gauge, 0, self.token)?.lasted() != Some(length) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn probe(
        &self,
        driver: &mut Driver,
        gauge: &Gauge,
        round: usize,
        tried: u64,
    ) -> Result<Played> {
        driver.play(
            &self.table,
            &[],
            &deal(
                &self.sites,
                gauge.probe(round, tried, self.token, self.idle),
            ),
        )
    }
}
