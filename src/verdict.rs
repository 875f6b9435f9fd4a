//! What `verify`, `check` and `grade` conclude about one input. A verdict is a value, not an error.

use crate::base::error::Error;
use crate::rules::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Fail,
    /// It could not be read, or needs a person.
    Error,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["pass", "fail", "error"][self as usize]
    }
}

/// One mistake, however often it was made. The details are of its first appearance.
#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    pub message: String,
    pub count: usize,
    /// The file that `line` is in, if that is not the input itself.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub expected: Option<String>,
    pub found: Option<String>,
    /// The end of a program's or a compiler's output.
    pub output: Option<String>,
    pub help: Option<String>,
}

impl Finding {
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            kind,
            message,
            count: 1,
            file: None,
            line: None,
            expected: None,
            found: None,
            output: None,
            help: None,
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }
}

#[derive(Debug)]
pub struct Report {
    pub input: String,
    pub findings: Vec<Finding>,
    pub error: Option<Error>,
    /// For `grade` only.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub student: String,
    pub id: Option<String>,
    pub late: bool,
    /// Empty when a person has to give the mark.
    pub parts: Vec<Part>,
    pub max_score: f64,
    /// How many distinct games were played to their end.
    pub games: usize,
}

/// The points for one line of the rubric.
#[derive(Clone, Debug)]
pub struct Part {
    pub kind: Kind,
    pub score: f64,
    pub max_score: f64,
}

impl Mark {
    pub fn score(&self) -> Option<f64> {
        // Parts are in tenths, which binary fractions do not add exactly.
        (!self.parts.is_empty())
            .then(|| (self.parts.iter().map(|part| part.score * 10.0).sum::<f64>()).round() / 10.0)
    }
}

impl Report {
    pub fn new(input: impl ToString, outcome: Result<Vec<Finding>, Error>) -> Self {
        let (findings, error) = outcome.map_or_else(
            |error| (Vec::new(), Some(error)),
            |findings| (findings, None),
        );
        Self {
            input: input.to_string(),
            findings,
            error,
            mark: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.error {
            Some(_) => Verdict::Error,
            None if self
                .findings
                .iter()
                .all(|finding| finding.kind == Kind::Note) =>
            {
                Verdict::Pass
            }
            None => Verdict::Fail,
        }
    }
}
