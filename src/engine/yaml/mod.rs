//! A YAML tree that remembers where each value was written, and typed ways to read it.

mod edit;
mod explain;
mod finish;
mod parse;
mod shape;
mod tidy;

use std::ops::RangeInclusive;

pub use parse::parse;
pub use shape::{Key, Shape, check_values, key};

use super::error::{Error, Place, Result};
use super::text::{is_unprintable, quote, same_word, suggest, thousands};

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Scalars keep their spelling, so that `No`, `007` and `1e3` can be names.
    Scalar(Scalar, String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// The type that YAML gives a scalar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Null,
    Bool,
    Number,
    Text,
}

impl Node {
    pub fn word(place: &Place, text: &str) -> Self {
        Self {
            place: place.clone(),
            content: Content::Scalar(Scalar::Text, text.to_owned()),
        }
    }

    pub fn map(place: &Place, entries: Vec<(Self, Self)>) -> Self {
        Self {
            place: place.clone(),
            content: Content::Map(entries),
        }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.place.error(cause)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Scalar(Scalar::Null, _))
    }

    /// Whether nothing at all was written, not even `null`.
    pub fn is_empty(&self) -> bool {
        self.is_null() && self.spelling().is_empty()
    }

    /// Whether `null` was written out.
    pub fn is_written_null(&self) -> bool {
        self.is_null() && !self.is_empty()
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.content, Content::Map(_))
    }

    /// Returns a scalar as it was spelt, or an empty string for a list or map.
    pub fn spelling(&self) -> &str {
        if let Content::Scalar(_, text) = &self.content {
            text
        } else {
            ""
        }
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match &self.content {
            Content::Scalar(_, text) if text.is_empty() => "nothing".to_owned(),
            Content::Scalar(_, text) => quote(text),
            Content::List(_) => "a list".to_owned(),
            Content::Map(_) => "a map".to_owned(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.content {
            Content::Scalar(Scalar::Null, text) if text.is_empty() => Err(self
                .expected("text")
                .help("write a value here; text that starts with # needs \"quotes\"")),
            Content::Scalar(_, text) => Ok(text),
            _ => Err(self
                .expected("text")
                .help("text that holds { or [ or a colon needs \"quotes\"")),
        }
    }

    /// Reads text that will be printed. Refuses it if YAML has silently changed what the author typed, as when the `#1`
    /// of `You are #1` becomes a comment.
    pub fn sentence(&self) -> Result<&str> {
        let text = self.text()?;
        if let Some(cause) = self.silent_change(text) {
            return Err(self
                .error(cause)
                .help("put the whole text in straight \"quotes\""));
        }
        if text.contains(|c| c != '\n' && c != '\t' && is_unprintable(c)) {
            return Err(self
                .error("this text holds a control character")
                .help("remove it"));
        }
        Ok(text)
    }

    fn silent_change(&self, text: &str) -> Option<&'static str> {
        if self.comment().is_some_and(|comment| {
            comment.starts_with(char::is_alphanumeric) || comment.trim_start().starts_with('{')
        }) {
            return Some("YAML reads the `#` after this text as the start of a comment");
        }
        let source = &self.place.source.text;
        let before = source[..self.unquoted_span()?.start].trim_end_matches(' ');
        let anchor = before.rsplit([' ', '\n', ',']).next()?.strip_prefix('&');
        if anchor.is_some_and(|name| !source.contains(&format!("*{name}"))) {
            return Some("YAML drops the word with `&` before this text");
        }
        let is_curly = text.starts_with(['“', '‘']) && text.ends_with(['”', '’']);
        is_curly.then_some("these curly quotes would be printed")
    }

    fn unquoted_span(&self) -> Option<std::ops::Range<usize>> {
        let source = &self.place.source.text;
        let span = self.place.span.clone();
        let is_as_written = source.get(span.clone()) == Some(self.spelling());
        (is_as_written && !source[..span.start].ends_with(['"', '\''])).then_some(span)
    }

    /// Returns the comment that follows this unquoted scalar on its line, without the `#`.
    fn comment(&self) -> Option<&str> {
        let after = &self.place.source.text[self.unquoted_span()?.end..];
        after
            .trim_start_matches(' ')
            .strip_prefix('#')?
            .lines()
            .next()
    }

    pub fn integer(&self, range: RangeInclusive<i64>) -> Result<i64> {
        whole_number(self.spelling())
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (min, max) = (thousands(range.start()), thousands(range.end()));
                self.expected("a whole number in range")
                    .help(format!("write one from {min} to {max}"))
            })
    }

    /// Reads a whole number without checking its range, which a `Shape` should have done.
    pub fn number(&self) -> Result<i64> {
        self.integer(i64::MIN..=i64::MAX)
    }

    pub fn boolean(&self) -> Result<bool> {
        match self.spelling().to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self
                .expected("`true` or `false`")
                .help("write one of those two words")),
        }
    }

    /// Reads one of the named choices, ignoring letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        choices
            .iter()
            .find(|(name, _)| same_word(name, text))
            .map(|&(_, choice)| choice)
            .ok_or_else(|| {
                self.error(format!("unknown value {}", quote(text)))
                    .help(suggest(text, choices.iter().map(|c| c.0)))
            })
    }

    /// Returns a list's items. A lone value counts as a list of one, and null as an empty list.
    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::List(items) => items,
            Content::Scalar(Scalar::Null, _) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns a map's keys and values. Null counts as an empty map.
    pub fn entries(&self) -> Result<&[(Self, Self)]> {
        match &self.content {
            Content::Map(entries) => Ok(entries),
            Content::Scalar(Scalar::Null, _) => Ok(&[]),
            _ => Err(self
                .expected("a map")
                .help("write `key: value`, with a space after the colon")),
        }
    }

    /// Refuses a map with any key but these.
    pub fn allow(&self, known: &[&str]) -> Result<&Self> {
        let is_known = |key: &&Self| known.iter().any(|name| same_word(name, key.spelling()));
        let Some(key) = self
            .entries()?
            .iter()
            .map(|(key, _)| key)
            .find(|key| !is_known(key))
        else {
            return Ok(self);
        };
        let help = match key.spelling().split_once(':') {
            Some((name, value)) => explain::space_after_colon(name, value),
            None => suggest(key.spelling(), known.iter().copied()),
        };
        Err(key
            .error(format!("unknown key {}", quote(key.spelling())))
            .help(help))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Content::Map(entries) = &self.content else {
            return None;
        };
        entries
            .iter()
            .find(|(name, _)| same_word(name.spelling(), key))
            .map(|(_, value)| value)
    }

    /// Returns the value of a key that every rule set must have or inherit, or an error if it is missing.
    pub fn need(&self, key: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| {
            self.error(format!("`{key}` is missing"))
                .help("add it, or inherit it by starting the file with `extends: assignment`")
        })
    }

    /// Returns the items of the list under `key`, or none if the key is missing.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// Returns the entries of the map under `key`, or none if the key is missing.
    pub fn entries_of(&self, key: &str) -> Result<&[(Self, Self)]> {
        self.get(key).map_or(Ok(&[]), Self::entries)
    }

    /// Reads a key that may be left out.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Refuses a file written for a later release.
    pub fn check_format(&self, newest: i64) -> Result<()> {
        let Some(format) = self.get("format") else {
            return Ok(());
        };
        let number = format
            .integer(1..=i64::MAX)
            .map_err(|bad| bad.help(format!("write `format: {newest}`")))?;
        if number > newest {
            let cause =
                format!("this file is in format {number}, but this cherryo reads format {newest}");
            return Err(format.error(cause).help("install a newer cherryo"));
        }
        Ok(())
    }
}

/// Reads `4`, and also `4.0` as spreadsheets write it. `1.000` is refused, since it may mean one or a thousand.
pub fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim();
    [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text)
        .parse()
        .ok()
}
