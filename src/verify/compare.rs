//! Holds a replay against a transcript as it is told, and keeps the first difference.

use std::borrow::Cow;

use crate::base::error::Result;
use crate::base::file;
use crate::play::Audience;
use crate::rules::{Kind, Level};
use crate::transcript::{Cast, Line, clean, same_at};
use crate::verdict::Finding;

pub struct Comparison {
    level: Level,
    text: String,
    /// How far into `text` the replay has got, and on which line.
    at: usize,
    line: usize,
    /// Whether typed answers were echoed, once a prompt has shown it.
    echoed: Option<bool>,
    /// The replay's line that differs.
    differing: Option<Line>,
    /// The line, and the expected and found text.
    mismatch: Option<(usize, Option<String>, Option<String>)>,
    notes: Vec<String>,
}

impl Comparison {
    pub fn new(level: Level, bytes: &[u8]) -> Self {
        let (mut at, mut line) = (0, 1);
        let text = if level == Level::Bytes {
            String::from_utf8_lossy(bytes).into_owned()
        } else {
            let raw = file::decode(bytes.to_vec());
            // Cleaning leaves the header that `script` adds as an empty line.
            if raw.starts_with("Script started on ") && raw.contains('\n') {
                (at, line) = (1, 2);
            }
            clean(&raw)
        };
        let at = if text.starts_with('\n') { at } else { 0 };
        Self {
            level,
            text,
            at,
            line,
            echoed: None,
            differing: None,
            mismatch: None,
            notes: Vec::new(),
        }
    }

    /// The rest of the current line, with its line break if that counts.
    fn peek(&mut self) -> Option<&str> {
        loop {
            let found = self.text[self.at..].split_inclusive('\n').next()?;
            if self.level < Level::Words || !same_at(self.level, found, "") {
                let found = &self.text[self.at..self.at + found.len()];
                return Some(if self.level == Level::Bytes {
                    found
                } else {
                    found.trim_end()
                });
            }
            self.next_line();
        }
    }

    fn next_line(&mut self) {
        self.at = self.text[self.at..]
            .find('\n')
            .map_or(self.text.len(), |end| self.at + end + 1);
        self.line += 1;
    }

    /// Takes one printed line, which is a prompt if it has an answer.
    fn expect(&mut self, text: &str, answer: Option<&str>) {
        // Most lines match to the byte.
        if answer.is_none()
            && self.text[self.at..]
                .strip_prefix(text)
                .is_some_and(|rest| rest.starts_with('\n'))
        {
            (self.at, self.line) = (self.at + text.len() + 1, self.line + 1);
            return;
        }
        let level = self.level;
        let whole = format!("{text}{}", answer.unwrap_or_default());
        let whole = if level == Level::Bytes {
            whole + "\n"
        } else {
            shown(&whole).into_owned()
        };
        if level >= Level::Words && same_at(level, &whole, "") {
            return;
        }
        let typed = answer.is_some_and(|answer| !answer.is_empty());
        let echoed = self.echoed;
        let found = self.peek();
        let rest = match found {
            Some(found) if same_at(level, &whole, found) && !(typed && echoed == Some(false)) => {
                self.echoed = echoed.or(typed.then_some(true));
                return self.next_line();
            }
            // A file's last blank lines may have been trimmed away.
            None if level > Level::Bytes && whole.is_empty() => return,
            Some(found) if level > Level::Bytes && answer.is_some() && echoed != Some(true) => {
                after(level, &shown(text), found)
            }
            _ => None,
        };
        match rest.map(str::len) {
            Some(0) => self.next_line(),
            Some(rest) => {
                // With no echo, the next line goes on where the prompt ended.
                let end = self.text[self.at..]
                    .find('\n')
                    .map_or(self.text.len(), |end| self.at + end);
                let (start, found) = (self.at, self.text[self.at..end].to_owned());
                self.at = end - rest;
                if echoed.is_none()
                    && typed
                    && self.text[self.at..end].split_whitespace().count() == 1
                {
                    // One word after the first prompt is a wrong answer, far more likely than a line.
                    self.at = start;
                    self.mismatch = Some((self.line, Some(whole), Some(found)));
                }
            }
            None => {
                let found = self.peek().map(str::to_owned);
                self.mismatch = Some((self.line, Some(whole), found));
            }
        }
        self.echoed = self.echoed.or(typed.then_some(false));
    }

    /// The first difference, and the replay's notes.
    pub fn finish(mut self, cast: &Cast) -> (Option<Finding>, Vec<String>) {
        if self.mismatch.is_none()
            && (self.level == Level::Bytes || !self.text[self.at..].trim().is_empty())
        {
            self.mismatch = self
                .peek()
                .map(str::to_owned)
                .map(|extra| (self.line, None, Some(extra)));
        }
        let finding = self.mismatch.map(|(line, expected, found)| {
            let numbers = |text: &str| {
                text.split(|c: char| !c.is_ascii_digit())
                    .filter(|n| !n.is_empty())
                    .map(str::to_owned)
                    .collect::<Vec<_>>()
            };
            let (kind, what) = match (&expected, &found) {
                (None, _) => (Kind::Format, "the transcript goes on after the replay ends"),
                (_, None) => (Kind::Run, "the transcript ends before the replay does"),
                (Some(a), Some(b)) if !same_at(Level::Loose, a, b) && numbers(a) != numbers(b) => {
                    (Kind::Rules, "a number differs from the replay")
                }
                _ => (Kind::Format, "the text differs from the replay"),
            };
            let context = self
                .differing
                .map_or("the end".to_owned(), |line| line.context(cast));
            Finding {
                line: Some(line),
                expected,
                found,
                ..Finding::new(kind, format!("{context}: {what}"))
            }
        });
        (finding, self.notes)
    }
}

impl Audience for Comparison {
    fn line(&mut self, line: &Line) -> Result<()> {
        if self.mismatch.is_some() {
            return Ok(());
        }
        let mut parts = line.text.split('\n').peekable();
        while let (Some(text), None) = (parts.next(), &self.mismatch) {
            self.expect(
                text,
                line.answer.as_deref().filter(|_| parts.peek().is_none()),
            );
        }
        if self.mismatch.is_some() {
            self.differing = Some(line.clone());
        }
        Ok(())
    }

    fn note(&mut self, note: &str) {
        if self.notes.len() < 20 {
            self.notes.push(note.to_owned());
        }
    }
}

/// Our own text, treated as a captured one was.
fn shown(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.trim_end().into()
    } else {
        clean(text).into()
    }
}

/// What follows `prompt` on a line that starts with it.
fn after<'a>(level: Level, prompt: &str, line: &'a str) -> Option<&'a str> {
    if let Some(rest) = line.strip_prefix(prompt) {
        return Some(rest.strip_prefix(' ').unwrap_or(rest));
    }
    let ends = line
        .char_indices()
        .map(|(at, _)| at)
        .chain([line.len()])
        .take(4 * prompt.len());
    ends.filter(|&end| level >= Level::Words && same_at(level, prompt, &line[..end]))
        .last()
        .map(|end| &line[end..])
}
