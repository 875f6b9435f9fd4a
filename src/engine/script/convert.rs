//! Converts between Rhai's values and errors and ours.

use rhai::{Array, Dynamic, EvalAltResult, Position};

use super::api::PlayerHandle;
use crate::engine::error::Error;
use crate::engine::limits;
use crate::engine::rules::SettingValue;
use crate::engine::state::Value;
use crate::engine::text::{is_unprintable, quote, thousands};

pub type Raised<T> = Result<T, Box<EvalAltResult>>;

/// Wraps one of our errors as a Rhai error, so that Rhai adds the script's line.
pub fn raise(error: Error) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE).into()
}

pub fn refuse<T>(cause: &str, help: &str) -> Raised<T> {
    Err(raise(Error::new(cause).help(help)))
}

/// Converts a whole number, text or a player into one of our values. Anything else gives `None`.
pub fn value(dynamic: &Dynamic) -> Option<Value> {
    let dynamic = dynamic.flatten_clone();
    if let Ok(number) = dynamic.as_int() {
        Some(Value::Number(number))
    } else if dynamic.is_string() || dynamic.is_char() {
        Some(Value::Word(dynamic.to_string()))
    } else {
        dynamic
            .try_cast::<PlayerHandle>()
            .map(|player| Value::Player(player.reveal_seat()))
    }
}

pub fn setting(value: &SettingValue) -> Dynamic {
    match value {
        SettingValue::Bool(value) => (*value).into(),
        SettingValue::Number(number) => (*number).into(),
        SettingValue::Text(text) => text.into(),
        SettingValue::List(items) => items.iter().map(setting).collect::<Array>().into(),
    }
}

/// Converts a value that will be printed in a transcript, and refuses one that cannot be.
pub fn printed(dynamic: &Dynamic) -> Raised<Value> {
    match value(dynamic) {
        Some(Value::Word(word)) if word.contains(is_unprintable) => refuse(
            "this text holds a control character",
            "put line breaks in the message itself",
        ),
        Some(value) => Ok(value),
        None => {
            let cause = format!(
                "{} cannot be an option or fill a placeholder",
                quote(&traced(dynamic))
            );
            refuse(&cause, "use a whole number, text or a player")
        }
    }
}

/// Converts the value for a placeholder. A list becomes its items with spaces between them.
pub fn filling(dynamic: &Dynamic) -> Raised<Value> {
    let Some(items) = dynamic.read_lock::<Array>() else {
        return printed(dynamic);
    };
    let mut words = Vec::new();
    for item in items.iter() {
        match printed(item)? {
            // Names are not part of a game's state, so they cannot be joined into text here.
            Value::Player(_) => {
                return refuse(
                    "an array that fills a placeholder cannot hold players",
                    "give each player a placeholder, or list their `seat` numbers",
                );
            }
            value => words.push(value.to_string()),
        }
    }
    Ok(Value::Word(words.join(" ")))
}

/// Converts a question's options, and refuses any that could not be typed at a prompt and read back from a log.
pub fn options(options: &[Dynamic]) -> Raised<Vec<Value>> {
    if options.len() > limits::SCRIPT_OPTIONS {
        let cause = format!(
            "a draw or a question may have {} options at most",
            thousands(limits::SCRIPT_OPTIONS)
        );
        return refuse(&cause, "use a shorter list or range");
    }
    let option = |dynamic| match printed(dynamic)? {
        Value::Word(word) if word.is_empty() || word.trim() != word => refuse(
            "an option cannot be typed",
            "give each a word with no space around it",
        ),
        value => Ok(value),
    };
    options.iter().map(option).collect()
}

/// Formats a value for an error message.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Word(word) => format!("{word:?}"),
        Value::Player(seat) => format!("player {seat}"),
    }
}

/// Formats a value as `trace` shows it.
pub fn traced(dynamic: &Dynamic) -> String {
    if let Some(player @ Value::Player(_)) = value(dynamic) {
        return describe(&player);
    }
    if let Some(items) = dynamic.read_lock::<Array>() {
        let items: Vec<String> = items.iter().map(traced).collect();
        return format!("[{}]", items.join(", "));
    }
    if dynamic.is_unit() {
        "()".to_owned()
    } else {
        dynamic.to_string()
    }
}
