//! Holds a transcript against the rules.
//!
//! `claims` turns its lines into typed claims, each sure or unsure. `align` lines those up with the
//! game at the least cost; where the spins are known there is only one game to try. What does not
//! line up is a [`Mistake`], and `wording` puts each into words.

mod align;
mod causes;
mod claims;
mod listening;
mod mistake;
mod save;
mod wording;

use std::sync::Arc;

pub use causes::{Distinct, distinct};
pub use claims::{Patterns, Phrase, prompt_for};
pub use listening::{Cues, Listening};
pub use mistake::{Mistake, Slip, Spin};
pub use save::to_log;

use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces, PlayerKind, Rules, Seat};
use crate::engine::state::Input;
use crate::engine::text::decode;
use crate::engine::transcript::Level;
use crate::engine::transcript::{Cast, clean, without_tool_lines};
use crate::engine::verdict::Finding;
use claims::Page;

pub struct Checker {
    pub game: Game,
    pub patterns: Patterns,
    pub level: Level,
    ignored: Vec<String>,
}

/// What is known of a game apart from its transcript.
#[derive(Default)]
pub struct Known<'a> {
    /// The kind that was asked for at each seat, and the names that were typed.
    pub kinds: &'a [PlayerKind],
    pub names: &'a [String],
    /// The players themselves, where a log gives them.
    pub cast: Option<&'a Cast>,
    /// The spins, and any answers. Past their end the transcript is not read.
    pub inputs: Option<&'a [Input]>,
    /// Where the program drew each spin. A spin's words lie between its cut and the next.
    pub cuts: &'a [Cut],
    /// Whether it was stopped as it drew one more.
    pub was_stopped: bool,
}

/// A moment in a transcript, by the lines on each side. They are one line if it falls within that.
#[derive(Clone, Copy)]
pub struct Cut {
    pub line_before: u32,
    pub line_after: u32,
}

/// What a transcript showed.
pub struct Reading {
    pub cast: Cast,
    pub turns: Vec<Turn>,
    /// The spins and answers that explain it.
    pub inputs: Vec<Input>,
    /// Each time that a mistake was made, in order.
    pub mistakes: Vec<Mistake>,
    pub extent: Extent,
    /// The first byte of the transcript that was not read.
    pub read_to: usize,
    rounds: usize,
    last_spin: Option<Spin>,
}

/// How far a transcript goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    GameEnd,
    /// As far as the known inputs do.
    InputsEnd,
    CutShort,
    /// The search stopped at its own limit, which says nothing of where the program stopped.
    GivenUp,
}

/// One spin, as it was read.
#[derive(Clone, Debug)]
pub struct Turn {
    pub seat: Seat,
    pub line: usize,
    /// The spinner's basket.
    pub before: i32,
    pub after: i32,
    /// The likeliest face, and every face that fits.
    pub face: FaceId,
    pub faces: Faces,
    pub breaks_a_rule: bool,
    /// Whether a sure claim bears out `after`, or the end of the game does.
    pub is_confirmed: bool,
}

impl Reading {
    /// Whether it has turns, and sure claims give the totals of most.
    pub fn is_understood(&self) -> bool {
        let followed = self
            .turns
            .iter()
            .filter(|turn| turn.is_confirmed || turn.breaks_a_rule);
        2 * followed.count() >= self.turns.len().max(1)
    }

    /// Notes that the program was seen to spin again at `line`, after the last turn.
    pub fn plays_on(&mut self, line: usize) {
        let Some(spin) = self.last_spin else { return };
        let slip = Slip::PlaysOn {
            winner: spin.fills_basket.then_some(spin.seat),
        };
        // Its closing words were looked for in the wrong place.
        self.mistakes
            .retain(|mistake| mistake.turns_before <= spin.index);
        self.mistakes.push(Mistake {
            line: Some(line),
            round: self.rounds,
            spin: Some(spin),
            turns_before: spin.index + 1,
            ..Mistake::new(slip)
        });
    }
}

impl Checker {
    pub fn new(rules: &Arc<Rules>, level: Option<Level>) -> Result<Self> {
        let game = Game::new(rules)?;
        let listening = Listening::read(rules)?;
        let patterns = Patterns::new(rules, &game.syntax().questions, listening.cues);
        Ok(Self {
            game,
            patterns,
            level: level.unwrap_or(listening.level),
            ignored: listening.ignore,
        })
    }

    /// A capture as text, without what the level ignores about how it was made.
    pub fn decode(&self, bytes: Vec<u8>) -> String {
        match self.level {
            Level::Bytes => String::from_utf8_lossy(&bytes).into_owned(),
            _ => without_tool_lines(clean(&decode(&bytes))).0,
        }
    }

    pub fn check(&mut self, text: &str, known: &Known) -> Result<Reading> {
        let rules = self.game.rules.clone();
        let text = claims::without_ignored_lines(text, &self.ignored);
        let page = Page::read(&rules, &self.patterns, &text, known)?;
        align::align(&page, &mut self.game, self.level, known)
    }

    /// One finding for each cause.
    pub fn findings(&self, reading: &Reading) -> Vec<Finding> {
        let mistakes = distinct(&self.game.rules, reading.mistakes.iter());
        mistakes
            .iter()
            .map(|mistake| self.finding(mistake, &reading.cast))
            .collect()
    }

    pub fn finding(&self, mistake: &Distinct, cast: &Cast) -> Finding {
        wording::finding(&self.game.rules, cast, self.level, mistake)
    }
}

impl Checker {
    /// The mistakes in the transcript of a game whose players and inputs are known.
    pub fn check_known(
        &mut self,
        bytes: &[u8],
        cast: &Cast,
        inputs: &[Input],
    ) -> Result<Vec<Finding>> {
        use crate::engine::verdict::{Code, FindingKind};
        let text = self.decode(bytes.to_vec());
        let known = Known {
            cast: Some(cast),
            inputs: Some(inputs),
            ..Known::default()
        };
        let reading = self.check(&text, &known)?;
        let mut findings = self.findings(&reading);
        let unread = text[reading.read_to..].trim_start();
        if reading.extent == Extent::InputsEnd && !unread.is_empty() {
            let finding = Finding::new(
                FindingKind::Format,
                Code::ExtraLine,
                "the transcript goes on after the replay ends",
            );
            let line = 1 + text[..text.len() - unread.len()].matches('\n').count();
            findings.push(Finding {
                line: Some(line),
                found: unread.lines().next().map(str::to_owned),
                ..finding
            });
        }
        Ok(findings)
    }
}
