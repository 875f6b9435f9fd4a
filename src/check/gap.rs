//! Splits a transcript at the lines that are right, which leaves the gaps where anything may be wrong.
//!
//! If the rules print A, B, C and the transcript has A, X, C, then one gap lies between A and C. B is missing from it,
//! and X is its text. Between two right lines in a row the gap holds only spacing.

use std::ops::Range;

use super::alignment::{AlignedLine, Alignment};

pub struct Gap<'a> {
    /// Where its text is in the transcript.
    pub span: Range<usize>,
    /// The right line that the gap follows. The first gap has none.
    pub previous: Option<&'a AlignedLine>,
    /// The right line that follows the gap. The last gap has none.
    pub next: Option<&'a AlignedLine>,
    /// The lines that were due here, and were not found as the rules word them.
    pub missing: Vec<&'a AlignedLine>,
}

/// Returns the gaps in the transcript's order. `places` says where each line of the alignment was found, if it was.
pub fn gaps<'a>(
    alignment: &'a Alignment,
    places: &[Option<Range<usize>>],
    text_length: usize,
) -> Vec<Gap<'a>> {
    let open = |start: usize, previous: Option<usize>| {
        let first_due = previous.map_or(0, |index| index + 1);
        let missing = (first_due..places.len()).take_while(|&index| places[index].is_none());
        Gap {
            span: start..text_length,
            previous: previous.map(|index| &alignment.lines[index]),
            next: None,
            missing: missing.map(|index| &alignment.lines[index]).collect(),
        }
    };
    let mut found = found_lines(places);
    found.sort_by_key(|(_, place)| place.start);

    let mut gaps = Vec::new();
    let mut gap = open(0, None);
    for (index, place) in found {
        gap.span.end = place.start.max(gap.span.start);
        gap.next = Some(&alignment.lines[index]);
        gaps.push(gap);
        gap = open(place.end, Some(index));
    }
    gaps.push(gap);
    gaps
}

/// Returns the index and the place of each line that was found, in the order in which the rules print them.
pub fn found_lines(places: &[Option<Range<usize>>]) -> Vec<(usize, Range<usize>)> {
    let numbered = places.iter().cloned().enumerate();
    numbered
        .filter_map(|(index, place)| Some((index, place?)))
        .collect()
}

impl<'a> Gap<'a> {
    /// Returns a line by which a finding can say where in the game the gap is.
    pub fn nearest_line(&self) -> Option<&'a AlignedLine> {
        self.next
            .or(self.previous)
            .or(self.missing.first().copied())
    }

    /// Returns the line before the gap, if that was a question or a pause.
    pub fn prompt(&self) -> Option<&'a AlignedLine> {
        self.previous
            .filter(|aligned| aligned.line.answer.is_some())
    }

    pub fn is_between_right_lines(&self) -> bool {
        self.previous.is_some() && self.next.is_some()
    }

    /// Removes the blank lines from `missing`, and returns their text. They are judged as spacing, and not as words.
    pub fn take_blank_lines(&mut self) -> String {
        self.missing
            .extract_if(.., |aligned| aligned.line.to_string().trim().is_empty())
            .map(|aligned| aligned.line.to_string())
            .collect()
    }
}
