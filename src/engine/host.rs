//! What the engine needs from the machine that it runs on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::error::{Result, Source};

/// Gives the time since some fixed moment.
pub type Clock = fn() -> Duration;

pub trait Host {
    /// A file's bytes, if there are at most `limit`. `what` names the kind of file, as in "a log".
    fn read(&self, path: &Path, what: &str, limit: usize) -> Result<Vec<u8>>;

    /// The one path that all of a file's names lead to, or `None` if there is no such file.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;

    /// Scripts are timed by it.
    fn clock(&self) -> Clock;

    /// A file that a person wrote, as text.
    fn read_source(&self, path: &Path, what: &str, limit: usize) -> Result<Arc<Source>> {
        Source::decode(path.display(), &self.read(path, what, limit)?)
    }
}

/// The folder that a file's relative paths start from.
pub fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
