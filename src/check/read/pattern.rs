//! Recognises the rules' messages in text, whatever their case, spacing and punctuation.
//!
//! Recognising loosely and judging strictly is what tells a slip in the wording from a wrong fact.

use std::collections::BTreeSet;
use std::ops::Range;

use super::words::Words;
use crate::base::limits;
use crate::rules::{Field, Flow, MessageId, Part, Rules, Template};
use crate::transcript::is_minus;

/// Bounds the backtracking in one attempt.
const STEPS: usize = 3_000;
/// A pattern with fewer letters than this could fit almost anything.
const SURE: usize = 4;

enum Atom {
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
    atoms: Vec<Atom>,
    /// The punctuation that ends it, without spaces.
    tail: String,
}

pub struct Patterns {
    /// Those with the most letters first.
    all: Vec<Pattern>,
    /// The words of each message, for each wording.
    words: Vec<Vec<Words>>,
    glyphs: [String; 2],
    /// The words that come before a seat's number.
    pub seat_cues: Vec<String>,
}

/// Only the letters and digits, in lower case.
pub fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Patterns {
    pub fn new(rules: &Rules) -> Self {
        let glyphs = [rules.words.in_basket.clone(), rules.words.on_tree.clone()];
        let mut patterns = Self { all: Vec::new(), words: Vec::new(), glyphs, seat_cues: Vec::new() };
        for (id, message) in rules.messages.iter().enumerate() {
            let mut wordings = [true, false].map(|human| (message.wording(human), Some(human))).to_vec();
            if wordings[0].0 == wordings[1].0 {
                wordings = vec![(wordings[0].0, None)];
            }
            wordings.extend(message.accept.iter().map(|wording| (Some(wording), None)));
            patterns.words.push(Vec::new());
            for (wording, human) in
                wordings.into_iter().filter_map(|(wording, human)| Some((wording?, human)))
            {
                patterns.add(rules, id, wording, human);
            }
        }
        patterns.all.retain(|pattern| !pattern.atoms.is_empty() || !pattern.tail.is_empty());
        patterns.all.sort_by_key(|pattern| std::cmp::Reverse(pattern.letters));
        patterns.all.truncate(u16::MAX.into());
        patterns
    }

    fn add(&mut self, rules: &Rules, id: MessageId, wording: &Template, human: Option<bool>) {
        let message = &rules.messages[id];
        let text =
            |at: usize| if let Some(Part::Text(text)) = wording.0.get(at) { text.as_str() } else { "" };
        let marks = |text: &str| text.replace(char::is_whitespace, "");
        let trailing = |text: &str| marks(text.rsplit(char::is_alphanumeric).next().unwrap_or_default());
        let mut atoms = Vec::new();
        for (at, part) in wording.0.iter().enumerate() {
            match part {
                Part::Text(text) if key(text).is_empty() => {}
                Part::Text(text) => atoms.push(Atom::Letters(vec![key(text)])),
                Part::Plural(_, forms) => {
                    atoms.push(Atom::Letters(forms.iter().map(|form| key(form)).collect()))
                }
                Part::Slot(slot) => {
                    let (field, before) = (message.slots[*slot].field, text(at.wrapping_sub(1)));
                    let after = marks(text(at + 1).split(char::is_alphanumeric).next().unwrap_or_default());
                    atoms.push(Atom::Slot { slot: *slot, field, before: trailing(before), after });
                    let cue = Words::of(before).plain().last().map(str::to_owned);
                    self.seat_cues
                        .extend(cue.filter(|cue| field == Field::Seat && !self.seat_cues.contains(cue)));
                }
            }
        }
        let (all_text, last): (String, _) =
            ((0..wording.0.len()).map(text).collect(), text(wording.0.len() - 1));
        let is_prompt = match Flow::of(id) {
            Some(flow) => flow.is_question() || matches!(flow, Flow::BeforeSpin | Flow::AfterStandings),
            None => {
                last.ends_with([' ', '?', ':', '>'])
                    || rules
                        .scripts
                        .iter()
                        .any(|script| script.text.contains(&format!("choose(\"{}\"", message.name)))
            }
        };
        self.words[id].push(Words::of(&all_text));
        self.all.push(Pattern {
            message: id,
            human,
            is_prompt,
            letters: key(&all_text).len(),
            atoms,
            tail: trailing(last),
        });
    }

    pub fn get(&self, pattern: u16) -> &Pattern {
        &self.all[usize::from(pattern)]
    }

    /// How like one of a message's wordings some words are, from 0 to 1.
    pub fn likeness(&self, words: &Words, message: MessageId) -> f64 {
        self.words[message].iter().map(|wording| words.likeness(wording)).fold(0.0, f64::max)
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.iter().flatten().any(|words| words.plain().any(|known| known == word))
    }

    /// The fullest pattern that fits from `start`, and where it ends. Any but a prompt must end where `may_end` allows.
    pub fn find(
        &self,
        text: &str,
        start: usize,
        wanted: impl Fn(&Pattern) -> bool,
        may_end: &dyn Fn(usize) -> bool,
    ) -> Option<(u16, usize)> {
        let first = text[start..]
            .chars()
            .take_while(|&c| c != '\n')
            .find(|c| c.is_alphanumeric())
            .and_then(|c| c.to_lowercase().next());
        (0..).zip(&self.all).filter(|(_, pattern)| pattern.may_start(first) && wanted(pattern)).find_map(
            |(number, pattern)| {
                let mut attempt =
                    Attempt { pattern, glyphs: &self.glyphs, text, may_end, steps: 0, slots: Vec::new() };
                attempt.from(0, start).map(|end| (number, end))
            },
        )
    }

    /// What stands in each slot, if all of `text` is a wording of `message`.
    pub fn slots<'t>(&self, message: MessageId, text: &'t str) -> Option<Vec<(usize, &'t str)>> {
        self.all.iter().filter(|pattern| pattern.message == message).find_map(|pattern| {
            let may_end = &|end: usize| !text[end..].contains(char::is_alphanumeric);
            let mut attempt =
                Attempt { pattern, glyphs: &self.glyphs, text, may_end, steps: 0, slots: Vec::new() };
            attempt.from(0, 0).filter(|&end| may_end(end))?;
            Some(
                attempt
                    .slots
                    .into_iter()
                    .rev()
                    .filter_map(|(atom, span)| pattern.atoms[atom].filling(text, span))
                    .collect(),
            )
        })
    }
}

impl Pattern {
    pub fn is_sure(&self) -> bool {
        self.letters >= SURE
    }

    pub fn starts_with_words(&self) -> bool {
        matches!(self.atoms.first(), Some(Atom::Letters(_)))
    }

    fn may_start(&self, first: Option<char>) -> bool {
        match self.atoms.first() {
            Some(Atom::Letters(forms)) => {
                forms.iter().any(|form| form.is_empty() || form.chars().next() == first)
            }
            Some(Atom::Slot { .. }) => true,
            None => first.is_none() || self.is_prompt,
        }
    }
}

impl Atom {
    /// A slot's text, with any punctuation of its own but not the wording's.
    fn filling<'t>(&self, text: &'t str, span: Range<usize>) -> Option<(usize, &'t str)> {
        let Self::Slot { slot, field, before, after } = self else { return None };
        if is_number(*field) {
            return Some((*slot, &text[span]));
        }
        let end = text[span.end..]
            .find(|c: char| c.is_alphanumeric() || c == '\n')
            .map_or(text.len(), |end| span.end + end);
        let end =
            if end > span.end && is_minus(text, text.floor_char_boundary(end - 1)) { end - 1 } else { end };
        let filling = before
            .chars()
            .fold(text[span.start..end].trim(), |text, mark| text.strip_prefix(mark).unwrap_or(text).trim());
        Some((
            *slot,
            after.chars().rev().fold(filling, |text, mark| text.strip_suffix(mark).unwrap_or(text).trim()),
        ))
    }
}

fn is_number(field: Field) -> bool {
    use Field::*;
    matches!(field, Seat | Age | Round | Basket | Tree | Counter(_) | Amount)
}

struct Attempt<'a> {
    pattern: &'a Pattern,
    glyphs: &'a [String; 2],
    text: &'a str,
    may_end: &'a dyn Fn(usize) -> bool,
    steps: usize,
    /// Each slot's atom and span, last first.
    slots: Vec<(usize, Range<usize>)>,
}

impl Attempt<'_> {
    /// Fits the atoms from `atom` on at `at`, and tells where they end.
    fn from(&mut self, atom: usize, at: usize) -> Option<usize> {
        self.steps += 1;
        match self.pattern.atoms.get(atom).filter(|_| self.steps < STEPS) {
            None if self.steps >= STEPS => None,
            None => self.end(at),
            Some(Atom::Letters(forms)) => {
                forms.iter().find_map(|form| self.from(atom + 1, self.letters(at, form)?))
            }
            Some(&Atom::Slot { field, .. }) => {
                let (start, ends) = match field {
                    Field::Picture => (at, self.picture_ends(at)),
                    _ if is_number(field) => self.number(at).map(|span| (span.start, vec![span.end]))?,
                    _ => (at, self.word_ends(at, field == Field::Name)),
                };
                let (end, whole) = ends.into_iter().find_map(|end| Some((end, self.from(atom + 1, end)?)))?;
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
            wanted = c.to_lowercase().try_fold(wanted, |wanted, c| wanted.strip_prefix(c))?;
            at = found + c.len_utf8();
        }
        Some(at)
    }

    fn number(&self, at: usize) -> Option<Range<usize>> {
        let (start, _) = self.next_letter(at).filter(|(_, c)| c.is_ascii_digit())?;
        let end = start + self.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        let signed = start > at && self.text.as_bytes()[start - 1] == b'-' && is_minus(self.text, start - 1);
        Some(start - usize::from(signed)..end)
    }

    /// Where a name or a word could end, shortest first.
    fn word_ends(&self, at: usize, may_be_empty: bool) -> Vec<usize> {
        let line =
            self.text[at..].char_indices().take(limits::NAME_CHARS + 20).take_while(|&(_, c)| c != '\n');
        let ends = line.filter(|(_, c)| c.is_alphanumeric()).map(|(end, c)| at + end + c.len_utf8());
        let within_number = |&end: &usize| {
            self.text.as_bytes()[end - 1].is_ascii_digit()
                && self.text[end..].starts_with(|c: char| c.is_ascii_digit())
        };
        ends.filter(|end| !within_number(end)).chain(may_be_empty.then_some(at)).collect()
    }

    /// Where a picture could end, longest first. It may stand on a line of its own.
    fn picture_ends(&self, at: usize) -> Vec<usize> {
        let (mut ends, rest) = (vec![at], &self.text[at..]);
        if rest.starts_with(char::is_alphabetic) && self.text[..at].ends_with(char::is_alphabetic) {
            return Vec::new();
        }
        let first = rest.split('\n').next().unwrap_or_default();
        let own_line = first.trim().trim_matches(['.', ':']).is_empty() && rest.len() > first.len();
        let from = if own_line { first.len() + 1 } else { 0 };
        for glyph in rest[from..]
            .split('\n')
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .take(2 * limits::CHERRIES as usize)
        {
            // Glyphs may be run together, as in `**OO` or `XXXOO`; a word has more kinds of letter.
            let kinds: BTreeSet<char> = glyph.chars().filter(|c| c.is_alphanumeric()).collect();
            if kinds.len() > 1 + usize::from(glyph.len() > 3)
                && !self.glyphs.iter().any(|known| known == glyph)
            {
                break;
            }
            ends.push(glyph.as_ptr().addr() - self.text.as_ptr().addr() + glyph.len());
        }
        ends.reverse();
        ends
    }

    /// Takes the closing punctuation, and the spaces after it.
    fn end(&self, at: usize) -> Option<usize> {
        let line = self.text[at..].split('\n').next().unwrap_or_default();
        let marks = &line[..line.find(char::is_alphanumeric).unwrap_or(line.len())];
        let strip = |rest: &'_ str, mark: char| rest.trim_start().strip_prefix(mark).map(str::len);
        let tail = self
            .pattern
            .tail
            .chars()
            .try_fold(marks, |rest, mark| strip(rest, mark).map(|left| &rest[rest.len() - left..]));
        let ends_in_slot = matches!(self.pattern.atoms.last(), Some(Atom::Slot { .. }));
        if self.pattern.atoms.is_empty() && tail.is_none()
            || marks.is_empty() && !line.is_empty() && (ends_in_slot || !self.pattern.is_prompt)
        {
            return None;
        }
        if self.pattern.is_prompt && tail.is_some() && !self.pattern.tail.is_empty() {
            return tail.map(|rest| at + marks.len() - rest.trim_start_matches([' ', '\t']).len());
        }
        if marks.len() == line.len() {
            return Some(at + line.len()).filter(|&end| self.pattern.is_prompt || (self.may_end)(end));
        }
        let rest = tail.unwrap_or(marks).trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
        Some(at + marks.len() - rest.len())
            .filter(|&end| self.pattern.is_prompt && !ends_in_slot || (self.may_end)(end))
    }
}
