//! A rule set as plain, valid data. Scripts are still text here.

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
mod role;
mod seat;
mod seating;
mod set;
mod setting;
mod show;
mod spinner;
mod surprises;
mod template;
mod unused;
mod validate;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use builtin::{DEFAULT, names as builtin_names, starter};
pub use changes::{Change, changes};
pub use choice::{RulesChoice, way_to};
pub use dialogue::{Dialogue, Item, Moment};
pub use id::{CounterId, FaceId, Faces, MessageId};
pub use keys::schema;
pub use kind::{ByKind, PlayerKind};
pub use layers::{Ancestry, RawRules, has_keys_of_rules, is_rules_file};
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
    /// What holds at each seat. Its length is the number of seats.
    pub by_seat: Vec<SeatRules>,
    /// How many may play.
    pub allowed_seats: RangeInclusive<usize>,
    pub overshoot: &'static str,
    pub faces: Vec<Face>,
    /// Each name and alias, in lower case.
    face_names: FxHashMap<String, FaceId>,
    pub counters: Vec<Counter>,
    pub settings: Vec<Setting>,
    pub hooks: Hooks,
    pub strategy: Named,
    pub dialogue: Dialogue,
    pub words: Words,
    /// Begins with the messages that have a [`Role`], in its order.
    pub messages: Vec<Message>,
    /// What these were made from.
    pub raw: Arc<RawRules>,
}

/// A name and where it was written, for what can only be checked once the scripts are compiled.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub place: Place,
}

/// The script's functions that run at fixed points of the game.
#[derive(Debug, Default)]
pub struct Hooks {
    pub set_up: Option<Named>,
    pub before_turn: Option<Named>,
    pub after_spin: Option<Named>,
}

#[derive(Debug)]
pub struct Counter {
    pub name: String,
    pub scope: Scope,
    pub range: RangeInclusive<i32>,
    pub start: i32,
}

/// Whether the table has one of a counter, or each player has their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Shared,
    Player,
}

impl Scope {
    const NAMED: [(&str, Self); 2] = [("shared", Self::Shared), ("player", Self::Player)];
}

impl Rules {
    /// The same rules for another number of players.
    pub fn with_seats(&self, seats: usize) -> Result<Arc<Self>> {
        self.raw.validate(Some(seats))
    }

    /// The wings that use this section read it for themselves.
    pub fn grading(&self) -> Result<&Node> {
        self.raw.tree.need("grading")
    }

    pub fn seat_count(&self) -> usize {
        self.by_seat.len()
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.seat_count())
    }

    /// The size of a seat's tree.
    pub fn cherries(&self, seat: Seat) -> i32 {
        self.by_seat[seat].cherries
    }

    /// Who must sit at a seat, if the rules say. The seat may be one that a larger table would have.
    pub fn fixed_kind(&self, seat: Seat) -> Option<PlayerKind> {
        match self.by_seat.get(seat.index()) {
            Some(seat) => seat.kind,
            None => self.raw.tree.get("kind")?.choice(&seating::KINDS).ok()?,
        }
    }

    /// What is left on a seat's tree.
    pub fn tree(&self, seat: Seat, basket: i32) -> i32 {
        (self.cherries(seat) - basket).max(0)
    }

    /// The most that a seat's basket can hold.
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

    /// The face that has this name or alias.
    pub fn face(&self, word: &str) -> Option<FaceId> {
        let known = |word: &str| self.face_names.get(word).copied();
        known(word).or_else(|| known(&word.to_lowercase()))
    }

    /// The faces that can come up.
    pub fn live_faces(&self) -> impl Iterator<Item = FaceId> + Clone {
        let all = (0..self.faces.len()).map(FaceId::at);
        all.filter(|&face| self.faces[face].weight > 0)
    }

    /// The chance that a spin gives one of `faces`.
    pub fn chance_of(&self, faces: Faces) -> f64 {
        let weight = |face: FaceId| f64::from(self.faces[face].weight);
        faces.iter().map(weight).sum::<f64>() / self.live_faces().map(weight).sum::<f64>()
    }

    /// The message of this name. A script's own comes later in the list than a standard one.
    pub fn message(&self, name: &str) -> Option<MessageId> {
        let is_it = |message: &Message| same_word(&message.name, name);
        self.messages.iter().rposition(is_it).map(MessageId::at)
    }

    pub fn message_ids(&self) -> impl Iterator<Item = MessageId> + use<> {
        (0..self.messages.len()).map(MessageId::at)
    }

    /// A setting as it stands for one seat.
    pub fn setting(&self, seat: Seat, name: &str) -> Option<&SettingValue> {
        let mut visible = self.by_seat[seat].settings.iter().chain(&self.settings);
        if let Some(setting) = visible.find(|setting| same_word(&setting.key.name, name)) {
            return Some(&setting.value);
        }
        // A switch that only some seats are given is off for the rest.
        let other = self
            .all_settings()
            .find(|setting| same_word(&setting.key.name, name))?;
        matches!(other.value, SettingValue::Bool(_)).then_some(&SettingValue::Bool(false))
    }

    /// The table's settings, and then each seat's.
    pub fn all_settings(&self) -> impl Iterator<Item = &Setting> {
        let of_seats = self.by_seat.iter().flat_map(|seat| &seat.settings);
        self.settings.iter().chain(of_seats)
    }
}
