//! A transcript's text, with the sentences that were recognised in it.

use std::ops::Range;

use super::{Checker, mentions};
use crate::engine::rules::{Message, Moment, Rules, When};
use crate::engine::text::line_starts;
use crate::engine::transcript::{Phrase, Phrasebook, words};

pub struct Page {
    pub text: String,
    /// Those that come after the seating.
    pub phrases: Vec<Phrase>,
    /// Where the last recognised sentence of the seating ends.
    pub seated_at: usize,
    /// Whether typed answers may show.
    pub echoes: bool,
    /// Whether the ENTER after each answer is known to show.
    pub shows_enter: bool,
    line_starts: Vec<usize>,
    /// For each phrase that is a prompt, the one word after it on its line.
    answers: Vec<Option<Range<usize>>>,
}

impl Page {
    pub fn new(checker: &Checker, text: String, names: &[String]) -> Self {
        let book = &checker.book;
        let mut phrases = Vec::from_iter(book.all(&text, 0, Some(names)));
        let is_only = |phrase: &Phrase, is_meant: fn(&Message) -> bool| {
            book.usages(phrase)
                .iter()
                .all(|usage| is_meant(&checker.game.rules.messages[usage.message]))
        };
        // A name that is typed may look like any line of the game.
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
            .map(|phrase| answer_after(book, &text, phrase))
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

    pub fn why_not_this_game(&self, rules: &Rules) -> Option<&'static str> {
        if self.text.trim().is_empty() {
            return Some("the transcript is empty");
        }
        let faces = rules
            .faces
            .iter()
            .map(|face| &face.name)
            .filter(|name| name.contains(char::is_alphabetic));
        let telling = Vec::from_iter(faces.chain(&rules.words.computer_names));
        let is_unrelated =
            self.phrases.is_empty() && self.seated_at == 0 && !mentions(&self.text, &telling);
        is_unrelated.then_some("this is not a transcript of the game")
    }

    /// What was typed at a prompt, if that shows.
    pub fn answer_to(&self, phrase: usize) -> Option<&str> {
        Some(&self.text[self.answers[phrase].clone().filter(|_| self.echoes)?])
    }

    /// The words that come before a phrase on its line, and are in no other.
    pub fn words_before(&self, phrase: usize) -> &str {
        let span = &self.phrases[phrase].span;
        let last_end = phrase
            .checked_sub(1)
            .map_or(0, |last| self.phrases[last].span.end);
        &self.text[self.lines_round(span).start.max(last_end)..span.start]
    }

    /// The number of the line that holds byte `at`, counting from 1.
    pub fn line_at(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// The whole of the lines that `span` touches, without the last line break.
    pub fn lines_round(&self, span: &Range<usize>) -> Range<usize> {
        let end = self
            .line_starts
            .get(self.line_at(span.end))
            .map_or(self.text.len(), |next| next - 1);
        self.line_starts[self.line_at(span.start) - 1]..end
    }

    /// How many lines with words that were not recognised come before a phrase, or before the end.
    pub fn strange_lines_before(&self, phrase: usize) -> usize {
        let start = phrase.checked_sub(1).map_or(self.seated_at, |last| {
            self.answers[last]
                .as_ref()
                .filter(|_| self.echoes)
                .unwrap_or(&self.phrases[last].span)
                .end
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

fn answer_after(book: &Phrasebook, text: &str, phrase: &Phrase) -> Option<Range<usize>> {
    let rest = text[phrase.span.end..].lines().next().unwrap_or_default();
    match Vec::from_iter(words(rest).take(2))[..] {
        [ref word] if book.usages(phrase).iter().all(|usage| usage.is_prompt) => {
            Some(phrase.span.end + word.span.start..phrase.span.end + word.span.end)
        }
        _ => None,
    }
}

/// Blanks each line that holds an ignored phrase. Where answers do not show, the next prompt shares that line, and stays.
pub fn without_ignored(text: &str, ignored: &[String], book: &Phrasebook) -> String {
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
        let mut prompts = book
            .all(line, 0, None)
            .filter(|phrase| book.usages(phrase).iter().any(|usage| usage.is_prompt));
        let next = prompts.find(|prompt| is_ignored(&line[..prompt.span.start]));
        kept += &line[next.map_or(line.trim_end_matches('\n').len(), |prompt| {
            prompt.span.start
        })..];
    }
    kept
}
