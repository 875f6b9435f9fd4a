//! `--watch`: runs a command again when a file that it used is saved.
//!
//! It looks at each path a few times a second. That follows an editor that saves by renaming, and also works
//! on network drives and under WSL, where the system sends no events.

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
/// With very many files, the pause is at least this many times as long as a look at them all.
const REST_TO_WORK: u32 = 10;
/// Logs, transcripts and source files.
const WATCHED_ENDINGS: [&str; 9] = ["yaml", "yml", "txt", "cpp", "cc", "h", "hpp", "py", "java"];

const CLEAR_SCREEN: &[u8] = b"\x1b[2J\x1b[H";

/// How each path was when the last run came to it.
static USED: Mutex<BTreeMap<PathBuf, Stamp>> = Mutex::new(BTreeMap::new());

#[derive(PartialEq)]
enum Stamp {
    Missing,
    /// When it was changed, and a hash of its bytes, since a copy can keep both the time and the size.
    File(Option<SystemTime>, Option<u64>),
    /// Its folders, and its files of the kinds that are read. An editor's own files beside them are no change.
    Folder(Vec<OsString>),
}

pub fn repeat(args: &args::Watch, run: impl Fn() -> Result<Verdict>) -> Result<Verdict> {
    if !args.watch {
        return run();
    }
    disk::OBSERVER.get_or_init(|| {
        |path| {
            _ = used()
                .entry(path.to_owned())
                .or_insert_with(|| Stamp::of(path))
        }
    });
    loop {
        if std::io::stdout().is_terminal() {
            output::print_bytes(CLEAR_SCREEN)?;
        }
        if let Err(error) = run() {
            output::error(&error);
        }
        let (paths, stamps): (Vec<PathBuf>, Vec<Stamp>) =
            std::mem::take(&mut *used()).into_iter().unzip();
        if paths.is_empty() || paths.iter().any(|path| disk::is_stdin(path)) {
            return Err(Error::new("--watch has no file to watch")
                .help("name a rules file or a log, and not `-` or only built-in rules"));
        }
        let count = counted(paths.len(), "path", "paths");
        output::aside(&format!("{DIM}watching {count}; Ctrl-C stops{DIM:#}\n"));
        wait_for_change(&paths, &stamps);
    }
}

/// Waits until the paths have changed and then stood still, since a save may take several steps.
fn wait_for_change(paths: &[PathBuf], before: &[Stamp]) {
    let mut last = None;
    loop {
        let began = Instant::now();
        let now: Vec<Stamp> = paths.iter().map(|path| Stamp::of(path)).collect();
        if now != before && last.as_ref() == Some(&now) {
            return;
        }
        last = Some(now);
        std::thread::sleep(PAUSE.max(began.elapsed() * REST_TO_WORK));
    }
}

fn used() -> MutexGuard<'static, BTreeMap<PathBuf, Stamp>> {
    USED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stamp {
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
                    disk::has_extension(&entry.path(), &WATCHED_ENDINGS) || entry.path().is_dir()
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
