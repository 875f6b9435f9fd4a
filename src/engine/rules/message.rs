//! The sentences of a rule set, and how strictly a student is held to each.

use super::template::{self, Field, Placeholder, Template};
use super::{ByKind, MessageId, PlayerKind, Rules, builtin, unused};
use crate::engine::error::{Place, Result};
use crate::engine::text::{same_word, suggest};
use crate::engine::yaml::Node;

/// The messages that frame a game, as against those that scripts say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Welcome,
    AskSeats,
    AskKind,
    AskName,
    AskAge,
    Seated,
    BeforePlay,
    Round,
    Turn,
    MissedTurn,
    BeforeSpin,
    AfterTurn,
    Standings,
    Row,
    AfterStandings,
    Cry,
    Won,
    SharedWin,
    AllWon,
    AllLost,
}

impl Flow {
    /// In the order of the variants.
    pub const NAMED: [(&str, Self); 20] = [
        ("welcome", Self::Welcome),
        ("ask_seats", Self::AskSeats),
        ("ask_kind", Self::AskKind),
        ("ask_name", Self::AskName),
        ("ask_age", Self::AskAge),
        ("seated", Self::Seated),
        ("before_play", Self::BeforePlay),
        ("round", Self::Round),
        ("turn", Self::Turn),
        ("missed_turn", Self::MissedTurn),
        ("before_spin", Self::BeforeSpin),
        ("after_turn", Self::AfterTurn),
        ("standings", Self::Standings),
        ("row", Self::Row),
        ("after_standings", Self::AfterStandings),
        ("cry", Self::Cry),
        ("won", Self::Won),
        ("shared_win", Self::SharedWin),
        ("all_won", Self::AllWon),
        ("all_lost", Self::AllLost),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let found = Self::NAMED.iter().find(|(known, _)| same_word(known, name));
        found.map(|&(_, flow)| flow)
    }

    pub fn id(self) -> MessageId {
        MessageId::at(self as usize)
    }

    pub fn of(message: MessageId) -> Option<Self> {
        Self::NAMED.get(message.index()).map(|&(_, flow)| flow)
    }

    /// Whether it asks who is playing.
    pub fn is_question(self) -> bool {
        matches!(
            self,
            Self::AskSeats | Self::AskKind | Self::AskName | Self::AskAge
        )
    }

    pub fn is_set_up(self) -> bool {
        self.is_question() || matches!(self, Self::Welcome | Self::Seated)
    }

    pub fn is_pause(self) -> bool {
        matches!(
            self,
            Self::BeforePlay | Self::BeforeSpin | Self::AfterStandings
        )
    }

    pub fn is_ending(self) -> bool {
        matches!(
            self,
            Self::Cry | Self::Won | Self::SharedWin | Self::AllWon | Self::AllLost
        )
    }

    fn can_fill(self, field: Field) -> bool {
        match field {
            Field::Face | Field::Amount | Field::Options | Field::Given => false,
            Field::Winners => self == Self::SharedWin,
            Field::Name | Field::Kind | Field::Age => self != Self::Welcome && !self.is_question(),
            _ => true,
        }
    }
}

#[derive(Debug)]
pub struct Message {
    pub name: String,
    pub place: Place,
    pub placeholders: Vec<Placeholder>,
    /// `None` prints no line.
    wordings: ByKind<Option<Template>>,
    /// Whether a student may use any words.
    pub is_free: ByKind<bool>,
    /// Other wordings that `check` takes as right.
    pub accept: Vec<Template>,
}

impl Message {
    pub fn wording(&self, kind: PlayerKind) -> Option<&Template> {
        self.wordings[kind].as_ref()
    }

    pub fn has(&self, field: Field) -> bool {
        self.placeholders
            .iter()
            .any(|placeholder| placeholder.field == field)
    }
}

/// The rules so far, for the counters and settings that a placeholder may name.
#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a Rules);

pub const FREEDOMS: [(&str, ByKind<bool>); 4] = [
    ("true", ByKind::new(true, true)),
    ("false", ByKind::new(false, false)),
    ("computer", ByKind::new(false, true)),
    ("human", ByKind::new(true, false)),
];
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

/// The frame's messages in their order, and then the script's.
///
/// A name means what the file says. So a message that its script says is the script's, even if the
/// frame has one of that name, and the frame then keeps its default words.
pub fn read_all(messages: &Node, names: Names) -> Result<Vec<Message>> {
    let is_scripts = |name: &str| Flow::named(name).is_none() || unused::is_said(names.0, name);
    let mut all = Vec::new();
    for (name, flow) in Flow::NAMED {
        let source = if is_scripts(name) {
            builtin::default_tree()?.need("messages")?
        } else {
            messages
        };
        let message = read(name, source.need(name)?, names)?;
        check_flow(flow, &message)?;
        all.push(message);
    }
    for (key, node) in messages.entries()? {
        if is_scripts(key.spelling()) {
            all.push(read(key.text()?, node, names)?);
        }
    }
    Ok(all)
}

fn check_flow(flow: Flow, message: &Message) -> Result<()> {
    if let Some(unfilled) = message
        .placeholders
        .iter()
        .find(|it| !flow.can_fill(it.field))
    {
        let known = Field::NAMED
            .iter()
            .filter(|(_, field)| flow.can_fill(*field));
        let cause = format!(
            "`{}` has no placeholder {{{}}}",
            message.name, unfilled.name
        );
        let help = suggest(&unfilled.name, known.map(|&(name, _)| name));
        return Err(message.place.error(cause).help(help));
    }
    let is_silent = PlayerKind::BOTH
        .iter()
        .any(|&kind| message.wording(kind).is_none());
    if flow.is_question() && flow != Flow::AskSeats && is_silent {
        return Err(message
            .place
            .error("a question cannot be `null`")
            .help("write its prompt"));
    }
    Ok(())
}

fn read(name: &str, node: &Node, names: Names) -> Result<Message> {
    let mut placeholders = Vec::new();
    let mut wording = |kind: &str| {
        let text = if node.is_map() {
            node.get(kind).or(node.get("text"))
        } else {
            Some(node)
        };
        match text {
            None => Err(node
                .error(format!("`{name}` has no words for a {kind}"))
                .help("add `text`")),
            Some(text) if text.is_written_null() => Ok(None),
            Some(text) => template::parse(text, names, &mut placeholders).map(Some),
        }
    };
    let computer = wording("computer")?;
    let human = wording("human")?;

    let mut accept = Vec::new();
    for text in node.items_of("accept") {
        accept.push(template::parse(text, names, &mut placeholders)?);
    }
    let words = WORDINGS
        .iter()
        .find_map(|key| node.get(key))
        .unwrap_or(node);
    Ok(Message {
        name: name.to_owned(),
        place: words.place.clone(),
        placeholders,
        wordings: ByKind { human, computer },
        is_free: node
            .optional("free", |free| free.choice(&FREEDOMS))?
            .unwrap_or_default(),
        accept,
    })
}
