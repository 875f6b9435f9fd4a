//! One wording of a message, reduced to what must be there whatever the case, spacing and punctuation.

use std::ops::Range;

use crate::engine::rules::{Field, Message, MessageId, Part, PlayerKind, Template};
use crate::engine::transcript::is_minus;

/// A pattern with fewer letters than this could fit almost anything.
const SURE_LETTERS: usize = 4;

pub enum Atom {
    /// One of these, as [`key`]s.
    Letters(Vec<String>),
    /// A placeholder, with the wording's punctuation on each side of it.
    Blank {
        place: usize,
        field: Field,
        before: String,
        after: String,
    },
}

pub struct Pattern {
    pub message: MessageId,
    /// Who it is for, if not for both kinds of player.
    pub kind: Option<PlayerKind>,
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

/// The text of a wording's part, which is empty for a placeholder or a part that is not there.
pub fn text_at(wording: &Template, index: usize) -> &str {
    match wording.0.get(index) {
        Some(Part::Text(text)) => text,
        _ => "",
    }
}

fn leading_marks(text: &str) -> String {
    text.split(char::is_alphanumeric)
        .next()
        .unwrap_or_default()
        .replace(char::is_whitespace, "")
}

fn trailing_marks(text: &str) -> String {
    text.rsplit(char::is_alphanumeric)
        .next()
        .unwrap_or_default()
        .replace(char::is_whitespace, "")
}

impl Pattern {
    pub fn new(
        id: MessageId,
        message: &Message,
        wording: &Template,
        kind: Option<PlayerKind>,
        is_prompt: bool,
    ) -> Self {
        let mut atoms = Vec::new();
        let mut letters = 0;
        for (index, part) in wording.0.iter().enumerate() {
            match part {
                Part::Text(text) if key(text).is_empty() => {}
                Part::Text(text) => {
                    letters += key(text).len();
                    atoms.push(Atom::Letters(vec![key(text)]));
                }
                Part::Plural { one, many, .. } => {
                    atoms.push(Atom::Letters(vec![key(one), key(many)]))
                }
                Part::Placeholder(place, _) => atoms.push(Atom::Blank {
                    place: *place,
                    field: message.placeholders[*place].field,
                    before: trailing_marks(text_at(wording, index.wrapping_sub(1))),
                    after: leading_marks(text_at(wording, index + 1)),
                }),
            }
        }
        let tail = trailing_marks(text_at(wording, wording.0.len() - 1));
        Self {
            message: id,
            kind,
            is_prompt,
            letters,
            atoms,
            tail,
        }
    }

    pub fn is_sure(&self) -> bool {
        self.letters >= SURE_LETTERS
    }

    pub fn starts_with_words(&self) -> bool {
        matches!(self.atoms.first(), Some(Atom::Letters(_)))
    }

    /// A quick test of whether it could fit text whose first letter or digit is this.
    pub fn may_start(&self, first: Option<char>) -> bool {
        match self.atoms.first() {
            Some(Atom::Letters(forms)) => forms
                .iter()
                .any(|form| form.is_empty() || form.chars().next() == first),
            Some(Atom::Blank { .. }) => true,
            None => first.is_none() || self.is_prompt,
        }
    }
}

impl Atom {
    /// A blank's placeholder and its text, with any punctuation of its own but not the wording's.
    pub fn filling<'t>(&self, text: &'t str, span: Range<usize>) -> Option<(usize, &'t str)> {
        let Self::Blank {
            place,
            field,
            before,
            after,
        } = self
        else {
            return None;
        };
        if field.is_number() {
            return Some((*place, &text[span]));
        }
        let marks = text[span.end..].find(|c: char| c.is_alphanumeric() || c == '\n');
        let mut end = marks.map_or(text.len(), |length| span.end + length);
        if end > span.end && is_minus(text, text.floor_char_boundary(end - 1)) {
            end -= 1;
        }
        let mut filling = text[span.start..end].trim();
        for mark in before.chars() {
            filling = filling.strip_prefix(mark).unwrap_or(filling).trim();
        }
        for mark in after.chars().rev() {
            filling = filling.strip_suffix(mark).unwrap_or(filling).trim();
        }
        Some((*place, filling))
    }
}
