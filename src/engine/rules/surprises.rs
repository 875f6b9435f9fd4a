//! Warns where valid YAML may not say what its author meant.

use crate::engine::error::Error;
use crate::engine::text::quote;
use crate::engine::yaml::{Content, Node, Scalar};

/// A warning for each message that a `#` seems to have cut short.
pub fn cut_messages(layer: &Node) -> Vec<Error> {
    let mut warnings = Vec::new();
    for (_, message) in layer.entries_of("messages").unwrap_or_default() {
        let wordings = message
            .entries()
            .unwrap_or_default()
            .iter()
            .map(|(_, words)| words);
        for words in wordings.chain([message]).filter(|words| !words.is_null()) {
            // A real comment starts with a space, and has no placeholder in it.
            if words
                .comment()
                .is_some_and(|rest| !rest.starts_with(' ') || rest.contains('{'))
            {
                let cause = "this message ends at the `#`, which starts a comment in YAML";
                warnings.push(words.error(cause).help("put the whole text in \"quotes\""));
            }
        }
    }
    warnings
}

/// Some tools save `bird: null` as `bird:`. This makes such a face or counter `null`, with a warning.
pub fn remove_empty_entries(layer: &mut Node, inherited: &Node) -> Vec<Error> {
    let mut warnings = Vec::new();
    for section in ["spinner", "counters"] {
        let Some(Content::Map(entries)) = layer.get_mut(section).map(|map| &mut map.content) else {
            continue;
        };
        for (key, value) in entries {
            let is_inherited = inherited
                .get(section)
                .is_some_and(|map| map.get(key.spelling()).is_some());
            if is_inherited && value.is_empty() && !is_followed_by_comment(key) {
                value.content = Content::Scalar(Scalar::Null, "null".to_owned());
                let cause = format!("{} has no value, so it is removed", quote(key.spelling()));
                warnings.push(
                    key.error(cause)
                        .help("write `null` to say so, or delete the line to keep it"),
                );
            }
        }
    }
    warnings
}

/// Whether its value is only commented out, which leaves the inherited one as it was.
fn is_followed_by_comment(key: &Node) -> bool {
    let after = key
        .place
        .source
        .text
        .get(key.place.span.end..)
        .unwrap_or_default();
    let next = after.trim_start_matches(|c: char| c == ':' || c.is_whitespace());
    next.starts_with('#')
        && next
            .lines()
            .next()
            .is_some_and(|comment| comment.contains(':'))
}
