//! Finds the two tokens with which all the others are measured: the slow face's and an idle one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::probes::ProbePlan;
use super::sites::{Sites, deal};
use crate::analysis::cover::Table;
use crate::engine::error::Result;
use crate::grader::steer::{Driver, EVEN_TOKENS, Played};

/// A game whose length is off by more than one part in this many is not measuring what we think.
const MOST_ERROR: usize = 3;

#[derive(Clone)]
pub struct BaselineTokens {
    pub table: Arc<Table>,
    pub sites: Vec<u64>,
    pub token: u64,
    pub idle: u64,
    /// How many spins longer its game is than the rules say.
    pub overrun: isize,
}

impl BaselineTokens {
    pub fn find(
        driver: &mut Driver,
        probes: &ProbePlan,
        table: &Arc<Table>,
        sites: &Sites,
    ) -> Result<Option<Self>> {
        let mut baseline = Self {
            table: table.clone(),
            sites: sites.repeated.clone(),
            token: 0,
            idle: 0,
            overrun: 0,
        };
        let mut by_length = baseline.constant_games(driver, probes)?;
        for skipped in 0..sites.single.len() {
            if by_length.contains_key(&Some(probes.length)) {
                break;
            }
            let wider = Self {
                table: table.clone(),
                sites: [&sites.repeated, &sites.single[skipped..]].concat(),
                ..baseline
            };
            let lengths = wider.constant_games(driver, probes)?;
            if lengths.contains_key(&Some(probes.length)) {
                (baseline, by_length) = (wider, lengths);
            }
        }

        // Where one seat is favoured, the slow face is still the token that takes the first seat longest.
        baseline.idle = by_length.remove(&None).unwrap_or(0);
        let mut longest = by_length
            .get(&Some(probes.length))
            .map(|&token| (probes.length, token));
        for &token in by_length
            .values()
            .filter(|_| !by_length.contains_key(&Some(probes.length)))
        {
            baseline.token = token;
            longest = longest.max(
                baseline
                    .probe(driver, probes, 0, token)?
                    .lasted()
                    .map(|length| (length, token)),
            );
        }
        let Some((_, token)) = longest else {
            return Ok(None);
        };
        baseline.token = token;
        Ok(baseline.find_idle(driver, probes)?.then_some(baseline))
    }

    /// A token for each length of game in which every spin is the same. It stops at the one that the slow face should have.
    fn constant_games(
        &self,
        driver: &mut Driver,
        probes: &ProbePlan,
    ) -> Result<BTreeMap<Option<usize>, u64>> {
        let mut by_length = BTreeMap::new();
        for token in 1..=EVEN_TOKENS {
            let lasted = driver
                .play_freely(
                    &self.table,
                    &deal(&self.sites, vec![token; probes.most_spins()]),
                )?
                .lasted();
            by_length.entry(lasted).or_insert(token);
            if lasted == Some(probes.length) {
                break;
            }
        }
        Ok(by_length)
    }

    /// An idle token lets the slow face win, and costs it a round if it comes first. Tells whether there is one.
    fn find_idle(&mut self, driver: &mut Driver, probes: &ProbePlan) -> Result<bool> {
        let mut best: Option<((usize, usize), u64, usize)> = None;
        for token in 1..=EVEN_TOKENS {
            self.idle = token;
            let lasted = self.probe(driver, probes, 0, self.token)?.lasted();
            let Some(length) = lasted
                .filter(|length| MOST_ERROR * length.abs_diff(probes.length) <= probes.length)
            else {
                continue;
            };
            let delayed = self.probe(driver, probes, 0, token)?.lasted();
            let Some(excess) =
                delayed.and_then(|delayed| delayed.checked_sub(length + probes.seats))
            else {
                continue;
            };
            let flaws = (length.abs_diff(probes.length), excess);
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
        (self.idle, self.overrun) = (idle, length as isize - probes.length as isize);
        // Each run has another date, so spins that are the program's own would not repeat.
        for _ in 0..2 {
            if self.probe(driver, probes, 0, self.token)?.lasted() != Some(length) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn probe(
        &self,
        driver: &mut Driver,
        probes: &ProbePlan,
        round: usize,
        tried: u64,
    ) -> Result<Played> {
        driver.play_freely(
            &self.table,
            &deal(
                &self.sites,
                probes.probe(round, tried, self.token, self.idle),
            ),
        )
    }
}
