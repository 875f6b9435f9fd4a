//! Says what is wrong with YAML that does not parse.

use std::sync::Arc;

use crate::engine::error::{Error, Result, Source};
use crate::engine::text::quote;

const DEEPEST: usize = 200;

/// Refuses deeply nested brackets before parsing. The parser has a depth limit too, but takes quadratic time to report
/// it.
pub fn refuse_deep_brackets(source: &Arc<Source>) -> Result<()> {
    let mut depth = 0_usize;
    // The quote or the `#` that opened the text being passed over.
    let mut opener = None;
    let mut last = b'\n';
    for (at, byte) in source.text.bytes().enumerate() {
        match (opener, byte) {
            (_, b'\n') => opener = None,
            (Some(quote), _) if quote == byte && quote != b'#' && last != b'\\' => opener = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'' | b'#') if b"\n [{,".contains(&last) => opener = Some(byte),
            (None, b'[' | b'{') if depth == DEEPEST => {
                let cause = format!("brackets are nested past the limit of {DEEPEST}");
                return Err(source
                    .place(at..at + 1)
                    .error(cause)
                    .help("close each [ and {"));
            }
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        last = byte;
    }
    Ok(())
}

pub fn explain(source: &Arc<Source>, error: &serde_yaml::Error) -> Error {
    let message = error.to_string();
    let place = error.location().map_or(source.place(0..0), |at| {
        source.word_at(at.line(), at.column())
    });
    let line = source
        .text
        .lines()
        .nth(place.line() - 1)
        .unwrap_or_default();
    if line[..line.len() - line.trim_start().len()].contains('\t') {
        return place
            .error("this line is indented with a tab, and others with spaces")
            .help("indent with spaces only");
    }
    if let Some((line, (key, value))) = line_without_space(source, place.line()) {
        return source
            .place(source.span_of(line))
            .error("YAML sees no key here, since there is no space after the colon")
            .help(space_after_colon(key, value));
    }
    let help = if message.contains("more than one document") {
        "keep one document: remove the second `---`"
    } else if message.contains("limit") {
        "use fewer aliases and less nesting"
    } else if line.matches('"').count() > 2
        && line.trim_end().ends_with('"')
        && !line.contains("\\\"")
    {
        "this text has \"quotes\" inside its quotes: write the inner ones as \\\", or put 'single quotes' round it"
    } else if message.contains("flow") {
        "close each [ and {, and put commas between items"
    } else if message.contains("quoted scalar") {
        "close the \"quotes\"; inside them, write a backslash as \\\\"
    } else {
        "check the indentation, and put text that holds any of : # { [ * ! in \"quotes\""
    };
    place
        .error(format!("broken YAML: {}", without_positions(&message)))
        .help(help)
}

/// Removes the first position from the parser's message, since the excerpt shows it. A later position, where the broken
/// part began, is kept.
fn without_positions(message: &str) -> String {
    let (cause, rest) = message.split_once(" at line ").unwrap_or((message, ""));
    rest.split_once(", ")
        .map_or(cause.to_owned(), |(_, context)| {
            format!("{cause}, {context}")
        })
}

/// Finds a line such as `cherries:14`, and returns it with its key and value. The parser stops on such a line, or on
/// the next that is not blank.
fn line_without_space(source: &Source, stopped_at: usize) -> Option<(&str, (&str, &str))> {
    let so_far: Vec<&str> = source
        .text
        .lines()
        .take(stopped_at)
        .map(str::trim)
        .collect();
    let written = so_far
        .into_iter()
        .rev()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    written.take(2).find_map(|line| {
        let (key, value) = line.split_once(':')?;
        let is_key = key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        (is_key && value.starts_with(|c: char| c != ' ' && c != ':'))
            .then_some((line, (key, value)))
    })
}

pub fn space_after_colon(key: &str, value: &str) -> String {
    format!(
        "put a space after the colon: {}",
        quote(&format!("{key}: {value}"))
    )
}
