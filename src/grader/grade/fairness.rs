//! Judges whether a program's spinner and dice are fair.
//!
//! A *token* is a value that we give a program in place of a random number. To sample a die, the program is given a
//! random token, and we note which outcome it plays. `shares` then compares the counts with the rules' chances.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::shares::{self, RANGE_HELP, Share};
use crate::analysis::cover::{DieOutcome, DieProbe};
use crate::engine::error::{Error, Result};
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::SeededRng;
use crate::engine::rules::{Faces, Words};
use crate::engine::text::{quote, shared_length};
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::program::RunPlan;
use crate::grader::steer::race::RaceMap;
use crate::grader::steer::{Driver, OutcomeMap, PlannedRun, Steering};

const READ_THE_SOURCE: &str = "read how it draws its random numbers, and give a score by hand";

/// Returns a finding if an outcome comes up too often or too seldom, or an error if that cannot be measured.
pub fn judge(
    driver: &mut Driver,
    steering: &mut Steering,
    dice: &[DieProbe],
    words: &Words,
) -> Result<Option<Finding>> {
    match (steering, dice) {
        (Steering::Race(map), _) => judge_spinner(driver, map, words),
        (Steering::Draws(map), _) => judge_dice(driver, map, dice, words),
        (Steering::Listed, [first, ..]) => judge_unsteered(driver, first, words),
        (Steering::Listed, []) => Ok(None),
    }
}

/// Tests the spinner of a game such as Cherry-O, in which players only race to a score. A face that the program does not
/// play as the rules say is left out, since that mistake is reported as a broken rule.
fn judge_spinner(driver: &mut Driver, map: &RaceMap, words: &Words) -> Result<Option<Finding>> {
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
    let mut rng = SeededRng::new(0);
    let finding = shares::test(&shares, words, || {
        let faces = map.faces_of(driver, rng.bits())?;
        Ok(groups.iter().position(|&group| group == faces))
    })?;
    Ok(finding.map(|finding| with_impossible_line(finding, map.impossible_line())))
}

/// Tests each die of any other game.
fn judge_dice(
    driver: &mut Driver,
    map: &mut OutcomeMap,
    dice: &[DieProbe],
    words: &Words,
) -> Result<Option<Finding>> {
    for (place, probe) in dice.iter().enumerate() {
        if !probe.is_complete() {
            continue;
        }
        let shares = Vec::from_iter(probe.outcomes.iter().map(share));
        let impossible_line = map.dice[place].impossible_line.clone();
        if impossible_line.is_none() && shares::are_even(&shares, &map.dice[place].counts) {
            continue;
        }
        let mut rng = SeededRng::new(0);
        let finding = shares::test(&shares, words, || {
            map.outcome_of(driver, place, probe, rng.bits())
        })?;
        let mut finding = match (finding, &impossible_line) {
            (Some(_), _) if map.dice[place].takes_several_calls() => {
                let reason = format!("it takes several random numbers for one {}", words.spin);
                return Err(cannot_measure(&reason));
            }
            (Some(finding), _) => with_impossible_line(finding, impossible_line.as_deref()),
            (None, Some(line)) => {
                let message = format!(
                    "the program can print {}, which no {} gives",
                    quote(line),
                    words.spin
                );
                Finding::new(FindingKind::Spinner, Code::WRONG_FACE, message).help(RANGE_HELP)
            }
            (None, None) => continue,
        };
        if dice.iter().any(|other| other.die != probe.die) {
            finding
                .message
                .insert_str(0, &format!("in {}, ", probe.die.description()));
        }
        return Ok(Some(finding));
    }
    Ok(None)
}

/// Tests the fairness of a program that is steered by `CHERRYO_SPINS`, by running it without that variable. A run's
/// first draw is taken to be the outcome whose listed game shares the longest prefix of output with the run.
fn judge_unsteered(
    driver: &mut Driver,
    probe: &DieProbe,
    words: &Words,
) -> Result<Option<Finding>> {
    // Outcomes that print the same at the first draw can only be counted together.
    let mut by_lines = IndexMap::<&[String], Vec<&DieOutcome>>::new();
    for outcome in &probe.outcomes {
        by_lines
            .entry(&outcome.rolls[0].lines)
            .or_default()
            .push(outcome);
    }
    let (mut listed, mut shares) = (Vec::new(), Vec::new());
    for alike in by_lines.values() {
        let played = Steering::Listed.play(driver, &PlannedRun::of(&alike[0].rolls[0].after))?;
        listed.push(played.run.output().text);
        shares.push(Share {
            names: alike.iter().map(|it| it.names[0].clone()).collect(),
            chance: alike.iter().map(|it| it.chance).sum(),
        });
    }
    let mut run = PlannedRun::of(&probe.before);
    run.answers.stops_when_out_of_answers = false;
    if HashSet::<&String>::from_iter(&listed).len() < listed.len() {
        return Err(cannot_measure("it prints the same for two outcomes"));
    }
    let mut seen = HashSet::new();
    let mut useless_runs = 0;
    shares::test(&shares, words, || {
        let played = driver.play(&run.table, &run.answers, &RunPlan::default())?;
        let text = played.run.output().text;
        let outcome = closest_by_prefix(&listed, &text);
        if outcome.is_none() || !seen.insert(fingerprint(&text)) {
            useless_runs += 1;
        }
        // A few repeats are bound to happen, but most runs must add something.
        if useless_runs > seen.len() + shares.len() {
            return Err(cannot_measure(
                "its games repeat from run to run, or stop too soon",
            ));
        }
        Ok(outcome)
    })
}

/// Returns the index of the candidate that shares the longest prefix with `text`, or `None` if several do.
fn closest_by_prefix(candidates: &[String], text: &str) -> Option<usize> {
    let prefix_length = |candidate: &String| shared_length(candidate.bytes(), text.bytes());
    let lengths = Vec::from_iter(candidates.iter().map(prefix_length));
    let longest = lengths.iter().max()?;
    let first = lengths.iter().position(|length| length == longest);
    let last = lengths.iter().rposition(|length| length == longest);
    if first == last { first } else { None }
}

fn cannot_measure(reason: &str) -> Error {
    Error::new(format!("{reason}, so its chances could not be measured")).help(READ_THE_SOURCE)
}

fn share(outcome: &DieOutcome) -> Share {
    Share {
        names: outcome.names[..1].to_vec(),
        chance: outcome.chance,
    }
}

fn with_impossible_line(mut finding: Finding, line: Option<&str>) -> Finding {
    if let Some(line) = line {
        finding.message += &format!(
            "; and the program can print {}, which the rules never do",
            quote(line)
        );
    }
    finding
}

#[cfg(test)]
mod tests {
    use super::closest_by_prefix;

    #[test]
    fn a_run_that_stops_before_its_first_draw_counts_for_no_outcome() {
        let listed = ["Go: 1 cherry", "Go: 2 cherries", "Go: a bird"].map(String::from);
        assert_eq!(
            closest_by_prefix(&listed, "Go: 2 cherries. Go: a bird"),
            Some(1)
        );
        assert_eq!(closest_by_prefix(&listed, "Go: "), None);
    }
}
