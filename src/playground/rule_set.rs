//! The rules that a visitor has chosen, with the visitor's files. These files serve as the engine's `Host` in place of
//! a disk.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::host::{Clock, Host};
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::remedy::Remedy;
use crate::engine::rules::{Rules, RulesChoice};
use crate::engine::text::{quote, same_word};
use crate::library::{self, parse_log};

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct RuleSet {
    /// A built-in name, or the name of one of the files.
    pub(super) name: String,
    pub(super) files: Vec<TextFile>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

impl RuleSet {
    pub(super) fn choice(&self) -> RulesChoice {
        RulesChoice::new(Some(&self.name), &[])
    }

    pub(super) fn load(&self, choice: &RulesChoice) -> Result<Arc<Rules>> {
        library::load(choice, self)
    }

    /// Parses a log and builds its game, under the rules that the log names, or else under this rule set.
    pub(super) fn open_log(&self, text: &str) -> Result<(Log, Game)> {
        let mut log = parse_log(text)?;
        if log.rules.place.is_none() {
            log.rules.name.clone_from(&self.name);
        }
        // Any folder in the name is dropped, since a downloaded log is saved beside its rules file.
        if let Some(file) = self.file(Path::new(&log.rules.name)) {
            log.rules.name.clone_from(&file.name);
        }
        let game = Game::new(&self.load(&log.rules)?)?;
        Ok((log, game))
    }

    /// Finds a file by the last part of `path` alone, since a browser gives a file's name without its folder.
    pub(super) fn file(&self, path: &Path) -> Option<&TextFile> {
        let name = path.file_name()?.to_str()?;
        self.files.iter().find(|file| same_word(&file.name, name))
    }
}

impl Host for RuleSet {
    fn read(&self, path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
        let name = quote(&path.to_string_lossy());
        let Some(file) = self.file(path) else {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let remedy = Remedy::SupplyFile {
                name: file_name.into_owned(),
            };
            return Err(Error::new(format!("{name} is not among your files")).remedy(remedy));
        };
        if file.text.len() > limit {
            let limit = limits::size(limit);
            let cause = format!("{name} is too large: {what} may be {limit} at most");
            return Err(Error::new(cause).help("shorten it"));
        }
        Ok(file.text.clone().into_bytes())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.file(path).map(|file| PathBuf::from(&file.name))
    }

    fn clock(&self) -> Clock {
        Disk.clock()
    }
}

/// Returns the rule set with only the files that it reads. For broken rules, those are the files read before the error.
pub fn files_used(set: &RuleSet) -> RuleSet {
    let recorder = ReadRecorder {
        set,
        files: RefCell::default(),
    };
    _ = set.choice().merge(&recorder);
    RuleSet {
        name: set.name.clone(),
        files: recorder.files.into_inner(),
    }
}

/// A `Host` that records which of a rule set's files are read.
struct ReadRecorder<'a> {
    set: &'a RuleSet,
    files: RefCell<Vec<TextFile>>,
}

impl Host for ReadRecorder<'_> {
    fn read(&self, path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
        let mut files = self.files.borrow_mut();
        if let Some(file) = self.set.file(path)
            && !files.contains(file)
        {
            files.push(file.clone());
        }
        self.set.read(path, what, limit)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.set.real_path(path)
    }

    fn clock(&self) -> Clock {
        self.set.clock()
    }
}
