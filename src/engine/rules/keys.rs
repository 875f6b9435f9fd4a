//! Every key of a rules file, with its shape. The loader checks files against this, and editors get it as a schema.

use std::sync::LazyLock;

use serde_json::Value;

use super::words::Naming;
use super::{Moment, Scope, builtin, message, migrate, seating};
use crate::engine::limits::{self, NUMBER};
use crate::engine::yaml::Shape::{self, Anything, Integer, Keys, Plain, Switch, Text, TextOrKeys};
use crate::engine::yaml::{Key, key};

pub const OVERSHOOTS: [(&str, &str); 4] = [
    ("refuse", "refuse"),
    ("win", "win"),
    ("pass", "pass"),
    ("bust", "bust"),
];

/// The top-level keys. `grading` may hold anything here, because the features that use it check it themselves.
pub static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| keys(Anything));

/// Returns a JSON Schema for rules files whose `grading` has this shape.
pub fn schema(grading: Shape) -> Value {
    let mut schema = Keys(keys(grading)).document();
    schema["title"] = "A cherryo rules file".into();
    // These are only for completion, since a file may use any other name too.
    schema["properties"]["extends"]["examples"] = builtin::names().into();
    let standard = message::standard_names()
        .into_iter()
        .map(|name| (name.to_owned(), TextOrKeys(message_keys()).json_schema()));
    schema["properties"]["messages"]["properties"] = Value::Object(standard.collect());
    schema
}

fn keys(grading: Shape) -> Vec<Key> {
    let seat = || Integer(1..=limits::SEATS as i64);
    vec![
        key(
            "format",
            Integer(1..=migrate::FORMAT),
            "The version of this kind of file.",
        ),
        key(
            "extends",
            Text,
            "The parent: a built-in name, or a path from this file.",
        ),
        key("description", Text, "A line about these rules."),
        key(
            "seats",
            seat(),
            "How many play, unless the dialogue asks or the players are given.",
        ),
        key("min_seats", seat(), "The fewest who may play."),
        key("max_seats", seat(), "The most who may play."),
        kind(),
        basket(),
        key(
            "cherries",
            Integer(1..=limits::CHERRIES),
            "The cherries on each tree.",
        ),
        key(
            "overshoot",
            Shape::choice(&OVERSHOOTS),
            "What a spin that is too high does.",
        ),
        key(
            "spinner",
            Keys(face()).named(),
            "The faces, by name. `null` removes one.",
        ),
        key(
            "counters",
            Keys(counter()).named(),
            "Numbers that scripts keep, by name.",
        ),
        key(
            "settings",
            Plain.named(),
            "Values that scripts and messages read, by name.",
        ),
        key(
            "script",
            Text.list(),
            "A Rhai file, a list of them, or the script itself after `|`.",
        ),
        key("strategy", Text, "How computers answer questions."),
        key(
            "teams",
            seat().list().list(),
            "Lists of seats that win together.",
        ),
        key(
            "by_seat",
            Keys(one_seat()).named(),
            "What differs at a seat, by its number.",
        ),
        key("hooks", Keys(hooks()), "Functions to run at fixed points."),
        key(
            "dialogue",
            Keys(dialogue()),
            "Which messages are printed at each moment, and in what order.",
        ),
        key(
            "default_age",
            Integer(limits::AGES),
            "The age of a human whose log gives none.",
        ),
        key("computers", Keys(computers()), "What computers are called."),
        key("words", Keys(words()), "Single words and glyphs."),
        key(
            "messages",
            TextOrKeys(message_keys()).named(),
            "Every printed line. `null` prints none.",
        ),
        key(
            "grading",
            grading,
            "How programs are read, built and scored.",
        ),
    ]
}

fn any_number() -> Shape {
    Integer(-NUMBER..=NUMBER)
}

fn face() -> Vec<Key> {
    vec![
        key("effect", Text, "Runs the script's `on_EFFECT`."),
        key("amount", any_number(), "A number for the effect."),
        key(
            "weight",
            Integer(0..=NUMBER),
            "Its share of the spinner. At 0 it never lands.",
        ),
        key("aliases", Text.list(), "Other names for it in logs."),
        key("message", Text, "What the built-in effects say for it."),
    ]
}

fn counter() -> Vec<Key> {
    vec![
        key("max", any_number(), "The most that it may hold."),
        key("min", any_number(), "The least that it may hold."),
        key("start", any_number(), "What it holds at first."),
        key(
            "scope",
            Shape::choice(&Scope::NAMED),
            "One for the table, or one for each player.",
        ),
    ]
}

fn one_seat() -> Vec<Key> {
    vec![
        key(
            "cherries",
            Integer(1..=limits::CHERRIES),
            "The cherries on its tree.",
        ),
        basket(),
        kind(),
        key("name", Text, "Its player's name, which is then not asked."),
        key(
            "strategy",
            Text,
            "How a computer at this seat answers questions.",
        ),
        key("settings", Plain.named(), "Its own settings."),
    ]
}

fn basket() -> Key {
    key(
        "basket",
        Integer(0..=limits::CHERRIES - 1),
        "What a basket holds at the start.",
    )
}

fn kind() -> Key {
    key(
        "kind",
        Shape::choice(&seating::KINDS),
        "Who plays: a human, a computer, or whichever is asked for.",
    )
}

fn dialogue() -> Vec<Key> {
    let item = || {
        TextOrKeys(vec![key(
            "each_seat",
            Text.list(),
            "Messages that are printed for each seat in turn.",
        )])
    };
    Moment::NAMED
        .map(|(name, _, about)| key(name, item().list(), about))
        .into()
}

fn hooks() -> Vec<Key> {
    vec![
        key("set_up", Text, "Runs once, before the first turn."),
        key("before_turn", Text, "Runs before each turn's first spin."),
        key(
            "after_spin",
            Text,
            "Runs after each effect, and is given the face.",
        ),
    ]
}

fn computers() -> Vec<Key> {
    vec![
        key("names", Text.list(), "The first computers' names."),
        key(
            "others",
            Text,
            "The name of any more, where {number} counts them.",
        ),
        key(
            "naming",
            Shape::choice(&Naming::NAMED),
            "How the names are given out.",
        ),
    ]
}

fn words() -> Vec<Key> {
    vec![
        key("human", Text, "What {kind} prints for a human."),
        key("computer", Text, "What {kind} prints for a computer."),
        key("human_key", Text, "What is typed to seat a human."),
        key("computer_key", Text, "What is typed to seat a computer."),
        key("yes_key", Text, "What is typed for yes."),
        key("no_key", Text, "What is typed for no."),
        key(
            "unnamed",
            Text,
            "The name of a human who gives none, where {seat} is the seat.",
        ),
        key(
            "score",
            Text,
            "What findings and the playground call a basket.",
        ),
        key(
            "spin",
            Text,
            "What findings and the playground call a spin.",
        ),
        key("in_basket", Text, "A picked cherry in {picture}."),
        key("on_tree", Text, "An unpicked cherry in {picture}."),
        key("between", Text, "What parts the cherries in {picture}."),
    ]
}

fn message_keys() -> Vec<Key> {
    vec![
        key("text", Text, "Its words."),
        key("human", Text, "Its words for a human."),
        key("computer", Text, "Its words for a computer."),
        key(
            "free",
            Shape::choice(&message::FREEDOMS),
            "Whether students may word it as they like.",
        ),
        key("accept", Text.list(), "Other wordings that count as right."),
        key("pause", Switch, "Whether it waits for ENTER."),
        key(
            "retry",
            Text,
            "What a question prints after a bad answer, before it is asked again.",
        ),
        key(
            "bad_answers",
            Text.list(),
            "More answers that a program must refuse at this question.",
        ),
        key(
            "rule",
            Text,
            "The rule that it shows, in a sentence for students. Findings about it quote this.",
        ),
    ]
}
