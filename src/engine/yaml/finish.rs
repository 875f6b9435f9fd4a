//! Completes a parsed tree: gives every value a place, applies `<<`, and refuses duplicate keys.

use std::collections::HashSet;

use super::{Content, Node};
use crate::engine::error::{Place, Result};
use crate::engine::text::quote;

/// The key whose value is a map, or a list of maps, to take missing keys from.
const MERGE_KEY: &str = "<<";

pub fn finish(node: &mut Node) -> Result<()> {
    match &mut node.content {
        Content::Scalar(..) => {}
        Content::List(items) => {
            let mut previous = node.place.clone();
            for item in items {
                finish_child(item, &previous)?;
                if let Content::Map(entries) = &item.content
                    && let Some((first_key, _)) = entries.first()
                {
                    item.place = first_key.place.clone();
                }
                previous.span = item.place.span.clone();
            }
        }
        Content::Map(entries) => {
            let mut seen = HashSet::new();
            for (key, value) in entries {
                finish_child(key, &node.place)?;
                if !seen.insert(key.spelling().to_lowercase()) {
                    let cause = format!("duplicate key {}", quote(key.spelling()));
                    return Err(key.error(cause).help("keep one of the two"));
                }
                finish_child(value, &key.place)?;
            }
            apply_merge_key(node)?;
        }
    }
    Ok(())
}

/// Finishes `node`, first giving it a place if it has none. `previous` is the place of what is written just before it.
fn finish_child(node: &mut Node, previous: &Place) -> Result<()> {
    if node.place.span.is_empty() {
        let is_text = !node.spelling().is_empty();
        let quoted = is_text.then(|| next_quoted(previous)).flatten();
        node.place.span = quoted.unwrap_or(previous.span.clone());
    }
    finish(node)
}

/// Returns the span of the quoted text just after `previous`. The parser gives no position for text that has an escape
/// in it.
fn next_quoted(previous: &Place) -> Option<std::ops::Range<usize>> {
    let text = &previous.source.text;
    let rest = text.get(previous.span.end..)?;
    let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ":-,[".contains(c));
    let opener = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let start = text.len() - rest.len() + 1;

    let mut chars = text[start..].char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let is_escape = match opener {
            '"' => c == '\\',
            _ => c == opener && chars.peek().is_some_and(|&(_, next)| next == opener),
        };
        if is_escape {
            chars.next();
        } else if c == opener {
            return Some(start..start + at);
        }
    }
    None
}

fn apply_merge_key(map: &mut Node) -> Result<()> {
    let Some(merged) = map
        .get(MERGE_KEY)
        .filter(|merged| merged.items().iter().all(Node::is_map))
        .cloned()
    else {
        return Ok(());
    };
    map.remove(&[MERGE_KEY]);
    for other in merged.items() {
        map.add_missing(other.entries()?);
    }
    Ok(())
}
