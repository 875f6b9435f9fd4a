//! `--watch`: runs a command again when a file that it used is saved.
//!
//! Each path is polled a few times a second. Polling copes with an editor that saves by renaming, and also works on
//! network drives and under WSL, where the system sends no events.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::args;
use super::output::{self, DIM};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::fingerprint::fingerprint;
use crate::engine::limits;
use crate::engine::text::counted;
use crate::engine::verdict::Verdict;

const PAUSE: Duration = Duration::from_millis(100);
/// The pause is at least this many times as long as one scan of all the paths, which matters when there are very many.
const PAUSE_TO_SCAN_RATIO: u32 = 10;
/// The extensions of logs, transcripts and source files.
const WATCHED_EXTENSIONS: [&str; 9] = ["yaml", "yml", "txt", "cpp", "cc", "h", "hpp", "py", "java"];

const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// The state of each path when the current run first used it.
static USED: Mutex<BTreeMap<PathBuf, PathState>> = Mutex::new(BTreeMap::new());

#[derive(PartialEq)]
enum PathState {
    Missing,
    /// The file's modification time and a hash of its bytes. The hash is needed because a copy can keep both the time
    /// and the size.
    File(Option<SystemTime>, Option<u64>),
    /// The names of the subfolders, and of the files with a watched extension. An editor's swap files are thus ignored.
    Folder(Vec<OsString>),
}

/// Calls `run` once or, with `--watch`, again after each change until the user stops the command.
pub fn repeat(args: &args::WatchArgs, run: impl Fn() -> Result<Verdict>) -> Result<Verdict> {
    if !args.watch {
        return run();
    }
    disk::OBSERVER.get_or_init(|| {
        |path| {
            _ = used()
                .entry(path.to_owned())
                .or_insert_with(|| PathState::of(path))
        }
    });
    loop {
        if std::io::stdout().is_terminal() {
            output::print_bytes(CLEAR_SCREEN)?;
        }
        if let Err(error) = run() {
            output::error(&error);
        }
        let (paths, states): (Vec<PathBuf>, Vec<PathState>) =
            std::mem::take(&mut *used()).into_iter().unzip();
        if paths.is_empty() || paths.iter().any(|path| disk::is_stdin(path)) {
            return Err(Error::new("--watch has no file to watch")
                .help("name a rules file or a log, and not `-` or only built-in rules"));
        }
        let count = counted(paths.len(), "path", "paths");
        output::aside(&format!("{DIM}watching {count}; Ctrl-C stops{DIM:#}\n"));
        wait_for_change(&paths, &states);
    }
}

/// Waits until the paths have changed and two scans in a row agree, since a save may take several steps.
fn wait_for_change(paths: &[PathBuf], before: &[PathState]) {
    let mut last = None;
    loop {
        let began = Instant::now();
        let now: Vec<PathState> = paths.iter().map(|path| PathState::of(path)).collect();
        if now != before && last.as_ref() == Some(&now) {
            return;
        }
        last = Some(now);
        std::thread::sleep(PAUSE.max(began.elapsed() * PAUSE_TO_SCAN_RATIO));
    }
}

fn used() -> MutexGuard<'static, BTreeMap<PathBuf, PathState>> {
    USED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PathState {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Err(_) => Self::Missing,
            Ok(file) if !file.is_dir() => {
                let is_readable_again =
                    file.is_file() && file.len() <= limits::TRANSCRIPT_BYTES as u64;
                let bytes = is_readable_again.then(|| std::fs::read(path).ok());
                Self::File(file.modified().ok(), bytes.map(fingerprint))
            }
            Ok(_) => {
                let entries = path.read_dir().into_iter().flatten().flatten();
                let matters = |entry: &std::fs::DirEntry| {
                    disk::has_extension(&entry.path(), &WATCHED_EXTENSIONS) || entry.path().is_dir()
                };
                let mut names: Vec<OsString> = entries
                    .filter(matters)
                    .map(|entry| entry.file_name())
                    .collect();
                names.sort();
                Self::Folder(names)
            }
        }
    }
}
