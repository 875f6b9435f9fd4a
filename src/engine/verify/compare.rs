//! Compares a replay with a transcript line by line, as the replay runs, and keeps the first difference.
//!
//! A transcript may or may not echo typed answers. With echo it has `Please enter your name: Timmy`; without, the next
//! line follows the prompt directly. The first typed answer shows which, and the rest must agree.

use std::borrow::Cow;

use crate::engine::error::Result;
use crate::engine::log::LogEntry;
use crate::engine::play::LineSink;
use crate::engine::rules::{MessageId, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::{
    Capture, Glyphs, Level, Line, LineMatcher, Lineup, Position, clean, same_at, words,
};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// A transcript's prompt is looked for within this many times the expected prompt's length, to allow for extra spaces.
const PROMPT_STRETCH: usize = 4;

pub struct LineComparer<'a> {
    level: Level,
    glyphs: Glyphs,
    text: &'a str,
    /// How far into `text` the replay has got, and on which line.
    at: usize,
    line_number: usize,
    /// Whether typed answers were echoed, once a prompt has shown it.
    echoes: Option<bool>,
    difference: Option<LineDifference>,
    pub notes: Vec<String>,
    /// The input whose lines are being compared.
    step: Option<ComparedStep>,
}

/// One input of the replay, and where its lines should start in the transcript.
#[derive(Clone)]
pub struct ComparedStep {
    pub before: Position,
    pub input: Input,
    pub entry: Option<LogEntry>,
    at: usize,
}

pub struct LineDifference {
    line_number: usize,
    pub expected: Option<String>,
    pub found: Option<String>,
    /// The replay's line that `expected` is part of.
    pub line: Option<Line>,
}

impl<'a> LineComparer<'a> {
    pub fn new(level: Level, glyphs: Glyphs, capture: &'a Capture) -> Self {
        let Capture { text, skipped } = capture;
        Self {
            level,
            glyphs,
            text,
            at: *skipped,
            line_number: 1 + skipped,
            echoes: None,
            difference: None,
            notes: Vec::new(),
            step: None,
        }
    }

    fn is_same(&self, a: &str, b: &str) -> bool {
        same_at(self.level, &self.glyphs, a, b)
    }

    /// Returns the rest of the current line, with its line break if the level compares those.
    fn current(&self) -> Option<&str> {
        let found = self.text[self.at..].split_inclusive('\n').next()?;
        Some(if self.level == Level::Bytes {
            found
        } else {
            found.trim_end()
        })
    }

    fn line_end(&self) -> usize {
        self.text[self.at..]
            .find('\n')
            .map_or(self.text.len(), |end| self.at + end)
    }

    fn next_line(&mut self) {
        self.at = self.text.len().min(self.line_end() + 1);
        self.line_number += 1;
    }

    fn is_ignored(&self, line: &str) -> bool {
        self.level >= Level::Words && self.is_same(line, "")
    }

    fn skip_ignored_lines(&mut self) {
        while self.current().is_some_and(|line| self.is_ignored(line)) {
            self.next_line();
        }
    }

    /// Compares the transcript's next line with one line of the replay, which is a prompt if it has an answer.
    fn expect(&mut self, text: &str, answer: Option<&str>) {
        // Most lines match to the byte.
        if answer.is_none()
            && self.text[self.at..]
                .strip_prefix(text)
                .is_some_and(|rest| rest.starts_with('\n'))
        {
            self.at += text.len() + 1;
            self.line_number += 1;
            return;
        }
        let whole = format!("{text}{}", answer.unwrap_or_default());
        let whole = if self.level == Level::Bytes {
            whole + "\n"
        } else {
            as_shown(&whole).into_owned()
        };
        if self.is_ignored(&whole) {
            return;
        }
        self.skip_ignored_lines();
        let is_typed = answer.is_some_and(|answer| !answer.is_empty());
        let is_right = match self.current() {
            Some(found)
                if self.is_same(&whole, found) && !(is_typed && self.echoes == Some(false)) =>
            {
                self.echoes = self.echoes.or(is_typed.then_some(true));
                self.next_line();
                true
            }
            Some(_) => answer.is_some() && self.take_unechoed(text, is_typed),
            // A file's last blank lines may have been trimmed away.
            None => whole.is_empty(),
        };
        if !is_right {
            self.differ(Some(whole));
        }
    }

    /// Tries to match a prompt whose answer is not echoed, so that the next line starts where the prompt ends. Returns
    /// whether it matched.
    fn take_unechoed(&mut self, prompt: &str, is_typed: bool) -> bool {
        if self.level == Level::Bytes || self.echoes == Some(true) {
            return false;
        }
        let Some(rest) = self
            .current()
            .and_then(|line| self.after(&as_shown(prompt), line))
        else {
            return false;
        };
        // Until echoing is known, a single word after a prompt is far more likely a wrong answer than the next line.
        if self.echoes.is_none() && is_typed && rest.split_whitespace().count() == 1 {
            return false;
        }
        match rest.len() {
            0 => self.next_line(),
            left => self.at = self.line_end() - left,
        }
        self.echoes = self.echoes.or(is_typed.then_some(false));
        true
    }

    /// Returns what follows `prompt` on a line that starts with it.
    fn after<'l>(&self, prompt: &str, line: &'l str) -> Option<&'l str> {
        if let Some(rest) = line.strip_prefix(prompt) {
            return Some(rest.strip_prefix(' ').unwrap_or(rest));
        }
        let ends = line
            .char_indices()
            .map(|(at, _)| at)
            .chain([line.len()])
            .take(PROMPT_STRETCH * prompt.len());
        let end = ends
            .filter(|&end| self.level >= Level::Words && self.is_same(prompt, &line[..end]))
            .last()?;
        Some(&line[end..])
    }

    fn differ(&mut self, expected: Option<String>) {
        let found = self.current().map(str::to_owned);
        self.difference = Some(LineDifference {
            line_number: self.line_number,
            expected,
            found,
            line: None,
        });
    }

    /// Returns the last input that was reached before any difference.
    pub fn step(&self) -> Option<&ComparedStep> {
        self.step.as_ref()
    }

    /// Whether the transcript has these lines where it should have had those of `step`.
    pub fn has_instead(&self, step: &ComparedStep, lines: &[Line]) -> bool {
        let mut trial = Self {
            at: step.at,
            difference: None,
            notes: Vec::new(),
            step: None,
            glyphs: self.glyphs.clone(),
            ..*self
        };
        lines.iter().all(|line| trial.line(line).is_ok()) && trial.difference.is_none()
    }

    /// Returns the transcript from where the comparison stopped.
    pub fn unread(&self) -> &str {
        &self.text[self.at..]
    }

    /// Returns the first difference, counting text that is left over. Call this once the replay has ended.
    pub fn finish(&mut self) -> Option<LineDifference> {
        if self.difference.is_none()
            && (self.level == Level::Bytes || !self.text[self.at..].trim().is_empty())
        {
            self.skip_ignored_lines();
            if self.current().is_some() {
                self.differ(None);
            }
        }
        self.difference.take()
    }
}

impl LineSink for LineComparer<'_> {
    fn before_input(&mut self, at: &Position, input: Input, entry: Option<&LogEntry>) {
        if self.difference.is_none() {
            self.step = Some(ComparedStep {
                before: at.clone(),
                input,
                entry: entry.cloned(),
                at: self.at,
            });
        }
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        let mut parts = line.text.split('\n').peekable();
        while let (Some(text), None) = (parts.next(), &self.difference) {
            let is_last = parts.peek().is_none();
            let answer = if is_last {
                line.answer.as_deref()
            } else {
                None
            };
            self.expect(text, answer);
            if let Some(difference) = &mut self.difference {
                difference.line = Some(line.clone());
            }
        }
        Ok(())
    }

    fn note(&mut self, note: &str) {
        const MOST: usize = 20;
        if self.notes.len() < MOST {
            self.notes.push(note.to_owned());
        }
    }
}

impl LineDifference {
    pub fn finding(&self, rules: &Rules, lineup: &Lineup) -> Finding {
        let (kind, what) = match (&self.expected, &self.found) {
            (None, _) => (
                FindingKind::Format,
                "the transcript goes on after the replay ends",
            ),
            (_, None) => (
                FindingKind::Run,
                "the transcript ends before the replay does",
            ),
            (Some(expected), Some(found)) if self.is_other_fact(rules, expected, found) => {
                (FindingKind::Rules, "a number differs from the replay")
            }
            _ => (FindingKind::Format, "the text differs from the replay"),
        };
        let context = self
            .line
            .as_ref()
            .map_or("the end".to_owned(), |line| line.context(rules, lineup));
        let finding = Finding::new(
            kind,
            Code::DIFFERS_FROM_REPLAY,
            format!("{context}: {what}"),
        );
        Finding {
            line: Some(self.line_number),
            expected: self.expected.clone(),
            found: self.found.clone(),
            ..finding
        }
    }

    /// Whether the two lines state different numbers. They are compared only if `found` consists wholly of the rules'
    /// sentences: from the expected message or, for a script's line, from any script message.
    fn is_other_fact(&self, rules: &Rules, expected: &str, found: &str) -> bool {
        let Some(line) = &self.line else { return false };
        let matcher = LineMatcher::new(rules, &[]);
        let is_alike = |message: MessageId| {
            message == line.message
                || line.is_from_script() && rules.messages[message].is_from_script()
        };
        let mut read_to = 0;
        for phrase in matcher.all(found, 0, None) {
            let is_next = words(&found[read_to..phrase.span.start]).next().is_none();
            if is_next
                && matcher
                    .usages(&phrase)
                    .iter()
                    .any(|usage| is_alike(usage.message))
            {
                read_to = phrase.span.end;
            }
        }
        let is_recognised = read_to > 0 && words(&found[read_to..]).next().is_none();
        // Zeros are ignored, since a picture may be drawn with `0` in place of `O`.
        let numbers = |text: &str| -> Vec<i64> {
            let all = words(text).filter_map(|word| word.text.parse().ok());
            all.filter(|&number| number != 0).collect()
        };
        is_recognised && numbers(expected) != numbers(found)
    }
}

/// Cleans the replay's text in the same way as a captured transcript.
fn as_shown(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.trim_end().into()
    } else {
        clean(text).into()
    }
}
