//! What is known of one student's work. It is saved as it is serialised here, so a new field needs a default.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::disk::Disk;
use crate::engine::error::Error;
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::verdict::Finding;
use crate::grader::student::Student;

/// The format that this release writes.
pub const FORMAT: u32 = 1;
/// Starts the message of a finding that is in doubt. It is a lead for the marker, and the student is not shown it.
pub const TO_CHECK_PREFIX: &str = "to check: ";

/// How much of a student's text files is kept.
const SOURCE_BYTES: usize = limits::MIB;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub input: String,
    pub student: Student,
    /// If this and `needs_a_person` are both `None`, the work is not yet marked.
    pub assessment: Option<Assessment>,
    pub needs_a_person: Option<Reason>,
    pub sources: Vec<SourceFile>,
    /// The score that the marker had given by hand when this record replaced an earlier one.
    pub regraded_under: Option<f64>,
    /// A hash of the files, rules and options that were marked.
    #[serde(default)]
    pub basis: Option<u64>,
    #[serde(default)]
    pub confined: bool,
    #[serde(default)]
    pub options: Options,
    /// The text of `feedback.txt` as we wrote it, so that a marker's edit can be detected.
    #[serde(default)]
    pub feedback: Option<String>,
}

/// The options that a student must add to a command to get the same result, each with a space in front.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Options {
    pub rules: String,
    pub build: String,
}

/// What a program was found to do, before any rubric is applied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub findings: Vec<Finding>,
    pub credit: Credit,
    pub steered: bool,
    pub games: usize,
    /// The names of the marker's tests that were run. Each that failed has a finding.
    #[serde(default)]
    pub tests: Vec<String>,
    /// The games that the findings cite. `game_name` gives the file name for each index.
    pub transcripts: Vec<String>,
}

/// An assessment, which may be incomplete.
pub struct Assessed {
    pub assessment: Assessment,
    /// Why the program cannot be scored without a person, if it cannot.
    pub doubt: Option<Error>,
}

/// How much of the game works.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    /// The share of the cases that the program gets through without failing.
    pub working: f64,
    /// For a finding's code, the share of the cases that it plays wrongly.
    pub wrong: BTreeMap<String, f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reason {
    pub cause: String,
    /// What the marker can do about it.
    pub advice: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl Reason {
    pub fn summary(&self) -> String {
        match &self.advice {
            Some(advice) => format!("{}; {advice}", self.cause),
            None => self.cause.clone(),
        }
    }
}

impl Record {
    pub fn not_yet_marked(input: &str, student: &Student) -> Self {
        Self {
            format: FORMAT,
            input: input.to_owned(),
            student: student.clone(),
            ..Self::default()
        }
    }

    pub fn with(self, assessed: Assessed) -> Self {
        let reason = |error: &Error| Reason {
            cause: error.cause().to_owned(),
            advice: error.advice(),
        };
        Self {
            needs_a_person: assessed.doubt.as_ref().map(reason),
            assessment: Some(assessed.assessment),
            ..self
        }
    }

    /// Brings a record from an earlier release up to date: removes `needs a person: ` from its cause, and makes its
    /// findings quote their lines.
    pub fn upgraded(mut self) -> Self {
        if let Some(reason) = &mut self.needs_a_person
            && let Some(cause) = reason.cause.strip_prefix("needs a person: ")
        {
            reason.cause = cause.to_owned();
        }
        if let Some(Assessment {
            findings,
            transcripts,
            ..
        }) = &mut self.assessment
        {
            for (index, text) in transcripts.iter().enumerate() {
                for finding in findings
                    .iter_mut()
                    .filter(|finding| finding.file == Some(game_name(index)))
                {
                    finding.show_lines_of(text);
                }
            }
        }
        self
    }

    pub fn findings(&self) -> &[Finding] {
        self.assessment
            .as_ref()
            .map_or(&[], |assessment| &assessment.findings)
    }
}

impl Assessment {
    pub fn drop_uncited_games(&mut self) {
        let old = std::mem::take(&mut self.transcripts);
        let mut renamed = BTreeMap::new();
        for (index, text) in old.into_iter().enumerate() {
            if self
                .findings
                .iter()
                .any(|finding| finding.file == Some(game_name(index)))
            {
                renamed.insert(game_name(index), game_name(self.transcripts.len()));
                self.transcripts.push(text);
            }
        }
        for finding in &mut self.findings {
            finding.file = finding
                .file
                .as_ref()
                .and_then(|file| renamed.get(file).cloned());
        }
    }
}

impl Credit {
    pub const NONE: Self = Self {
        working: 0.0,
        wrong: BTreeMap::new(),
    };
}

impl Default for Credit {
    fn default() -> Self {
        Self {
            working: 1.0,
            ..Self::NONE
        }
    }
}

pub fn game_name(index: usize) -> String {
    format!("game-{}.txt", index + 1)
}

/// Reads the text files in a folder, up to `SOURCE_BYTES` in all.
pub fn read_sources(folder: &Path) -> Vec<SourceFile> {
    let mut sources = Vec::new();
    let mut room = SOURCE_BYTES;
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let name = entry
            .path()
            .strip_prefix(folder)
            .unwrap_or(entry.path())
            .to_string_lossy()
            .into_owned();
        if let Ok(source) = Disk.read_source(entry.path(), "", room) {
            room = room.saturating_sub(source.text.len());
            sources.push(SourceFile {
                name,
                text: source.text.clone(),
            });
        }
    }
    sources
}
