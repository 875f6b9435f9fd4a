//! Compiled rule sets, kept for the next log, since most logs in a batch share theirs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::cli::load;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::RulesChoice;

const MOST_KEPT: usize = 64;

#[derive(Default)]
pub struct Games(HashMap<String, Game>);

impl Games {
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
