//! Records each game of `play`: in a new log file, in the log that was resumed, or in memory.
//!
//! A log in memory is saved to a temporary file if the player stops early, so that the game can still be resumed.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::log_file::LogFile;
use crate::cli::output;
use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::log::{self, INDENT, Log};
use crate::engine::play::{NewLog, Recorder};
use crate::engine::rules::RulesChoice;
use crate::engine::text::argument;

pub struct GameRecorder<'a> {
    choice: &'a RulesChoice,
    new_log: Option<&'a Path>,
    resumed: Option<(&'a Path, &'a Log)>,
    /// How many games have begun. When recording to files, each game after the first gets a new file.
    games: usize,
    file: Option<LogFile>,
    pub current: CurrentGame,
}

/// What is needed to resume the current game. It is shared with the thread that handles Ctrl-C.
#[derive(Clone, Default)]
pub struct CurrentGame(Arc<Mutex<Progress>>);

#[derive(Default)]
struct Progress {
    path: Option<PathBuf>,
    /// The log's text, if it has no file.
    text: String,
    seed: u64,
}

impl<'a> GameRecorder<'a> {
    pub fn new(
        choice: &'a RulesChoice,
        new_log: Option<&'a Path>,
        resumed: Option<(&'a Path, &'a Log)>,
    ) -> Self {
        Self {
            choice,
            new_log,
            resumed,
            games: 0,
            file: None,
            current: CurrentGame::default(),
        }
    }
}

impl Recorder for GameRecorder<'_> {
    fn begin(&mut self, game: &NewLog) -> Result<()> {
        self.games += 1;
        let text = |path: &Path| {
            log::header(&self.choice.seen_from(path, &Disk), game.players) + game.so_far.as_str()
        };
        let mut progress = Progress {
            seed: game.seed,
            ..Progress::default()
        };
        progress.path = self
            .new_log
            .or(self.resumed.map(|(path, _)| path))
            .map(Path::to_owned);
        let appended_to = match self.new_log {
            Some(_) => None,
            None => self.resumed,
        };
        match (&mut progress.path, appended_to) {
            (None, _) => progress.text = text(&std::env::temp_dir().join("game.yaml")),
            (Some(path), _) if self.games > 1 => {
                *path = next_free_name(path);
                self.file = Some(LogFile::create(path, &text(path))?);
                output::note(&format!("this game is recorded in {}", path.display()));
            }
            (Some(path), None) => self.file = Some(LogFile::create(path, &text(path))?),
            (Some(_), Some(_)) if game.is_over => {}
            (Some(path), Some((_, log))) => self.file = Some(LogFile::append(path, log)?),
        }
        *self.current.progress() = progress;
        Ok(())
    }

    fn record(&mut self, entry: &str) -> Result<()> {
        match &mut self.file {
            Some(file) => file.record(entry)?,
            None => self
                .current
                .progress()
                .text
                .push_str(&format!("{INDENT}- {entry}\n")),
        }
        Ok(())
    }
}

/// Returns the first unused name among `game-2.yaml`, `game-3.yaml` and so on, where `first` is `game.yaml`.
fn next_free_name(first: &Path) -> PathBuf {
    let numbered = |number: usize| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        first
            .with_file_name(name)
            .with_added_extension(first.extension().unwrap_or_default())
    };
    (2..)
        .map(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

impl CurrentGame {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints the command that resumes the game. `shows_seed` adds `--seed`, for a player who chose a seed.
    pub fn say_how_to_resume(&self, shows_seed: bool) {
        let progress = self.progress();
        let Some(log) = progress
            .path
            .clone()
            .or_else(|| save_temporarily(&progress.text))
        else {
            return output::note("stopped before the end of the game");
        };
        let seed = if shows_seed {
            format!(" --seed {}", progress.seed)
        } else {
            String::new()
        };
        output::note(&format!(
            "stopped; to carry on: cherryo play --resume {}{seed}",
            argument(log.display())
        ));
    }
}

/// Saves a log to a temporary file that is not deleted. Returns `None` if no game has begun, or the file cannot be
/// written.
fn save_temporarily(text: &str) -> Option<PathBuf> {
    if text.is_empty() {
        return None;
    }
    let mut log = tempfile::Builder::new()
        .prefix("cherryo-")
        .suffix(".yaml")
        .tempfile()
        .ok()?;
    log.write_all(text.as_bytes()).ok()?;
    log.into_temp_path().keep().ok()
}
