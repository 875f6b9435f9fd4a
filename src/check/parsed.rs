//! A transcript's text, with the sentences that were recognised in it.

use std::ops::Range;

use super::{Checker, mentions};
use crate::engine::rules::{Message, Moment, Rules, When};
use crate::engine::text::line_starts;
use crate::engine::transcript::{LineMatcher, Phrase, words};

pub struct ParsedTranscript {
    pub text: String,
    /// The recognised sentences that come after the set-up.
    pub phrases: Vec<Phrase>,
    /// Where the last recognised sentence of the set-up ends.
    pub seated_at: usize,
    /// Whether the text may include what the user typed, as a pasted terminal does.
    pub echoes: bool,
    /// Whether the text is known to include the line break after each answer.
    pub shows_enter: bool,
    line_starts: Vec<usize>,
    /// For each phrase that is a prompt, the rest of its line, if that is a single word.
    answers: Vec<Option<Range<usize>>>,
}

impl ParsedTranscript {
    pub fn new(checker: &Checker, text: String, names: &[String]) -> Self {
        let matcher = &checker.matcher;
        let mut phrases = Vec::from_iter(matcher.all(&text, 0, Some(names)));
        let is_only = |phrase: &Phrase, is_meant: fn(&Message) -> bool| {
            matcher.is_always(phrase, |usage| {
                is_meant(&checker.game.rules.messages[usage.message])
            })
        };
        // A typed name may look like a line of the game, so only a turn's heading, the standings or the end of a round
        // counts as the start of play.
        let is_play = |message: &Message| {
            message.is_turn_heading()
                || message.is_standings()
                || message.when == When::At(Moment::RoundEnd)
        };
        let first_turn = phrases
            .iter()
            .position(|phrase| is_only(phrase, is_play))
            .unwrap_or(phrases.len());
        let is_seating = |phrase: &Phrase| is_only(phrase, Message::is_in_opening);
        let seating = phrases[..first_turn]
            .iter()
            .rposition(is_seating)
            .map_or(0, |last| last + 1);
        let seated_at = phrases
            .drain(..seating)
            .next_back()
            .map_or(0, |last| last.span.end);
        let line_starts = line_starts(&text);
        let answers = phrases
            .iter()
            .map(|phrase| answer_after(matcher, &text, phrase))
            .collect();
        Self {
            answers,
            text,
            phrases,
            seated_at,
            echoes: false,
            shows_enter: false,
            line_starts,
        }
    }

    /// Returns a reason if the text is empty, or has no recognised sentence and names no face or computer.
    pub fn why_not_this_game(&self, rules: &Rules) -> Option<&'static str> {
        if self.text.trim().is_empty() {
            return Some("the transcript is empty");
        }
        let faces = rules
            .faces
            .iter()
            .map(|face| &face.name)
            .filter(|name| name.contains(char::is_alphabetic));
        let game_words = Vec::from_iter(faces.chain(&rules.words.computer_names));
        let is_unrelated =
            self.phrases.is_empty() && self.seated_at == 0 && !mentions(&self.text, &game_words);
        is_unrelated.then_some("this is not a transcript of the game")
    }

    /// Returns what was typed at a prompt, if the transcript shows it.
    pub fn answer_to(&self, phrase: usize) -> Option<&str> {
        if !self.echoes {
            return None;
        }
        Some(&self.text[self.answers[phrase].clone()?])
    }

    /// Returns the text before a phrase on its line, back to the end of the previous phrase.
    pub fn words_before(&self, phrase: usize) -> &str {
        let span = &self.phrases[phrase].span;
        let last_end = phrase
            .checked_sub(1)
            .map_or(0, |last| self.phrases[last].span.end);
        &self.text[self.whole_lines(span).start.max(last_end)..span.start]
    }

    /// Returns the number of the line that holds byte `at`, counting from 1.
    pub fn line_at(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// Widens `span` to the whole of the lines that it touches, without the last line break.
    pub fn whole_lines(&self, span: &Range<usize>) -> Range<usize> {
        let end = self
            .line_starts
            .get(self.line_at(span.end))
            .map_or(self.text.len(), |next| next - 1);
        self.line_starts[self.line_at(span.start) - 1]..end
    }

    /// Counts the lines with unrecognised words between a phrase and the phrase before it. An index one past the last
    /// phrase stands for the end of the text.
    pub fn unrecognised_lines_before(&self, phrase: usize) -> usize {
        let start =
            phrase
                .checked_sub(1)
                .map_or(self.seated_at, |last| match &self.answers[last] {
                    Some(answer) if self.echoes => answer.end,
                    _ => self.phrases[last].span.end,
                });
        let end = self
            .phrases
            .get(phrase)
            .map_or(self.text.len(), |next| next.span.start);
        self.text[start.min(end)..end]
            .lines()
            .filter(|line| line.contains(char::is_alphanumeric))
            .count()
    }
}

fn answer_after(matcher: &LineMatcher, text: &str, phrase: &Phrase) -> Option<Range<usize>> {
    let rest = text[phrase.span.end..].lines().next().unwrap_or_default();
    match Vec::from_iter(words(rest).take(2))[..] {
        [ref word] if matcher.is_always(phrase, |usage| usage.is_prompt) => {
            Some(phrase.span.end + word.span.start..phrase.span.end + word.span.end)
        }
        _ => None,
    }
}

/// Blanks each line that holds an ignored phrase. If answers are not echoed, the next prompt may share that line, and
/// the prompt is kept.
pub fn without_ignored(text: &str, ignored: &[String], matcher: &LineMatcher) -> String {
    let is_ignored = |part: &str| {
        ignored
            .iter()
            .any(|phrase| part.to_lowercase().contains(phrase))
    };
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if !is_ignored(line) {
            kept += line;
            continue;
        }
        let mut prompts = matcher
            .all(line, 0, None)
            .filter(|phrase| matcher.usages(phrase).iter().any(|usage| usage.is_prompt));
        let next = prompts.find(|prompt| is_ignored(&line[..prompt.span.start]));
        kept += &line[next.map_or(line.trim_end_matches('\n').len(), |prompt| {
            prompt.span.start
        })..];
    }
    kept
}
