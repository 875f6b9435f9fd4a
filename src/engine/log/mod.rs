//! Spin logs: a game as the list of its inputs.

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
    /// The log's own rules. Its `seats` follow its players.
    pub rules: RulesChoice,
    /// Empty when the log names none.
    pub players: Vec<PlayerSpec>,
    pub entries: Vec<Entry>,
    /// Who a table's `player` column says made each entry. Empty without one.
    pub spun_by: Vec<Box<str>>,
    /// The entry with which each labelled round starts, and its number.
    pub rounds: Vec<(usize, i64)>,
}

#[derive(Clone)]
pub struct Entry {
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
        // A table's title may look like YAML, and a YAML log may seat someone called Spin.
        if let Some(header) = header.filter(|_| !(is_yaml && yaml::has_spins(source))) {
            spreadsheet::read(&mut log, &header)?;
            log.rules.seats = seated::first_lap(&log.spun_by).map(|lap| lap.len());
        } else if is_yaml {
            yaml::read(&mut log, folder)?;
        } else {
            typed::read(&mut log)?;
        }
        Ok(log)
    }

    /// Whether a file holds a log, even one with a slip in it, and so must never be overwritten.
    pub fn is_one(bytes: &[u8], rules: &Rules) -> bool {
        let Ok(source) = Source::decode("", bytes) else {
            return false;
        };
        if source.text.len() > limits::LOG_BYTES {
            return false;
        }
        // Broken YAML has no tree, so there its lines have to do.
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
        self.entries.push(Entry {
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

    /// Its own players, or else those of its `player` column.
    pub fn players_under(&self, rules: &Rules) -> Vec<PlayerSpec> {
        if self.players.is_empty() {
            seated::players(&self.spun_by, rules)
        } else {
            self.players.clone()
        }
    }

    pub fn find_face(&self, entry: &Entry, rules: &Rules) -> Option<FaceId> {
        let number = || rules.face(&whole_number(&entry.word)?.to_string());
        rules.face(&entry.word).or_else(number)
    }

    pub fn place(&self, entry: &Entry) -> Place {
        self.source.place(entry.span.clone())
    }

    pub fn face(&self, entry: &Entry, rules: &Rules) -> Result<FaceId> {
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
