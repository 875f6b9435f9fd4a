//! Finds the logs among the paths given, and the transcript that each pairs with.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::cli::report::Report;
use crate::disk;
use crate::disk::Disk;
use crate::engine::error::Error;
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::rules::is_rules_file;

/// Each file as it is, and the logs in each folder in name order. A folder that yields none is reported.
pub fn logs(paths: &[PathBuf]) -> Vec<Result<PathBuf, Report>> {
    let mut logs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            logs.push(Ok(path.clone()));
            continue;
        }
        let before = logs.len();
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            match entry {
                Ok(entry) if is_log(entry.path()) => logs.push(Ok(entry.into_path())),
                Ok(_) => {}
                Err(error) => {
                    let unreadable = error.path().unwrap_or(path).to_owned();
                    logs.push(Err(Report::new(
                        unreadable.display(),
                        Err(disk::cannot_read(&unreadable, &error.into())),
                    )));
                }
            }
        }
        if logs.len() == before {
            let error = Error::new(format!("there are no logs in {}", path.display()));
            logs.push(Err(Report::new(
                path.display(),
                Err(error.help("in a folder, a log is a file NAME.yaml")),
            )));
        }
    }
    logs
}

pub fn is_yaml(path: &Path) -> bool {
    disk::has_extension(path, &["yaml", "yml"])
}

/// A file that cannot be read counts as a log, so that it is reported and not passed over.
fn is_log(path: &Path) -> bool {
    let is_rules = || {
        Disk.read_source(path, "", limits::RULES_BYTES)
            .is_ok_and(|source| is_rules_file(&source))
    };
    is_yaml(path) && (path.is_file() && !is_rules() || !path.exists())
}

pub fn transcript_beside(log: &Path) -> PathBuf {
    let [lower, upper] = ["txt", "TXT"].map(|extension| log.with_extension(extension));
    if !lower.exists() && upper.exists() {
        upper
    } else {
        lower
    }
}

/// Turns into errors the logs that would write one transcript, as `a.yaml` and `a.yml` would.
pub fn refuse_shared_transcripts(logs: &mut [Result<PathBuf, Report>]) {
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
            *log = Err(Report::new(
                path.display(),
                Err(Error::new(cause).help("rename one of them")),
            ));
        }
    }
}
