//! Compares a log's replay with a transcript, and says how the two games differ.

mod changes;
mod codes;
mod compare;
mod log_diagnosis;

pub use changes::{LineChange, Side, changes};

use super::error::{Error, Result};
use super::game::Game;
use super::log::{Log, PlayerSpec};
use super::play::{Overrides, Replay};
use super::rules::{RulesChoice, is_about_seats};
use super::transcript::{Capture, Finish, Glyphs, Level, LineMatcher, Lineup, Roster};
use super::verdict::{Code, Finding};
use compare::LineComparer;

pub struct LogAndTranscript<'a> {
    pub log: &'a Log,
    pub overrides: &'a Overrides,
    pub transcript: &'a [u8],
}

pub struct Verified {
    pub mismatch: Option<Mismatch>,
    pub notes: Vec<Finding>,
}

pub struct Mismatch {
    /// The finding for the first line that differs.
    pub finding: Finding,
    /// Evidence, with advice, that the log is wrong and not the transcript out of date.
    pub log_error: Option<Error>,
    /// The name of a looser level at which there is no difference.
    pub passing_level: Option<&'static str>,
    pub endings: Endings,
}

pub struct Endings {
    /// `None` if the transcript's ending is not in the rules' words.
    pub transcript: Option<Finish>,
    pub replay: Finish,
}

impl LogAndTranscript<'_> {
    pub fn verify(&self, game: &mut Game, level: Level) -> Result<Verified> {
        let capture = Capture::new(self.transcript, level);
        let mut comparer = LineComparer::new(level, Glyphs::of(&game.rules), &capture);
        let mut replay = self.replay(game)?;
        replay.run(&mut comparer)?;

        let mut notes = Vec::new();
        if let Some(leftovers) = replay.leftovers() {
            notes.push(Finding::note(Code::LEFTOVERS, leftovers));
        }
        for note in comparer.notes.drain(..) {
            notes.push(Finding::note(Code::REPLAYED, note));
        }
        let Some(difference) = comparer.finish() else {
            return Ok(Verified {
                mismatch: None,
                notes,
            });
        };

        let lineup = replay.lineup().clone();
        let finish = replay.finish();
        let matcher = line_matcher(game);
        let text = Capture::new(self.transcript, Level::Lines).text;
        let roster = Roster::read(&game.rules, &matcher, &text);
        let diagnosis = log_diagnosis::LogDiagnosis {
            log: self.log,
            lineup: &lineup,
            matcher: &matcher,
            comparer: &comparer,
        };
        let log_error = log_diagnosis::wrong_players(&roster, &lineup, &game.rules)
            .or(diagnosis.wrong_entry(game)?)
            .or(diagnosis.missing_spins(&difference, &finish));
        let shown_lineup = Lineup::new(&game.rules, &roster.players(&game.rules));
        let transcript_lineup = if roster.is_complete {
            &shown_lineup
        } else {
            &lineup
        };
        let mismatch = Mismatch {
            finding: difference.finding(&game.rules, &lineup),
            log_error,
            passing_level: self.passing_level(game, level)?,
            endings: Endings {
                transcript: Finish::from_transcript(
                    &text,
                    &game.rules,
                    &matcher,
                    transcript_lineup,
                ),
                replay: finish,
            },
        };
        Ok(Verified {
            mismatch: Some(mismatch),
            notes,
        })
    }

    /// Starts a tolerant replay. The rules may have changed since the log was written, and the comparison with the
    /// transcript will show whether the log was read correctly.
    pub fn replay<'a>(&'a self, game: &'a mut Game) -> Result<Replay<'a>> {
        Ok(Replay::new(game, self.log, self.overrides)?.tolerant())
    }

    fn passing_level(&self, game: &mut Game, level: Level) -> Result<Option<&'static str>> {
        for (name, level) in level.looser() {
            let capture = Capture::new(self.transcript, level);
            let mut comparer = LineComparer::new(level, Glyphs::of(&game.rules), &capture);
            self.replay(game)?.run(&mut comparer)?;
            if comparer.finish().is_none() {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}

impl Endings {
    /// Describes how the game's ending differs, if it does.
    pub fn change(&self) -> Option<String> {
        let replay = &self.replay;
        let has_ended = |finish: &Finish| finish.winners.is_some();
        Some(match &self.transcript {
            Some(transcript) if transcript == replay => return None,
            Some(transcript) if has_ended(transcript) && !has_ended(replay) => {
                format!("the game no longer ends: {transcript} → {replay}")
            }
            Some(transcript) => format!("the ending differs: {transcript} → {replay}"),
            None => format!("the transcript's ending is in other words; the replay has {replay}"),
        })
    }
}

fn line_matcher(game: &Game) -> LineMatcher {
    LineMatcher::new(&game.rules, &game.syntax().questions)
}

/// Gives a log that names no players those that its transcript shows, and sizes the game for them.
pub fn seat_as_shown(log: &mut Log, transcript: &[u8], game: &mut Game) -> Result<()> {
    if log.players.is_empty()
        && let Some(players) = players_in(transcript, game, &log.rules)
    {
        game.set_seats(players.len())?;
        log.players = players;
    }
    Ok(())
}

/// Returns the players that a transcript shows, for a log that names none. `choice` is how the game's rules were
/// loaded.
pub fn players_in(transcript: &[u8], game: &Game, choice: &RulesChoice) -> Option<Vec<PlayerSpec>> {
    let text = Capture::new(transcript, Level::Lines).text;
    let roster = Roster::read(&game.rules, &line_matcher(game), &text);
    let mut players = Some(roster.players(&game.rules)).filter(|players| !players.is_empty())?;
    if choice.sets.iter().any(is_about_seats) {
        players.truncate(game.rules.seat_count());
    } else if roster.is_complete {
        return Some(players);
    }
    players.extend(
        PlayerSpec::filled(&game.rules, &[])
            .into_iter()
            .skip(players.len()),
    );
    Some(players)
}
