//! Deals with a program whose random numbers cannot be chosen. Chance would decide what was tried, so it gets no score.

use std::sync::Arc;

use super::evidence::Evidence;
use super::failure;
use crate::analysis::cover::Table;
use crate::check::{CheckResult, Extent};
use crate::engine::error::{Error, Result};
use crate::engine::verdict::Finding;
use crate::grader::marks::Credit;
use crate::grader::program::{Exit, RunPlan};
use crate::grader::steer::{Driver, PlayedRun};

/// How many games are played, to give the marker something to start from.
const GAMES: usize = 3;

const HOW_TO_BE_STEERED: &str = "a program can be marked if it draws with `rand()`, <random>, Python's `random`, Java's `Random` or `Math.random()`, or reads CHERRYO_SPINS";

/// Plays a few unsteered games and records what they show. Returns an error, so that a person marks the program, unless
/// every run fails before its game begins.
pub fn assess(
    driver: &mut Driver,
    tables: &[Arc<Table>],
    why: &str,
    evidence: &mut Evidence,
) -> Result<()> {
    let mut always_fails_at_once = true;
    let mut uses_a_known_generator = false;
    for table in tables.iter().cycle().take(GAMES) {
        let played = driver.play_freely(table, &RunPlan::default())?;
        let reading = driver.read(&played, None)?;
        let failure = failure_in(&played, &reading)?;
        always_fails_at_once &=
            failure.is_some() && reading.turns.is_empty() && played.run.draws().next().is_none();
        // A single draw may only seed a generator of the program's own.
        uses_a_known_generator |= played.run.draws().count() > 1;
        evidence.assessment.games += 1;
        match failure {
            Some(finding) => evidence.cite(finding, &played),
            None => {
                for finding in reading.findings {
                    evidence.cite(finding, &played);
                }
            }
        }
    }
    if uses_a_known_generator {
        return Err(cannot_steer(why));
    } else if !always_fails_at_once {
        return Err(cannot_steer(why).help(HOW_TO_BE_STEERED));
    }
    evidence.assessment.credit = Credit::NONE;
    Ok(())
}

pub fn cannot_steer(why: &str) -> Error {
    Error::new(format!("its random numbers could not be chosen: {why}")).help("try it by hand")
}

fn failure_in(played: &PlayedRun, reading: &CheckResult) -> Result<Option<Finding>> {
    let is_silent = played.run.output().text.trim().is_empty();
    match played.run.exit {
        Exit::Status(status)
            if reading.extent == Extent::CutShort && (status != 0 || is_silent) =>
        {
            failure::stops_early(played, status).map(Some)
        }
        _ => failure::fatal(played),
    }
}
