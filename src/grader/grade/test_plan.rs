//! What is worked out from the rules once, and then serves every program in a class.

use std::sync::{Arc, OnceLock};

use crate::analysis::cover::{self, Allowed, DieProbe, PlannedGame, Table};
use crate::analysis::explore::Survey;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{PlayerKind, Rules};

pub struct TestPlan {
    pub rules: Arc<Rules>,
    pub survey: Survey,
    pub tables: Vec<Arc<Table>>,
    /// How to learn each die from a program's lines, or why that cannot be done.
    pub dice: Result<Vec<DieProbe>, String>,
    /// A race is judged without these, so they are planned only when they are first needed.
    games: OnceLock<Result<Vec<PlannedGame>>>,
}

impl TestPlan {
    /// With no `kinds`, every seating that is worth trying is tried.
    pub fn new(rules: &Arc<Rules>, kinds: &[PlayerKind]) -> Result<Self> {
        let mut game = Game::new(rules)?;
        let survey = Survey::new(&mut game)?;
        let tables = if kinds.is_empty() {
            Table::all(rules)?
        } else {
            vec![Table::of_kinds(rules, kinds.iter().copied())]
        };
        let dice = cover::die_probes(&mut game, &tables)?;
        Ok(Self {
            rules: rules.clone(),
            survey,
            tables,
            dice,
            games: OnceLock::new(),
        })
    }

    /// The games for a program that can be given every outcome.
    pub fn games(&self) -> Result<Vec<PlannedGame>> {
        self.games
            .get_or_init(|| self.games_within(&|_| true))
            .clone()
    }

    /// What a computer does when it is free to choose cannot be planned, so these games go round that.
    pub fn games_within(&self, allows: Allowed) -> Result<Vec<PlannedGame>> {
        let allows = |part: &PlannedGame| part.first_free_choice.is_none() && allows(part);
        Ok(cover::suite(&self.tables, &self.survey, &allows)?.games)
    }
}
