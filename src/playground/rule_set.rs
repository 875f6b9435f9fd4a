//! The rules that a visitor has chosen, with the files that stand in for a disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use tsify::Tsify;

use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::host::{Clock, Host};
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::rules::{Rules, RulesChoice};
use crate::engine::text::{quote, same_word};
use crate::library::{self, parse_log};

#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct RuleSet {
    /// A built-in name, or the name of one of the files.
    pub(super) name: String,
    pub(super) files: Vec<TextFile>,
}

#[derive(Clone, PartialEq, Deserialize, Tsify)]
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

    /// A log and the game that it is played in: under the rules that it names, or else under these.
    pub(super) fn open_log(&self, text: &str) -> Result<(Log, Game)> {
        let mut log = parse_log(text)?;
        if log.rules.place.is_none() {
            log.rules.name.clone_from(&self.name);
        }
        // A log that is downloaded lies beside its rules, wherever they were before.
        if let Some(file) = self.file(Path::new(&log.rules.name)) {
            log.rules.name.clone_from(&file.name);
        }
        let game = Game::new(&self.load(&log.rules)?)?;
        Ok((log, game))
    }

    /// A browser gives a file's name without its folder, so only the last part of a path counts.
    pub(super) fn file(&self, path: &Path) -> Option<&TextFile> {
        let name = path.file_name()?.to_str()?;
        self.files.iter().find(|file| same_word(&file.name, name))
    }
}

impl Host for RuleSet {
    fn read(&self, path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
        let name = quote(&path.to_string_lossy());
        let Some(file) = self.file(path) else {
            let help = "open it under Rules, with any files that go with it";
            return Err(Error::new(format!("{name} has not been opened")).help(help));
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
