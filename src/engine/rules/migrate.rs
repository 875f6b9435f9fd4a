//! Upgrades one layer of rules from an earlier file format to the current one.

use super::{builtin, truth_of};
use crate::engine::error::Result;
use crate::engine::text::{quote, suggest};
use crate::engine::yaml::{Node, whole_number};

/// The format that this release writes.
pub const FORMAT: i64 = 2;

/// Format 1 allowed these under `grading.cues`, where they had no effect.
const RETIRED_CUES: [&str; 7] = [
    "total",
    "maybe_total",
    "not_total",
    "spin",
    "refusal",
    "rounds",
    "win",
];

/// Replaces the retired keys of format 1 with `dialogue` lists. This is safe for a layer that names no format, since no
/// key means different things in the two formats.
pub fn upgrade(layer: &mut Node) -> Result<()> {
    if layer.get("format").and_then(|format| format.number().ok()) == Some(FORMAT) {
        return Ok(());
    }
    if let Some(cues) = layer
        .get_mut("grading")
        .and_then(|grading| grading.get_mut("cues"))
    {
        cues.remove(&RETIRED_CUES);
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
