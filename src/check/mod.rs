//! Holds a transcript against the rules.
//!
//! `follow` recognises the rules' sentences and carries the set of states that the game could be in. A rule is broken
//! only when that set is empty. `diff` then compares the words with the narrator's, for the likeliest game that is left.

mod diff;
mod ending;
mod facts;
mod faults;
mod follow;
mod listening;
mod locate;
mod page;
mod path;
mod players;
mod runs;
mod save;
mod story;

use crate::engine::limits;
use crate::engine::text::thousands;
use std::sync::Arc;

pub use faults::takes_bad_answer;
pub use listening::{Cues, Listening, mentions};
pub use save::to_log;
pub use story::Turn;

use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::play::Replay;
use crate::engine::rules::{Field, Role, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::{Capture, Cast, Level, Narrator, Phrase, Phrasebook};
use crate::engine::verdict::{Code, Finding, FindingKind};
use faults::Findings;
use page::Page;
use story::Story;

pub struct Checker {
    pub game: Game,
    pub book: Phrasebook,
    pub listening: Listening,
}

/// What is known of a game apart from its transcript.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    pub cast: Option<&'a Cast>,
    /// The spins, and any answers. Past their end the transcript is not read.
    pub inputs: Option<&'a [Input]>,
    /// Whether the text is a program's own output, with a line break for each answer and nothing else that was typed.
    pub is_output: bool,
}

impl<'a> From<&'a Replay<'_>> for Known<'a> {
    fn from(replay: &'a Replay) -> Self {
        Self {
            cast: Some(replay.cast()),
            inputs: Some(replay.inputs()),
            is_output: false,
        }
    }
}

/// What a transcript showed.
pub struct Reading {
    pub cast: Cast,
    pub turns: Vec<Turn>,
    /// The spins and answers that explain it.
    pub inputs: Vec<Input>,
    /// One for each cause, with broken rules first.
    pub findings: Vec<Finding>,
    pub extent: Extent,
}

/// How far a transcript could be followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    GameEnd,
    /// As far as the known inputs go.
    InputsEnd,
    /// Up to a line that no state fits. What the game should do after that is not known.
    BrokenRule,
    CutShort,
    /// Too few of its lines were recognised.
    Lost,
    /// The rules hide so much that too many games fit its lines.
    TooManyGames,
}

impl Checker {
    pub fn new(rules: &Arc<Rules>, level: Option<Level>) -> Result<Self> {
        let game = Game::new(rules)?;
        let mut listening = Listening::read(rules)?;
        listening.level = level.unwrap_or(listening.level);
        Ok(Self {
            book: Phrasebook::new(rules, &game.syntax().questions),
            game,
            listening,
        })
    }

    /// Makes this a checker for another number of players, whose scoreboards have other sentences.
    pub fn set_seats(&mut self, seats: usize) -> Result<()> {
        if seats != self.game.rules.seat_count() {
            self.game.set_seats(seats)?;
            self.book = Phrasebook::new(&self.game.rules, &self.game.syntax().questions);
        }
        Ok(())
    }

    /// Reads a transcript as it was captured. It is an error if too few lines are recognised to judge it.
    pub fn check(&mut self, bytes: &[u8], known: Known) -> Result<Reading> {
        let text = Capture::new(bytes, self.listening.level).text;
        if text.lines().nth(limits::TRANSCRIPT_LINES).is_some() {
            return Err(Error::new(format!(
                "a transcript may have {} lines at most",
                thousands(limits::TRANSCRIPT_LINES)
            )));
        }
        let (last_game, note) = runs::last_game(self, &text);
        let mut reading = self.read(&last_game, known)?;
        if let Some(error) = self.why_unreadable(&last_game, &reading) {
            return Err(error);
        }
        for finding in &mut reading.findings {
            finding.show_lines_of(&text);
        }
        let stopped_at = reading
            .findings
            .iter()
            .filter(|finding| finding.kind == FindingKind::Rules)
            .filter_map(|finding| finding.line)
            .max();
        if let (Extent::BrokenRule, Some(line)) = (reading.extent, stopped_at)
            && line < text.trim_end().lines().count()
        {
            let message = format!(
                "nothing after line {line} was checked, since the game cannot be followed past that mistake"
            );
            reading
                .findings
                .push(Finding::note(Code::Unchecked, message));
        }
        reading.findings.extend(note);
        Ok(reading)
    }

    fn why_unreadable(&self, text: &str, reading: &Reading) -> Option<Error> {
        if !reading.findings.is_empty() && self.starts_mid_game(text) {
            return Some(
                Error::new("the start of the game is missing")
                    .help("copy everything that the program printed, from its first line"),
            );
        }
        match reading.extent {
            Extent::Lost => Some(
                Error::new("too few of its lines are in the rules' words for the game to be followed")
                    .help("check that this is what the program printed, and that these are the rules that it was written for"),
            ),
            Extent::TooManyGames => Some(
                Error::new(format!("more than {} positions fit one of its lines, which is the limit", thousands(limits::POSSIBLE_STATES)))
                    .help("have the rules print what they draw"),
            ),
            _ => None,
        }
    }

    /// Whether it begins with play, and either with no line before that or in a later round than the first.
    fn starts_mid_game(&self, text: &str) -> bool {
        let rules = &self.game.rules;
        let has_opening = !Narrator {
            rules,
            cast: &Cast::new(rules, &[]),
        }
        .opening()
        .is_empty();
        let is_opening = |phrase: &Phrase| {
            self.book
                .usages(phrase)
                .iter()
                .any(|usage| rules.messages[usage.message].is_in_opening())
        };
        let Some(first) = self
            .book
            .next(text, 0, None)
            .filter(|first| has_opening && !is_opening(first))
        else {
            return false;
        };
        let round = |phrase: Phrase| {
            self.book
                .dialogue_usage(&phrase)?
                .filling(Field::Round, &phrase, rules, text)?
                .parse::<usize>()
                .ok()
        };
        let lines_before = text[..first.span.start].trim_start().matches('\n').count();
        lines_before == 0 && !self.book.all(text, 0, None).any(|it| is_opening(&it))
            || self.book.all(text, 0, None).find_map(round) > Some(2)
    }

    pub fn read(&mut self, text: &str, known: Known) -> Result<Reading> {
        let rules = self.game.rules.clone();
        let mut findings = Findings::default();
        let (cast, page) = players::seat(self, text, known, &mut findings)?;
        let reading = self.read_page(&page, cast, known, findings);
        self.set_seats(rules.seat_count())?;
        reading
    }

    fn read_page(
        &mut self,
        page: &Page,
        cast: Cast,
        known: Known,
        mut findings: Findings,
    ) -> Result<Reading> {
        let rules = self.game.rules.clone();
        let is_declined = |phrase: Phrase| {
            self.book
                .usages(&phrase)
                .iter()
                .all(|usage| usage.message == Role::Declined.id())
        };
        if page.phrases.is_empty() && self.book.all(&page.text, 0, None).any(is_declined) {
            return Ok(Reading {
                cast,
                turns: Vec::new(),
                inputs: Vec::new(),
                findings: Vec::new(),
                extent: Extent::GameEnd,
            });
        }
        if let Some(why) = page
            .why_not_this_game(&rules)
            .filter(|_| known.inputs.is_none())
        {
            let finding = Finding::new(FindingKind::Run, Code::NotThisGame, why);
            let findings =
                vec![finding.help("capture everything that the program prints in one whole game")];
            return Ok(Reading {
                cast,
                turns: Vec::new(),
                inputs: Vec::new(),
                findings,
                extent: Extent::CutShort,
            });
        }
        let followed = follow::follow(&mut self.game, &self.book, &cast, page, known.inputs)?;
        let mut story = Story::tell(&mut self.game, &cast, page, followed, &mut findings)?;
        ending::judge(&rules, &cast, page, &mut story, known, &mut findings);
        if !matches!(story.extent, Extent::Lost | Extent::TooManyGames) {
            diff::compare(
                &rules,
                &cast,
                page,
                &story,
                self.listening.level,
                &mut findings,
            );
        }
        Ok(Reading {
            cast,
            turns: story.turns,
            inputs: story.inputs,
            findings: findings.finish(self.listening.level),
            extent: story.extent,
        })
    }
}
