//! Finds the last game in a pasted terminal, which may hold several runs, or several games of one run.

use std::ops::Range;

use super::Checker;
use crate::engine::rules::Role;
use crate::engine::transcript::{LineRenderer, Lineup, Phrase};
use crate::engine::verdict::{Code, Finding};

/// Returns the text with its earlier games blanked, so that lines keep their numbers, and a note if there were any.
pub fn last_game(checker: &Checker, text: &str) -> (String, Option<Finding>) {
    let phrases = Vec::from_iter(checker.matcher.all(text, 0, None));
    let starts = run_starts(checker, text, &phrases);
    let mut runs = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(phrases.len());
        runs.push(&phrases[start..end]);
    }
    if runs.is_empty() {
        runs.push(&phrases);
    }
    let last_run = runs[runs.len() - 1];

    let mut kept = text.to_owned();
    let mut first_line = 0;
    if runs.len() > 1 {
        first_line = blank_lines(&mut kept, text, 0..last_run[0].span.start);
    }
    // The players are set up only once in a run, so those lines are kept, and the games after them are blanked.
    if let Some(prompt) = play_again_prompts(checker, last_run).last() {
        let earlier_games = end_of_opening(checker, text, last_run)..line_after(text, prompt);
        first_line = blank_lines(&mut kept, text, earlier_games);
    }

    let further_games: usize = runs
        .iter()
        .map(|run| play_again_prompts(checker, run).len())
        .sum();
    let count = runs.len() + further_games;
    let what = if further_games == 0 { "runs" } else { "games" };
    let message = format!(
        "there are {count} {what} here, and only the last was checked; it starts at line {}",
        first_line + 1
    );
    (
        kept,
        (count > 1).then(|| Finding::note(Code::SEVERAL_RUNS, message)),
    )
}

/// Returns the prompts to play again that led to another game. Of a prompt that is repeated after a bad answer, only the
/// last counts.
fn play_again_prompts<'a>(checker: &Checker, run: &'a [Phrase]) -> Vec<&'a Phrase> {
    let matcher = &checker.matcher;
    let mut prompts = Vec::new();
    let mut latest = None;
    for phrase in run {
        if matcher.is_always(phrase, |usage| usage.message == Role::AskAgain.id()) {
            latest = Some(phrase);
        } else if matcher.is_from_script(phrase) {
            prompts.extend(latest.take());
        }
    }
    prompts
}

/// Returns the byte at which the lines that set up a run end.
fn end_of_opening(checker: &Checker, text: &str, run: &[Phrase]) -> usize {
    let Checker { game, matcher, .. } = checker;
    let messages = &game.rules.messages;
    run.iter()
        .take_while(|phrase| !matcher.is_from_script(phrase))
        .filter(|phrase| matcher.is_always(phrase, |usage| messages[usage.message].is_in_opening()))
        .last()
        .map_or(0, |last| line_after(text, last))
}

/// Returns the indices of the phrases that start a run, by repeating the first recognisable line of the set-up.
fn run_starts(checker: &Checker, text: &str, phrases: &[Phrase]) -> Vec<usize> {
    let Checker { game, matcher, .. } = checker;
    let renderer = LineRenderer {
        rules: &game.rules,
        lineup: &Lineup::new(&game.rules, &[]),
    };
    for line in renderer.opening() {
        let Some(first) = matcher.next(&line.text, 0, None) else {
            continue;
        };
        let placeholder_values = |phrase: &Phrase, text: &str| {
            Vec::from_iter(
                phrase
                    .fillings
                    .iter()
                    .map(|span| text[span.clone()].to_owned()),
            )
        };
        let is_first_line = |phrase: &Phrase| {
            phrase.pattern == first.pattern
                && placeholder_values(phrase, text) == placeholder_values(&first, &line.text)
        };
        // A question comes again after a bad answer, with nothing between but its complaint.
        let is_asked_again = |place: usize| {
            line.answer.is_some()
                && place > 0
                && matcher
                    .usages(&phrases[place - 1])
                    .iter()
                    .any(|it| it.message == line.message)
        };
        let starts = Vec::from_iter(
            (0..phrases.len())
                .filter(|&place| is_first_line(&phrases[place]) && !is_asked_again(place)),
        );
        if !starts.is_empty() {
            return starts;
        }
    }
    Vec::new()
}

fn line_after(text: &str, phrase: &Phrase) -> usize {
    text[phrase.span.end..]
        .find('\n')
        .map_or(text.len(), |end| phrase.span.end + end + 1)
}

/// Empties the lines of `kept` from the one where `span` starts up to, but not including, the one where it ends. `span`
/// is in bytes of `original`. Returns the number of lines before its end.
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
