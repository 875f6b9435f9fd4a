//! A cache of compiled rule sets, since most logs in a batch use the same rules.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::cli::load;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::RulesChoice;

/// The cache is emptied when it reaches this size.
const MOST_KEPT: usize = 64;

#[derive(Default)]
pub struct GameCache(HashMap<String, Game>);

impl GameCache {
    pub fn get(&mut self, choice: &RulesChoice) -> Result<&mut Game> {
        if self.0.len() == MOST_KEPT {
            self.0.clear();
        }
        Ok(match self.0.entry(choice.identity()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Game::new(&load(choice)?)?),
        })
    }
}
