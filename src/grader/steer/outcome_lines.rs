//! Reads which outcome of a die a program drew, from the lines that it then printed.
//!
//! A line in the rules' own words says it best. Failing that, the samples are compared with each other, and the first
//! outcome that is named after they part is the one. So `Player 1 gets a 4` is a 4.

use crate::analysis::cover::Outcome;
use crate::engine::text::same_word;
use crate::engine::transcript::{Glyphs, Level, same_at};

/// What a sample shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    /// The outcome at this place in the list.
    Outcome(usize),
    /// A number that is not on the die.
    OffTheDie,
}

/// What each of the different `samples` shows. `None` if one cannot be read.
pub fn read_all(samples: &[&str], outcomes: &[Outcome]) -> Option<Vec<Shown>> {
    let shared = shared_words(samples);
    let read = |sample: &&str| {
        in_the_rules_words(sample, outcomes)
            .or_else(|| by_name(rest_of_line(sample, shared), outcomes))
    };
    let mut shown = Vec::from_iter(samples.iter().map(read));
    // One sample that names nothing, such as "Oh no!", is the one outcome that is left.
    let left = Vec::from_iter(
        (0..outcomes.len())
            .map(Shown::Outcome)
            .filter(|outcome| !shown.contains(&Some(*outcome))),
    );
    let mut unread = Vec::from_iter(shown.iter_mut().filter(|shown| shown.is_none()));
    if let ([outcome], [sample]) = (&left[..], &mut unread[..]) {
        **sample = Some(*outcome);
    }
    shown.into_iter().collect()
}

pub fn in_the_rules_words(sample: &str, outcomes: &[Outcome]) -> Option<Shown> {
    let is_its_line = |line: &str, outcome: &Outcome| {
        same_at(Level::Words, &Glyphs::default(), line, &outcome.line)
    };
    sample
        .lines()
        .find_map(|line| {
            outcomes
                .iter()
                .position(|outcome| is_its_line(line, outcome))
        })
        .map(Shown::Outcome)
}

fn by_name(words: Vec<&str>, outcomes: &[Outcome]) -> Option<Shown> {
    let is_numbered = outcomes
        .iter()
        .all(|outcome| outcome.names[0].parse::<i64>().is_ok());
    for (place, word) in words.into_iter().enumerate() {
        if let Some(outcome) = outcomes
            .iter()
            .position(|outcome| names(word, &outcome.names))
        {
            return Some(Shown::Outcome(outcome));
        } else if place == 0 && is_numbered && word.parse::<i64>().is_ok() {
            return Some(Shown::OffTheDie);
        }
    }
    None
}

/// Whether a text has one of these names as a word.
pub fn names(text: &str, names: &[String]) -> bool {
    bare_words(text).any(|word| names.iter().any(|name| same_word(name, word)))
}

/// Words without the marks around them. A mark that stands alone stays, since a die's side may be a dot.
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

/// How many words all the samples start with.
fn shared_words(samples: &[&str]) -> usize {
    let shared_with_first = |other: &&str| {
        bare_words(samples[0])
            .zip(bare_words(other))
            .take_while(|(a, b)| a == b)
            .count()
    };
    samples.iter().map(shared_with_first).min().unwrap_or(0)
}

/// The words after the first `skipped`, to the end of their line.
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

    /// The sides of Pig's die that the samples are read as, with 0 for one that is not on it.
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
            if let Shown::Outcome(place) = shown {
                place + 1
            } else {
                0
            }
        };
        Some(
            read_all(samples, &dice[0].outcomes)?
                .into_iter()
                .map(side)
                .collect(),
        )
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
