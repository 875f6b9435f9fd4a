//! Reads and writes logs. A log records a game as the list of its inputs.
//!
//! A log may be plain text such as `2 spill fox victim:3`, a table saved from a spreadsheet, or YAML, which can also
//! name the rules and the players.

mod bad_answer;
mod player;
mod seated;
mod spreadsheet;
mod typed;
mod write;
mod yaml;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use bad_answer::BadAnswer;
pub use player::{PlayerSpec, check_name, parse_players, parse_typed_players};
pub use write::{INDENT, entries, entry, header, on_one_line, scalar, whole};

use crate::engine::error::{Error, Place, Result, Source};
use crate::engine::limits;
use crate::engine::rules::{FaceId, Rules, RulesChoice};
use crate::engine::text::{quote, same_word, suggest, thousands};
use crate::engine::yaml::whole_number;

pub struct Log {
    pub source: Arc<Source>,
    /// The rules that the log names, or the default rules. Their `seats` is the number of the log's players, if known.
    pub rules: RulesChoice,
    /// Empty when the log names none.
    pub players: Vec<PlayerSpec>,
    pub entries: Vec<LogEntry>,
    /// For each entry, the name in a table's `player` column. It is empty if there is no such column.
    pub spun_by: Vec<Box<str>>,
    /// For each labelled round, the index of its first entry and the round's number.
    pub rounds: Vec<(usize, i64)>,
}

/// One spin or answer as it was written, not yet checked against any rules.
#[derive(Clone)]
pub struct LogEntry {
    /// The question, if this is an answer and not a spin.
    pub question: Option<Box<str>>,
    pub word: Box<str>,
    span: Range<usize>,
}

impl Log {
    /// Reads any form of log. Paths in it start from `folder`.
    pub fn parse(source: &Arc<Source>, folder: &Path) -> Result<Self> {
        let rules = RulesChoice::new(None, &[]);
        let mut log = Self {
            source: source.clone(),
            rules,
            players: vec![],
            entries: vec![],
            spun_by: vec![],
            rounds: vec![],
        };
        let is_yaml = yaml::is_yaml(&source.text);
        let header = spreadsheet::find_header(&source.text);
        // A table's title may look like YAML, and a YAML log with a player called Spin may look like a table.
        if let Some(header) = header
            && !(is_yaml && yaml::has_spins(source))
        {
            spreadsheet::read(&mut log, &header)?;
            log.rules.seats = seated::names_by_seat(&log.spun_by).map(|names| names.len());
        } else if is_yaml {
            yaml::read(&mut log, folder)?;
        } else {
            typed::read(&mut log)?;
        }
        Ok(log)
    }

    /// Whether a file holds a log, even one with a mistake in it, and so must never be overwritten.
    pub fn is_log(bytes: &[u8], rules: &Rules) -> bool {
        let Ok(source) = Source::decode("", bytes) else {
            return false;
        };
        if source.text.len() > limits::LOG_BYTES {
            return false;
        }
        // Search the lines for `spins:`, so that a log with broken YAML is recognised too.
        source
            .text
            .lines()
            .any(|line| line.to_lowercase().starts_with("spins:"))
            || spreadsheet::find_header(&source.text).is_some()
            || Self::parse(&source, Path::new("")).is_ok_and(|log| log.is_mostly_faces(rules))
    }

    fn is_mostly_faces(&self, rules: &Rules) -> bool {
        let spins = self.entries.iter().filter(|entry| entry.question.is_none());
        let faces = spins
            .clone()
            .filter(|entry| rules.face(&entry.word).is_some());
        2 * faces.count() > spins.count()
    }

    fn push(&mut self, question: Option<&str>, word: &str, span: Range<usize>) -> Result<()> {
        if self.entries.len() == limits::LOG_ENTRIES {
            return Err(too_long(&self.source.place(span)));
        }
        self.entries.push(LogEntry {
            question: question.map(Into::into),
            word: word.trim().into(),
            span,
        });
        Ok(())
    }

    /// Notes that the next entry is in this round.
    fn label_round(&mut self, round: i64, span: Range<usize>) -> Result<()> {
        match self.rounds.last() {
            Some(&(_, last)) if round < last => {
                let error = self.source.place(span).error("the rounds are out of order");
                return Err(error.help("sort them into the order of play"));
            }
            Some(&(_, last)) if round == last => {}
            _ => self.rounds.push((self.entries.len(), round)),
        }
        Ok(())
    }

    /// Returns the players that the log lists, or else those that its `player` column implies.
    pub fn players_under(&self, rules: &Rules) -> Vec<PlayerSpec> {
        if self.players.is_empty() {
            seated::players(&self.spun_by, rules)
        } else {
            self.players.clone()
        }
    }

    pub fn find_face(&self, entry: &LogEntry, rules: &Rules) -> Option<FaceId> {
        let number = || rules.face(&whole_number(&entry.word)?.to_string());
        rules.face(&entry.word).or_else(number)
    }

    pub fn place(&self, entry: &LogEntry) -> Place {
        self.source.place(entry.span.clone())
    }

    pub fn face(&self, entry: &LogEntry, rules: &Rules) -> Result<FaceId> {
        self.find_face(entry, rules).ok_or_else(|| {
            let error = self
                .place(entry)
                .error(format!("unknown face {}", quote(&entry.word)));
            if ["round", "player", "turn"]
                .iter()
                .any(|heading| same_word(heading, &entry.word))
            {
                return error.help("if this is a table, head the column of faces `spin`");
            }
            error.help(suggest(
                &entry.word,
                rules.faces.iter().map(|face| face.name.as_str()),
            ))
        })
    }
}

fn too_long(place: &Place) -> Error {
    place
        .error(format!(
            "a log may hold {} entries at most",
            thousands(limits::LOG_ENTRIES)
        ))
        .help("keep one game to a log")
}
