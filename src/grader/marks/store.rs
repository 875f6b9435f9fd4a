//! The folder that `grade --keep` writes and `marks` reads.
//!
//! `class.json` lists everyone before anyone is marked, and each student's `result.json` holds all that is
//! known of them. Each is replaced in one step, so the folder is whole whenever the marking is stopped.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::copies::{self, Feedback};
use super::record::{FORMAT, Record};
use crate::disk::{self, Disk};
use crate::engine::error::{Error, Result};
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::text::shorten;
use crate::grader::student::Student;
use crate::save;

pub const MARKED_RULES: &str = "marked-rules.yaml";
const CLASS: &str = "class.json";
const RESULT: &str = "result.json";
const LONGEST_NAME: usize = 50;
const LONGEST_ID: usize = 20;

pub struct Store {
    pub folder: PathBuf,
    pub class: Class,
    /// The folder itself, held open and locked while this process is its one writer.
    lock: Option<File>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Class {
    format: u32,
    /// How the rules were named when they were saved, which is how students know them.
    pub rules: Option<(String, Vec<String>)>,
    pub students: Vec<ClassEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ClassEntry {
    pub folder: String,
    pub input: String,
    pub student: Student,
    /// A hash of the files, rules and options last submitted for marking. A record with another hash is out of date.
    pub basis: Option<u64>,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl Store {
    /// Opens the folder for writing, and makes it if need be. A second writer is refused.
    pub fn open_for_writing(folder: &Path) -> Result<Self> {
        save::make_folder(folder)?;
        let lock = File::open(folder).map_err(|cause| disk::cannot_read(folder, &cause))?;
        save::lock(&lock, folder)?;
        let mut store = Self::open(folder)?;
        store.lock = Some(lock);
        Ok(store)
    }

    /// Removes half-written files and writes missing copies, in case an earlier marking was killed.
    pub fn repair(&self) -> Result<()> {
        save::remove_drafts(&self.folder);
        for entry in &self.class.students {
            let folder = self.folder.join(&entry.folder);
            save::remove_drafts(&folder);
            if let Some(record) = self.current_record(entry)? {
                copies::write_missing(&folder, &record)?;
            }
        }
        Ok(())
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let list = folder.join(CLASS);
        let mut class: Class = if list.exists() {
            read(&list)?
        } else {
            Class::default()
        };
        let listed: HashSet<String> = class
            .students
            .iter()
            .map(|entry| entry.folder.clone())
            .collect();
        let known: HashSet<String> = class
            .students
            .iter()
            .map(|entry| entry.student.identity().to_owned())
            .collect();
        // A folder from a release that kept no list has only its records.
        for name in names_in(folder)
            .into_iter()
            .filter(|name| !listed.contains(name))
        {
            let result = folder.join(&name).join(RESULT);
            if let Some(Record {
                input,
                student,
                basis,
                ..
            }) = result.exists().then(|| read(&result)).transpose()?
                && !known.contains(student.identity())
            {
                class.students.push(ClassEntry {
                    folder: name,
                    input,
                    student,
                    basis,
                });
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            class,
            lock: None,
        })
    }

    pub fn rules(&self) -> PathBuf {
        self.folder.join(MARKED_RULES)
    }

    /// Puts students on the class list, and gives each entry its folder. A student who is listed already is replaced
    /// only by an entry that has a `basis`.
    pub fn enrol(&mut self, entries: &mut [ClassEntry]) {
        let listed = self.class.students.iter().map(|entry| entry.folder.clone());
        let mut taken: HashSet<String> = names_in(&self.folder)
            .into_iter()
            .chain(listed)
            .map(|name| name.to_lowercase())
            .collect();
        let mut earlier = HashMap::<String, Vec<ClassEntry>>::new();
        for entry in self.class.students.drain(..) {
            earlier
                .entry(entry.student.identity().to_owned())
                .or_default()
                .push(entry);
        }
        for entry in entries {
            let old = earlier.remove(entry.student.identity()).or_else(|| {
                // An entry that was saved without a path is matched by its name and by the input as it was typed.
                let namesakes = earlier.get(&entry.student.name)?;
                if namesakes[0].input != entry.input {
                    return None;
                }
                earlier.remove(&entry.student.name)
            });
            entry.folder = old.as_ref().map_or_else(
                || new_folder_name(&entry.student, &mut taken),
                |old| old[0].folder.clone(),
            );
            match old {
                Some(old) if entry.basis.is_none() => self.class.students.extend(old),
                _ => self.class.students.push(entry.clone()),
            }
        }
        self.class.students.extend(earlier.into_values().flatten());
        self.class.students.sort_by_cached_key(order);
    }

    /// Saves the class list, and any new rules. The list goes first, since it shows which records are out of date.
    pub fn begin(&mut self, shown_rules: Option<&str>) -> Result<()> {
        self.class.format = FORMAT;
        write(&self.folder.join(CLASS), &self.class)?;
        shown_rules.map_or(Ok(()), |rules| save::replace(&self.rules(), rules))
    }

    /// Returns a student's last record, even if it is out of date.
    pub fn last_record(&self, entry: &ClassEntry) -> Result<Option<Record>> {
        let path = self.folder.join(&entry.folder).join(RESULT);
        path.exists()
            .then(|| read(&path).map(Record::upgraded))
            .transpose()
    }

    pub fn current_record(&self, entry: &ClassEntry) -> Result<Option<Record>> {
        Ok(self
            .last_record(entry)?
            .filter(|record| record.basis == entry.basis))
    }

    /// Saves a record and its copies. Returns the files that were left alone because the marker had edited them.
    pub fn save(&self, entry: &ClassEntry, record: &Record) -> Result<Vec<PathBuf>> {
        let folder = self.folder.join(&entry.folder);
        save::make_folder(&folder)?;
        if let Ok(Some(old)) = self.last_record(entry) {
            copies::clear(&folder, &old)?;
        }
        write(&folder.join(RESULT), record)?;
        copies::write(&folder, record)
    }

    pub fn feedback(&self, entry: &ClassEntry, record: &Record) -> Feedback {
        Feedback::of(&self.folder.join(&entry.folder), record)
    }

    /// Every student with their record, in the order of their names.
    pub fn load(&self) -> Result<Vec<(&ClassEntry, Record)>> {
        fs::read_dir(&self.folder).map_err(|cause| disk::cannot_read(&self.folder, &cause))?;
        if self.class.students.is_empty() {
            let cause = format!("there are no saved marks in {}", self.folder.display());
            return Err(Error::new(cause)
                .help("save some with `cherryo grade --class DOWNLOAD --keep DIR`"));
        }
        let mut all = Vec::new();
        for entry in &self.class.students {
            let record = self.current_record(entry)?;
            all.push((
                entry,
                record.unwrap_or_else(|| Record::not_yet_marked(&entry.input, &entry.student)),
            ));
        }
        all.sort_by_cached_key(|(entry, _)| order(entry));
        Ok(all)
    }
}

/// Removes the folder if it is still empty, as it is when a marking was refused before it began.
impl Drop for Store {
    fn drop(&mut self) {
        if self.lock.is_some() {
            _ = fs::remove_dir(&self.folder);
        }
    }
}

fn order(entry: &ClassEntry) -> (String, Option<String>, String) {
    (
        entry.student.name.to_lowercase(),
        entry.student.id.clone(),
        entry.folder.clone(),
    )
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    save::replace(
        path,
        serde_json::to_string_pretty(value).map_err(Error::new)? + "\n",
    )
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let source = Disk.read_source(path, "saved marks", limits::TRANSCRIPT_BYTES)?;
    if let Ok(Versioned { format }) = serde_json::from_str(&source.text)
        && format > FORMAT
    {
        let cause = format!(
            "{} is in format {format}, but this cherryo reads format {FORMAT}",
            path.display()
        );
        return Err(Error::new(cause).help("install a newer cherryo"));
    }
    serde_json::from_str(&source.text).map_err(|cause| {
        let error = source
            .word_at(cause.line(), cause.column())
            .error(format!("this file is damaged: {cause}"));
        error.help("delete it, and grade again")
    })
}

/// Returns a plain folder name that is not in `taken`, even on a disk that ignores case, and adds it to `taken`.
fn new_folder_name(student: &Student, taken: &mut HashSet<String>) -> String {
    let mut whole = shorten(&student.name, LONGEST_NAME);
    if let Some(id) = &student.id {
        whole += &format!("_{}", shorten(id, LONGEST_ID));
    }
    let plain = whole
        .replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
        .replace("_-", "_");
    let plain = Some(plain.trim_start_matches(['-', '_']))
        .filter(|plain| !plain.is_empty())
        .unwrap_or("student");
    let mut names = [plain.to_owned()]
        .into_iter()
        .chain((2..).map(|copy| format!("{plain}-{copy}")));
    names
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}
