//! Finds the last game in a pasted terminal, which may hold several runs, or several games of one run.

use std::ops::Range;

use super::Checker;
use crate::engine::rules::{Role, When};
use crate::engine::transcript::{Cast, Narrator, Phrase};
use crate::engine::verdict::{Code, Finding};

/// The text with its earlier games made blank, so that lines keep their numbers, and a note if there were any.
pub fn last_game(checker: &Checker, text: &str) -> (String, Option<Finding>) {
    let phrases = Vec::from_iter(checker.book.all(text, 0, None));
    let runs = run_starts(checker, text, &phrases);
    let last_run = &phrases[runs.last().copied().unwrap_or(0)..];
    let mut kept = text.to_owned();
    let mut first_line = 0;
    if runs.len() > 1 {
        first_line = blank_lines(&mut kept, text, 0..last_run[0].span.start);
    }
    let is_play = |phrase: &Phrase| {
        checker
            .book
            .usages(phrase)
            .iter()
            .all(|usage| usage.when == When::Script)
    };
    let last_play = last_run.iter().rposition(is_play).unwrap_or(0);
    let offers = Vec::from_iter(
        last_run[..last_play]
            .iter()
            .filter(|phrase| is_of(checker, phrase, Role::AskAgain)),
    );
    if let Some(offer) = offers.last() {
        let is_opening = |phrase: &&Phrase| {
            checker
                .book
                .usages(phrase)
                .iter()
                .all(|usage| checker.game.rules.messages[usage.message].is_in_opening())
        };
        let opening_end = last_run
            .iter()
            .take_while(|phrase| !is_play(phrase))
            .filter(is_opening)
            .last()
            .map_or(0, |last| line_after(text, last));
        first_line = blank_lines(&mut kept, text, opening_end..line_after(text, offer));
    }
    let count = runs.len().max(1) + offers.len();
    let what = if offers.is_empty() { "runs" } else { "games" };
    let message = format!(
        "there are {count} {what} here, and only the last was checked; it starts at line {}",
        first_line + 1
    );
    (
        kept,
        (count > 1).then(|| Finding::note(Code::SeveralRuns, message)),
    )
}

/// The places among `phrases` at which the first line of the opening comes.
fn run_starts(checker: &Checker, text: &str, phrases: &[Phrase]) -> Vec<usize> {
    let Checker { game, book, .. } = checker;
    for line in (Narrator {
        rules: &game.rules,
        cast: &Cast::new(&game.rules, &[]),
    })
    .opening()
    {
        let Some(first) = book.next(&line.text, 0, None) else {
            continue;
        };
        let fillings = |phrase: &Phrase, text: &str| {
            Vec::from_iter(
                phrase
                    .fillings
                    .iter()
                    .map(|span| text[span.clone()].to_owned()),
            )
        };
        let is_it = |phrase: &Phrase| {
            phrase.pattern == first.pattern
                && fillings(phrase, text) == fillings(&first, &line.text)
        };
        // A question comes again after a bad answer, with nothing between but its complaint.
        let is_asked_again = |place: usize| {
            line.answer.is_some()
                && place > 0
                && book
                    .usages(&phrases[place - 1])
                    .iter()
                    .any(|it| it.message == line.message)
        };
        let starts = Vec::from_iter(
            (0..phrases.len()).filter(|&place| is_it(&phrases[place]) && !is_asked_again(place)),
        );
        if !starts.is_empty() {
            return starts;
        }
    }
    Vec::new()
}

fn is_of(checker: &Checker, phrase: &Phrase, role: Role) -> bool {
    checker
        .book
        .usages(phrase)
        .iter()
        .all(|usage| usage.message == role.id())
}

fn line_after(text: &str, phrase: &Phrase) -> usize {
    text[phrase.span.end..]
        .find('\n')
        .map_or(text.len(), |end| phrase.span.end + end + 1)
}

/// Empties the whole lines within a span of `original`, and gives how many lines come before its end.
fn blank_lines(kept: &mut String, original: &str, span: Range<usize>) -> usize {
    let [first, end] = [span.start, span.end].map(|at| original[..at].matches('\n').count());
    let lines = kept.split_inclusive('\n').enumerate();
    *kept = lines
        .map(|(number, line)| {
            if (first..end).contains(&number) {
                "\n"
            } else {
                line
            }
        })
        .collect();
    end
}
