//! Judges a steered program's spinner: its seeding by the numbers that it would have drawn, and its shares by tokens.

use std::collections::HashSet;

use super::evidence::Evidence;
use super::fairness::Fairness;
use crate::engine::error::Result;
use crate::engine::game::Chance;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::{Driver, Wheel};

pub const RANGE_HELP: &str =
    "check the range of the random number, and which face each value gives";
/// Evenly spread tokens miss a fair share by no more than this many.
const ROUNDING: f64 = 1.5;
const MOST_TOKENS: usize = 1_500;

pub fn judge_steered(driver: &mut Driver, wheel: &Wheel, evidence: &mut Evidence) -> Result<()> {
    for finding in seeding(driver, wheel)?
        .into_iter()
        .chain(shares(driver, wheel)?)
    {
        evidence.note(finding);
    }
    Ok(())
}

pub fn fixed_seed() -> Finding {
    Finding::new(
        FindingKind::Spinner,
        Code::FixedSeed,
        "every run is the same game",
    )
    .help("seed the generator once, as in `srand(time(nullptr))`")
}

fn seeding(driver: &mut Driver, wheel: &Wheel) -> Result<Option<Finding>> {
    let own_numbers = |driver: &mut Driver| -> Result<Vec<u64>> {
        Ok(wheel
            .plain_game(driver)?
            .run
            .draws()
            .filter(|draw| draw.took_token)
            .map(|draw| draw.natural)
            .collect())
    };
    let first = own_numbers(driver)?;
    if 2 * HashSet::<&u64>::from_iter(&first).len() < first.len() {
        let finding = Finding::new(
            FindingKind::Spinner,
            Code::Reseeds,
            "the generator is started afresh during the game, so spins repeat",
        );
        return Ok(Some(finding.help(
            "seed it once, at the start, and keep one engine for the whole game",
        )));
    }
    if own_numbers(driver)? != first {
        return Ok(None);
    }
    Ok(has_fixed_seed(driver, wheel)?.then(fixed_seed))
}

/// The false date may be why runs are alike, so only two runs on the real clock can show that they always are.
fn has_fixed_seed(driver: &mut Driver, wheel: &Wheel) -> Result<bool> {
    let on_the_real_clock = |driver: &mut Driver| -> Result<Vec<u64>> {
        // A seed may be an address, which only a new process changes.
        driver.program.restart();
        let played = wheel.plain_game_on_the_real_clock(driver)?;
        Ok(played
            .run
            .draws()
            .filter(|draw| draw.took_token)
            .map(|draw| draw.natural)
            .collect())
    };
    let first = on_the_real_clock(driver)?;
    // A seed from the clock changes once a second.
    std::thread::sleep(std::time::Duration::from_secs(1));
    Ok(on_the_real_clock(driver)? == first)
}

/// A token that acts as no face is charged under the rules, and the face that it should have been is not missing.
fn shares(driver: &mut Driver, wheel: &Wheel) -> Result<Option<Finding>> {
    let rules = driver.checker.game.rules.clone();
    let groups = wheel.gauge.groups.iter().map(|&(faces, _)| faces);
    let count = |faces| wheel.tokens_for(faces);
    let total: usize = groups.clone().map(count).sum();
    let is_even = groups.clone().all(|faces| {
        (count(faces) as f64 - rules.chance_of(faces) * total as f64).abs() <= ROUNDING
    });
    if is_even || wheel.classes.iter().any(|class| !class.is_sure) {
        return Ok(None);
    }
    let mut test = Fairness::new(&rules, groups);
    let mut chance = Chance::new(0);
    for _ in 0..MOST_TOKENS {
        let faces = wheel.faces_of(driver, chance.bits())?;
        if !faces.is_empty() {
            test.add(faces);
        }
        if test.is_decided() {
            break;
        }
    }
    Ok(test.finding())
}
