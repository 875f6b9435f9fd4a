//! Finds where a transcript has each of the narrator's lines in the right words.

use std::ops::Range;

use super::page::Page;
use super::story::{Story, Told};
use crate::engine::rules::Rules;
use crate::engine::transcript::{Cast, Glyphs, Level, is_singular_of, same_at, words};

/// A line that was not recognised is looked for within this many bytes, or a long transcript would take very long.
const NEARBY: usize = 600;

pub struct Locator<'a> {
    pub rules: &'a Rules,
    pub cast: &'a Cast,
    pub page: &'a Page,
    pub level: Level,
}

impl Locator<'_> {
    /// A place for each line that is there. Only those of the seating can be out of order.
    pub fn places(&self, story: &Story) -> Vec<Option<Range<usize>>> {
        let mut next_heard = vec![self.page.text.len(); story.lines.len() + 1];
        for (index, told) in story.lines.iter().enumerate().rev() {
            next_heard[index] = told
                .heard
                .as_ref()
                .map_or(next_heard[index + 1], |span| span.start);
        }
        let mut places: Vec<Option<Range<usize>>> = Vec::new();
        let mut cursor = 0;
        for (index, told) in story.lines.iter().enumerate() {
            let window = cursor.min(next_heard[index + 1])..next_heard[index + 1];
            let place = match &told.heard {
                Some(span) if told.is_faulted => Some(self.page.lines_round(span))
                    .map(|lines| lines.start.max(window.start)..lines.end.min(window.end)),
                Some(span) => self
                    .occurrences(told, window)
                    .into_iter()
                    .find(|place| place.start < span.end && span.start < place.end),
                None if index < story.seating => {
                    let mut free = self.occurrences(told, 0..window.end);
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
                        .min(self.page.text.floor_char_boundary(window.start + NEARBY));
                    self.occurrences(told, window.start..end).into_iter().next()
                }
            };
            cursor = cursor.max(place.as_ref().map_or(0, |place| place.end));
            places.push(place);
        }
        places
    }

    /// Each place within `window` that has a line, in any of the wordings that are right for it.
    pub fn occurrences(&self, told: &Told, window: Range<usize>) -> Vec<Range<usize>> {
        let line = &told.line;
        let accepted = self.rules.messages[line.message].accept.iter();
        let others = accepted.map(|wording| line.worded(self.rules, self.cast, wording));
        let singular =
            std::iter::once_with(|| with_singulars(&line.text, &self.page.text[window.clone()]));
        let wordings = [line.text.clone()]
            .into_iter()
            .chain(others)
            .chain(singular.flatten());
        let mut all = wordings.map(|wording| self.find(wording.trim(), window.clone()));
        all.find(|places| !places.is_empty()).unwrap_or_default()
    }

    fn find(&self, wording: &str, window: Range<usize>) -> Vec<Range<usize>> {
        let text = &self.page.text[window.clone()];
        let (wanted, _) = self.squeezed(wording);
        let (squeezed, origins) = self.squeezed(text);
        let starts = squeezed
            .match_indices(&wanted)
            .filter(|_| !wanted.is_empty());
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

    /// Text without its spacing, and where each of its bytes came from.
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

/// A line with `1 cherry` for `1 cherries`, if the text has that. Good grammar is no mistake.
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
