//! How a rule set wants students' programs to be built, read and scored.

use serde::{Deserialize, Serialize};

use super::Named;
use super::validate::{declared, named};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::yaml::Node;

/// How closely text must match. Each level also ignores what the one before it ignores.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Level {
    Bytes,
    Lines,
    Words,
    Loose,
}

impl Level {
    pub const NAMED: [(&str, Self); 4] = [
        ("bytes", Self::Bytes),
        ("lines", Self::Lines),
        ("words", Self::Words),
        ("loose", Self::Loose),
    ];

    /// The levels that ignore more than this one, with their names.
    pub fn looser(self) -> impl Iterator<Item = (&'static str, Self)> {
        Self::NAMED
            .into_iter()
            .filter(move |&(_, level)| level > self)
    }
}

/// What a finding is about. All but `Note` are parts of the rubric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    Rules,
    Format,
    Run,
    Spinner,
    Note,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Format => "format",
            Self::Run => "run",
            Self::Spinner => "spinner",
            Self::Note => "note",
        }
    }
}

#[derive(Debug)]
pub struct Grading {
    pub level: Level,
    pub compiler: String,
    pub flags: Vec<String>,
    pub rubric: Vec<Criterion>,
    /// What the findings of some codes cost, in place of their part's `each`.
    pub costs: Vec<(Named, u32)>,
    /// A line that holds one of these, in lower case, is not judged.
    pub ignore: Vec<String>,
    pub cues: Cues,
}

/// One part of the rubric.
#[derive(Debug)]
pub struct Criterion {
    pub kind: FindingKind,
    pub points: u32,
    /// What each distinct mistake costs.
    pub each: u32,
}

/// Phrases, in lower case, that give away the meaning of a line in a student's own words.
#[derive(Debug)]
pub struct Cues {
    pub total: Vec<String>,
    pub maybe_total: Vec<String>,
    pub not_total: Vec<String>,
    pub spin: Vec<String>,
    pub refusal: Vec<String>,
    pub rounds: Vec<String>,
    pub win: Vec<String>,
    pub seats: Vec<String>,
    pub name: Vec<String>,
    pub age: Vec<String>,
    pub pause: Vec<String>,
    pub again: Vec<String>,
    pub agree: Vec<String>,
    pub decline: Vec<String>,
}

pub fn read(grading: &Node) -> Result<Grading> {
    grading.allow(&[
        "match", "compiler", "flags", "rubric", "costs", "ignore", "cues",
    ])?;
    let mut flags = Vec::new();
    for item in grading.need("flags")?.items() {
        let Some(words) = shlex::split(item.text()?) else {
            return Err(item
                .error("these flags have an unclosed quote")
                .help("close it"));
        };
        flags.extend(words);
    }
    let cost = |code: &Node, cost: &Node| Ok((named(code)?, points(cost)?));
    Ok(Grading {
        level: grading.need("match")?.choice(&Level::NAMED)?,
        compiler: grading.need("compiler")?.text()?.to_owned(),
        flags,
        rubric: rubric(grading.need("rubric")?)?,
        costs: declared(grading, "costs", "costs", limits::SETTINGS, cost)?,
        ignore: phrases(grading, "ignore")?,
        cues: cues(grading.need("cues")?)?,
    })
}

fn points(node: &Node) -> Result<u32> {
    Ok(node.integer(0..=limits::POINTS)? as u32)
}

fn rubric(rubric: &Node) -> Result<Vec<Criterion>> {
    let kinds = [
        FindingKind::Rules,
        FindingKind::Format,
        FindingKind::Run,
        FindingKind::Spinner,
    ];
    rubric.allow(&kinds.map(FindingKind::name))?;
    let mut criteria = Vec::new();
    for kind in kinds {
        let part = rubric.need(kind.name())?;
        part.allow(&["points", "each"]).map_err(|error| {
            error.note("a part of the rubric looks like `{points: 25, each: 8}`")
        })?;
        criteria.push(Criterion {
            kind,
            points: points(part.need("points")?)?,
            each: points(part.need("each")?)?,
        });
    }
    Ok(criteria)
}

fn phrases(owner: &Node, key: &str) -> Result<Vec<String>> {
    owner
        .items_of(key)
        .iter()
        .map(|phrase| Ok(phrase.text()?.to_lowercase()))
        .collect()
}

fn cues(cues: &Node) -> Result<Cues> {
    cues.allow(&[
        "total",
        "maybe_total",
        "not_total",
        "spin",
        "refusal",
        "rounds",
        "win",
        "seats",
        "name",
        "age",
        "pause",
        "again",
        "agree",
        "decline",
    ])?;
    Ok(Cues {
        total: phrases(cues, "total")?,
        maybe_total: phrases(cues, "maybe_total")?,
        not_total: phrases(cues, "not_total")?,
        spin: phrases(cues, "spin")?,
        refusal: phrases(cues, "refusal")?,
        rounds: phrases(cues, "rounds")?,
        win: phrases(cues, "win")?,
        seats: phrases(cues, "seats")?,
        name: phrases(cues, "name")?,
        age: phrases(cues, "age")?,
        pause: phrases(cues, "pause")?,
        again: phrases(cues, "again")?,
        agree: phrases(cues, "agree")?,
        decline: phrases(cues, "decline")?,
    })
}
