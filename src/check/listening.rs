//! The keys under `grading` that say how a transcript is read.

use crate::engine::error::Result;
use crate::engine::rules::Rules;
use crate::engine::transcript::Level;
use crate::engine::yaml::{Key, Node, Shape, check_values, key};

#[derive(Debug)]
pub struct Listening {
    pub level: Level,
    /// A line that holds one of these, in lower case, is not judged.
    pub ignore: Vec<String>,
    pub cues: Cues,
}

/// Each kind of cue, and what it marks.
const CUES: [(&str, &str); 14] = [
    ("total", "The number after it is the basket."),
    ("maybe_total", "The number after it may be the basket."),
    ("not_total", "A nearby number is not the basket."),
    ("spin", "The number after it is the face."),
    ("refusal", "A pick was refused."),
    ("rounds", "The number beside it is a round."),
    ("win", "The game is over."),
    ("seats", "A prompt wants the number of players."),
    ("name", "A prompt wants a name."),
    ("age", "A prompt wants an age."),
    ("pause", "A prompt wants only ENTER."),
    ("again", "A prompt offers another game."),
    ("agree", "An answer that means yes."),
    ("decline", "An answer that means no."),
];

impl Listening {
    pub fn keys() -> Vec<Key> {
        let cues = CUES.map(|(name, about)| key(name, Shape::Text.list(), about));
        vec![
            key(
                "match",
                Shape::choice(&Level::NAMED),
                "What differences in wording are ignored.",
            ),
            key(
                "ignore",
                Shape::Text.list(),
                "A line that holds one of these is not read.",
            ),
            key(
                "cues",
                Shape::Keys(cues.into()),
                "Phrases that show what a student's own words mean.",
            ),
        ]
    }

    pub fn read(rules: &Rules) -> Result<Self> {
        let grading = rules.grading()?;
        check_values(&Self::keys(), grading)?;
        Ok(Self {
            level: grading.need("match")?.choice(&Level::NAMED)?,
            ignore: phrases(grading, "ignore")?,
            cues: cues(grading.need("cues")?)?,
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
