//! Two ways to try rules out besides their odds: replaying a game under them, and searching them for faults.

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use super::progress::EXECUTOR;
use crate::analysis;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::play::{Overrides, Replay};
use crate::engine::verdict::Finding;
use crate::library::parse_log;

#[derive(Serialize, Tsify)]
pub struct Trial {
    /// How the game ended, such as `Zoë in 6 rounds`.
    ending: String,
    transcript: String,
}

#[derive(Serialize, Tsify)]
pub struct Linted(Vec<Finding>);

/// Replays a log under these rules, whichever rules it names.
pub fn trial(set: &RuleSet, log: &str) -> Result<Trial> {
    let log = parse_log(log)?;
    let overrides = Overrides {
        rules: Some(set.name.clone()),
        ..Overrides::default()
    };
    let mut game = Game::new(&set.load(&overrides.choice_for(&log))?)?;
    let mut replay = Replay::new(&mut game, &log, &overrides)?.tolerant();
    let mut transcript = String::new();
    replay.run(&mut transcript)?;
    Ok(Trial {
        ending: replay.finish().to_string(),
        transcript,
    })
}

pub fn lint(set: &RuleSet) -> Result<Linted> {
    analysis::lint::lint(&set.load(&set.choice())?, &EXECUTOR).map(Linted)
}
