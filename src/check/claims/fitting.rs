//! Fits one pattern at one place in a text, backtracking over names and pictures.

use std::ops::Range;

use smallvec::SmallVec;

use super::pattern::{Atom, Pattern};
use crate::engine::limits;
use crate::engine::rules::Field;
use crate::engine::transcript::is_minus;

/// Bounds the backtracking in one fitting.
const STEPS: usize = 3_000;
/// How much space and punctuation may stand between two letters.
const LONGEST_GAP: usize = 200;
/// A name, and the padding before it.
const LONGEST_BLANK: usize = limits::NAME_CHARS + 20;
/// Glyphs that are run together, as in `XXXOO`, may be two kinds of letter once they are this many.
const GLYPHS_RUN_TOGETHER: usize = 4;

pub struct Fitting<'a> {
    pattern: &'a Pattern,
    glyphs: &'a [String; 2],
    text: &'a str,
    may_end: &'a dyn Fn(usize) -> bool,
    steps: usize,
    /// Each blank's atom and span, last first.
    pub blanks: Vec<(usize, Range<usize>)>,
}

impl<'a> Fitting<'a> {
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
            blanks: Vec::new(),
        }
    }

    /// Fits the atoms from `atom` on at byte `at`, and tells where they end.
    pub fn fit(&mut self, atom: usize, at: usize) -> Option<usize> {
        self.steps += 1;
        if self.steps > STEPS {
            return None;
        }
        let field = match self.pattern.atoms.get(atom) {
            None => return self.end(at),
            Some(Atom::Letters(forms)) => {
                return forms
                    .iter()
                    .find_map(|form| self.fit(atom + 1, self.letters(at, form)?));
            }
            Some(Atom::Blank { field, .. }) => *field,
        };
        let mut start = at;
        let ends = if field == Field::Picture {
            self.picture_ends(at)
        } else if field.is_number() {
            let number = self.number(at)?;
            start = number.start;
            vec![number.end]
        } else {
            self.word_ends(at, field == Field::Name)
        };
        for end in ends {
            if let Some(whole) = self.fit(atom + 1, end) {
                self.blanks.push((atom, start..end));
                return Some(whole);
            }
        }
        None
    }

    fn next_letter(&self, at: usize) -> Option<(usize, char)> {
        let (skipped, letter) = self.text[at..]
            .char_indices()
            .take(LONGEST_GAP)
            .find(|(_, c)| c.is_alphanumeric())?;
        Some((at + skipped, letter))
    }

    fn letters(&self, mut at: usize, mut wanted: &str) -> Option<usize> {
        while !wanted.is_empty() {
            let (found_at, letter) = self.next_letter(at)?;
            for lower in letter.to_lowercase() {
                wanted = wanted.strip_prefix(lower)?;
            }
            at = found_at + letter.len_utf8();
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
        let has_sign = self.text[at..start].ends_with('-') && is_minus(self.text, start - 1);
        Some(start - usize::from(has_sign)..end)
    }

    /// Where a name or a word could end, shortest first. It never ends inside a number.
    fn word_ends(&self, at: usize, may_be_empty: bool) -> Vec<usize> {
        let is_digit = |c: char| c.is_ascii_digit();
        let mut ends = Vec::new();
        for (offset, c) in self.text[at..]
            .char_indices()
            .take(LONGEST_BLANK)
            .take_while(|&(_, c)| c != '\n')
        {
            let end = at + offset + c.len_utf8();
            if c.is_alphanumeric() && !(is_digit(c) && self.text[end..].starts_with(is_digit)) {
                ends.push(end);
            }
        }
        ends.extend(may_be_empty.then_some(at));
        ends
    }

    /// Where a picture could end, longest first. It may stand on a line of its own.
    fn picture_ends(&self, at: usize) -> Vec<usize> {
        let rest = &self.text[at..];
        if rest.starts_with(char::is_alphabetic) && self.text[..at].ends_with(char::is_alphabetic) {
            return Vec::new();
        }
        let from_picture = rest
            .trim_start_matches([' ', '\t', '.', ':'])
            .strip_prefix('\n')
            .unwrap_or(rest);
        let mut end = self.text.len() - from_picture.len();
        let mut ends = vec![at];
        let line = from_picture.split('\n').next().unwrap_or_default();
        for spaced in line
            .split_inclusive(char::is_whitespace)
            .take(4 * limits::CHERRIES as usize)
        {
            let glyphs = spaced.trim_end();
            if !self.is_glyphs(glyphs) {
                break;
            }
            if !glyphs.is_empty() {
                ends.push(end + glyphs.len());
            }
            end += spaced.len();
        }
        ends.reverse();
        ends
    }

    /// A word has more kinds of letter than glyphs do.
    fn is_glyphs(&self, text: &str) -> bool {
        let mut letters: SmallVec<[char; 16]> =
            text.chars().filter(|c| c.is_alphanumeric()).collect();
        letters.sort_unstable();
        letters.dedup();
        let most = if text.len() >= GLYPHS_RUN_TOGETHER {
            2
        } else {
            1
        };
        letters.len() <= most || self.glyphs.iter().any(|glyph| glyph == text)
    }

    /// Takes the closing punctuation, and the spaces after it.
    fn end(&self, at: usize) -> Option<usize> {
        let pattern = self.pattern;
        let rest = &self.text[at..];
        let marks = &rest[..rest
            .find(|c: char| c.is_alphanumeric() || c == '\n')
            .unwrap_or(rest.len())];
        let marks_end = at + marks.len();
        let ends_line = !self.text[marks_end..].starts_with(char::is_alphanumeric);
        let ends_in_blank = matches!(pattern.atoms.last(), Some(Atom::Blank { .. }));
        let after_tail = pattern
            .tail
            .chars()
            .try_fold(marks, |rest, mark| rest.trim_start().strip_prefix(mark));

        let splits_a_word = marks.is_empty() && !ends_line && (ends_in_blank || !pattern.is_prompt);
        if splits_a_word || pattern.atoms.is_empty() && after_tail.is_none() {
            return None;
        }
        if let Some(rest) = after_tail.filter(|_| pattern.is_prompt && !pattern.tail.is_empty()) {
            return Some(marks_end - rest.trim_start_matches([' ', '\t']).len());
        }
        if ends_line {
            return Some(marks_end).filter(|&end| pattern.is_prompt || (self.may_end)(end));
        }
        let next_marks = after_tail
            .unwrap_or(marks)
            .trim_start_matches(|c: char| !c.is_whitespace())
            .trim_start();
        Some(marks_end - next_marks.len())
            .filter(|&end| pattern.is_prompt && !ends_in_blank || (self.may_end)(end))
    }
}
