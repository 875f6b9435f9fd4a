//! Separates the call sites that roll a program's dice from those that only seed a generator or pick some words.
//!
//! A *call site* is a place in the program that asks for a random number. A site rolls a die if giving it other numbers
//! changes the numbers or outcome names that the program prints, or how often the program reads input. A `rand() % 3`
//! that chooses between "Nice!" and "Well done!" changes none of those, so it is ignored.

use super::outcome_lines::bare_words;
use super::{Driver, PlannedRun, PlayedRun};
use crate::engine::error::Result;
use crate::engine::text::same_word;
use crate::grader::program::{DrawPlan, PlannedCall, RunEvent, RunPlan};

/// A call site is taken to roll no die once this many tokens have changed nothing.
const TOKENS_TRIED: u64 = 7;

/// A die is printed only after all the dice that are rolled with it, so a trial run gets this many extra calls.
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

    /// Returns a plan that answers `calls`. Ignored sites get the same numbers in every run, so runs can be compared.
    pub fn run_plan(&self, calls: Vec<PlannedCall>) -> RunPlan {
        RunPlan {
            draws: DrawPlan::Calls {
                calls,
                ignored: self.ignored.clone(),
                ignored_token: Some(1),
            },
            ..RunPlan::default()
        }
    }

    /// Whether every draw of a run came from a site that is known to roll a die.
    pub fn knows_all(&self, played: &PlayedRun) -> bool {
        played
            .run
            .draws()
            .all(|draw| self.dice.contains(&draw.site))
    }

    /// Classifies each new site that takes one of `calls`, or makes the call after them, as a die or as ignored.
    /// Returns whether any site was newly ignored.
    pub fn classify(
        &mut self,
        driver: &mut Driver,
        run: &PlannedRun,
        calls: &[PlannedCall],
    ) -> Result<bool> {
        let ignored_before = self.ignored.len();
        // A card that is drawn face down shows only after the next answer.
        let mut run = run.clone();
        run.answers.stops_when_out_of_answers = false;
        let spare = (1..=SPARE_CALLS as u64).map(|token| PlannedCall {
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
                } else if self.rolls_a_die(driver, &run, &longer, &usual, site)? {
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
        calls: &[PlannedCall],
        usual: &PlayedRun,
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

    /// Returns the numbers and outcome names that a run printed, and how many lines were typed.
    fn facts(&self, played: &PlayedRun) -> (Vec<String>, usize) {
        let text = played.run.output().text;
        let is_fact = |word: &&str| {
            word.contains(|c: char| c.is_ascii_digit())
                || self.names.iter().any(|name| same_word(name, word))
        };
        let reads = played
            .run
            .events
            .iter()
            .filter(|event| matches!(event, RunEvent::Typed(_)))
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
