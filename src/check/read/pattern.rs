//! One wording of a message, reduced to what must be there whatever the case, spacing and punctuation.

use std::ops::Range;

use crate::rules::{Field, MessageId};
use crate::transcript::is_minus;

/// A pattern with fewer letters than this could fit almost anything.
const SURE: usize = 4;

pub enum Atom {
    /// One of these, as [`key`]s.
    Letters(Vec<String>),
    Slot {
        slot: usize,
        field: Field,
        before: String,
        after: String,
    },
}

pub struct Pattern {
    pub message: MessageId,
    /// Who it is for, if not for both kinds of player.
    pub human: Option<bool>,
    pub is_prompt: bool,
    pub letters: usize,
    pub atoms: Vec<Atom>,
    /// The punctuation that ends it, without spaces.
    pub tail: String,
}

/// Only the letters and digits, in lower case.
pub fn key(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

impl Pattern {
    pub fn is_sure(&self) -> bool {
        self.letters >= SURE
    }

    pub fn starts_with_words(&self) -> bool {
        matches!(self.atoms.first(), Some(Atom::Letters(_)))
    }

    pub fn may_start(&self, first: Option<char>) -> bool {
        match self.atoms.first() {
            Some(Atom::Letters(forms)) => forms
                .iter()
                .any(|form| form.is_empty() || form.chars().next() == first),
            Some(Atom::Slot { .. }) => true,
            None => first.is_none() || self.is_prompt,
        }
    }
}

impl Atom {
    /// A slot's text, with any punctuation of its own but not the wording's.
    pub fn filling<'t>(&self, text: &'t str, span: Range<usize>) -> Option<(usize, &'t str)> {
        let Self::Slot {
            slot,
            field,
            before,
            after,
        } = self
        else {
            return None;
        };
        if is_number(*field) {
            return Some((*slot, &text[span]));
        }
        let end = text[span.end..]
            .find(|c: char| c.is_alphanumeric() || c == '\n')
            .map_or(text.len(), |end| span.end + end);
        let end = if end > span.end && is_minus(text, text.floor_char_boundary(end - 1)) {
            end - 1
        } else {
            end
        };
        let filling = before
            .chars()
            .fold(text[span.start..end].trim(), |text, mark| {
                text.strip_prefix(mark).unwrap_or(text).trim()
            });
        Some((
            *slot,
            after.chars().rev().fold(filling, |text, mark| {
                text.strip_suffix(mark).unwrap_or(text).trim()
            }),
        ))
    }
}

pub fn is_number(field: Field) -> bool {
    use Field::*;
    matches!(
        field,
        Seat | Age | Round | Basket | Tree | Counter(_) | Amount
    )
}
