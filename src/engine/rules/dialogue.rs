//! The shape of the dialogue, and the single words that it uses.

use super::validate::word;
use super::{ByKind, PlayerKind, Seat};
use crate::engine::error::Result;
use crate::engine::text::same_word;
use crate::engine::yaml::Node;

#[derive(Debug)]
pub struct Dialogue {
    pub ask_age: bool,
    pub default_age: i64,
    pub standings_at: StandingsAt,
    /// How many times the standings are printed at the end.
    pub final_standings: usize,
    pub naming: Naming,
    pub computer_names: Vec<String>,
    /// For the computers after those, with `{number}` in it.
    other_computers: String,
    /// What `{kind}` prints.
    pub kinds: ByKind<String>,
    /// What is typed to choose each kind.
    pub keys: ByKind<String>,
    /// The glyphs of `{picture}`, and what stands between them.
    pub in_basket: String,
    pub on_tree: String,
    pub between: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StandingsAt {
    RoundEnd,
    BeforeHeading,
    AfterHeading,
}

/// How computers get their names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    InOrder,
    BySeat,
    /// We name them in order, but a student may use any names.
    Free,
}

impl StandingsAt {
    pub const NAMED: [(&str, Self); 3] = [
        ("round_end", Self::RoundEnd),
        ("before_heading", Self::BeforeHeading),
        ("after_heading", Self::AfterHeading),
    ];
}

impl Naming {
    pub const NAMED: [(&str, Self); 3] = [
        ("in_order", Self::InOrder),
        ("by_seat", Self::BySeat),
        ("free", Self::Free),
    ];
}

impl Dialogue {
    pub fn read(tree: &Node) -> Result<Self> {
        let computers = tree.need("computers")?;
        let words = tree.need("words")?;
        let word_for = |key| word(words.need(key)?);
        let dialogue = Self {
            ask_age: tree.need("ask_age")?.boolean()?,
            default_age: tree.need("default_age")?.number()?,
            standings_at: tree.need("standings_at")?.choice(&StandingsAt::NAMED)?,
            final_standings: tree.need("final_standings")?.number()? as usize,
            naming: computers.need("naming")?.choice(&Naming::NAMED)?,
            computer_names: computers
                .need("names")?
                .items()
                .iter()
                .map(word)
                .collect::<Result<_>>()?,
            other_computers: word(computers.need("others")?)?,
            kinds: ByKind::new(word_for("human")?, word_for("computer")?),
            keys: ByKind::new(word_for("human_key")?, word_for("computer_key")?),
            in_basket: word_for("in_basket")?,
            on_tree: word_for("on_tree")?,
            between: words.need("between")?.sentence()?.to_owned(),
        };
        if dialogue.kind_typed(&dialogue.keys.computer) != Some(PlayerKind::Computer) {
            let key = words.need("computer_key")?;
            return Err(key
                .error("this answer also means a human")
                .help("choose another"));
        }
        Ok(dialogue)
    }

    /// The kind of player that a typed answer means.
    pub fn kind_typed(&self, answer: &str) -> Option<PlayerKind> {
        let is_meant = |&kind: &PlayerKind| {
            same_word(answer, &self.keys[kind]) || same_word(answer, &self.kinds[kind])
        };
        PlayerKind::BOTH.into_iter().find(is_meant)
    }

    /// The name of the computer at `seat`, when `earlier` computers have sat down before it.
    pub fn computer_name(&self, seat: Seat, earlier: usize) -> String {
        let index = match self.naming {
            Naming::BySeat => seat.index(),
            Naming::InOrder | Naming::Free => earlier,
        };
        match self.computer_names.get(index) {
            Some(name) => name.clone(),
            None => self
                .other_computers
                .replace("{number}", &(index + 1).to_string()),
        }
    }
}
