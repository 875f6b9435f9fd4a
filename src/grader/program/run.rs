//! One run of a program: what it printed, what was typed, and when it drew a random number.

use crate::engine::text::{line_starts, shorten};
use crate::engine::transcript::clean;

/// The longest line of a program's output that a report quotes.
const QUOTED_CHARS: usize = 200;

pub struct Run {
    pub events: Vec<Event>,
    pub exit: Exit,
    pub left_strays: bool,
}

#[derive(Clone)]
pub enum Event {
    Printed(String),
    Typed(String),
    Drew(Draw),
}

/// A call for a random number. Where a token seeds a whole burst, only the burst's first is recorded.
#[derive(Clone, Copy)]
pub struct Draw {
    /// Stands for the place in the program that called.
    pub site: u64,
    /// What the program's own generator would have given.
    pub natural: u64,
    pub took_token: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    /// It wanted another token, and was stopped since there were no more.
    OutOfTokens,
    /// It wanted input, and there was no more to give.
    Unanswered,
    /// It used up its processor time without printing.
    Hung,
    Flooded,
    /// With the limit, in bytes.
    OutOfMemory(usize),
    OutOfTime,
    Interrupted,
}

/// What a program printed, as a terminal would show it.
pub struct Output {
    pub text: String,
    /// Where in the text each token was taken.
    pub cuts: Vec<usize>,
}

impl Event {
    pub fn printed(&self) -> Option<&str> {
        if let Self::Printed(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn took_token(&self) -> bool {
        matches!(self, Self::Drew(draw) if draw.took_token)
    }
}

impl Run {
    pub fn draws(&self) -> impl Iterator<Item = Draw> {
        self.events.iter().filter_map(|event| match event {
            Event::Drew(draw) => Some(*draw),
            _ => None,
        })
    }

    pub fn tokens_taken(&self) -> usize {
        self.draws().filter(|draw| draw.took_token).count()
    }

    /// What it printed after its last draw or answer.
    pub fn printed_last(&self) -> &str {
        match self.events.last() {
            Some(Event::Printed(text)) => text,
            _ => "",
        }
    }

    /// With what was typed, as a person would have seen it.
    pub fn transcript(&self) -> String {
        clean(&self.raw(true).text)
    }

    /// Of each answer there is only its ENTER, so lines have the same numbers as in the transcript.
    pub fn output(&self) -> Output {
        let raw = self.raw(false);
        let text = clean(&raw.text);
        let (raw_starts, starts) = (line_starts(&raw.text), line_starts(&text));
        let cut = |&at: &usize| {
            let line = raw_starts.partition_point(|&start| start <= at) - 1;
            let start = starts.get(line).copied().unwrap_or(text.len());
            let length = text[start..].find('\n').unwrap_or(text.len() - start);
            text.floor_char_boundary(
                start + clean(&raw.text[raw_starts[line]..at]).len().min(length),
            )
        };
        Output {
            cuts: raw.cuts.iter().map(cut).collect(),
            text,
        }
    }

    fn raw(&self, shows_typing: bool) -> Output {
        let mut raw = Output {
            text: String::new(),
            cuts: Vec::new(),
        };
        for event in &self.events {
            match event {
                Event::Printed(text) => raw.text += text,
                Event::Typed(line) => raw
                    .text
                    .extend([if shows_typing { line } else { "" }, "\n"]),
                Event::Drew(draw) => raw.cuts.extend(draw.took_token.then_some(raw.text.len())),
            }
        }
        raw
    }
}

impl Output {
    /// All that was printed from one token to the next.
    pub fn turn(&self, spin: usize) -> &str {
        let cut = |spin| self.cuts.get(spin).copied().unwrap_or(self.text.len());
        &self.text[cut(spin)..cut(spin + 1).max(cut(spin))]
    }

    /// All that was printed from the line on which a token was taken.
    pub fn after(&self, token: usize) -> &str {
        let cut = self.cuts.get(token).copied().unwrap_or(self.text.len());
        if cut == self.text.len() {
            return "";
        }
        &self.text[self.text[..cut].rfind('\n').map_or(0, |end| end + 1)..]
    }

    /// The first line that was printed after a token was taken, and its number.
    pub fn words_for(&self, spin: usize) -> (usize, &str) {
        let cut = self.cuts.get(spin).copied().unwrap_or(self.text.len());
        let rest = self.text[cut..].trim_start();
        let line = 1 + self.text[..self.text.len() - rest.len()]
            .matches('\n')
            .count();
        (line, rest.lines().next().unwrap_or_default())
    }
}

/// The last few lines of some output.
pub fn tail(text: &str, count: usize) -> String {
    let mut lines = Vec::from_iter(
        text.trim_end()
            .lines()
            .rev()
            .take(count)
            .map(|line| shorten(line, QUOTED_CHARS)),
    );
    lines.reverse();
    lines.join("\n")
}
