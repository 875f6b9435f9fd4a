//! The folder that `grade --keep` writes and `marks` reads.
//!
//! Each student's `result.json` holds all that is known of them, and is replaced in one step. The
//! files beside it are copies for people to read.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::record::{FORMAT, Record, game_name};
use crate::disk;
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::host;
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::text::{is_unprintable, shorten};
use crate::grader::student::Student;
use crate::save;

const RESULT: &str = "result.json";
const RULES: &str = "marked-rules.yaml";
const DECISIONS: &str = "decisions.yaml";
const FEEDBACK: &str = "feedback.txt";
const SOURCE: &str = "source";
const LONGEST_NAME: usize = 50;
const LONGEST_ID: usize = 20;

pub struct Store(PathBuf);

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    /// Makes the folder, and saves the rules that the class is marked under.
    pub fn begin(&self, shown_rules: &str) -> Result<()> {
        fs::create_dir_all(&self.0).map_err(|cause| save::cannot_write(&self.0, &cause))?;
        save::replace(&self.rules(), shown_rules)
    }

    pub fn rules(&self) -> PathBuf {
        self.0.join(RULES)
    }

    pub fn decisions(&self) -> PathBuf {
        self.0.join(DECISIONS)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).join(RESULT).exists()
    }

    pub fn save(&self, name: &str, record: &Record, feedback: &str) -> Result<()> {
        let folder = self.0.join(name);
        let was_saved = self.has(name);
        fs::create_dir_all(&folder).map_err(|cause| save::cannot_write(&folder, &cause))?;
        save::replace(
            &folder.join(RESULT),
            serde_json::to_string_pretty(record).map_err(Error::new)? + "\n",
        )?;

        // Only what an earlier marking wrote is cleared away.
        if was_saved {
            _ = fs::remove_dir_all(folder.join(SOURCE));
        }
        (0..)
            .take_while(|&index| fs::remove_file(folder.join(game_name(index))).is_ok())
            .for_each(drop);

        write(&folder.join(FEEDBACK), feedback)?;
        for (index, text) in record
            .assessment
            .iter()
            .flat_map(|it| &it.transcripts)
            .enumerate()
        {
            write(
                &folder.join(game_name(index)),
                &text.replace(|c| c != '\n' && c != '\t' && is_unprintable(c), "\u{fffd}"),
            )?;
        }
        for source in &record.sources {
            write(&folder.join(SOURCE).join(&source.name), &source.text)?;
        }
        Ok(())
    }

    /// Every student's record with the name of its folder, in the order of their names.
    pub fn load(&self) -> Result<Vec<(String, Record)>> {
        let entries = fs::read_dir(&self.0).map_err(|cause| disk::cannot_read(&self.0, &cause))?;
        let mut records = Vec::new();
        for entry in entries
            .flatten()
            .filter(|entry| entry.path().join(RESULT).exists())
        {
            records.push((
                entry.file_name().to_string_lossy().into_owned(),
                read(&entry.path().join(RESULT))?,
            ));
        }
        if records.is_empty() {
            let cause = format!("there are no saved marks in {}", self.0.display());
            return Err(Error::new(cause)
                .help("save some with `cherryo grade --class DOWNLOAD --keep DIR`"));
        }
        records.sort_by_cached_key(|(folder, record)| {
            (
                record.student.name.to_lowercase(),
                record.student.id.clone(),
                folder.clone(),
            )
        });
        Ok(records)
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    let written = fs::create_dir_all(host::folder(path)).and_then(|()| fs::write(path, text));
    written.map_err(|cause| save::cannot_write(path, &cause))
}

fn read(path: &Path) -> Result<Record> {
    let source = Disk.read_source(path, "a saved result", limits::TRANSCRIPT_BYTES)?;
    let record = serde_json::from_str::<Record>(&source.text);
    let format = record
        .as_ref()
        .map(|record| record.format)
        .or_else(|_| serde_json::from_str::<Versioned>(&source.text).map(|it| it.format));
    if let Ok(format) = format
        && format > FORMAT
    {
        let cause = format!(
            "{} is in format {format}, but this cherryo reads format {FORMAT}",
            path.display()
        );
        return Err(Error::new(cause).help("install a newer cherryo"));
    }
    record.map(Record::upgraded).map_err(|cause| {
        source
            .word_at(cause.line(), cause.column())
            .error(format!("this saved result is damaged: {cause}"))
            .help("grade that student again with --only")
    })
}

/// A plain, distinct folder name for each student.
pub fn folder_names<'a>(students: impl Iterator<Item = &'a Student>) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for student in students {
        let mut whole = shorten(&student.name, LONGEST_NAME);
        whole.extend(
            student
                .id
                .iter()
                .map(|id| format!("_{}", shorten(id, LONGEST_ID))),
        );
        let plain = whole
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
            .replace("_-", "_");
        let plain = Some(plain.trim_start_matches(['-', '_']))
            .filter(|plain| !plain.is_empty())
            .unwrap_or("student");
        let mut name = plain.to_owned();
        for copy in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{plain}-{copy}");
        }
        names.push(name);
    }
    names
}
