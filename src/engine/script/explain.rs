//! Turns Rhai's errors into ours: the file, the line, and advice on what trips authors.

use std::sync::Arc;

use rhai::{EvalAltResult as Raised, ParseError, ParseErrorType, Position};

use super::api::{METHODS, PROPERTIES};
use super::functions::Functions;
use super::sandbox::DISABLED;
use crate::engine::error::{Error, Place, Source};
use crate::engine::limits;
use crate::engine::text::{nearest, suggest, thousands};

/// Where a function's name stands in its definition. Rhai keeps no position for that.
pub fn definition(source: &Arc<Source>, function: &str) -> Place {
    let text = &source.text;
    for (start, _) in text.match_indices(function) {
        let end = start + function.len();
        if text[..start].trim_end().ends_with("fn") && text[end..].trim_start().starts_with('(') {
            return source.place(start..end);
        }
    }
    source.place(0..0)
}

pub fn wrong_parameters(source: &Arc<Source>, function: &str, wanted: &[&str]) -> Error {
    definition(source, function)
        .error(format!("`{function}` has the wrong number of parameters"))
        .help(format!(
            "write `fn {function}({})`; the player is `this`",
            wanted.join(", ")
        ))
}

/// Whether Rhai made this name up for a closure.
pub fn is_closure(function: &str) -> bool {
    function.starts_with("anon$")
}

pub fn place(source: &Arc<Source>, position: Position) -> Option<Place> {
    Some(source.word_at(position.line()?, position.position().unwrap_or(1)))
}

pub fn syntax(source: &Arc<Source>, error: &ParseError) -> Error {
    let place = place(source, error.position()).unwrap_or_else(|| source.place(0..0));
    let word = &source.text[place.span.clone()];
    let (cause, help) = match error.err_type() {
        _ if word == "print" || word == "debug" => (
            format!("a script cannot `{word}`"),
            "debug with `this.trace(value)`; speak to players with `this.say`",
        ),
        _ if DISABLED.contains(&word) => (
            format!("`{word}` is not available"),
            "a script may use only the game",
        ),
        ParseErrorType::VariableUndefined(name) => (
            format!("unknown variable `{name}`"),
            "declare it with `let`; a function cannot see top-level constants, so put those under `settings`",
        ),
        ParseErrorType::Reserved(_) | ParseErrorType::PropertyExpected if !word.is_empty() => (
            format!("`{word}` is a reserved word in Rhai"),
            "choose another name, or quote it as a map's key",
        ),
        other => (
            format!("broken script: {other}"),
            "look here and just before for a missing `;`, bracket or quote",
        ),
    };
    place.error(cause).help(help)
}

/// Explains a failure in a call of `entry`.
pub fn failure(functions: &Functions, entry: &str, mut error: &Raised) -> Error {
    let mut home = functions.home(entry);
    let mut innermost = entry;
    let mut spot = None;
    loop {
        spot = home
            .and_then(|source| place(source, error.position()))
            .or(spot);
        let Raised::ErrorInFunctionCall(callee, _, inner, _) = error else {
            break;
        };
        if let Some(source) = functions.home(callee) {
            home = Some(source);
            if !is_closure(callee) {
                innermost = callee;
            }
        }
        error = inner;
    }
    let spot = spot.unwrap_or_else(|| functions.definition(innermost));
    describe(functions, entry, error)
        .or_at(&spot)
        .note(format!("in `{innermost}`"))
}

fn missing_function(functions: &Functions, signature: &str) -> String {
    let name = signature.split(' ').next().unwrap_or_default();
    if PROPERTIES.contains(&name) {
        return format!("`{name}` is a property: leave out the brackets");
    }
    if ["rand", "random", "rand_int", "randint", "shuffle", "sample"].contains(&name) {
        return "chance comes from a draw, as in `this.draw(\"die\", 1..=4)`".into();
    }
    if signature.contains("f64") {
        return "the game counts in whole numbers: divide as in `n / 2`, or add `.to_int()`".into();
    }
    let known = METHODS.into_iter().chain(functions.names());
    match nearest(name, known) {
        Some(known) if known != name => format!("did you mean `{known}`?"),
        _ => "check its name and its arguments; the game's functions are called on a player".into(),
    }
}

fn describe(functions: &Functions, entry: &str, error: &Raised) -> Error {
    let (cause, help): (String, String) = match error {
        Raised::ErrorRuntime(thrown, _) => match thrown.clone().try_cast::<Error>() {
            Some(misuse) => return misuse,
            None => (
                format!("the script threw an error: {thrown}"),
                "see why it reached this line".into(),
            ),
        },
        Raised::ErrorTooManyOperations(_) => (
            format!(
                "`{entry}` was stopped at the limit of {} operations or a second",
                thousands(limits::SCRIPT_OPERATIONS)
            ),
            "look for a loop that never ends".into(),
        ),
        Raised::ErrorStackOverflow(_) => (
            format!("`{entry}` was stopped at the limit of 32 nested calls"),
            "look for a function that calls itself".into(),
        ),
        Raised::ErrorDataTooLarge(what, _) => (
            format!(
                "`{entry}` was stopped at a size limit: {}",
                what.to_lowercase()
            ),
            "text may hold 4,096 bytes, an array 1,024 items and a map 256".into(),
        ),
        Raised::ErrorUnboundThis(_) => (
            "there is no `this` here".into(),
            "call a helper as `this.helper()`; for a closure, first write `let me = this;`".into(),
        ),
        Raised::ErrorFunctionNotFound(signature, _) => (
            format!("there is no function `{signature}`"),
            missing_function(functions, signature),
        ),
        Raised::ErrorIndexingType(what, _) if what.starts_with("()") => (
            "this indexes a call that returns nothing".into(),
            "`sort` changes its list in place: write `list.sort(...); list[0]`".into(),
        ),
        Raised::ErrorMismatchDataType(wanted, found, _)
            if wanted == "bool" && found == "string" =>
        {
            (
                "this uses text as a condition".into(),
                "write a setting as `true` or `false`; YAML takes `yes` and `no` for text".into(),
            )
        }
        Raised::ErrorDataRace(..) => (
            "a closure uses the same variable that it is being run on".into(),
            "give the closure its own copy, \
             as in `let me = this; this.opponents.filter(|p| p.tree < me.tree)`"
                .into(),
        ),
        Raised::ErrorPropertyNotFound(name, _) => (
            format!("unknown property `{name}`"),
            "a face has `name`, `amount` and `message`".into(),
        ),
        Raised::ErrorDotExpr(said, _) if said.contains("'player'") => {
            let name = said.split('\'').nth(1).unwrap_or_default();
            if PROPERTIES.contains(&name) {
                (
                    format!("`{name}` is read-only"),
                    "move cherries with `pick` and `put_back`".into(),
                )
            } else {
                (
                    format!("a player has no property `{name}`"),
                    suggest(name, PROPERTIES),
                )
            }
        }
        other => {
            let said = other.to_string();
            (
                said.split(" (line ").next().unwrap_or_default().to_owned(),
                "see the values with `this.trace(value)`".into(),
            )
        }
    };
    Error::new(cause).help(help)
}
