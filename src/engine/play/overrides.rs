//! What the command line says about the rules and the players, in place of a log's own.

use crate::engine::log::{Log, PlayerSpec};
use crate::engine::rules::{RulesChoice, is_about_seats};

#[derive(Clone, Default)]
pub struct Overrides {
    pub rules: Option<String>,
    pub sets: Vec<String>,
    pub players: Vec<PlayerSpec>,
}

impl Overrides {
    pub fn change_rules(&self) -> bool {
        self.rules.is_some() || !self.sets.is_empty()
    }

    /// Returns the rules to load when there is no log.
    pub fn choice(&self) -> RulesChoice {
        let seats = (!self.players.is_empty()).then_some(self.players.len());
        RulesChoice {
            seats,
            ..RulesChoice::new(self.rules.as_deref(), &self.sets)
        }
    }

    /// Returns the rules to load for `log`. `--rules` replaces the log's rules and its `set`; `--set` and `--players`
    /// apply on top of either.
    pub fn choice_for(&self, log: &Log) -> RulesChoice {
        let typed = self.choice();
        let seats = typed.seats.or(log.rules.seats);
        if self.rules.is_some() {
            return RulesChoice { seats, ..typed };
        }
        let mut choice = RulesChoice {
            seats,
            ..log.rules.clone()
        };
        // `--players` replaces the log's players, so the log's `seats=` does not apply.
        if typed.seats.is_some() {
            choice.sets.retain(|set| !is_about_seats(set));
        }
        choice.sets.extend(typed.sets);
        choice
    }
}
