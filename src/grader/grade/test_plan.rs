//! What is worked out from the rules once, and then serves every program in a class.

use std::sync::{Arc, OnceLock};

use super::race::PlanCache;
use crate::analysis::cover::{self, Allowed, DieProbe, PlannedGame, Table};
use crate::analysis::explore::Survey;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{PlayerKind, Rules};
use crate::grader::steer::race::RaceMap;
use crate::threads;

pub struct TestPlan {
    pub rules: Arc<Rules>,
    pub survey: Survey,
    pub tables: Vec<Arc<Table>>,
    /// How to learn each die from a program's lines, or why that cannot be done.
    pub dice: Result<Vec<DieProbe>, String>,
    pub(super) race_plans: PlanCache,
    /// A race is judged without these games, so they are planned only on demand.
    games: OnceLock<Result<Vec<PlannedGame>>>,
}

impl TestPlan {
    /// Creates the plan for players of these `kinds`, or if `kinds` is empty, for every seating that is worth trying.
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
            race_plans: PlanCache::default(),
            games: OnceLock::new(),
        })
    }

    /// Starts to plan the games on another thread, so that the first programs can be built meanwhile.
    pub fn start_planning(self: &Arc<Self>) -> Result<()> {
        if RaceMap::probe_plan(&mut Game::new(&self.rules)?, &self.survey, &self.tables)?.is_some()
        {
            return Ok(());
        }
        let plan = self.clone();
        // Any error is kept with the games, and is reported when they are first needed.
        threads::in_background(move || _ = plan.games())
    }

    /// Returns the games for a program that can be given every outcome.
    pub fn games(&self) -> Result<Vec<PlannedGame>> {
        self.games
            .get_or_init(|| self.games_within(&|_| true))
            .clone()
    }

    /// Plans games that `allows` accepts. They avoid a computer's free choices, whose results cannot be planned.
    pub fn games_within(&self, allows: Allowed) -> Result<Vec<PlannedGame>> {
        let allows = |part: &PlannedGame| part.first_free_choice.is_none() && allows(part);
        Ok(cover::suite(&self.tables, &self.survey, &allows)?.games)
    }
}
