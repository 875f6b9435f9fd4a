//! Finds the logs among the paths given, and the transcript that each pairs with.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::disk::{self, Disk};
use crate::engine::error::Error;
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::play::Overrides;
use crate::engine::rules::is_rules_file;
use crate::engine::text::argument;
use crate::engine::transcript::{Capture, Level, LineMatcher};

/// A log's path, or a path with what is wrong with it.
pub type Found = Result<PathBuf, (PathBuf, Error)>;

#[derive(Default)]
pub struct FoundLogs {
    pub logs: Vec<Found>,
    /// Text files in the folders that no log pairs with.
    pub orphans: Vec<PathBuf>,
}

/// Collects the logs among `paths`. A file is taken as given, and a folder is searched recursively in name order.
pub fn logs(paths: &[PathBuf]) -> FoundLogs {
    let mut batch = FoundLogs::default();
    for path in paths {
        if path.is_dir() {
            batch.add_folder(path);
        } else {
            batch.logs.push(Ok(path.clone()));
        }
    }
    // A shell's `*` matches transcripts as well as logs, so each `NAME.txt` that has a `NAME.yaml` is dropped.
    let yaml_logs = batch.logs.iter().flatten().filter(|log| is_yaml(log));
    let stems: HashSet<PathBuf> = yaml_logs.map(|log| log.with_extension("")).collect();
    let is_paired = |path: &Path| is_text(path) && stems.contains(&path.with_extension(""));
    batch
        .logs
        .retain(|log| !log.as_ref().is_ok_and(|path| is_paired(path)));
    batch.orphans.retain(|path| !is_paired(path));
    batch
}

impl FoundLogs {
    fn add_folder(&mut self, folder: &Path) {
        let before = self.logs.len();
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => disk::note_use(entry.path()),
                Ok(entry) if is_log(entry.path()) => self.logs.push(Ok(entry.into_path())),
                Ok(entry) if is_text(entry.path()) => self.orphans.push(entry.into_path()),
                Ok(_) => {}
                Err(cause) => {
                    let path = cause.path().unwrap_or(folder).to_owned();
                    let error = disk::cannot_read(&path, &cause.into());
                    self.logs.push(Err((path, error)));
                }
            }
        }
        if self.logs.len() == before {
            let error = Error::new(format!("there are no logs in {}", folder.display()));
            self.logs.push(Err((
                folder.to_owned(),
                error.help("in a folder, a log is a file NAME.yaml"),
            )));
        }
    }
}

pub fn is_yaml(path: &Path) -> bool {
    disk::has_extension(path, &["yaml", "yml"])
}

fn is_text(path: &Path) -> bool {
    disk::has_extension(path, &["txt"])
}

/// Whether a file found in a folder is a log: a YAML file that is not a rules file. One that cannot be read counts as a
/// log, so that it is reported and not skipped.
fn is_log(path: &Path) -> bool {
    let is_rules = || {
        Disk.read_source(path, "", limits::RULES_BYTES)
            .is_ok_and(|source| is_rules_file(&source))
    };
    is_yaml(path) && (path.is_file() && !is_rules() || !path.exists())
}

/// Whether a path that was named after a log is its transcript, and not another log or a folder.
pub fn is_transcript(path: &Path, overrides: &Overrides) -> bool {
    if is_yaml(path) || path.is_dir() {
        return false;
    }
    // A pipe can be read only once, so only a plain file is inspected.
    let bytes = if path.is_file() {
        disk::read_transcript(path).ok()
    } else {
        None
    };
    let rules = overrides.choice().load(&Disk).ok();
    !bytes
        .zip(rules)
        .is_some_and(|(bytes, rules)| Log::is_log(&bytes, &rules))
}

/// Refuses a transcript where a log should be, which is what naming the two in the wrong order gives.
pub fn refuse_transcript(path: &Path, overrides: &Overrides) -> Result<(), Error> {
    if is_yaml(path) || !path.is_file() {
        return Ok(());
    }
    let bytes = disk::read_transcript(path)?;
    let Ok(rules) = overrides.choice().load(&Disk) else {
        return Ok(());
    };
    let text = Capture::new(&bytes, Level::Lines).text;
    if Log::is_log(&bytes, &rules) || LineMatcher::new(&rules, &[]).next(&text, 0, None).is_none() {
        return Ok(());
    }
    let cause = format!(
        "{} looks like a transcript; the log goes first",
        path.display()
    );
    Err(Error::new(cause).help(format!(
        "write `cherryo verify LOG {}`",
        argument(path.display())
    )))
}

pub fn transcript_beside(log: &Path) -> PathBuf {
    let [lower, upper] = ["txt", "TXT"].map(|extension| log.with_extension(extension));
    if !lower.exists() && upper.exists() {
        upper
    } else {
        lower
    }
}

/// Replaces logs with errors if they would write the same transcript, as `a.yaml` and `a.yml` would.
pub fn refuse_shared_transcripts(logs: &mut [Found]) {
    let mut writers = HashMap::<PathBuf, HashSet<PathBuf>>::new();
    for log in logs.iter().flatten() {
        writers
            .entry(transcript_beside(log))
            .or_default()
            .insert(log.clone());
    }
    for log in logs {
        if let Ok(path) = log
            && writers[&transcript_beside(path)].len() > 1
        {
            let cause = format!(
                "two logs would both write {}",
                transcript_beside(path).display()
            );
            *log = Err((path.clone(), Error::new(cause).help("rename one of them")));
        }
    }
}
