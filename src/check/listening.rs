//! The keys under `grading` that say how a transcript is read.

use crate::engine::error::Result;
use crate::engine::rules::Rules;
use crate::engine::transcript::Level;
use crate::engine::yaml::Node;

#[derive(Debug)]
pub struct Listening {
    pub level: Level,
    /// A line that holds one of these, in lower case, is not judged.
    pub ignore: Vec<String>,
    pub cues: Cues,
}

impl Listening {
    pub fn read(rules: &Rules) -> Result<Self> {
        Ok(Self {
            level: rules.grading.need("match")?.choice(&Level::NAMED)?,
            ignore: phrases(&rules.grading, "ignore")?,
            cues: cues(rules.grading.need("cues")?)?,
        })
    }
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
