//! Cuts a transcript into pieces and works out what each one is, without playing the game.

mod attempt;
mod guess;
mod identify;
mod interview;
mod page;
mod pattern;
mod patterns;
mod scan;
mod set_up;
mod shell;
mod words;

use std::ops::Range;

pub use page::Page;
pub use pattern::key;
pub use patterns::Patterns;
pub use words::{Words, prompt_for};

use crate::base::error::Result;
use crate::rules::{Flow, Rules};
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

pub fn read<'a>(rules: &'a Rules, patterns: &'a Patterns, text: &'a str) -> Result<Page<'a>> {
    let (pieces, echoed) = scan::scan(rules, patterns, text)?;
    let mut page = Page {
        rules,
        patterns,
        text,
        pieces,
        echoed,
        cast: Cast::new(rules, &[]),
        typed: Vec::new(),
    };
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
        matches!(
            self,
            Self::Flow(Flow::Cry | Flow::Won | Flow::AllWon | Flow::AllLost)
        )
    }

    pub fn is_set_up(self) -> bool {
        matches!(self, Self::Flow(flow) if flow.id() <= Flow::Seated.id())
    }

    /// Whether a spin's result may come next.
    pub fn leads_in(self) -> bool {
        matches!(self, Self::Flow(Flow::Turn | Flow::BeforeSpin))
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
        self.seats
            .is_power_of_two()
            .then(|| self.seats.trailing_zeros() as usize)
    }

    pub fn first_seat(&self) -> usize {
        self.seats.trailing_zeros() as usize % 8
    }
}
