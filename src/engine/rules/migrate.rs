//! Turns one layer of rules in an earlier format into today's.

use super::{builtin, truth_of};
use crate::engine::error::Result;
use crate::engine::text::{quote, suggest};
use crate::engine::yaml::{Node, whole_number};

/// The format that this release writes.
pub const FORMAT: i64 = 2;

/// A layer that names no format may be of either, since the two have no key that differs in meaning.
pub fn upgrade(layer: &mut Node) -> Result<()> {
    if layer.get("format").and_then(|format| format.number().ok()) == Some(FORMAT) {
        return Ok(());
    }
    for (key, choices) in builtin::migration()?.entries()? {
        let Some(value) = layer.get(key.spelling()) else {
            continue;
        };
        let mut lists = lists_for(value, choices)?.clone();
        lists.relocate(&value.place);
        // A list that the layer writes out itself wins.
        let place = value.place.clone();
        let mut upgraded = Node::map(&layer.place, vec![(Node::word(&place, "dialogue"), lists)]);
        layer.remove(&[key.spelling()]);
        upgraded.merge(layer.clone());
        *layer = upgraded;
    }
    Ok(())
}

/// Whether only an earlier format has this key.
pub fn is_retired_key(key: &str) -> bool {
    builtin::migration().is_ok_and(|keys| keys.get(key).is_some())
}

fn lists_for<'a>(value: &Node, choices: &'a Node) -> Result<&'a Node> {
    let text = value.text()?;
    let plain = truth_of(text)
        .map(|truth| truth.to_string())
        .or(whole_number(text).map(|number| number.to_string()));
    choices
        .get(plain.as_deref().unwrap_or(text))
        .ok_or_else(|| {
            let known = choices
                .entries()
                .unwrap_or_default()
                .iter()
                .map(|(choice, _)| choice.spelling());
            value
                .error(format!("unknown value {}", quote(text)))
                .help(suggest(text, known))
        })
}
