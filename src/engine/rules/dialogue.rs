//! The order of the printed lines: for each moment of a game, a list of messages.
//!
//! ```yaml
//! dialogue:
//!   opening: [welcome, {each_seat: [ask_name]}]
//!   ending: [won, ask_again]
//! ```

use std::ops::Index;

use super::{Field, Message, MessageId, Role, When, unused};
use super::{Rules, message};
use crate::engine::error::{Error, Result};
use crate::engine::text::{quote, same_word, suggest};
use crate::engine::yaml::Node;

const EACH_SEAT: &str = "each_seat";

/// A point in a game at which the dialogue prints a list of messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Opening,
    RoundStart,
    TurnStart,
    BeforeSpin,
    TurnEnd,
    RoundEnd,
    Ending,
}

impl Moment {
    /// Each moment with its YAML key and its description for editors, in the order of the variants.
    pub const NAMED: [(&str, Self, &str); 7] = [
        (
            "opening",
            Self::Opening,
            "Printed once, before the first game.",
        ),
        (
            "round_start",
            Self::RoundStart,
            "Printed before each round.",
        ),
        ("turn_start", Self::TurnStart, "Printed before each turn."),
        ("before_spin", Self::BeforeSpin, "Printed before each spin."),
        (
            "turn_end",
            Self::TurnEnd,
            "Printed after each turn, the last one too.",
        ),
        (
            "round_end",
            Self::RoundEnd,
            "Printed after each round but the last.",
        ),
        ("ending", Self::Ending, "Printed when the game is over."),
    ];
}

/// One entry in a moment's list.
#[derive(Clone, Debug)]
pub enum Item {
    Message(MessageId),
    /// These messages are printed for the first seat, then for the second, and so on.
    EachSeat(Vec<MessageId>),
}

#[derive(Debug, Default)]
pub struct Dialogue([Vec<Item>; Moment::NAMED.len()]);

impl Index<Moment> for Dialogue {
    type Output = [Item];

    fn index(&self, moment: Moment) -> &[Item] {
        &self.0[moment as usize]
    }
}

impl Item {
    pub fn messages(&self) -> &[MessageId] {
        match self {
            Self::Message(message) => std::slice::from_ref(message),
            Self::EachSeat(messages) => messages,
        }
    }
}

/// One message name in a list, with where it was written.
struct ListedMessage<'a> {
    node: &'a Node,
    id: MessageId,
    moment: Moment,
    is_in_each_seat: bool,
}

/// Returns every name in the lists of `dialogue`, without checking any.
pub fn names(dialogue: &Node) -> impl Iterator<Item = &str> {
    let items = dialogue
        .entries()
        .unwrap_or_default()
        .iter()
        .flat_map(|(_, list)| list.items());
    let names = items.flat_map(|item| {
        item.get(EACH_SEAT)
            .map_or(std::slice::from_ref(item), Node::items)
    });
    names.map(Node::spelling)
}

/// Reads and checks the lists, and records in each listed message the moment at which it is printed.
pub fn read(lists: &Node, rules: &mut Rules) -> Result<Dialogue> {
    let mut dialogue = Dialogue::default();
    let mut listed = Vec::new();
    for (key, moment, _) in Moment::NAMED {
        for item in lists.items_of(key) {
            let is_in_each_seat = item.is_map();
            let mut ids = Vec::new();
            for node in names_in(item)? {
                let id = find(node, &rules.messages)?;
                ids.push(id);
                listed.push(ListedMessage {
                    node,
                    id,
                    moment,
                    is_in_each_seat,
                });
            }
            dialogue.0[moment as usize].push(if is_in_each_seat {
                Item::EachSeat(ids)
            } else {
                Item::Message(ids[0])
            });
        }
    }
    for (place, item) in listed.iter().enumerate() {
        check_place(item, rules)?;
        check_order(item, &listed[..place], &listed[place..], rules)?;
    }
    // Going backwards means that a message in several lists ends up with the earliest moment.
    for item in listed.iter().rev() {
        note_moment(item, rules);
    }
    Ok(dialogue)
}

fn names_in(item: &Node) -> Result<&[Node]> {
    if !item.is_map() {
        return Ok(std::slice::from_ref(item));
    }
    Ok(item.allow(&[EACH_SEAT])?.items_of(EACH_SEAT))
}

/// Finds a listed message. If a script's message has the name of a standard one, this finds the standard one, which
/// comes first.
fn find(node: &Node, messages: &[Message]) -> Result<MessageId> {
    let name = node.text()?;
    if let Some(index) = messages
        .iter()
        .position(|message| same_word(&message.name, name))
    {
        return Ok(MessageId::at(index));
    }
    let known = suggest(name, messages.iter().map(|message| message.name.as_str()));
    let help = if known.starts_with("did you mean") {
        known
    } else {
        format!("give its words under `messages`, as in `{name}: \"...\"`")
    };
    Err(node
        .error(format!("unknown message {}", quote(name)))
        .help(help))
}

/// Refuses a question at a moment when its answer could not be used, and a message with a placeholder that has no value
/// at its moment.
fn check_place(item: &ListedMessage, rules: &Rules) -> Result<()> {
    let message = &rules.messages[item.id];
    let name = &message.name;
    let misplaced = |help: String| {
        Err(item
            .node
            .error(format!("`{name}` cannot be answered here"))
            .help(help))
    };
    let is_once_in = |moment| item.moment == moment && !item.is_in_each_seat;
    match Role::of(item.id) {
        Some(role)
            if role.is_about_a_seat()
                && !(item.moment == Moment::Opening && item.is_in_each_seat) =>
        {
            misplaced(format!("put it in `opening`, as `{{each_seat: [{name}]}}`"))
        }
        Some(Role::AskStart | Role::AskSeats) if !is_once_in(Moment::Opening) => {
            misplaced("put it in `opening`, outside any `each_seat`".to_owned())
        }
        Some(Role::AskAgain) if !is_once_in(Moment::Ending) => {
            misplaced("put it in `ending`, outside any `each_seat`".to_owned())
        }
        Some(role) if role.is_result() && item.moment != Moment::Ending => Err(item
            .node
            .error(format!("`{name}` tells how the game ended"))
            .help("put it in `ending`")),
        Some(_) => Ok(()),
        None if message.retry.is_some()
            || message.when == When::Script && unused::is_asked(rules, name) =>
        {
            misplaced(format!(
                "let the script ask it, with `this.choose(\"{name}\", options)` in an effect or the `before_turn` hook"
            ))
        }
        None => message::check_fillable(message, item.moment).map_err(|error| {
            error.note(format!("it is listed on line {}", item.node.place.line()))
        }),
    }
}

/// Refuses a question that is asked twice, and anything that comes before an answer that it needs.
fn check_order(
    item: &ListedMessage,
    earlier: &[ListedMessage],
    rest: &[ListedMessage],
    rules: &Rules,
) -> Result<()> {
    let role = Role::of(item.id);
    let message = &rules.messages[item.id];
    if role.is_some_and(Role::is_question) && earlier.iter().any(|other| other.id == item.id) {
        return Err(item
            .node
            .error(format!("`{}` is asked twice", message.name))
            .help("keep one"));
    }
    let needs = [
        (
            Role::AskSeats,
            item.is_in_each_seat || message.is_about_every_seat(),
        ),
        (
            Role::AskKind,
            matches!(role, Some(Role::AskName | Role::AskAge))
                || message.has(Field::Kind)
                || message.has(Field::Name),
        ),
        (Role::AskName, message.has(Field::Name)),
        (Role::AskAge, message.has(Field::Age)),
    ];
    for (question, is_needed) in needs {
        let is_still_to_come = rest.iter().any(|other| other.id == question.id());
        if is_needed && is_still_to_come && rules.could_ask(question) {
            return Err(too_early(item, message, &rules.messages[question.id()]));
        }
    }
    Ok(())
}

fn too_early(item: &ListedMessage, message: &Message, question: &Message) -> Error {
    let cause = format!(
        "`{}` needs the answer to `{}`, which has not been given yet",
        message.name, question.name
    );
    let place = if super::builtin::contains(&item.node.place.source) {
        &message.place
    } else {
        &item.node.place
    };
    place.error(cause).help(format!(
        "in `dialogue.opening`, put it after `{}`; or leave that answer out of its words",
        question.name
    ))
}

/// Records when a listed message is printed, and likewise the messages that it implies. A message that a script also
/// says keeps `When::Script`.
fn note_moment(item: &ListedMessage, rules: &mut Rules) {
    let implied: &[Role] = match Role::of(item.id) {
        Some(Role::Won) => &[Role::SharedWin, Role::AllWon, Role::AllLost],
        Some(Role::AskStart) => &[Role::Declined],
        _ => &[],
    };
    for id in implied.iter().map(|role| role.id()).chain([item.id]) {
        let is_said = Role::of(id).is_none()
            && rules.message(&rules.messages[id].name) == Some(id)
            && unused::is_said(rules, &rules.messages[id].name);
        let message = &mut rules.messages[id.index()];
        if !is_said {
            message.when = When::At(item.moment);
            message.is_for_each_seat = item.is_in_each_seat;
        }
    }
}
