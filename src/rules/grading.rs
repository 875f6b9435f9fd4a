//! How a rule set wants students' programs to be built, read and scored.

use super::need;
use crate::base::error::Result;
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
}

/// What a finding is about. All but `Note` are parts of the rubric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Rules,
    Format,
    Run,
    Spinner,
    Note,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["rules", "format", "run", "spinner", "note"][self as usize]
    }
}

#[derive(Debug)]
pub struct Grading {
    pub level: Level,
    pub compiler: String,
    pub flags: Vec<String>,
    pub rubric: Vec<Criterion>,
    pub cues: Cues,
}

#[derive(Debug)]
pub struct Criterion {
    pub kind: Kind,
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
}

pub fn parse(grading: &Node) -> Result<Grading> {
    grading.allow(&["match", "compiler", "flags", "rubric", "cues"])?;
    let mut flags = Vec::new();
    for item in need(grading, "flags")?.items() {
        let unclosed = || {
            item.error("these flags have an unclosed quote")
                .help("close it")
        };
        flags.extend(shlex::split(item.text()?).ok_or_else(unclosed)?);
    }
    Ok(Grading {
        level: need(grading, "match")?.choice(&Level::NAMED)?,
        compiler: need(grading, "compiler")?.text()?.to_owned(),
        flags,
        rubric: rubric(need(grading, "rubric")?)?,
        cues: cues(need(grading, "cues")?)?,
    })
}

fn rubric(rubric: &Node) -> Result<Vec<Criterion>> {
    let kinds = [Kind::Rules, Kind::Format, Kind::Run, Kind::Spinner];
    rubric.allow(&kinds.map(Kind::name))?;
    let criterion = |kind: Kind| {
        let part = need(rubric, kind.name())?.allow(&["points", "each"]);
        let part = part.map_err(|error| {
            error.note("a part of the rubric looks like `{points: 25, each: 8}`")
        })?;
        let number = |key| {
            need(part, key)?
                .integer(0..=1_000)
                .map(|number| number as u32)
        };
        Ok(Criterion {
            kind,
            points: number("points")?,
            each: number("each")?,
        })
    };
    kinds.into_iter().map(criterion).collect()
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
    ])?;
    let phrases = |key| -> Result<Vec<String>> {
        cues.get(key)
            .map_or(&[][..], Node::items)
            .iter()
            .map(|phrase| Ok(phrase.text()?.to_lowercase()))
            .collect()
    };
    Ok(Cues {
        total: phrases("total")?,
        maybe_total: phrases("maybe_total")?,
        not_total: phrases("not_total")?,
        spin: phrases("spin")?,
        refusal: phrases("refusal")?,
        rounds: phrases("rounds")?,
        win: phrases("win")?,
        seats: phrases("seats")?,
        name: phrases("name")?,
        age: phrases("age")?,
        pause: phrases("pause")?,
        again: phrases("again")?,
    })
}
