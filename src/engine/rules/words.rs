//! The single words of the dialogue: names, answers and glyphs.

use super::validate::word;
use super::{ByKind, PlayerKind, Seat};
use crate::engine::error::Result;
use crate::engine::text::same_word;
use crate::engine::yaml::Node;

#[derive(Debug)]
pub struct Words {
    pub default_age: i64,
    pub naming: Naming,
    pub computer_names: Vec<String>,
    /// The name for any computer beyond `computer_names`, with `{number}` in it.
    other_computers: String,
    /// What `{kind}` prints.
    pub kinds: ByKind<String>,
    /// What is typed to choose each kind.
    pub keys: ByKind<String>,
    /// What is typed at a yes-or-no question.
    pub yes: String,
    pub no: String,
    /// The name of a human who gives none, with `{seat}` in it.
    unnamed: String,
    /// What findings call a basket and a spin in this game.
    pub score: String,
    pub spin: String,
    /// The glyphs of `{picture}`, and what stands between them.
    pub in_basket: String,
    pub on_tree: String,
    pub between: String,
}

/// How computers get their names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    InOrder,
    BySeat,
    /// Computers are named in order, but a student's program may use any names.
    Free,
}

impl Naming {
    pub const NAMED: [(&str, Self); 3] = [
        ("in_order", Self::InOrder),
        ("by_seat", Self::BySeat),
        ("free", Self::Free),
    ];
}

impl Words {
    pub fn read(tree: &Node) -> Result<Self> {
        let computers = tree.need("computers")?;
        let words = tree.need("words")?;
        let word_for = |key| word(words.need(key)?);
        let read = Self {
            default_age: tree.need("default_age")?.number()?,
            yes: word_for("yes_key")?,
            no: word_for("no_key")?,
            unnamed: word_for("unnamed")?,
            score: word_for("score")?,
            spin: word_for("spin")?,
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
        if same_word(&read.yes, &read.no) {
            return Err(words
                .need("no_key")?
                .error("this answer also means yes")
                .help("choose another"));
        }
        if read.kind_typed(&read.keys.computer) != Some(PlayerKind::Computer) {
            let key = words.need("computer_key")?;
            return Err(key
                .error("this answer also means a human")
                .help("choose another"));
        }
        Ok(read)
    }

    /// Returns a clause such as " and spun a 3". It is empty if the face's name is just the game's word for a spin.
    pub fn having_spun(&self, face: &str) -> String {
        match self.spin.as_str() {
            spin if same_word(spin, face) => String::new(),
            "spin" => format!(" and spun a {face}"),
            spin => format!(" and the {spin} was {face}"),
        }
    }

    pub fn unnamed_human(&self, seat: Seat) -> String {
        self.unnamed.replace("{seat}", &seat.to_string())
    }

    /// Returns the kind of player that a typed answer means.
    pub fn kind_typed(&self, answer: &str) -> Option<PlayerKind> {
        let is_meant = |&kind: &PlayerKind| {
            same_word(answer, &self.keys[kind]) || same_word(answer, &self.kinds[kind])
        };
        PlayerKind::BOTH.into_iter().find(is_meant)
    }

    /// Returns the name of the computer at `seat`, when `earlier` computers have sat down before it.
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
