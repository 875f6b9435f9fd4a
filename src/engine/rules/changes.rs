//! Which keys differ between two rule sets.

use indexmap::IndexMap;
use serde::Serialize;

use super::RawRules;
use crate::engine::yaml::{Content, Node};

#[derive(Serialize)]
#[cfg_attr(feature = "playground", derive(tsify::Tsify))]
pub struct KeyChange {
    /// A dotted path, as `--set` takes it. A script's function is `script.NAME`.
    pub key: String,
    pub old: Option<String>,
    pub new: Option<String>,
}

pub fn changes(old: &RawRules, new: &RawRules) -> Vec<KeyChange> {
    let [old, new] = [old, new].map(values);
    let added = new.keys().filter(|key| !old.contains_key(*key));
    let change = |key: &String| KeyChange {
        key: key.clone(),
        old: old.get(key).cloned(),
        new: new.get(key).cloned(),
    };
    let all = old.keys().chain(added).map(change);
    all.filter(|change| change.old != change.new).collect()
}

/// Flattens rules into a map from each dotted key, and each script function, to its value as text.
fn values(raw: &RawRules) -> IndexMap<String, String> {
    let mut values = IndexMap::new();
    for (key, value) in raw.tree.entries().unwrap_or_default() {
        add(key.spelling().to_lowercase(), value, &mut values);
    }
    values.shift_remove("description");
    for script in &raw.scripts {
        let code: String = script
            .text
            .lines()
            .map(|line| format!(" {}", without_comment(line)))
            .collect();
        for function in code.split(" fn ").skip(1) {
            let name = function.split('(').next().unwrap_or_default().trim();
            let words: Vec<&str> = function.split_whitespace().collect();
            values.insert(format!("script.{name}"), words.join(" "));
        }
    }
    values
}

fn without_comment(line: &str) -> &str {
    let is_outside_text =
        |&(at, _): &(usize, &str)| line[..at].matches('"').count().is_multiple_of(2);
    line.match_indices("//")
        .find(is_outside_text)
        .map_or(line, |(at, _)| &line[..at])
}

fn add(path: String, node: &Node, values: &mut IndexMap<String, String>) {
    match &node.content {
        Content::Map(entries) => {
            for (key, value) in entries {
                // `won: "..."` means the same as `won: {text: "..."}`, so both get the same key.
                let below = match key.spelling().to_lowercase() {
                    key if key == "text" && path.starts_with("messages.") => path.clone(),
                    key => format!("{path}.{key}"),
                };
                add(below, value, values);
            }
        }
        _ if node.is_null() => {}
        _ => _ = values.insert(path, one_line(node)),
    }
}

/// Writes a value in YAML's flow style, without quotes.
pub fn one_line(node: &Node) -> String {
    match &node.content {
        Content::Scalar(_, text) => text.clone(),
        Content::List(items) => format!(
            "[{}]",
            Vec::from_iter(items.iter().map(one_line)).join(", ")
        ),
        Content::Map(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| format!("{}: {}", key.spelling(), one_line(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
    }
}
