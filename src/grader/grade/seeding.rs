//! Judges how a program seeds its random numbers, from the numbers that its own generator gives.
//!
//! Numbers that repeat within one game show that it reseeds. Numbers that are the same in every run show a fixed seed.

use std::collections::HashSet;
use std::time::Duration;

use crate::analysis::cover::PlannedGame;
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::program::{RunMode, RunPlan};
use crate::grader::steer::{Driver, PlannedRun, Steering};

/// A seed from the clock changes this often.
const CLOCK_TICK: Duration = Duration::from_secs(1);

/// A generator's numbers have 31 bits or more, so even one repeat in a game is very rare.
const MOST_REPEATS: usize = 1;

/// Returns a finding if the seeding is wrong. `planned` should be a game with many draws.
pub fn judge(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
) -> Result<Option<Finding>> {
    let spin = &planned.table.rules.words.spin;
    let first = own_randomness(driver, steering, planned, RunMode::ShiftedDate)?;
    if first.len() - HashSet::<&u64>::from_iter(&first).len() > MOST_REPEATS {
        let message =
            format!("the random numbers are started afresh during the game, so {spin}s repeat");
        let help = "seed the generator once, at the start of the program, and keep that one generator until the program ends";
        return Ok(Some(
            Finding::new(FindingKind::Spinner, Code::RESEEDS, message).help(help),
        ));
    }
    if first.is_empty() || own_randomness(driver, steering, planned, RunMode::ShiftedDate)? != first
    {
        return Ok(None);
    }
    // The runs had different dates, but a seed may use only a part of the time that the shift leaves alone. Only two runs
    // on the real clock can show that the numbers never change.
    // Each is a new process, since a seed may be an address.
    driver.program.restart();
    let earlier = own_randomness(driver, steering, planned, RunMode::RealClock)?;
    std::thread::sleep(CLOCK_TICK);
    driver.program.restart();
    if own_randomness(driver, steering, planned, RunMode::RealClock)? != earlier {
        return Ok(None);
    }
    let message = format!("every run of the program has the same {spin}s");
    let help = "in C++, call `srand(time(nullptr))` once at the start, or seed from `random_device`; in Python and Java, give no seed";
    Ok(Some(
        Finding::new(FindingKind::Spinner, Code::FIXED_SEED, message).help(help),
    ))
}

/// Returns the numbers that the program's own generator gave in a game. Where those cannot be seen, returns one hash of
/// the transcript of an unsteered game.
fn own_randomness(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    mode: RunMode,
) -> Result<Vec<u64>> {
    let played = match steering {
        Steering::Race(map) => map.play_long_game(driver, mode)?,
        Steering::Draws(map) => {
            let run = PlannedRun::of(planned);
            let mut plan = RunPlan {
                mode,
                ..map.run_plan(&run.draws)
            };
            plan.draws.leave_ignored_sites_alone();
            driver.play(&run.table, &run.answers, &plan)?
        }
        Steering::Listed => {
            let played = driver.play_freely(
                &planned.table,
                &RunPlan {
                    mode,
                    ..RunPlan::default()
                },
            )?;
            return Ok(vec![fingerprint(played.run.transcript())]);
        }
    };
    Ok(played
        .run
        .draws()
        .filter(|draw| draw.took_token)
        .map(|draw| draw.own_value)
        .collect())
}
