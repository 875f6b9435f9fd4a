//! Verdicts and findings: the result of checking one log, transcript or program.
//!
//! A failed check is an ordinary value. An `Error` means only that the check could not be done.

mod code;

use serde::{Deserialize, Serialize};

pub use code::Code;
pub(crate) use code::finding_codes;

use super::text::{printable, shorten};

/// How many lines are quoted before and after the one that a finding cites, and how much of each.
const LINES_BEFORE: usize = 6;
const LINES_AFTER: usize = 2;
const QUOTED_CHARS: usize = 200;

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "playground", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    /// A fact that no spin explains.
    Rules,
    /// The right facts in the wrong words or layout.
    Format,
    /// The program or its output falls short.
    Run,
    /// Legal turns, but unfair spins.
    Spinner,
    /// One of a marker's own tests failed.
    Test,
    /// Something to know, which is no mistake.
    Note,
}

impl FindingKind {
    /// As reports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Format => "format",
            Self::Run => "run",
            Self::Spinner => "spinner",
            Self::Test => "test",
            Self::Note => "note",
        }
    }
}

/// The outcome of a check. The variants are ordered from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    /// Nothing was wrong as far as it could be checked.
    Partial,
    Fail,
    /// The input could not be read, or a person needs to look at it.
    Error,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Partial => "partial",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }

    pub fn exit_status(self) -> u8 {
        match self {
            Self::Pass | Self::Partial => 0,
            Self::Fail => 1,
            Self::Error => 2,
        }
    }
}

/// One mistake, however often it was made. The details are of its first appearance.
///
/// Saved marks hold these as they are serialized here, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "playground", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub kind: FindingKind,
    /// Where it first shows, counting from 1.
    pub line: Option<usize>,
    /// How often it shows.
    pub count: usize,
    /// What is wrong, in words.
    pub message: String,
    /// Its stable name, such as `round-count`.
    pub code: String,
    /// The file that `line` is in, if that is not the input itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line that was expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// The line that was there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// The end of a program's or a compiler's output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// The lines around `line`, each with its number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excerpt: Vec<(usize, String)>,
    /// The instructor's sentence for the rule that was broken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The text of a log that makes a steered program show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, code: Code, message: impl Into<String>) -> Self {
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
            excerpt: Vec::new(),
            rule: None,
            help: None,
            log: None,
        }
    }

    pub(crate) fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(FindingKind::Note, code, message)
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// Fills `excerpt` with the lines of `text` around the cited line, unless the finding already quotes output.
    pub(crate) fn show_lines_of(&mut self, text: &str) {
        let (Some(cited), None) = (self.line, &self.output) else {
            return;
        };
        let lines = (1..)
            .zip(text.lines())
            .take(cited + LINES_AFTER)
            .skip(cited.saturating_sub(LINES_BEFORE + 1));
        self.excerpt = lines
            .map(|(number, line)| (number, shorten(&printable(line), QUOTED_CHARS)))
            .collect();
    }

    /// Returns the text of the cited line, if the excerpt has it.
    pub fn cited_line(&self) -> Option<&str> {
        self.excerpt
            .iter()
            .find(|(number, _)| Some(*number) == self.line)
            .map(|(_, text)| text.as_str())
    }

    /// Whether the finding is only information, and not a mistake.
    pub fn is_note(&self) -> bool {
        self.kind == FindingKind::Note
    }

    pub(crate) fn is(&self, code: &Code) -> bool {
        self.code == code.as_str()
    }
}
