//! Judges a program's randomness: its seeding by the numbers that it would have drawn, and each die by its shares.

use std::collections::HashSet;
use std::time::Duration;

use super::TestPlan;
use super::evidence::Evidence;
use super::shares::{self, RANGE_HELP, Share};
use crate::analysis::cover::{DieProbe, Outcome, PlannedGame};
use crate::engine::error::{Error, Result};
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::Chance;
use crate::engine::rules::{Faces, Words};
use crate::engine::text::quote;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::program::{RunMode, RunPlan};
use crate::grader::steer::race::RaceMap;
use crate::grader::steer::{Driver, OutcomeMap, PlannedRun, Steering};

/// A seed from the clock changes this often.
const CLOCK_TICK: Duration = Duration::from_secs(1);

/// A generator's numbers have 31 bits or more, so even one repeat in a game is very rare.
const MOST_REPEATS: usize = 1;

/// `planned` is a game with many draws.
pub fn assess(
    driver: &mut Driver,
    steering: &mut Steering,
    plan: &TestPlan,
    planned: &PlannedGame,
    evidence: &mut Evidence,
) -> Result<()> {
    let words = &plan.rules.words;
    let dice = plan.dice.as_deref().unwrap_or_default();
    let seeding = seeding(driver, steering, planned)?;
    let shares = match steering {
        Steering::Race(map) => race_shares(driver, map, words)?,
        Steering::Draws(map) => die_shares(driver, map, dice, words)?,
        Steering::Listed if seeding.is_some() => None,
        Steering::Listed => own_shares(driver, &dice[0], words)?,
    };
    seeding
        .into_iter()
        .chain(shares)
        .for_each(|finding| evidence.note(finding));
    Ok(())
}

fn seeding(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
) -> Result<Option<Finding>> {
    let spin = &planned.table.rules.words.spin;
    let first = own_randomness(driver, steering, planned, RunMode::FalseDate)?;
    if first.len() - HashSet::<&u64>::from_iter(&first).len() > MOST_REPEATS {
        let message =
            format!("the random numbers are started afresh during the game, so {spin}s repeat");
        let help = "seed the generator once, at the start of the program, and keep that one generator until the program ends";
        return Ok(Some(
            Finding::new(FindingKind::Spinner, Code::Reseeds, message).help(help),
        ));
    }
    if first.is_empty() || own_randomness(driver, steering, planned, RunMode::FalseDate)? != first {
        return Ok(None);
    }
    // The false date may be why runs are alike, so only two runs on the real clock can show that they always are.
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
        Finding::new(FindingKind::Spinner, Code::FixedSeed, message).help(help),
    ))
}

/// The numbers that its own generator gave in a game, or where those cannot be seen, a hash of a game of its own.
fn own_randomness(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    mode: RunMode,
) -> Result<Vec<u64>> {
    let played = match steering {
        Steering::Race(map) => map.slow_game(driver, mode)?,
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
        .map(|draw| draw.natural)
        .collect())
}

/// A face that is played wrongly is charged under the rules, so only the others are compared.
fn race_shares(driver: &mut Driver, map: &RaceMap, words: &Words) -> Result<Option<Finding>> {
    let rules = map.table().rules.clone();
    let groups = Vec::from_iter(
        map.probes
            .face_groups
            .iter()
            .map(|&(faces, _)| faces)
            .filter(|&faces| map.is_sure_of(faces)),
    );
    let share = |&faces: &Faces| Share {
        names: faces
            .iter()
            .map(|face| rules.faces[face].name.clone())
            .collect(),
        chance: rules.chance_of(faces),
    };
    let shares = Vec::from_iter(groups.iter().map(share));
    if shares::are_even(
        &shares,
        &Vec::from_iter(groups.iter().map(|&faces| map.tokens_for(faces))),
    ) {
        return Ok(None);
    }
    let mut chance = Chance::new(0);
    let finding = shares::test(&shares, words, || {
        let faces = map.faces_of(driver, chance.bits())?;
        Ok(groups.iter().position(|&group| group == faces))
    })?;
    Ok(finding.map(|finding| with_stray(finding, map.stray())))
}

fn die_shares(
    driver: &mut Driver,
    map: &mut OutcomeMap,
    dice: &[DieProbe],
    words: &Words,
) -> Result<Option<Finding>> {
    for (place, probe) in dice.iter().enumerate() {
        let shares = Vec::from_iter(probe.outcomes.iter().map(share));
        let stray = map.dice[place].off_the_die.clone();
        if stray.is_none() && shares::are_even(&shares, &map.dice[place].counts) {
            continue;
        }
        let mut chance = Chance::new(0);
        let finding = shares::test(&shares, words, || {
            map.outcome_of(driver, place, probe, chance.bits())
        })?;
        match (finding, &stray) {
            (Some(_), _) if map.dice[place].takes_several_calls() => {
                let cause = format!(
                    "it takes several random numbers for one {}, so its chances could not be measured",
                    words.spin
                );
                return Err(Error::new(cause).help("read how it draws"));
            }
            (Some(finding), _) => return Ok(Some(with_stray(finding, stray.as_deref()))),
            (None, Some(line)) => {
                let message = format!(
                    "the program can print {}, which no {} gives",
                    quote(line),
                    words.spin
                );
                return Ok(Some(
                    Finding::new(FindingKind::Spinner, Code::WrongFace, message).help(RANGE_HELP),
                ));
            }
            (None, None) => {}
        }
    }
    Ok(None)
}

/// A program that is given a list is sampled with none. Its first draw is the one whose listed game it follows furthest.
fn own_shares(driver: &mut Driver, probe: &DieProbe, words: &Words) -> Result<Option<Finding>> {
    let mut listed = Vec::new();
    for outcome in &probe.outcomes {
        listed.push(
            Steering::Listed
                .play(driver, &PlannedRun::of(&outcome.after))?
                .run
                .output()
                .text,
        );
    }
    let mut run = PlannedRun::of(&probe.before);
    run.answers.is_complete = false;
    let mut seen = HashSet::new();
    let mut repeats = 0;
    shares::test(
        &Vec::from_iter(probe.outcomes.iter().map(share)),
        words,
        || {
            let text = driver
                .play(&run.table, &run.answers, &RunPlan::default())?
                .run
                .output()
                .text;
            let shared = Vec::from_iter(listed.iter().map(|other| {
                other
                    .bytes()
                    .zip(text.bytes())
                    .take_while(|(a, b)| a == b)
                    .count()
            }));
            if !seen.insert(fingerprint(&text)) {
                repeats += 1;
            }
            if repeats > seen.len() + probe.outcomes.len() {
                return Err(Error::new(
                    "its games repeat from run to run, so its chances could not be measured",
                )
                .help("read how it draws"));
            }
            Ok((0..shared.len()).max_by_key(|&place| shared[place]))
        },
    )
}

fn share(outcome: &Outcome) -> Share {
    Share {
        names: outcome.names[..1].to_vec(),
        chance: outcome.chance,
    }
}

fn with_stray(mut finding: Finding, line: Option<&str>) -> Finding {
    if let Some(line) = line {
        finding.message += &format!(
            "; and the program can print {}, which the rules never do",
            quote(line)
        );
    }
    finding
}
