//! Keeps the log of a game that is being played: in a new file, in the one that was resumed, or in memory.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::log_file::LogFile;
use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::log::{self, INDENT, Log, PlayerSpec};
use crate::engine::play::Recorder;
use crate::engine::rules::RulesChoice;

pub struct Keeper<'a> {
    choice: &'a RulesChoice,
    new_log: Option<&'a Path>,
    resumed: Option<(&'a Path, &'a Log)>,
    file: Option<LogFile>,
    pub diary: Diary,
}

/// The text of a log that is kept in memory, so that any thread can save it if the game is stopped.
#[derive(Clone, Default)]
pub struct Diary(Arc<Mutex<String>>);

impl<'a> Keeper<'a> {
    pub fn new(
        choice: &'a RulesChoice,
        new_log: Option<&'a Path>,
        resumed: Option<(&'a Path, &'a Log)>,
    ) -> Self {
        Self {
            choice,
            new_log,
            resumed,
            file: None,
            diary: Diary::default(),
        }
    }
}

impl Recorder for Keeper<'_> {
    fn begin(&mut self, players: &[PlayerSpec], so_far: &str, is_over: bool) -> Result<()> {
        let text = |path: &Path| log::header(&self.choice.seen_from(path, &Disk), players) + so_far;
        match (self.new_log, self.resumed) {
            (Some(path), _) => self.file = Some(LogFile::create(path, &text(path))?),
            (None, Some(_)) if is_over => {}
            (None, Some((path, log))) => self.file = Some(LogFile::append(path, log)?),
            (None, None) => *self.diary.text() = text(&std::env::temp_dir().join("game.yaml")),
        }
        Ok(())
    }

    fn record(&mut self, entry: &str) -> Result<()> {
        match &mut self.file {
            Some(file) => file.record(entry)?,
            None => self.diary.text().push_str(&format!("{INDENT}- {entry}\n")),
        }
        Ok(())
    }
}

impl Diary {
    fn text(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes it to the folder for temporary files, if a game has begun.
    pub fn save(&self) -> Option<PathBuf> {
        let text = Some(self.text()).filter(|text| !text.is_empty())?;
        let mut log = tempfile::Builder::new()
            .prefix("cherryo-")
            .suffix(".yaml")
            .tempfile()
            .ok()?;
        log.write_all(text.as_bytes()).ok()?;
        log.into_temp_path().keep().ok()
    }
}
