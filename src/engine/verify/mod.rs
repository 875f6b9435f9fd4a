//! Holds a log's replay against a transcript, and says how the two games differ.

mod changes;
mod compare;
mod suspect;

pub use changes::{Change, Side, changes};

use super::error::Result;
use super::game::Game;
use super::log::{Log, PlayerSpec};
use super::play::{Overrides, Replay};
use super::rules::{RulesChoice, is_about_seats};
use super::transcript::{Capture, Cast, Finish, Glyphs, Level, Phrasebook, Roll};
use super::verdict::{Code, Finding};
use compare::Comparison;

pub struct Pair<'a> {
    pub log: &'a Log,
    pub overrides: &'a Overrides,
    pub transcript: &'a [u8],
}

pub struct Verified {
    pub mismatch: Option<Mismatch>,
    pub notes: Vec<Finding>,
}

pub struct Mismatch {
    /// At the first line that differs.
    pub finding: Finding,
    /// What shows that the log is wrong, and not the transcript out of date, with what to do.
    pub against_the_log: Option<String>,
    /// The name of a looser level at which there is no difference.
    pub passing_level: Option<&'static str>,
    pub endings: Endings,
}

pub struct Endings {
    /// `None` if the transcript's last words are not the rules'.
    pub transcript: Option<Finish>,
    pub replay: Finish,
}

impl Pair<'_> {
    pub fn verify(&self, game: &mut Game, level: Level) -> Result<Verified> {
        let capture = Capture::new(self.transcript, level);
        let mut comparison = Comparison::new(level, Glyphs::of(&game.rules), &capture);
        let mut replay = self.replay(game)?;
        replay.run(&mut comparison)?;

        let mut notes = Vec::from_iter(
            replay
                .leftovers()
                .map(|it| Finding::note(Code::Leftovers, it)),
        );
        notes.extend(
            comparison
                .notes
                .drain(..)
                .map(|note| Finding::note(Code::Replayed, note)),
        );
        let Some(difference) = comparison.finish() else {
            return Ok(Verified {
                mismatch: None,
                notes,
            });
        };

        let cast = replay.cast().clone();
        let finish = replay.finish();
        let book = phrasebook(game);
        let text = Capture::new(self.transcript, Level::Lines).text;
        let roll = Roll::read(&game.rules, &book, &text);
        let evidence = suspect::Evidence {
            log: self.log,
            cast: &cast,
            book: &book,
            comparison: &comparison,
        };
        let against_the_log = suspect::wrong_players(&roll, &cast, &game.rules)
            .or(evidence.wrong_entry(game)?)
            .or(evidence.missing_spins(&difference, &finish));
        let told_cast = Cast::new(&game.rules, &roll.players(&game.rules));
        let mismatch = Mismatch {
            finding: difference.finding(&game.rules, &cast),
            against_the_log,
            passing_level: self.passing_level(game, level)?,
            endings: Endings {
                transcript: Finish::told_in(
                    &text,
                    &game.rules,
                    &book,
                    if roll.is_complete { &told_cast } else { &cast },
                ),
                replay: finish,
            },
        };
        Ok(Verified {
            mismatch: Some(mismatch),
            notes,
        })
    }

    /// The rules may have changed since the log was written, and the transcript shows whether it was read rightly.
    pub fn replay<'a>(&'a self, game: &'a mut Game) -> Result<Replay<'a>> {
        Ok(Replay::new(game, self.log, self.overrides)?.tolerant())
    }

    fn passing_level(&self, game: &mut Game, level: Level) -> Result<Option<&'static str>> {
        for (name, level) in level.looser() {
            let capture = Capture::new(self.transcript, level);
            let mut comparison = Comparison::new(level, Glyphs::of(&game.rules), &capture);
            self.replay(game)?.run(&mut comparison)?;
            if comparison.finish().is_none() {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}

impl Endings {
    /// How the game's ending differs, if it does.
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

fn phrasebook(game: &Game) -> Phrasebook {
    Phrasebook::new(&game.rules, &game.syntax().questions)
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

/// The players that a transcript shows, for a log that names none. `choice` is how the game's rules were loaded.
pub fn players_in(transcript: &[u8], game: &Game, choice: &RulesChoice) -> Option<Vec<PlayerSpec>> {
    let text = Capture::new(transcript, Level::Lines).text;
    let roll = Roll::read(&game.rules, &phrasebook(game), &text);
    let mut players = Some(roll.players(&game.rules)).filter(|players| !players.is_empty())?;
    if choice.sets.iter().any(is_about_seats) {
        players.truncate(game.rules.seat_count());
    } else if roll.is_complete {
        return Some(players);
    }
    players.extend(
        PlayerSpec::filled(&game.rules, &[])
            .into_iter()
            .skip(players.len()),
    );
    Some(players)
}
