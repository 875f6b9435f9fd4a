//! The sentences of a rule set, and how strictly a student is held to each.

use super::template::{self, Field, Slot, Template};
use super::{Counter, need};
use crate::base::error::{Place, Result};
use crate::base::text::{same_word, suggest};
use crate::base::yaml::Node;

pub type MessageId = usize;

/// The messages that frame a game, as against those that scripts say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Welcome,
    AskKind,
    AskName,
    AskAge,
    Seated,
    Round,
    Turn,
    BeforeSpin,
    AfterTurn,
    Standings,
    Row,
    AfterStandings,
    Cry,
    Won,
    AllWon,
    AllLost,
}

impl Flow {
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        Self::Welcome, Self::AskKind, Self::AskName, Self::AskAge, Self::Seated, Self::Round, Self::Turn,
        Self::BeforeSpin, Self::AfterTurn, Self::Standings, Self::Row, Self::AfterStandings, Self::Cry,
        Self::Won, Self::AllWon, Self::AllLost,
    ];

    #[rustfmt::skip]
    pub fn name(self) -> &'static str {
        [
            "welcome", "ask_kind", "ask_name", "ask_age", "seated", "round", "turn", "before_spin", "after_turn",
            "standings", "row", "after_standings", "cry", "won", "all_won", "all_lost",
        ][self.id()]
    }

    pub fn id(self) -> MessageId {
        self as MessageId
    }

    pub fn of(message: MessageId) -> Option<Self> {
        Self::ALL.get(message).copied()
    }

    /// Whether it asks who sits at a seat.
    pub fn is_question(self) -> bool {
        matches!(self, Self::AskKind | Self::AskName | Self::AskAge)
    }

    fn can_fill(self, field: Field) -> bool {
        let unknown_yet = matches!(field, Field::Name | Field::Kind | Field::Age);
        !(field.needs_script() || unknown_yet && (self == Self::Welcome || self.is_question()))
    }
}

#[derive(Debug)]
pub struct Message {
    pub name: String,
    pub place: Place,
    pub slots: Vec<Slot>,
    /// For a computer, then a human. `None` prints no line.
    wordings: [Option<Template>; 2],
    free: [bool; 2],
    /// Other wordings that `check` takes as right.
    pub accept: Vec<Template>,
}

impl Message {
    pub fn wording(&self, human: bool) -> Option<&Template> {
        self.wordings[usize::from(human)].as_ref()
    }

    pub fn slot(&self, field: Field) -> Option<usize> {
        self.slots.iter().position(|slot| slot.field == field)
    }

    pub fn is_free(&self, human: bool) -> bool {
        self.free[usize::from(human)]
    }
}

const WORDINGS: [&str; 3] = ["text", "human", "computer"];

/// Readies an inherited message for a child's: new words are no longer free, and accept no others.
pub fn make_way(old: &mut Node, new: &Node) {
    if !new.is_map() {
        *old = new.clone();
    } else if !old.is_map() {
        *old = Node::map(
            &old.place,
            vec![(Node::word(&old.place, "text"), old.clone())],
        );
    } else if WORDINGS.iter().any(|key| new.get(key).is_some()) {
        old.remove(&["free", "accept"]);
        if new.get("text").is_some() {
            old.remove(&WORDINGS);
        }
    }
}

pub fn all(messages: &Node, counters: &[Counter]) -> Result<Vec<Message>> {
    let mut all = Vec::new();
    for flow in Flow::ALL {
        let message = parse(flow.name(), need(messages, flow.name())?, counters)?;
        if let Some(slot) = message.slots.iter().find(|slot| !flow.can_fill(slot.field)) {
            let known = Field::NAMED
                .iter()
                .filter(|(_, field)| flow.can_fill(*field))
                .map(|&(name, _)| name);
            let cause = format!("`{}` has no placeholder {{{}}}", flow.name(), slot.name);
            return Err(message.place.error(cause).help(suggest(&slot.name, known)));
        }
        if flow.is_question() && message.wordings.iter().any(Option::is_none) {
            return Err(message
                .place
                .error("a question cannot be `null`")
                .help("write its prompt"));
        }
        all.push(message);
    }
    for (key, node) in messages.entries()? {
        if !Flow::ALL
            .iter()
            .any(|flow| same_word(flow.name(), key.spelling()))
        {
            all.push(parse(key.text()?, node, counters)?);
        }
    }
    Ok(all)
}

fn parse(name: &str, node: &Node, counters: &[Counter]) -> Result<Message> {
    if node.is_map() {
        let unquoted = node.entries()?.iter().all(|(_, value)| value.is_empty());
        let allowed = node.allow(&["text", "human", "computer", "free", "accept"]);
        allowed.map_err(|error| {
            if unquoted {
                error.help("text that starts with { needs \"quotes\"")
            } else {
                error
            }
        })?;
    }
    let mut slots = Vec::new();
    let mut wording = |kind: &str| {
        let text = if node.is_map() {
            node.get(kind).or(node.get("text"))
        } else {
            Some(node)
        };
        let text = text.ok_or_else(|| {
            node.error(format!("`{name}` has no words for a {kind}"))
                .help("add `text`")
        })?;
        let silent = text.is_null() && !text.is_empty();
        (!silent)
            .then(|| template::parse(text, counters, &mut slots))
            .transpose()
    };
    let wordings = [wording("computer")?, wording("human")?];
    let accept = node.get("accept").map_or(&[][..], Node::items).iter();
    let accept = accept
        .map(|text| template::parse(text, counters, &mut slots))
        .collect::<Result<_>>()?;
    let choices = [
        ("true", [true; 2]),
        ("false", [false; 2]),
        ("computer", [true, false]),
        ("human", [false, true]),
    ];
    let free = node
        .optional("free", |free| free.choice(&choices))?
        .unwrap_or_default();
    let place = WORDINGS
        .iter()
        .find_map(|key| node.get(key))
        .unwrap_or(node)
        .place
        .clone();
    Ok(Message {
        name: name.to_owned(),
        place,
        slots,
        wordings,
        free,
        accept,
    })
}
