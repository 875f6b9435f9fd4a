//! Finds the two tokens with which all the others are measured: one for the slow face, and one for an idle face.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::probes::ProbePlan;
use super::sites::{TurnSites, burst_plan};
use crate::analysis::cover::Table;
use crate::engine::error::Result;
use crate::grader::steer::{Driver, EVEN_TOKENS, PlayedRun};

/// A token is not taken for idle if the game's length is then off by more than one part in this many.
const MOST_ERROR: usize = 3;

#[derive(Clone)]
pub struct BaselineTokens {
    pub table: Arc<Table>,
    /// The call sites that take a token for each spin.
    pub sites: Vec<u64>,
    /// The token for the slow face.
    pub token: u64,
    pub idle: u64,
    /// How many more spins the program takes than the rules do, when the slow face wins.
    pub overrun: isize,
}

impl BaselineTokens {
    pub fn find(
        driver: &mut Driver,
        probes: &ProbePlan,
        table: &Arc<Table>,
        sites: &TurnSites,
    ) -> Result<Option<Self>> {
        let mut baseline = Self {
            table: table.clone(),
            sites: sites.repeated.clone(),
            token: 0,
            idle: 0,
            overrun: 0,
        };
        let mut by_length = baseline.constant_games(driver, probes)?;
        // If no game has the right length, a site that is met only once may be a first turn, so such sites are added.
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

        // If no game had the right length, as when the program favours one seat, the slow face is taken to be the token
        // with which the first seat needs longest to win.
        baseline.idle = by_length.remove(&None).unwrap_or(0);
        let mut longest = by_length
            .get(&Some(probes.length))
            .map(|&token| (probes.length, token));
        if longest.is_none() {
            for &token in by_length.values() {
                baseline.token = token;
                let length = baseline.probe(driver, probes, 0, token)?.lasted();
                longest = longest.max(length.map(|length| (length, token)));
            }
        }
        let Some((_, token)) = longest else {
            return Ok(None);
        };
        baseline.token = token;
        Ok(baseline.find_idle(driver, probes)?.then_some(baseline))
    }

    /// Plays games in which every spin gets the same token, and returns the first token that gave each length of game.
    /// Stops on finding the length that the slow face should give.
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
                    &burst_plan(&self.sites, vec![token; probes.most_spins()]),
                )?
                .lasted();
            by_length.entry(lasted).or_insert(token);
            if lasted == Some(probes.length) {
                break;
            }
        }
        Ok(by_length)
    }

    /// Finds an idle token, sets `idle` and `overrun`, and returns whether it succeeded. An idle token lets the first
    /// seat's slow face win on time when the other seats get it, and delays the win by a round when the first seat
    /// does.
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
        // The length must repeat. Each run has a different date, so spins that we do not control would change it.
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
    ) -> Result<PlayedRun> {
        driver.play_freely(
            &self.table,
            &burst_plan(
                &self.sites,
                probes.probe(round, tried, self.token, self.idle),
            ),
        )
    }
}
