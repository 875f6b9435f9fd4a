//! Turns Rhai's errors into ours, with the file, the line, and advice on common mistakes.

use std::sync::Arc;

use rhai::{EvalAltResult as Raised, LexError, ParseError, ParseErrorType, Position};

use super::api::{METHODS, PROPERTIES};
use super::functions::Functions;
use super::interpreter::DISABLED;
use crate::engine::error::{Error, Place, Source};
use crate::engine::limits;
use crate::engine::text::{counted, nearest, suggest, thousands};

/// Finds a function's name in its definition by searching the text, since Rhai keeps no position for it.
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

/// Explains an error from compiling a script.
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
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => (
            "single quotes hold one character in Rhai".to_owned(),
            "put text in \"double quotes\"",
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

/// Explains a run-time error in a call of the function `entry`. The result points at the innermost line that Rhai gives
/// a position for.
pub fn failure(functions: &Functions, entry: &str, mut error: &Raised) -> Error {
    let mut current_source = functions.source_of(entry);
    let mut innermost = entry;
    let mut spot = None;
    loop {
        spot = current_source
            .and_then(|source| place(source, error.position()))
            .or(spot);
        let Raised::ErrorInFunctionCall(callee, _, inner, _) = error else {
            break;
        };
        if let Some(source) = functions.source_of(callee) {
            current_source = Some(source);
            if !is_closure(callee) {
                innermost = callee;
            }
        }
        error = inner;
    }
    let spot = spot.unwrap_or_else(|| functions.definition(innermost));
    describe(functions, entry, error, &spot)
        .or_at(&spot)
        .note(format!("in `{innermost}`"))
}

/// Returns advice for a call of a function that does not exist.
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
    if signature.contains("char") {
        return "put text in \"double quotes\"; single quotes make a character".into();
    }
    if let Some(own) = functions
        .ast
        .iter_functions()
        .find(|function| function.name == name)
    {
        let takes = counted(own.params.len(), "argument", "arguments");
        return format!(
            "`{name}` takes {takes}: `{name}({})`",
            own.params.join(", ")
        );
    }
    let name_of = |method: &'static str| method.split('(').next().unwrap_or(method);
    if let Some(method) = METHODS.into_iter().find(|&method| name_of(method) == name) {
        return format!("call it on a player, as `this.{method}`");
    }
    match nearest(
        name,
        METHODS.map(name_of).into_iter().chain(functions.names()),
    ) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "check its name and its arguments".into(),
    }
}

/// Returns advice for a key that a map lacks. The map's real keys are not known here, so the suggestion comes from the
/// words that precede a colon in the script.
fn missing_key(name: &str, spot: &Place) -> String {
    let text = &spot.source.text;
    if text[..spot.span.start]
        .trim_end_matches('.')
        .ends_with("face")
    {
        return "a face has `name`, `amount` and `message`".into();
    }
    let keys = text.split(':').filter_map(|before| {
        before
            .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
    });
    match nearest(name, keys) {
        Some(key) if key != name => format!("this map has no such key; did you mean `{key}`?"),
        _ => format!(
            "this map has no such key; if it may be missing, test `\"{name}\" in map` first"
        ),
    }
}

fn describe(functions: &Functions, entry: &str, error: &Raised, spot: &Place) -> Error {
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
                "`{entry}` was stopped at the limit of {} operations or {} seconds",
                thousands(limits::SCRIPT_OPERATIONS),
                limits::SCRIPT_TIME.as_secs_f32()
            ),
            "look for a loop that never ends".into(),
        ),
        Raised::ErrorStackOverflow(_) => (
            format!(
                "`{entry}` was stopped at the limit of {} nested calls",
                limits::SCRIPT_CALLS
            ),
            "look for a function that calls itself".into(),
        ),
        Raised::ErrorDataTooLarge(what, _) => (
            format!(
                "`{entry}` was stopped at a size limit: {}",
                what.to_lowercase()
            ),
            format!(
                "one value may hold {} items, {} keys and {} bytes of text, with all that is nested in it counted",
                thousands(limits::SCRIPT_ITEMS),
                thousands(limits::SCRIPT_KEYS),
                thousands(limits::SCRIPT_TEXT)
            ),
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
            missing_key(name, spot),
        ),
        Raised::ErrorDotExpr(text, _) if text.contains("'player'") => {
            let name = text.split('\'').nth(1).unwrap_or_default();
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
            let text = other.to_string();
            (
                text.split(" (line ").next().unwrap_or_default().to_owned(),
                "see the values with `this.trace(value)`".into(),
            )
        }
    };
    Error::new(cause).help(help)
}
