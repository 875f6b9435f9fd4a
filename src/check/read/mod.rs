//! Cuts a transcript into pieces and works out what each one is, without playing the game.

mod attempt;
mod guess;
mod pattern;
mod patterns;
mod scan;
mod set_up;
mod shell;
mod words;

use std::ops::Range;

pub use pattern::key;
pub use patterns::Patterns;
pub use words::{Words, prompt_for};

use crate::base::error::Result;
use crate::rules::{Field, Flow, MessageId, Rules};
use crate::transcript::Cast;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Flow(Flow),
    /// One of the script's messages.
    Said,
    /// An offer to play again.
    Again,
    /// Nothing that we know: a free message, or an extra line.
    Text,
}

/// One message, or one line of anything else.
#[derive(Clone, Debug)]
pub struct Piece {
    span: Range<u32>,
    /// What was typed after it.
    answer: Range<u32>,
    pub line: u32,
    pub role: Role,
    /// The pattern that it fits. With none, its role is a guess.
    pattern: Option<u16>,
    /// One bit for each seat that it names, by number or by name.
    seats: u8,
    /// Line breaks since the last piece.
    pub gap: u8,
}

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

pub fn read<'a>(rules: &'a Rules, patterns: &'a Patterns, text: &'a str) -> Result<Page<'a>> {
    let (pieces, echoed) = scan::scan(rules, patterns, text)?;
    let mut page = Page { rules, patterns, text, pieces, echoed, cast: Cast::new(rules, &[]), typed: Vec::new() };
    shell::trim(&mut page);
    let body = set_up::read(&mut page);
    guess::roles(&mut page, body);
    Ok(page)
}

impl Role {
    pub fn is_pause(self) -> bool {
        matches!(self, Self::Flow(Flow::BeforeSpin | Flow::AfterStandings))
    }

    pub fn is_ending(self) -> bool {
        matches!(self, Self::Flow(Flow::Cry | Flow::Won | Flow::AllWon | Flow::AllLost))
    }

    pub fn is_set_up(self) -> bool {
        matches!(self, Self::Flow(flow) if flow.id() <= Flow::Seated.id())
    }

    /// Whether it shows that a turn is being taken.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Flow(Flow::Turn) | Self::Said)
    }
}

impl Piece {
    pub fn is_exact(&self) -> bool {
        self.pattern.is_some()
    }

    pub fn could_be(&self, seat: usize) -> bool {
        self.seats == 0 || self.seats & 1 << seat != 0
    }

    /// The seat that it names, if it names only one.
    pub fn seat(&self) -> Option<usize> {
        self.seats.is_power_of_two().then(|| self.seats.trailing_zeros() as usize)
    }

    pub fn first_seat(&self) -> usize {
        self.seats.trailing_zeros() as usize % 8
    }
}

impl<'a> Page<'a> {
    pub fn text(&self, piece: &Piece) -> &'a str {
        &self.text[piece.span.start as usize..piece.span.end as usize]
    }

    pub fn answer(&self, piece: &Piece) -> &'a str {
        self.text[piece.answer.start as usize..piece.answer.end as usize].trim()
    }

    pub fn message(&self, piece: &Piece) -> Option<MessageId> {
        piece.pattern.map(|pattern| self.patterns.get(pattern).message)
    }

    /// What stands in each slot of `message`, if the piece is in one of its wordings.
    pub fn slots(&self, piece: &Piece, message: MessageId) -> Option<Vec<(usize, &'a str)>> {
        piece.pattern.and_then(|_| self.patterns.slots(message, self.text(piece)))
    }

    /// What stands in a field of the piece's own message.
    pub fn field(&self, piece: &Piece, field: Field) -> Option<&'a str> {
        let message = self.message(piece)?;
        let slot = self.rules.messages[message].slot(field)?;
        self.slots(piece, message)?.into_iter().find(|&(found, _)| found == slot).map(|(_, text)| text)
    }

    /// The words of some pieces, with the players' names taken out.
    pub fn words(&self, pieces: &[Piece]) -> Words {
        let mut words = Words::default();
        pieces.iter().for_each(|piece| words.add(self.text(piece), &self.cast));
        words
    }

    /// The seats that some words name, as `Timmy` or as `Player 1`.
    pub fn seats_named(&self, words: &Words) -> u8 {
        let numbered =
            words.numbers_after(&self.patterns.seat_cues).filter(|seat| (1..=self.rules.seats as i64).contains(seat));
        numbered.fold(words.named, |seats, seat| seats | 1 << (seat - 1))
    }

    /// A row's words without its picture, and the picture.
    pub fn split_picture(&self, piece: &Piece) -> (Words, &'a str) {
        let (text, mut words) = (self.text(piece), Words::default());
        let (before, picture) = text.split_at(guess::picture_start(text, self.rules.cherries as usize));
        words.add(before, &self.cast);
        (words, picture)
    }
}
