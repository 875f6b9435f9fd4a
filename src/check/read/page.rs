//! A transcript as pieces, and what can be read from each.

use super::patterns::VERY_LIKE;
use super::{Patterns, Piece, Role, Words, set_up};
use crate::rules::{Field, Flow, MessageId, Rules};
use crate::transcript::Cast;

pub struct Page<'a> {
    pub rules: &'a Rules,
    pub patterns: &'a Patterns,
    pub text: &'a str,
    pub pieces: Vec<Piece>,
    /// Whether typed answers show.
    pub echoed: bool,
    /// The players as the transcript shows them.
    pub cast: Cast,
    /// What was typed for each seat.
    pub typed: Vec<set_up::Typed>,
}

impl<'a> Page<'a> {
    pub fn text(&self, piece: &Piece) -> &'a str {
        &self.text[piece.span.start as usize..piece.span.end as usize]
    }

    pub fn answer(&self, piece: &Piece) -> &'a str {
        self.text[piece.answer.start as usize..piece.answer.end as usize].trim()
    }

    pub fn message(&self, piece: &Piece) -> Option<MessageId> {
        piece
            .pattern
            .map(|pattern| self.patterns.get(pattern).message)
    }

    /// What stands in each slot of `message`, if the piece is in one of its wordings.
    pub fn slots(&self, piece: &Piece, message: MessageId) -> Option<Vec<(usize, &'a str)>> {
        piece
            .pattern
            .and_then(|_| self.patterns.slots(message, self.text(piece)))
    }

    /// What stands in a field of the piece's own message.
    pub fn field(&self, piece: &Piece, field: Field) -> Option<&'a str> {
        let message = self.message(piece)?;
        let slot = self.rules.messages[message].slot(field)?;
        self.slots(piece, message)?
            .into_iter()
            .find(|&(found, _)| found == slot)
            .map(|(_, text)| text)
    }

    /// The words of some pieces, with the players' names taken out.
    pub fn words(&self, pieces: &[Piece]) -> Words {
        let mut words = Words::default();
        pieces
            .iter()
            .for_each(|piece| words.add(self.text(piece), &self.cast));
        words
    }

    /// The seats that some words name, as `Timmy` or as `Player 1`.
    pub fn seats_named(&self, words: &Words) -> u8 {
        let numbered = words
            .numbers_after(&self.patterns.seat_cues)
            .filter(|seat| (1..=self.rules.seats as i64).contains(seat));
        numbered.fold(words.named, |seats, seat| seats | 1 << (seat - 1))
    }

    /// A row's words without its picture, and the picture.
    pub fn split_picture(&self, piece: &Piece) -> (Words, &'a str) {
        let (text, mut words) = (self.text(piece), Words::default());
        let (before, picture) = text.split_at(picture_start(text, self.rules.cherries as usize));
        words.add(before, &self.cast);
        (words, picture)
    }

    /// How many seats were asked about.
    pub fn asked(&self) -> usize {
        let set_up = self.pieces.iter().take_while(|piece| !piece.role.is_play());
        set_up
            .filter(|piece| piece.role == Role::Flow(Flow::AskKind))
            .count()
    }

    pub fn is_picture(&self, piece: &Piece) -> bool {
        let (words, picture) = self.split_picture(piece);
        !picture.is_empty() && words.plain().count() == 0
    }

    /// Whether the piece at `at` announces the end of the game, in any words.
    pub fn hails(&self, at: usize) -> bool {
        // A turn's first line tells the spin, even if it speaks of winning.
        if self.pieces[at].role != Role::Text
            || self.pieces[..at]
                .last()
                .is_some_and(|before| before.role.leads_in())
        {
            return self.pieces[at].role.is_ending();
        }
        let (words, cues) = (self.words(&self.pieces[at..=at]), &self.rules.grading.cues);
        words.has(&cues.win)
            || words.length(cues).is_some()
            || self.patterns.likeness(&words, Flow::Cry.id()) >= VERY_LIKE
    }
}

/// Where the run of about `cherries` glyphs that ends a line starts, or the line's length if there is none.
fn picture_start(text: &str, cherries: usize) -> usize {
    let (mut kinds, mut count, mut start) = (Vec::new(), 0, text.len());
    for (at, glyph) in text
        .char_indices()
        .rev()
        .filter(|&(_, c)| !c.is_whitespace() && !"[]()|".contains(c))
    {
        if !kinds.contains(&glyph) {
            kinds.push(glyph);
        }
        if kinds.len() > 2
            || count == cherries
            || "!?".contains(glyph)
            || glyph.is_ascii_digit() && glyph != '0'
        {
            break;
        }
        (count, start) = (count + 1, at);
    }
    if count >= cherries.max(5) - 1 {
        start
    } else {
        text.len()
    }
}
