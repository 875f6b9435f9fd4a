//! Writes merged rules as one YAML file that stands alone.

use serde_yaml::{Mapping, Value as Yaml};

use super::{RawRules, migrate, seating};
use crate::engine::error::{Error, Result};
use crate::engine::yaml::{Content, Node, Scalar, whole_number};

pub fn show(raw: &RawRules) -> Result<String> {
    let mut file = Mapping::from_iter([("format".into(), migrate::FORMAT.into())]);
    let mut tree = without_empty_seats(&raw.tree)?;
    // An inherited `seats` is clamped to the allowed range but a written one is not, so write the clamped number.
    let seats = seating::usual_count(&tree, &seating::allowed(&tree)?)?;
    if let Some(written) = tree.get_mut("seats") {
        written.content = Content::Scalar(Scalar::Number, seats.to_string());
    }
    file.extend(
        tree.entries()?
            .iter()
            .map(|(key, value)| (yaml(key), yaml(value))),
    );
    // Trailing spaces would stop a script from being written as a readable block.
    let block = |text: &str| {
        text.lines()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect::<String>()
    };
    let scripts = raw
        .scripts
        .iter()
        .filter(|script| !script.text.is_empty())
        .map(|script| block(&script.text));
    file.insert("script".into(), scripts.collect());
    serde_yaml::to_string(&file).map_err(Error::new)
}

/// Removes the seats beyond the largest table from `by_seat` and `teams`, since a stand-alone file may not mention
/// them.
fn without_empty_seats(tree: &Node) -> Result<Node> {
    let seats = seating::largest_table(tree) as i64;
    let is_taken = |seat: &str| whole_number(seat).is_none_or(|seat| seat <= seats);
    let mut tree = tree.clone();
    if let Some(by_seat) = tree.get_mut("by_seat") {
        by_seat.retain(is_taken);
    }
    if let Some(Content::List(teams)) = tree.get_mut("teams").map(|teams| &mut teams.content) {
        for team in teams {
            if let Content::List(members) = &mut team.content {
                members.retain(|member| is_taken(member.spelling()));
            }
        }
    }
    Ok(tree)
}

fn yaml(node: &Node) -> Yaml {
    match &node.content {
        Content::Scalar(Scalar::Null, _) => Yaml::Null,
        Content::Scalar(Scalar::Bool, text) => text.eq_ignore_ascii_case("true").into(),
        Content::Scalar(Scalar::Number, text) => text
            .parse::<i64>()
            .map_or_else(|_| text.as_str().into(), Yaml::from),
        Content::Scalar(Scalar::Text, text) => text.as_str().into(),
        Content::List(items) => items.iter().map(yaml).collect(),
        Content::Map(entries) => Yaml::Mapping(
            entries
                .iter()
                .map(|(key, value)| (yaml(key), yaml(value)))
                .collect(),
        ),
    }
}
