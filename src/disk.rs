//! Reads users' files, and implements `Host`, through which the engine reaches files and the clock.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use web_time::Instant;

use crate::engine::error::{Error, Result};
use crate::engine::host::{Clock, Host, folder};
use crate::engine::log::Log;
use crate::engine::{limits, text};

/// The `Host` that uses the real file system and clock.
pub struct Disk;

impl Host for Disk {
    fn read(&self, path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
        read(path, what, limit)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        // A pipe has no real path, but can be read all the same.
        match path.canonicalize() {
            Ok(real) => Some(real),
            Err(_) if is_stdin(path) || exists(path) => Some(path.to_owned()),
            Err(_) => None,
        }
    }

    fn clock(&self) -> Clock {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        || START.elapsed()
    }
}

/// A callback that receives each file and folder just before it is used, so that `--watch` knows what to watch.
pub static OBSERVER: OnceLock<fn(&Path)> = OnceLock::new();

/// Passes `path` to `OBSERVER`, if one is set.
pub fn note_use(path: &Path) {
    if let Some(observer) = OBSERVER.get() {
        observer(path);
    }
}

pub fn exists(path: &Path) -> bool {
    note_use(path);
    path.exists()
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|wanted| found.eq_ignore_ascii_case(wanted))
    })
}

/// Whether both paths exist and lead to the same file.
pub fn is_same(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// Reads a file, or standard input for `-`, and fails if it has more than `limit` bytes. `what` names the kind of file
/// for that error, as in "a log".
pub fn read(path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
    note_use(path);
    let too_large = || {
        Error::new(format!(
            "{} is too large: {what} may be {} at most",
            path.display(),
            limits::size(limit)
        ))
        .help("check that this is the file you meant")
    };
    let mut bytes = Vec::new();
    let reader: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(|cause| cannot_read(path, &cause))?;
        match file.metadata().map_or(0, |metadata| metadata.len()) {
            size if size > limit as u64 => return Err(too_large()),
            size => bytes.reserve(size as usize + 1),
        }
        Box::new(file)
    };
    reader
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| cannot_read(path, &cause))?;
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn read_log(path: &Path) -> Result<Log> {
    let source = Disk.read_source(path, "a log", limits::LOG_BYTES)?;
    Log::parse(&source, path.parent().unwrap_or(Path::new("")))
}

pub fn read_transcript(path: &Path) -> Result<Vec<u8>> {
    read(path, "a transcript", limits::TRANSCRIPT_BYTES)
}

pub fn cannot_read(path: &Path, cause: &io::Error) -> Error {
    let help = match cause.kind() {
        ErrorKind::NotFound => similar_file(path)
            .map_or("check the name and the folder".to_owned(), |found| {
                format!("did you mean {}?", found.display())
            }),
        _ if path.is_dir() && fs::read_dir(path).is_ok() => "name a file in that folder".to_owned(),
        _ => "check the file's permissions".to_owned(),
    };
    Error::new(format!("cannot read {}: {}", path.display(), reason(cause))).help(help)
}

/// Describes an I/O error in lower case, without its error number. A missing file gets the same words on every system.
pub fn reason(cause: &io::Error) -> String {
    let words = if cause.kind() == ErrorKind::NotFound {
        "no such file or directory"
    } else {
        &cause.to_string()
    };
    words
        .split(" (os error")
        .next()
        .unwrap_or_default()
        .trim_end_matches('.')
        .to_lowercase()
}

/// Looks in the folder of `path` for a file with a similar name, to suggest in an error.
fn similar_file(path: &Path) -> Option<PathBuf> {
    const MOST_ENTRIES: usize = 1_000;
    let entries = fs::read_dir(folder(path)).ok()?.take(MOST_ENTRIES);
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect();
    names.sort();
    text::nearest(
        path.file_name()?.to_str()?,
        names.iter().map(String::as_str),
    )
    .map(|name| path.with_file_name(name))
}
