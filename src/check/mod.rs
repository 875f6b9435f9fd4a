//! Checks a transcript against the rules, even when its spins are unknown and some of its lines are in a student's own
//! words.
//!
//! `players` works out who is playing, and `parsed` finds the sentences that match the rules' messages. `tracker` goes
//! through those sentences with the set of games that fit them so far. A rule is broken only when no game fits: from an
//! empty basket, `You now have 5 cherries` fits no face. `alignment` then lists the lines of the likeliest game,
//! `ending` and `result` judge how the transcript ends, and `diff` compares the wording.

mod alignment;
mod codes;
mod diff;
mod ending;
mod facts;
mod faults;
mod gap;
mod hypothesis;
mod locate;
mod options;
mod parsed;
mod players;
mod result;
mod runs;
mod save;
mod tracker;

use crate::engine::limits;
use crate::engine::text::thousands;
use std::sync::Arc;

pub use alignment::Turn;
pub use faults::takes_bad_answer;
pub use options::{CheckOptions, Cues, mentions};
pub use save::to_log;

use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::play::Replay;
use crate::engine::rules::{Field, Role, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::{Capture, Level, LineMatcher, LineRenderer, Lineup, Phrase};
use crate::engine::verdict::{Code, Finding, FindingKind};
use alignment::Alignment;
use faults::Findings;
use parsed::ParsedTranscript;

/// Checks transcripts under one rule set.
pub struct Checker {
    pub game: Game,
    pub matcher: LineMatcher,
    pub options: CheckOptions,
}

/// What is known of a game apart from its transcript.
#[derive(Clone, Copy, Default)]
pub struct KnownGame<'a> {
    pub lineup: Option<&'a Lineup>,
    /// The spins, and any answers. The transcript is not read past the last of them.
    pub inputs: Option<&'a [Input]>,
    /// Whether the text is a program's own output, with a line break for each answer and nothing else that was typed.
    pub is_output: bool,
}

impl<'a> From<&'a Replay<'_>> for KnownGame<'a> {
    fn from(replay: &'a Replay) -> Self {
        Self {
            lineup: Some(replay.lineup()),
            inputs: Some(replay.inputs()),
            is_output: false,
        }
    }
}

/// What a transcript showed.
pub struct CheckResult {
    pub lineup: Lineup,
    pub turns: Vec<Turn>,
    /// The spins and answers that explain the transcript.
    pub inputs: Vec<Input>,
    /// One finding for each cause, with broken rules first.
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
    /// The transcript stops before the game ends.
    CutShort,
    /// Too few of the transcript's lines were recognised.
    Lost,
    /// The rules hide so much that too many games fit the transcript's lines.
    TooManyGames,
}

impl Checker {
    pub fn new(rules: &Arc<Rules>, level: Option<Level>) -> Result<Self> {
        let game = Game::new(rules)?;
        let mut options = CheckOptions::read(rules)?;
        options.level = level.unwrap_or(options.level);
        Ok(Self {
            matcher: LineMatcher::new(rules, &game.syntax().questions),
            game,
            options,
        })
    }

    /// Makes this a checker for another number of players, whose scoreboards have other sentences.
    pub fn set_seats(&mut self, seats: usize) -> Result<()> {
        if seats != self.game.rules.seat_count() {
            self.game.set_seats(seats)?;
            self.matcher = LineMatcher::new(&self.game.rules, &self.game.syntax().questions);
        }
        Ok(())
    }

    /// Reads a transcript as it was captured. It is an error if too few lines are recognised to judge it.
    pub fn check(&mut self, bytes: &[u8], known: KnownGame) -> Result<CheckResult> {
        let text = Capture::new(bytes, self.options.level).text;
        if text.lines().nth(limits::TRANSCRIPT_LINES).is_some() {
            return Err(Error::new(format!(
                "a transcript may have {} lines at most",
                thousands(limits::TRANSCRIPT_LINES)
            )));
        }
        let (last_game, note) = runs::last_game(self, &text);
        let mut result = self.read(&last_game, known)?;
        if let Some(error) = self.why_unreadable(&last_game, &result) {
            return Err(error);
        }
        for finding in &mut result.findings {
            finding.show_lines_of(&text);
        }
        let stopped_at = result
            .findings
            .iter()
            .filter(|finding| finding.kind == FindingKind::Rules)
            .filter_map(|finding| finding.line)
            .max();
        if let (Extent::BrokenRule, Some(line)) = (result.extent, stopped_at)
            && line < text.trim_end().lines().count()
        {
            let message = format!(
                "nothing after line {line} was checked, since the game cannot be followed past that mistake"
            );
            result
                .findings
                .push(Finding::note(Code::UNCHECKED, message));
        }
        result.findings.extend(note);
        Ok(result)
    }

    fn why_unreadable(&self, text: &str, result: &CheckResult) -> Option<Error> {
        if !result.findings.is_empty() && self.starts_mid_game(text) {
            return Some(
                Error::new("the start of the game is missing")
                    .help("copy everything that the program printed, from its first line"),
            );
        }
        match result.extent {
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

    /// Whether the start of the game seems to be missing. The first recognised sentence is then not from the set-up,
    /// and either it is on the first line of a text with no set-up at all, or the first round mentioned is past round
    /// 2.
    fn starts_mid_game(&self, text: &str) -> bool {
        let rules = &self.game.rules;
        let has_opening = !LineRenderer {
            rules,
            lineup: &Lineup::new(rules, &[]),
        }
        .opening()
        .is_empty();
        let is_opening = |phrase: &Phrase| {
            self.matcher
                .usages(phrase)
                .iter()
                .any(|usage| rules.messages[usage.message].is_in_opening())
        };
        let Some(first) = self
            .matcher
            .next(text, 0, None)
            .filter(|first| has_opening && !is_opening(first))
        else {
            return false;
        };
        let round = |phrase: Phrase| {
            self.matcher
                .dialogue_usage(&phrase)?
                .filling(Field::Round, &phrase, rules, text)?
                .parse::<usize>()
                .ok()
        };
        let lines_before = text[..first.span.start].trim_start().matches('\n').count();
        lines_before == 0 && !self.matcher.all(text, 0, None).any(|it| is_opening(&it))
            || self.matcher.all(text, 0, None).find_map(round) > Some(2)
    }

    /// Checks the text of one game. Unlike `check`, it reports an unreadable text by its `extent`, and not as an error.
    pub fn read(&mut self, text: &str, known: KnownGame) -> Result<CheckResult> {
        let rules = self.game.rules.clone();
        let mut findings = Findings::default();
        let (lineup, parsed) = players::seat(self, text, known, &mut findings)?;
        let result = self.read_parsed(&parsed, lineup, known, findings);
        self.set_seats(rules.seat_count())?;
        result
    }

    fn read_parsed(
        &mut self,
        parsed: &ParsedTranscript,
        lineup: Lineup,
        known: KnownGame,
        mut findings: Findings,
    ) -> Result<CheckResult> {
        let rules = self.game.rules.clone();
        let is_declined = |phrase: Phrase| {
            self.matcher
                .is_always(&phrase, |usage| usage.message == Role::Declined.id())
        };
        if parsed.phrases.is_empty() && self.matcher.all(&parsed.text, 0, None).any(is_declined) {
            return Ok(CheckResult {
                lineup,
                turns: Vec::new(),
                inputs: Vec::new(),
                findings: Vec::new(),
                extent: Extent::GameEnd,
            });
        }
        if known.inputs.is_none()
            && let Some(why) = parsed.why_not_this_game(&rules)
        {
            let finding = Finding::new(FindingKind::Run, Code::NOT_THIS_GAME, why);
            let findings =
                vec![finding.help("capture everything that the program prints in one whole game")];
            return Ok(CheckResult {
                lineup,
                turns: Vec::new(),
                inputs: Vec::new(),
                findings,
                extent: Extent::CutShort,
            });
        }
        let tracked =
            tracker::follow(&mut self.game, &self.matcher, &lineup, parsed, known.inputs)?;
        let mut alignment =
            Alignment::new(&mut self.game, &lineup, parsed, tracked, &mut findings)?;
        ending::judge(
            &rules,
            &lineup,
            parsed,
            &mut alignment,
            known,
            &mut findings,
        );
        result::judge(
            &rules,
            &lineup,
            &self.matcher,
            parsed,
            &mut alignment,
            &mut findings,
        );
        if !matches!(alignment.extent, Extent::Lost | Extent::TooManyGames) {
            diff::compare(
                &rules,
                &lineup,
                parsed,
                &alignment,
                self.options.level,
                &mut findings,
            );
        }
        Ok(CheckResult {
            lineup,
            turns: alignment.turns,
            inputs: alignment.inputs,
            findings: findings.finish(self.options.level),
            extent: alignment.extent,
        })
    }
}
