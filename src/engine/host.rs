//! What the engine needs from the machine that it runs on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::error::{Result, Source};

/// Returns the time since some fixed moment.
pub type Clock = fn() -> Duration;

/// The engine's only access to files and the time.
pub trait Host {
    /// Reads a file of at most `limit` bytes. `what` names the kind of file for errors, as in "a log".
    fn read(&self, path: &Path, what: &str, limit: usize) -> Result<Vec<u8>>;

    /// Returns a file's canonical path, or `None` if there is no such file.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    /// Returns the clock that enforces the time limit on scripts.
    fn clock(&self) -> Clock;

    /// Reads a user's file and decodes it as text.
    fn read_source(&self, path: &Path, what: &str, limit: usize) -> Result<Arc<Source>> {
        Source::decode(path.display(), &self.read(path, what, limit)?)
    }
}

/// Returns the folder that holds the file at `path`. For a bare file name, that is `.`.
pub fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
