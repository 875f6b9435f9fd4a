//! A YAML tree that remembers where each value was written, and typed ways to read it.

mod edit;
mod parse;
mod tidy;

use std::ops::RangeInclusive;

pub use parse::parse;

use super::error::{Error, Place, Result};
use super::text::{is_unprintable, quote, same_word, suggest, thousands};

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// Scalars keep their spelling, so that `No`, `007` and `1e3` can be names.
    Scalar(Scalar, String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// What YAML takes a scalar for.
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
            value: Value::Scalar(Scalar::Text, text.to_owned()),
        }
    }

    pub fn map(place: &Place, entries: Vec<(Self, Self)>) -> Self {
        Self {
            place: place.clone(),
            value: Value::Map(entries),
        }
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.place.error(cause)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Scalar(Scalar::Null, _))
    }

    /// Whether nothing at all was written, not even `null`.
    pub fn is_empty(&self) -> bool {
        self.is_null() && self.spelling().is_empty()
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// A scalar's spelling, and nothing for a list or map.
    pub fn spelling(&self) -> &str {
        if let Value::Scalar(_, text) = &self.value {
            text
        } else {
            ""
        }
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match &self.value {
            Value::Scalar(_, text) if text.is_empty() => "nothing".to_owned(),
            Value::Scalar(_, text) => quote(text),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a map".to_owned(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Scalar(Scalar::Null, text) if text.is_empty() => Err(self
                .expected("text")
                .help("write a value here; text that starts with # needs \"quotes\"")),
            Value::Scalar(_, text) => Ok(text),
            _ => Err(self
                .expected("text")
                .help("text that holds { or [ or a colon needs \"quotes\"")),
        }
    }

    /// Text that will be printed, refused where YAML has silently changed what was typed.
    pub fn sentence(&self) -> Result<&str> {
        let text = self.text()?;
        let (source, span) = (&self.place.source.text, &self.place.span);
        let unquoted =
            source.get(span.clone()) == Some(text) && !source[..span.start].ends_with(['"', '\'']);
        let (before, after) = (
            source[..span.start].trim_end_matches(' '),
            source[span.end..].trim_start_matches(' '),
        );
        let anchor = before
            .rsplit([' ', '\n'])
            .next()
            .and_then(|word| word.strip_prefix('&'));
        let cause = if unquoted
            && after
                .strip_prefix('#')
                .is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        {
            "YAML reads the `#` after this text as the start of a comment"
        } else if unquoted && anchor.is_some_and(|name| !source.contains(&format!("*{name}"))) {
            "YAML drops the word with `&` before this text"
        } else if unquoted && text.starts_with(['“', '‘']) && text.ends_with(['”', '’']) {
            "these curly quotes would be printed"
        } else if text.contains(|c| c != '\n' && c != '\t' && is_unprintable(c)) {
            return Err(self
                .error("this text holds a control character")
                .help("remove it"));
        } else {
            return Ok(text);
        };
        Err(self
            .error(cause)
            .help("put the whole text in straight \"quotes\""))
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

    pub fn boolean(&self) -> Result<bool> {
        match self.spelling().to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self
                .expected("`true` or `false`")
                .help("write one of those two words")),
        }
    }

    /// One of the named choices.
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

    /// A list's items. A lone value is a list of one, and null a list of none.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            Value::Scalar(Scalar::Null, _) => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// A map's keys and values. Null is a map of none.
    pub fn entries(&self) -> Result<&[(Self, Self)]> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            Value::Scalar(Scalar::Null, _) => Ok(&[]),
            _ => Err(self
                .expected("a map")
                .help("write `key: value`, with a space after the colon")),
        }
    }

    /// Refuses a map with any key but these.
    pub fn allow(&self, known: &[&str]) -> Result<&Self> {
        let unknown = |key: &Self| !known.iter().any(|name| same_word(name, key.spelling()));
        match self
            .entries()?
            .iter()
            .map(|(key, _)| key)
            .find(|key| unknown(key))
        {
            Some(key) => Err(key
                .error(format!("unknown key {}", quote(key.spelling())))
                .help(suggest(key.spelling(), known.iter().copied()))),
            None => Ok(self),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else {
            return None;
        };
        entries
            .iter()
            .find(|(name, _)| same_word(name.spelling(), key))
            .map(|(_, value)| value)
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
    pub fn check_format(&self) -> Result<()> {
        match self.get("format") {
            Some(format)
                if format
                    .integer(1..=i64::MAX)
                    .map_err(|bad| bad.help("write `format: 1`"))?
                    > 1 =>
            {
                Err(format
                    .error(format!(
                        "this file is in format {}, but this cherryo reads format 1",
                        format.spelling()
                    ))
                    .help("install a newer cherryo"))
            }
            _ => Ok(()),
        }
    }
}

/// Reads `4`, and `4.0` as spreadsheets write it. `1.000` may mean a thousand, so it is neither.
pub fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim();
    [".0", ".00", ",0", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text)
        .parse()
        .ok()
}
