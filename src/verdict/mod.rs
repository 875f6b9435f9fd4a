//! What `verify`, `check` and `grade` conclude about one input. A verdict is a value, not an error.

mod code;

use serde::{Deserialize, Serialize};

pub use code::Code;

use crate::base::error::Error;
use crate::rules::FindingKind;

/// In the order of the exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Fail,
    /// It could not be read, or needs a person.
    Error,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }
}

/// One mistake, however often it was made. The details are of its first appearance.
///
/// Saved marks hold these as they are serialized here, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub line: Option<usize>,
    pub count: usize,
    pub message: String,
    pub code: String,
    /// The file that `line` is in, if that is not the input itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// The end of a program's or a compiler's output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The text of a log that makes a steered program show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
}

impl Finding {
    pub fn new(kind: FindingKind, code: Code, message: impl Into<String>) -> Self {
        Self {
            kind,
            line: None,
            count: 1,
            message: message.into(),
            code: code.to_string(),
            file: None,
            expected: None,
            found: None,
            output: None,
            help: None,
            log: None,
        }
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(FindingKind::Note, code, message)
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    pub fn is_note(&self) -> bool {
        self.kind == FindingKind::Note
    }

    pub fn is(&self, code: &Code) -> bool {
        self.code == code.to_string()
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub input: String,
    pub findings: Vec<Finding>,
    pub error: Option<Error>,
    /// For `grade` and `marks` only.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub student: String,
    pub id: Option<String>,
    pub late: bool,
    /// `None` when a person has to give it.
    pub score: Option<f64>,
    pub max_score: f64,
    pub parts: Vec<PartScore>,
    /// How many games were played.
    pub games: usize,
    pub steered: bool,
    /// Each of the marker's decisions that bears on it, in words for the student.
    pub decisions: Vec<String>,
}

/// The points for one part of the rubric.
#[derive(Clone, Debug)]
pub struct PartScore {
    pub kind: FindingKind,
    pub score: f64,
    pub max_score: f64,
}

impl Report {
    pub fn new(input: impl ToString, outcome: Result<Vec<Finding>, Error>) -> Self {
        let input = input.to_string();
        match outcome {
            Ok(findings) => Self {
                input,
                findings,
                error: None,
                mark: None,
            },
            Err(error) => Self {
                input,
                findings: Vec::new(),
                error: Some(error),
                mark: None,
            },
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.error {
            Some(_) => Verdict::Error,
            None if self.findings.iter().all(Finding::is_note) => Verdict::Pass,
            None => Verdict::Fail,
        }
    }

    /// Its findings, without the notes.
    pub fn mistakes(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_note())
    }
}
