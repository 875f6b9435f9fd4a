//! Guesses the answers to a program's "human or computer?" question: `H` or `C`, `y` or `n`, `1` or `2`, or a word.

use crate::check::Cues;
use crate::engine::rules::{ByKind, Rules};
use crate::engine::transcript::words;

/// Pairs of numbers that a question may expect without printing them.
const UNSAID_NUMBERS: [[&str; 2]; 4] = [["1", "2"], ["2", "1"], ["0", "1"], ["1", "0"]];

/// Returns the pairs of answers worth trying, the likeliest first. The caller confirms a pair by trying it.
pub fn offers(rules: &Rules, cues: &Cues, question: &str) -> Vec<ByKind<String>> {
    let keys = &rules.words.keys;

    let yes_or_no = cues.agree.iter().zip(&cues.decline);
    let is_human_first = names_human_first(rules, question);
    let in_order = |first: &str, second: &str| {
        if is_human_first {
            pair(first, second)
        } else {
            pair(second, first)
        }
    };

    // First come the answers that the question spells out.
    let mut offered = Vec::new();
    if let Some([human, computer]) = as_written(question, &keys.human, &keys.computer) {
        offered.push(pair(human, computer));
    }
    for (yes, no) in yes_or_no.clone() {
        if let Some([yes, no]) = as_written(question, yes, no) {
            offered.push(in_order(yes, no));
        }
    }
    let numbers: Vec<i64> = words(question)
        .filter_map(|word| word.text.parse().ok())
        .collect();
    if let [.., first @ 0..=2, second @ 0..=2] = numbers[..]
        && first != second
    {
        offered.push(in_order(&first.to_string(), &second.to_string()));
    }

    offered.push(keys.clone());
    offered.push(pair(
        &keys.human.to_lowercase(),
        &keys.computer.to_lowercase(),
    ));
    offered.push(rules.words.kinds.clone());
    offered.extend(yes_or_no.map(|(yes, no)| in_order(yes, no)));
    offered.extend(UNSAID_NUMBERS.map(|[first, second]| in_order(first, second)));

    let mut distinct = Vec::new();
    for pair in offered {
        if !distinct.contains(&pair) {
            distinct.push(pair);
        }
    }
    distinct
}

fn pair(human: &str, computer: &str) -> ByKind<String> {
    ByKind::new(human.to_owned(), computer.to_owned())
}

/// Whether the first of two answers means "human": the question names humans before computers, or no computers.
fn names_human_first(rules: &Rules, question: &str) -> bool {
    let kinds = &rules.words.kinds;
    let lower = question.to_lowercase();
    let Some(computer) = lower.rfind(&kinds.computer.to_lowercase()) else {
        return true;
    };
    lower
        .rfind(&kinds.human.to_lowercase())
        .is_some_and(|human| human < computer)
}

/// Returns two words in the letter case that the question gives them, if the question has both.
fn as_written<'a>(question: &'a str, first: &str, second: &str) -> Option<[&'a str; 2]> {
    let find = |wanted: &str| {
        let mut words = question.split(|c: char| !c.is_alphanumeric());
        words.rfind(|word| word.eq_ignore_ascii_case(wanted))
    };
    Some([find(first)?, find(second)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_offer_is_what_the_question_asks_for() {
        let rules = crate::engine::rules::RulesChoice::new(None, &[])
            .load(&crate::disk::Disk)
            .unwrap();
        for (question, human, computer) in [
            ("Is player 1 a human or computer? Enter H or C: ", "H", "C"),
            ("Seat 2, (h)uman or (c)omputer? ", "h", "c"),
            ("Is player 1 a human? (y/n): ", "y", "n"),
            ("Is player 1 a computer? [Y/N] ", "N", "Y"),
            ("Player 3\n1) Computer\n2) Human\n> ", "2", "1"),
            ("Player 1: human (0) or computer (1)? ", "0", "1"),
        ] {
            assert_eq!(
                offers(
                    &rules,
                    &crate::check::CheckOptions::read(&rules).unwrap().cues,
                    question
                )[0],
                ByKind::new(human.into(), computer.into()),
                "{question}"
            );
        }
    }
}
