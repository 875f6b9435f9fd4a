//! A rule set as plain, validated data. Scripts are still text here.
//!
//! Loading has two stages. `layers` merges a file, its ancestors and any `--set` into `RawRules`, which is a YAML tree.
//! `validate` then checks that tree and builds `Rules`.

mod builtin;
mod changes;
mod choice;
mod dialogue;
mod id;
mod keys;
mod kind;
mod layers;
mod message;
mod migrate;
mod pitfalls;
mod role;
mod seat;
mod seating;
mod set;
mod setting;
mod show;
mod spinner;
mod template;
mod unused;
mod validate;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use builtin::{DEFAULT, names as builtin_names, starter};
pub use changes::{KeyChange, changes};
pub use choice::{RulesChoice, relative_path};
pub use dialogue::{Dialogue, Item, Moment};
pub use id::{CounterId, FaceId, Faces, MessageId};
pub use keys::schema;
pub use kind::{ByKind, PlayerKind};
pub use layers::{RawRules, RulesLoader, has_keys_of_rules, is_rules_file};
pub use message::{Message, When};
pub use role::Role;
pub use seat::{Seat, Seats};
pub use seating::SeatRules;
pub use set::is_about_seats;
pub use setting::{Setting, SettingValue, truth_of};
pub use show::show;
pub use spinner::Face;
pub use template::{About, Field, Part, Template};
pub use unused::unused;
pub use validate::{declared, named};
pub use words::Words;
#[cfg(feature = "playground")]
pub use {changes::one_line, layers::INLINE_SCRIPT};

use crate::engine::error::{Place, Result};
use crate::engine::limits;
use crate::engine::text::same_word;
use crate::engine::yaml::Node;

#[derive(Debug)]
pub struct Rules {
    pub description: String,
    /// The rules for each seat. Its length is the number of seats.
    pub by_seat: Vec<SeatRules>,
    /// How many may play.
    pub allowed_seats: RangeInclusive<usize>,
    /// What a spin that would overfill a basket does: `refuse`, `win`, `pass` or `bust`.
    pub overshoot: &'static str,
    pub faces: Vec<Face>,
    /// Each name and alias, in lower case.
    face_names: FxHashMap<String, FaceId>,
    pub counters: Vec<Counter>,
    pub settings: Vec<Setting>,
    pub hooks: Hooks,
    pub strategy: LocatedName,
    pub dialogue: Dialogue,
    pub words: Words,
    /// The messages that have a `Role` come first, in the order of `Role::NAMED`.
    pub messages: Vec<Message>,
    /// The merged layers that these rules were validated from.
    pub raw: Arc<RawRules>,
}

/// A name and where it was written, so that a later check, such as one on the compiled scripts, can point at it.
#[derive(Clone, Debug)]
pub struct LocatedName {
    pub name: String,
    pub place: Place,
}

/// The script's functions that run at fixed points of the game.
#[derive(Debug, Default)]
pub struct Hooks {
    pub set_up: Option<LocatedName>,
    pub before_turn: Option<LocatedName>,
    pub after_spin: Option<LocatedName>,
}

#[derive(Debug)]
pub struct Counter {
    pub name: String,
    pub scope: Scope,
    pub range: RangeInclusive<i32>,
    pub start: i32,
}

/// Whether a counter is shared by the table, or each player has a separate one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Shared,
    Player,
}

impl Scope {
    const NAMED: [(&str, Self); 2] = [("shared", Self::Shared), ("player", Self::Player)];
}

impl Rules {
    /// Returns the same rules for another number of players.
    pub fn with_seats(&self, seats: usize) -> Result<Arc<Self>> {
        self.raw.validate(Some(seats))
    }

    /// Returns the `grading` section, unchecked. Each feature that uses it reads its own keys.
    pub fn grading(&self) -> Result<&Node> {
        self.raw.tree.need("grading")
    }

    /// Whether the value at a path of keys was written by the user, and not inherited from a built-in rule set.
    #[cfg(feature = "playground")]
    pub fn is_users_own(&self, path: &[&str]) -> bool {
        let node = path
            .iter()
            .try_fold(&self.raw.tree, |node, key| node.get(key));
        node.is_some_and(|node| !builtin::contains(&node.place.source))
    }

    pub fn seat_count(&self) -> usize {
        self.by_seat.len()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.seat_count())
    }

    /// Returns the number of cherries on a seat's full tree.
    pub fn cherries(&self, seat: Seat) -> i32 {
        self.by_seat[seat].cherries
    }

    /// Returns the kind of player that must sit at a seat, if the rules say. The seat may be beyond the current table.
    pub fn fixed_kind(&self, seat: Seat) -> Option<PlayerKind> {
        match self.by_seat.get(seat.index()) {
            Some(seat) => seat.kind,
            None => self.raw.tree.get("kind")?.choice(&seating::KINDS).ok()?,
        }
    }

    /// Returns the number of cherries left on a seat's tree when its basket holds `basket`.
    pub fn tree(&self, seat: Seat, basket: i32) -> i32 {
        (self.cherries(seat) - basket).max(0)
    }

    /// Returns the most that a seat's basket can hold.
    pub fn fullest_basket(&self, seat: Seat) -> i32 {
        if self.overshoot == "pass" {
            limits::NUMBER as i32
        } else {
            self.cherries(seat)
        }
    }

    /// Whether the dialogue puts this question to anybody.
    pub fn asks(&self, question: Role) -> bool {
        let mut items = self.dialogue[Moment::Opening]
            .iter()
            .chain(&self.dialogue[Moment::Ending]);
        items.any(|item| item.messages().contains(&question.id())) && self.could_ask(question)
    }

    /// Whether this question would be put to anybody if the dialogue listed it.
    fn could_ask(&self, question: Role) -> bool {
        let may_be_human = |seat: &SeatRules| seat.kind != Some(PlayerKind::Computer);
        let is_open = |seat: &SeatRules| match question {
            Role::AskKind => seat.kind.is_none(),
            Role::AskName => may_be_human(seat) && seat.name.is_none(),
            Role::AskAge => may_be_human(seat),
            _ => true,
        };
        self.messages[question.id()].has_words() && self.by_seat.iter().any(is_open)
    }

    /// Returns the face that has this name or alias, ignoring letter case.
    pub fn face(&self, word: &str) -> Option<FaceId> {
        let known = |word: &str| self.face_names.get(word).copied();
        known(word).or_else(|| known(&word.to_lowercase()))
    }

    /// Returns the faces that can come up, which are those with a weight above 0.
    pub fn live_faces(&self) -> impl Iterator<Item = FaceId> + Clone {
        let all = (0..self.faces.len()).map(FaceId::at);
        all.filter(|&face| self.faces[face].weight > 0)
    }

    /// Returns the probability that a spin gives one of `faces`.
    pub fn chance_of(&self, faces: Faces) -> f64 {
        let weight = |face: FaceId| f64::from(self.faces[face].weight);
        faces.iter().map(weight).sum::<f64>() / self.live_faces().map(weight).sum::<f64>()
    }

    /// Returns the message of this name. If a script's message has the name of a standard one, this finds the script's.
    pub fn message(&self, name: &str) -> Option<MessageId> {
        let is_it = |message: &Message| same_word(&message.name, name);
        self.messages.iter().rposition(is_it).map(MessageId::at)
    }

    pub fn message_ids(&self) -> impl Iterator<Item = MessageId> + use<> {
        (0..self.messages.len()).map(MessageId::at)
    }

    /// Returns a setting's value for one seat. The seat's own value overrides the table's.
    pub fn setting(&self, seat: Seat, name: &str) -> Option<&SettingValue> {
        let mut visible = self.by_seat[seat].settings.iter().chain(&self.settings);
        if let Some(setting) = visible.find(|setting| same_word(&setting.key.name, name)) {
            return Some(&setting.value);
        }
        // A boolean setting that only some seats are given is false for the rest.
        let other = self
            .all_settings()
            .find(|setting| same_word(&setting.key.name, name))?;
        matches!(other.value, SettingValue::Bool(_)).then_some(&SettingValue::Bool(false))
    }

    /// Returns the table's settings, and then each seat's.
    pub fn all_settings(&self) -> impl Iterator<Item = &Setting> {
        let of_seats = self.by_seat.iter().flat_map(|seat| &seat.settings);
        self.settings.iter().chain(of_seats)
    }
}
