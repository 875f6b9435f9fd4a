//! Finds where each line that the rules print appears in a transcript, in the right words.
//!
//! Both texts are stripped of spacing, and at the loose level of capitals and punctuation, so that a plain substring
//! search finds the candidates. Each candidate is then compared properly, at the level in force.

use std::ops::Range;

use super::alignment::{AlignedLine, Alignment};
use super::parsed::ParsedTranscript;
use crate::engine::rules::Rules;
use crate::engine::transcript::{Glyphs, Level, Lineup, is_singular_of, same_at, words};

/// A line that was not recognised is looked for within this many bytes, or a long transcript would take very long.
const NEARBY: usize = 600;

pub struct Locator<'a> {
    pub rules: &'a Rules,
    pub lineup: &'a Lineup,
    pub parsed: &'a ParsedTranscript,
    pub level: Level,
}

impl Locator<'_> {
    /// Returns where each line of the alignment is, if it is there. Only the set-up's lines may be out of order.
    pub fn places(&self, alignment: &Alignment) -> Vec<Option<Range<usize>>> {
        let mut next_match_start = vec![self.parsed.text.len(); alignment.lines.len() + 1];
        for (index, aligned) in alignment.lines.iter().enumerate().rev() {
            next_match_start[index] = aligned
                .matched
                .as_ref()
                .map_or(next_match_start[index + 1], |span| span.start);
        }
        let mut places: Vec<Option<Range<usize>>> = Vec::new();
        let mut cursor = 0;
        for (index, aligned) in alignment.lines.iter().enumerate() {
            let window = cursor.min(next_match_start[index + 1])..next_match_start[index + 1];
            let place = match &aligned.matched {
                Some(span) if aligned.is_faulted => Some(self.parsed.whole_lines(span))
                    .map(|lines| lines.start.max(window.start)..lines.end.min(window.end)),
                Some(span) => self
                    .occurrences(aligned, window)
                    .into_iter()
                    .find(|place| place.start < span.end && span.start < place.end),
                None if index < alignment.seating => {
                    let mut free = self.occurrences(aligned, 0..window.end);
                    free.retain(|place| {
                        places
                            .iter()
                            .flatten()
                            .all(|taken| taken.end <= place.start || place.end <= taken.start)
                    });
                    free.iter()
                        .find(|place| place.start >= cursor)
                        .or(free.first())
                        .cloned()
                }

                None => {
                    let end = window
                        .end
                        .min(self.parsed.text.floor_char_boundary(window.start + NEARBY));
                    self.occurrences(aligned, window.start..end)
                        .into_iter()
                        .next()
                }
            };
            cursor = cursor.max(place.as_ref().map_or(0, |place| place.end));
            places.push(place);
        }
        places
    }

    /// Returns each place within `window` that has the line, in the first of its accepted wordings that occurs there.
    pub fn occurrences(&self, aligned: &AlignedLine, window: Range<usize>) -> Vec<Range<usize>> {
        let line = &aligned.line;
        let accepted = self.rules.messages[line.message].accept.iter();
        let others = accepted.map(|wording| line.worded(self.rules, self.lineup, wording));
        let singular =
            std::iter::once_with(|| with_singulars(&line.text, &self.parsed.text[window.clone()]));
        let wordings = [line.text.clone()]
            .into_iter()
            .chain(others)
            .chain(singular.flatten());
        let mut all = wordings.map(|wording| self.find(wording.trim(), window.clone()));
        all.find(|places| !places.is_empty()).unwrap_or_default()
    }

    fn find(&self, wording: &str, window: Range<usize>) -> Vec<Range<usize>> {
        let text = &self.parsed.text[window.clone()];
        let (wanted, _) = self.squeezed(wording);
        if wanted.is_empty() {
            return Vec::new();
        }
        let (squeezed, origins) = self.squeezed(text);
        let starts = squeezed.match_indices(&wanted);
        let places = starts.map(|(at, _)| {
            let last = origins[at + wanted.len() - 1];
            let mut end = text.ceil_char_boundary(last + 1);
            if self.level == Level::Loose {
                end += text[end..]
                    .find(|c: char| c == '\n' || c.is_alphanumeric())
                    .unwrap_or(text.len() - end);
            }
            origins[at]..end
        });
        let glyphs = Glyphs::of(self.rules);
        let right =
            places.filter(|place| same_at(self.level, &glyphs, &text[place.clone()], wording));
        right
            .map(|place| window.start + place.start..window.start + place.end)
            .collect()
    }

    /// Returns the text without its spacing, and the offset in `text` that each remaining byte came from. At the loose
    /// level it keeps only letters and digits, in lower case.
    fn squeezed(&self, text: &str) -> (String, Vec<usize>) {
        let (mut kept, mut origins) = (String::new(), Vec::new());
        for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            if self.level < Level::Loose {
                kept.push(c);
            } else if c.is_alphanumeric() {
                kept.extend(c.to_lowercase());
            }
            origins.resize(kept.len(), at);
        }
        (kept, origins)
    }
}

/// Returns the line with `1 cherry` for `1 cherries`, if the text has that form. Good grammar is no mistake.
fn with_singulars(line: &str, text: &str) -> Option<String> {
    let after_ones = |text| {
        words(text)
            .zip(words(text).skip(1))
            .filter(|(one, _)| one.text == "1")
            .map(|(_, word)| word)
    };
    let mut changed = line.to_owned();
    for many in Vec::from_iter(after_ones(line)).into_iter().rev() {
        if let Some(one) = after_ones(text).find(|one| is_singular_of(one.text, many.text)) {
            changed.replace_range(many.span, one.text);
        }
    }
    (changed != line).then_some(changed)
}
