//! The keys under `grading` that say how a transcript is read.

use crate::engine::error::Result;
use crate::engine::rules::Rules;
use crate::engine::transcript::{Level, end_of_words, words};
use crate::engine::yaml::{Key, Node, Shape, check_values, key};

#[derive(Debug)]
pub struct CheckOptions {
    pub level: Level,
    /// A line that contains one of these phrases is not judged. They are stored in lower case.
    pub ignore: Vec<String>,
    pub cues: Cues,
}

/// Each kind of cue, and what it marks.
const CUES: [(&str, &str); 7] = [
    ("seats", "A prompt wants the number of players."),
    ("name", "A prompt wants a name."),
    ("age", "A prompt wants an age."),
    ("pause", "A prompt wants only ENTER."),
    ("again", "A prompt offers another game."),
    ("agree", "An answer that means yes."),
    ("decline", "An answer that means no."),
];

impl CheckOptions {
    pub fn keys() -> Vec<Key> {
        let cues = CUES
            .into_iter()
            .map(|(name, about)| key(name, Shape::Text.list(), about));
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
                Shape::Keys(cues.collect()),
                "Phrases that show what a prompt in a student's own words wants.",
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

/// Phrases, in lower case, that show what a prompt in a student's own words wants.
#[derive(Debug)]
pub struct Cues {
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
        seats: phrases(cues, "seats")?,
        name: phrases(cues, "name")?,
        age: phrases(cues, "age")?,
        pause: phrases(cues, "pause")?,
        again: phrases(cues, "again")?,
        agree: phrases(cues, "agree")?,
        decline: phrases(cues, "decline")?,
    })
}

/// Whether `text` has the words of one of the phrases, together and in any letter case.
pub fn mentions(text: &str, phrases: &[impl AsRef<str>]) -> bool {
    words(text).any(|first| {
        phrases
            .iter()
            .any(|phrase| end_of_words(text, &first, phrase.as_ref()).is_some())
    })
}
