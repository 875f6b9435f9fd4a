//! Reads which outcome of a die a program drew, from the lines that it printed next (a *sample*).
//!
//! A line in the rules' own wording is the best evidence. Otherwise the words that all samples start with are skipped,
//! and the first outcome that is named after them is taken. Given `Player 1 gets a 4` and `Player 1 gets a 6`, the
//! shared `Player 1 gets a` is skipped, so the first sample is read as 4 and not as 1.
//!
//! Some rules print only what a draw led to, as in `The hare is on square 1`. Names would mislead there, so a sample in
//! other words must have the same numbers as the rules' lines.

use super::sample::SAMPLE_LINES;
use crate::analysis::cover::{DieOutcome, Roll};
use crate::engine::text::{same_word, shared_length};
use crate::engine::transcript::{Glyphs, Level, same_at, words};

/// What a sample shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShownOutcome {
    /// The outcome at this index in the die's list of outcomes.
    Outcome(usize),
    /// A number that is not on the die.
    OffTheDie,
}

/// Returns what each of the distinct `samples` shows, with `None` for one that cannot be read.
pub fn read_all(samples: &[&str], outcomes: &[DieOutcome]) -> Vec<Option<ShownOutcome>> {
    let shared = shared_words(samples);
    let can_use_names = can_read_by_name(outcomes);
    let read = |sample: &&str| match in_the_rules_words(sample, outcomes) {
        None if can_use_names => by_name(rest_of_line(sample, shared), outcomes),
        None => by_numbers(sample, outcomes),
        shown => shown,
    };
    let mut shown = Vec::from_iter(samples.iter().map(read));
    // If just one sample names nothing, such as "Oh no!", and just one outcome is unclaimed, the two go together.
    let left = Vec::from_iter(
        (0..outcomes.len())
            .map(ShownOutcome::Outcome)
            .filter(|outcome| !shown.contains(&Some(*outcome))),
    );
    let mut unread = Vec::from_iter(shown.iter_mut().filter(|shown| shown.is_none()));
    if let ([outcome], [sample], true) = (&left[..], &mut unread[..], can_use_names) {
        **sample = Some(*outcome);
    }
    shown
}

/// Whether reading by name makes no mistake on the rules' own lines.
pub fn can_read_by_name(outcomes: &[DieOutcome]) -> bool {
    let mut right_samples = Vec::new();
    for (place, outcome) in outcomes.iter().enumerate() {
        right_samples.extend(outcome.rolls.iter().map(|roll| (place, sample_of(roll))));
    }
    let shared = shared_words(&Vec::from_iter(
        right_samples.iter().map(|(_, text)| &**text),
    ));
    right_samples.iter().all(|(place, text)| {
        by_name(rest_of_line(text, shared), outcomes)
            .is_none_or(|it| it == ShownOutcome::Outcome(*place))
    })
}

/// Returns the sample that a right program gives for a roll.
fn sample_of(roll: &Roll) -> String {
    roll.lines[..roll.lines.len().min(SAMPLE_LINES)].join("\n")
}

/// Returns the outcome that a line of `sample` shows, by matching a line of the rules word for word.
pub fn in_the_rules_words(sample: &str, outcomes: &[DieOutcome]) -> Option<ShownOutcome> {
    let is_its_line = |line: &str, outcome: &DieOutcome| {
        let mut its_lines = outcome.rolls.iter().flat_map(|roll| &roll.unique_line);
        its_lines.any(|its| same_at(Level::Words, &Glyphs::default(), line, its))
    };
    sample
        .lines()
        .find_map(|line| {
            outcomes
                .iter()
                .position(|outcome| is_its_line(line, outcome))
        })
        .map(ShownOutcome::Outcome)
}

/// Returns the outcome for which the rules print the same numbers as `sample` has, if there is exactly one.
fn by_numbers(sample: &str, outcomes: &[DieOutcome]) -> Option<ShownOutcome> {
    let numbers =
        |text: &str| Vec::from_iter(words(text).filter_map(|word| word.text.parse::<i64>().ok()));
    let found = numbers(sample);
    let fits = |&place: &usize| {
        outcomes[place]
            .rolls
            .iter()
            .any(|roll| numbers(&sample_of(roll)) == found)
    };
    match Vec::from_iter((0..outcomes.len()).filter(fits))[..] {
        [place] => Some(ShownOutcome::Outcome(place)),
        _ => None,
    }
}

/// Returns the first outcome that `words` name. On a numbered die, any other number as the first word is off the die.
fn by_name(words: Vec<&str>, outcomes: &[DieOutcome]) -> Option<ShownOutcome> {
    let is_numbered = outcomes
        .iter()
        .all(|outcome| outcome.names[0].parse::<i64>().is_ok());
    for (place, word) in words.into_iter().enumerate() {
        if let Some(outcome) = outcomes
            .iter()
            .position(|outcome| names(word, &outcome.names))
        {
            return Some(ShownOutcome::Outcome(outcome));
        } else if place == 0 && is_numbered && word.parse::<i64>().is_ok() {
            return Some(ShownOutcome::OffTheDie);
        }
    }
    None
}

/// Whether `text` contains one of `names` as a whole word.
pub fn names(text: &str, names: &[String]) -> bool {
    bare_words(text).any(|word| names.iter().any(|name| same_word(name, word)))
}

/// Splits a text into words without their punctuation. Punctuation that stands alone is kept as a word, since a die's
/// side may be drawn as a dot.
pub fn bare_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text
        .split(|c: char| c.is_whitespace() || ",|[]()".contains(c))
        .filter(|word| !word.is_empty());
    words.map(
        |word| match word.trim_matches(|c: char| !c.is_alphanumeric()) {
            "" => word,
            bare => bare,
        },
    )
}

/// Returns how many words all the samples start with.
fn shared_words(samples: &[&str]) -> usize {
    let shared_with_first = |other: &&str| shared_length(bare_words(samples[0]), bare_words(other));
    samples.iter().map(shared_with_first).min().unwrap_or(0)
}

/// Returns the words after the first `skipped`, up to the end of their line.
fn rest_of_line(sample: &str, mut skipped: usize) -> Vec<&str> {
    for line in sample.lines() {
        let mut words = Vec::from_iter(bare_words(line));
        if skipped < words.len() {
            return words.split_off(skipped);
        }
        skipped -= words.len();
    }
    Vec::new()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cover::{Table, die_probes};
    use crate::disk::Disk;
    use crate::engine::game::Game;
    use crate::engine::rules::RulesChoice;

    /// Returns the sides of Pig's die that the samples are read as, with 0 for a number that is not on the die.
    fn sides(samples: &[&str]) -> Option<Vec<usize>> {
        let rules = RulesChoice::new(Some("examples/homework/pig/rules.yaml"), &[])
            .load(&Disk)
            .unwrap();
        let dice = die_probes(
            &mut Game::new(&rules).unwrap(),
            &Table::all(&rules).unwrap(),
        )
        .unwrap()
        .unwrap();
        let side = |shown| {
            if let ShownOutcome::Outcome(place) = shown {
                place + 1
            } else {
                0
            }
        };
        let shown = read_all(samples, &dice[0].outcomes);
        shown.into_iter().map(|it| it.map(side)).collect()
    }

    #[test]
    fn a_number_that_every_sample_has_is_not_the_roll() {
        assert_eq!(
            sides(&[
                "Player 1 gets a 4.",
                "Player 1 gets a 1.",
                "Player 1 gets a 0."
            ]),
            Some(vec![4, 1, 0])
        );
    }

    #[test]
    fn a_sample_that_names_nothing_is_read_only_if_one_side_is_left() {
        assert_eq!(
            sides(&["Oh no!", "A 2", "A 3", "A 4", "A 5", "A 6"]),
            Some(vec![1, 2, 3, 4, 5, 6])
        );
        assert_eq!(sides(&["Oh no!", "A 2", "A 3", "A 4", "A 5"]), None);
    }
}
