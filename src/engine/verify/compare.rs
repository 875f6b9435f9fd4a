//! Holds a replay against a transcript as it is told, and keeps the first difference.

use std::borrow::Cow;

use crate::engine::error::Result;
use crate::engine::log::Entry;
use crate::engine::play::Audience;
use crate::engine::rules::{MessageId, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::{
    Capture, Cast, Glyphs, Level, Line, Phrasebook, Position, clean, same_at, words,
};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// Spacing can make a prompt at most this many times as long as ours.
const PROMPT_STRETCH: usize = 4;

pub struct Comparison<'a> {
    level: Level,
    glyphs: Glyphs,
    text: &'a str,
    /// How far into `text` the replay has got, and on which line.
    at: usize,
    line_number: usize,
    /// Whether typed answers were echoed, once a prompt has shown it.
    echoes: Option<bool>,
    difference: Option<Difference>,
    pub notes: Vec<String>,
    /// The input whose lines are being compared.
    step: Option<Step>,
}

/// One input of the replay, and where its lines should start in the transcript.
#[derive(Clone)]
pub struct Step {
    pub before: Position,
    pub input: Input,
    pub entry: Option<Entry>,
    at: usize,
}

pub struct Difference {
    line_number: usize,
    pub expected: Option<String>,
    pub found: Option<String>,
    /// The replay's line that `expected` is part of.
    pub line: Option<Line>,
}

impl<'a> Comparison<'a> {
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

    /// The rest of the current line, with its line break if that counts.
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

    /// Takes one printed line, which is a prompt if it has an answer.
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

    /// Takes a prompt whose answer does not show, so that the next line goes on where it ends.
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
        // One word after the first prompt is a wrong answer, far more likely than a line.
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

    /// What follows `prompt` on a line that starts with it.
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
        self.difference = Some(Difference {
            line_number: self.line_number,
            expected,
            found,
            line: None,
        });
    }

    /// The last input that was reached before any difference.
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    /// Whether the transcript has these lines where it should have had those of `step`.
    pub fn has_instead(&self, step: &Step, lines: &[Line]) -> bool {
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

    /// The transcript from where the comparison stopped.
    pub fn unread(&self) -> &str {
        &self.text[self.at..]
    }

    /// The first difference, once the whole replay has been told.
    pub fn finish(&mut self) -> Option<Difference> {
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

impl Audience for Comparison<'_> {
    fn before_input(&mut self, at: &Position, input: Input, entry: Option<&Entry>) {
        if self.difference.is_none() {
            self.step = Some(Step {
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
            self.expect(
                text,
                line.answer.as_deref().filter(|_| parts.peek().is_none()),
            );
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

impl Difference {
    pub fn finding(&self, rules: &Rules, cast: &Cast) -> Finding {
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
            .map_or("the end".to_owned(), |line| line.context(rules, cast));
        let finding = Finding::new(kind, Code::DiffersFromReplay, format!("{context}: {what}"));
        Finding {
            line: Some(self.line_number),
            expected: self.expected.clone(),
            found: self.found.clone(),
            ..finding
        }
    }

    /// Numbers can be compared only where both lines are in the rules' words for the same part of the game.
    fn is_other_fact(&self, rules: &Rules, expected: &str, found: &str) -> bool {
        let Some(line) = &self.line else { return false };
        let book = Phrasebook::new(rules, &[]);
        let is_alike = |message: MessageId| {
            message == line.message || line.is_scripts() && rules.messages[message].is_scripts()
        };
        let mut read_to = 0;
        for phrase in book.all(found, 0, None) {
            let is_next = words(&found[read_to..phrase.span.start]).next().is_none();
            if is_next
                && book
                    .usages(&phrase)
                    .iter()
                    .any(|usage| is_alike(usage.message))
            {
                read_to = phrase.span.end;
            }
        }
        let is_recognised = read_to > 0 && words(&found[read_to..]).next().is_none();
        // A picture drawn with zeros has no other numbers in it.
        let numbers = |text: &str| -> Vec<i64> {
            let all = words(text).filter_map(|word| word.text.parse().ok());
            all.filter(|&number| number != 0).collect()
        };
        is_recognised && numbers(expected) != numbers(found)
    }
}

/// Our own text, treated as a captured one was.
fn as_shown(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.trim_end().into()
    } else {
        clean(text).into()
    }
}
