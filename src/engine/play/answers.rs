//! Validates answers to the dialogue's own questions: whether to start, how many play, who sits at each seat, and
//! whether to play again.

use crate::engine::limits;
use crate::engine::log::check_name;
use crate::engine::rules::{Role, Rules};
use crate::engine::text::same_word;

/// Returns an answer in the form in which a transcript shows it, or `None` if the answer is invalid.
pub fn canonical(rules: &Rules, question: Role, typed: &str) -> Option<String> {
    let words = &rules.words;
    match question {
        Role::AskSeats => typed
            .parse()
            .ok()
            .filter(|seats| rules.allowed_seats.contains(seats))
            .map(|seats| seats.to_string()),
        Role::AskKind => Some(words.keys[words.kind_typed(typed)?].clone()),
        Role::AskName => check_name(typed).ok().map(str::to_owned),
        Role::AskAge => typed
            .parse()
            .ok()
            .filter(|age| limits::AGES.contains(age))
            .map(|age| age.to_string()),
        _ if same_word(typed, &words.yes) => Some(words.yes.clone()),
        // If the question has no `retry` text, anything but a yes is a no.
        _ if same_word(typed, &words.no) || rules.messages[question.id()].retry.is_none() => {
            Some(words.no.clone())
        }
        _ => None,
    }
}

/// Describes a valid answer, in words that can follow "Please".
pub fn advice(rules: &Rules, question: Role) -> String {
    let words = &rules.words;
    match question {
        Role::AskSeats => format!(
            "type a number from {} to {}",
            rules.allowed_seats.start(),
            rules.allowed_seats.end()
        ),
        Role::AskKind => format!("type {} or {}", words.keys.human, words.keys.computer),
        Role::AskName => format!("type a name of 1 to {} characters", limits::NAME_CHARS),
        Role::AskAge => format!(
            "type a whole number from {} to {}",
            limits::AGES.start(),
            limits::AGES.end()
        ),
        _ => format!("type {} or {}", words.yes, words.no),
    }
}
