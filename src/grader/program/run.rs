//! One run of a program: what it printed, what was typed, and when it drew a random number.

use crate::engine::text::{line_starts, shorten};
use crate::engine::transcript::clean;

/// The longest line of a program's output that a report quotes.
const QUOTED_CHARS: usize = 200;

pub struct Run {
    pub events: Vec<RunEvent>,
    pub exit: Exit,
    /// Whether the program left child processes running after it ended.
    pub left_strays: bool,
}

#[derive(Clone)]
pub enum RunEvent {
    Printed(String),
    Typed(String),
    Drew(Draw),
}

/// A call for a random number. Where a token seeds a whole burst, only the burst's first is recorded.
#[derive(Clone, Copy)]
pub struct Draw {
    /// A hash of the place in the program that made the call.
    pub site: u64,
    /// How many numbers the call could give. 0 stands for 2⁶⁴.
    pub count: u64,
    /// What the program's own generator would have given.
    pub own_value: u64,
    pub took_token: bool,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    /// The program wanted another token, and was stopped since there were no more.
    OutOfTokens,
    /// The program wanted input, and there was no more to give.
    Unanswered,
    /// The program computed for too long without printing.
    Hung,
    /// The program printed more than the limit on output.
    Flooded,
    /// The program used more memory than this limit, in bytes.
    OutOfMemory(usize),
    OutOfTime,
    Interrupted,
}

/// What a program printed, as a terminal would show it.
pub struct ProgramOutput {
    pub text: String,
    /// The byte offset in `text` at which each token was taken.
    pub cuts: Vec<usize>,
}

impl RunEvent {
    pub fn printed(&self) -> Option<&str> {
        if let Self::Printed(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn draw(&self) -> Option<Draw> {
        if let Self::Drew(draw) = self {
            Some(*draw)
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
        self.events.iter().filter_map(RunEvent::draw)
    }

    /// Returns the events from the taking of the token at index `token` on, or none if that token was never taken.
    pub fn events_from_token(&self, token: usize) -> &[RunEvent] {
        let mut starts = (0..self.events.len()).filter(|&place| self.events[place].took_token());
        starts.nth(token).map_or(&[], |start| &self.events[start..])
    }

    pub fn tokens_taken(&self) -> usize {
        self.draws().filter(|draw| draw.took_token).count()
    }

    /// Returns what the program printed after its last draw or answer.
    pub fn printed_last(&self) -> &str {
        match self.events.last() {
            Some(RunEvent::Printed(text)) => text,
            _ => "",
        }
    }

    /// Returns the output together with what was typed, as a person would have seen it.
    pub fn transcript(&self) -> String {
        clean(&self.raw(Typing::Shown).text)
    }

    /// Returns the output alone. Each answer leaves a line break, so lines have the same numbers as in the transcript.
    pub fn output(&self) -> ProgramOutput {
        let raw = self.raw(Typing::Hidden);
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
        ProgramOutput {
            cuts: raw.cuts.iter().map(cut).collect(),
            text,
        }
    }

    fn raw(&self, typing: Typing) -> ProgramOutput {
        let mut raw = ProgramOutput {
            text: String::new(),
            cuts: Vec::new(),
        };
        for event in &self.events {
            match event {
                RunEvent::Printed(text) => raw.text += text,
                RunEvent::Typed(line) => match typing {
                    Typing::Shown => raw.text.extend([line, "\n"]),
                    Typing::Hidden => raw.text.push('\n'),
                },
                RunEvent::Drew(draw) if draw.took_token => raw.cuts.push(raw.text.len()),
                RunEvent::Drew(_) => {}
            }
        }
        raw
    }
}

#[derive(Clone, Copy)]
enum Typing {
    Shown,
    Hidden,
}

impl ProgramOutput {
    /// Returns what was printed between the token at index `spin` and the next token.
    pub fn turn(&self, spin: usize) -> &str {
        let cut = |spin| self.cuts.get(spin).copied().unwrap_or(self.text.len());
        &self.text[cut(spin)..cut(spin + 1).max(cut(spin))]
    }

    /// Returns the output from the start of the line on which the token at index `token` was taken.
    pub fn after(&self, token: usize) -> &str {
        let cut = self.cuts.get(token).copied().unwrap_or(self.text.len());
        if cut == self.text.len() {
            return "";
        }
        &self.text[self.text[..cut].rfind('\n').map_or(0, |end| end + 1)..]
    }

    /// Returns the number and the text of the first line that was printed after the token at index `spin` was taken.
    pub fn words_for(&self, spin: usize) -> (usize, &str) {
        let cut = self.cuts.get(spin).copied().unwrap_or(self.text.len());
        let rest = self.text[cut..].trim_start();
        let line = 1 + self.text[..self.text.len() - rest.len()]
            .matches('\n')
            .count();
        (line, rest.lines().next().unwrap_or_default())
    }
}

/// Returns the last `count` lines of `text`, each shortened for quoting.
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
