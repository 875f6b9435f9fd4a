//! Tells the places in a program that roll its dice from those that only seed a generator, or pick some words.
//!
//! A place rolls a die if other numbers there change the numbers or outcomes that the program prints.

use super::outcome_lines::bare_words;
use super::{Driver, PlannedRun, Played};
use crate::engine::error::Result;
use crate::engine::text::same_word;
use crate::grader::program::{Call, DrawPlan, Event, RunPlan};

/// A place is taken to roll no die once this many tokens have changed nothing.
const TOKENS_TRIED: u64 = 7;

/// A die shows only once those rolled with it have been, so a test has this many calls to spare.
const SPARE_CALLS: usize = 12;

#[derive(Default)]
pub struct CallSites {
    dice: Vec<u64>,
    ignored: Vec<u64>,
    /// The names of all the outcomes.
    names: Vec<String>,
}

impl CallSites {
    pub fn new(names: Vec<String>) -> Self {
        Self {
            names,
            ..Self::default()
        }
    }

    /// An ignored place gets the same numbers in every run, so that runs can be compared.
    pub fn run_plan(&self, calls: Vec<Call>) -> RunPlan {
        RunPlan {
            draws: DrawPlan::Calls {
                calls,
                ignored: self.ignored.clone(),
                ignored_token: Some(1),
            },
            ..RunPlan::default()
        }
    }

    pub fn knows_all(&self, played: &Played) -> bool {
        played
            .run
            .draws()
            .all(|draw| self.dice.contains(&draw.site))
    }

    /// Sorts each new place that takes one of `calls`, or asks for one more. Tells whether any is now ignored.
    pub fn sort(&mut self, driver: &mut Driver, run: &PlannedRun, calls: &[Call]) -> Result<bool> {
        let ignored_before = self.ignored.len();
        let spare = (1..=SPARE_CALLS as u64).map(|token| Call {
            token,
            starts_draw: true,
        });
        let longer = Vec::from_iter(calls.iter().copied().chain(spare));
        loop {
            let usual = driver.play(&run.table, &run.answers, &self.run_plan(longer.clone()))?;
            let sites = Vec::from_iter(usual.run.draws().map(|draw| draw.site));
            for &site in sites.iter().take(calls.len() + 1) {
                if self.dice.contains(&site) {
                    continue;
                } else if self.rolls_a_die(driver, run, &longer, &usual, site)? {
                    self.dice.push(site);
                } else {
                    self.ignored.push(site);
                    break;
                }
            }
            if sites
                .iter()
                .take(calls.len() + 1)
                .all(|site| self.dice.contains(site))
            {
                return Ok(self.ignored.len() > ignored_before);
            }
        }
    }

    fn rolls_a_die(
        &self,
        driver: &mut Driver,
        run: &PlannedRun,
        calls: &[Call],
        usual: &Played,
        site: u64,
    ) -> Result<bool> {
        for token in 1..=TOKENS_TRIED {
            let mut changed = calls.to_vec();
            for (call, draw) in changed.iter_mut().zip(usual.run.draws()) {
                if draw.site == site {
                    call.token = token;
                }
            }
            if self.facts(&driver.play(&run.table, &run.answers, &self.run_plan(changed))?)
                != self.facts(usual)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The numbers and outcomes that a run printed, and how often it read.
    fn facts(&self, played: &Played) -> (Vec<String>, usize) {
        let text = played.run.output().text;
        let is_fact = |word: &&str| {
            word.contains(|c: char| c.is_ascii_digit())
                || self.names.iter().any(|name| same_word(name, word))
        };
        let reads = played
            .run
            .events
            .iter()
            .filter(|event| matches!(event, Event::Typed(_)))
            .count();
        (
            bare_words(&text)
                .filter(is_fact)
                .map(str::to_owned)
                .collect(),
            reads,
        )
    }
}
