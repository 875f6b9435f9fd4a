//! Fits one pattern at one place in a text, backtracking over names and pictures.

use std::collections::BTreeSet;
use std::ops::Range;

use super::pattern::{Atom, Pattern, is_number};
use crate::base::limits;
use crate::rules::Field;
use crate::transcript::is_minus;

/// Bounds the backtracking in one attempt.
const STEPS: usize = 3_000;

pub struct Attempt<'a> {
    pattern: &'a Pattern,
    glyphs: &'a [String; 2],
    text: &'a str,
    may_end: &'a dyn Fn(usize) -> bool,
    steps: usize,
    /// Each slot's atom and span, last first.
    pub slots: Vec<(usize, Range<usize>)>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        pattern: &'a Pattern,
        glyphs: &'a [String; 2],
        text: &'a str,
        may_end: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        Self {
            pattern,
            glyphs,
            text,
            may_end,
            steps: 0,
            slots: Vec::new(),
        }
    }

    /// Fits the atoms from `atom` on at `at`, and tells where they end.
    pub fn fit(&mut self, atom: usize, at: usize) -> Option<usize> {
        self.steps += 1;
        match self.pattern.atoms.get(atom).filter(|_| self.steps < STEPS) {
            None if self.steps >= STEPS => None,
            None => self.end(at),
            Some(Atom::Letters(forms)) => forms
                .iter()
                .find_map(|form| self.fit(atom + 1, self.letters(at, form)?)),
            Some(&Atom::Slot { field, .. }) => {
                let (start, ends) = match field {
                    Field::Picture => (at, self.picture_ends(at)),
                    _ if is_number(field) => {
                        self.number(at).map(|span| (span.start, vec![span.end]))?
                    }
                    _ => (at, self.word_ends(at, field == Field::Name)),
                };
                let (end, whole) = ends
                    .into_iter()
                    .find_map(|end| Some((end, self.fit(atom + 1, end)?)))?;
                self.slots.push((atom, start..end));
                Some(whole)
            }
        }
    }

    /// The next letter or digit, unless it is far off.
    fn next_letter(&self, at: usize) -> Option<(usize, char)> {
        self.text[at..]
            .char_indices()
            .take(200)
            .find(|(_, c)| c.is_alphanumeric())
            .map(|(skip, c)| (at + skip, c))
    }

    fn letters(&self, mut at: usize, mut wanted: &str) -> Option<usize> {
        while !wanted.is_empty() {
            let (found, c) = self.next_letter(at)?;
            wanted = c
                .to_lowercase()
                .try_fold(wanted, |wanted, c| wanted.strip_prefix(c))?;
            at = found + c.len_utf8();
        }
        Some(at)
    }

    fn number(&self, at: usize) -> Option<Range<usize>> {
        let (start, _) = self.next_letter(at).filter(|(_, c)| c.is_ascii_digit())?;
        let end = start
            + self.text[start..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
        let signed =
            start > at && self.text.as_bytes()[start - 1] == b'-' && is_minus(self.text, start - 1);
        Some(start - usize::from(signed)..end)
    }

    /// Where a name or a word could end, shortest first.
    fn word_ends(&self, at: usize, may_be_empty: bool) -> Vec<usize> {
        let line = self.text[at..]
            .char_indices()
            .take(limits::NAME_CHARS + 20)
            .take_while(|&(_, c)| c != '\n');
        let ends = line
            .filter(|(_, c)| c.is_alphanumeric())
            .map(|(end, c)| at + end + c.len_utf8());
        let within_number = |&end: &usize| {
            self.text.as_bytes()[end - 1].is_ascii_digit()
                && self.text[end..].starts_with(|c: char| c.is_ascii_digit())
        };
        ends.filter(|end| !within_number(end))
            .chain(may_be_empty.then_some(at))
            .collect()
    }

    /// Where a picture could end, longest first. It may stand on a line of its own.
    fn picture_ends(&self, at: usize) -> Vec<usize> {
        let (mut ends, rest) = (vec![at], &self.text[at..]);
        if rest.starts_with(char::is_alphabetic) && self.text[..at].ends_with(char::is_alphabetic) {
            return Vec::new();
        }
        let line = rest
            .trim_start_matches([' ', '\t', '.', ':'])
            .strip_prefix('\n')
            .unwrap_or(rest);
        for glyph in line.split_whitespace().take(2 * limits::CHERRIES as usize) {
            let start = glyph.as_ptr().addr() - self.text.as_ptr().addr();
            if self.text[ends[ends.len() - 1].max(self.text.len() - line.len())..start]
                .contains('\n')
            {
                break;
            }
            // Glyphs may be run together, as in `**OO` or `XXXOO`; a word has more kinds of letter.
            let kinds: BTreeSet<char> = glyph.chars().filter(|c| c.is_alphanumeric()).collect();
            if kinds.len() > 1 + usize::from(glyph.len() > 3)
                && !self.glyphs.iter().any(|known| known == glyph)
            {
                break;
            }
            ends.push(start + glyph.len());
        }
        ends.reverse();
        ends
    }

    /// Takes the closing punctuation, and the spaces after it.
    fn end(&self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        let marks = &rest[..rest
            .find(|c: char| c.is_alphanumeric() || c == '\n')
            .unwrap_or(rest.len())];
        let ends_line = !rest[marks.len()..].starts_with(char::is_alphanumeric);
        let strip = |rest: &'_ str, mark: char| rest.trim_start().strip_prefix(mark).map(str::len);
        let tail = self.pattern.tail.chars().try_fold(marks, |rest, mark| {
            strip(rest, mark).map(|left| &rest[rest.len() - left..])
        });
        let ends_in_slot = matches!(self.pattern.atoms.last(), Some(Atom::Slot { .. }));
        if self.pattern.atoms.is_empty() && tail.is_none()
            || marks.is_empty() && !ends_line && (ends_in_slot || !self.pattern.is_prompt)
        {
            return None;
        }
        if self.pattern.is_prompt && tail.is_some() && !self.pattern.tail.is_empty() {
            return tail.map(|rest| at + marks.len() - rest.trim_start_matches([' ', '\t']).len());
        }
        if ends_line {
            return Some(at + marks.len())
                .filter(|&end| self.pattern.is_prompt || (self.may_end)(end));
        }
        let rest = tail
            .unwrap_or(marks)
            .trim_start_matches(|c: char| !c.is_whitespace())
            .trim_start();
        Some(at + marks.len() - rest.len())
            .filter(|&end| self.pattern.is_prompt && !ends_in_slot || (self.may_end)(end))
    }
}
