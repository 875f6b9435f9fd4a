//! What a YAML value may look like. One definition both checks a file and gives its JSON Schema.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::Node;
use crate::engine::error::Result;

pub enum Shape {
    Text,
    Integer(RangeInclusive<i64>),
    Switch,
    Choice(Vec<&'static str>),
    /// A list. A lone value counts as a list of one.
    List(Box<Shape>),
    /// A map with only these keys.
    Keys(Vec<Key>),
    /// A map whose keys are the author's own names.
    Named(Box<Shape>),
    /// Text, or else a map with only these keys.
    TextOrKeys(Vec<Key>),
    /// Anything but a map, in lists to any depth.
    Plain,
    /// Any value. The code that reads the value checks it.
    Anything,
}

pub struct Key {
    pub name: &'static str,
    /// The description that an editor shows for the key.
    pub about: &'static str,
    pub shape: Shape,
}

pub fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, about, shape }
}

impl Shape {
    pub fn choice<T>(choices: &[(&'static str, T)]) -> Self {
        Self::Choice(choices.iter().map(|(name, _)| *name).collect())
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn named(self) -> Self {
        Self::Named(Box::new(self))
    }

    pub fn check(&self, node: &Node) -> Result<()> {
        match self {
            Self::Text => node.text().map(drop),
            Self::Integer(range) => node.integer(range.clone()).map(drop),
            Self::Switch => node.boolean().map(drop),
            Self::Choice(names) => {
                node.choice(&Vec::from_iter(names.iter().map(|&name| (name, ()))))
            }
            Self::List(item) => node.items().iter().try_for_each(|node| item.check(node)),
            Self::Keys(keys) => check_keys(keys, node),
            Self::Named(value) => {
                let mut kept = node
                    .entries()?
                    .iter()
                    .filter(|(_, node)| !node.is_written_null());
                kept.try_for_each(|(_, node)| value.check(node))
            }
            Self::TextOrKeys(keys) if node.is_map() => check_keys(keys, node).map_err(|error| {
                // YAML takes an unquoted `{name}` for a map with no values.
                let values = node.entries().unwrap_or_default();
                if values.iter().all(|(_, value)| value.is_empty()) {
                    return error.help("text that starts with { needs \"quotes\"");
                }
                error
            }),
            Self::TextOrKeys(_) => Self::Text.check(node),
            Self::Plain if node.is_list() => {
                node.items().iter().try_for_each(|item| self.check(item))
            }
            Self::Plain if node.is_map() => {
                let help = "write a whole number, true, false, text, or a list of those";
                Err(node.error("this cannot be a map").help(help))
            }
            Self::Plain | Self::Anything => Ok(()),
        }
    }

    /// Returns a whole JSON Schema for files of this shape.
    pub fn document(&self) -> Value {
        let mut schema = self.json_schema();
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["definitions"]["plain"] =
            json!({"not": {"type": "object"}, "items": {"$ref": "#/definitions/plain"}});
        schema
    }

    pub fn json_schema(&self) -> Value {
        match self {
            // YAML takes some words for numbers, switches or nothing, but they are read as they were spelt.
            Self::Text => json!({"type": ["string", "number", "boolean", "null"]}),
            Self::Integer(range) => {
                json!({"type": "integer", "minimum": range.start(), "maximum": range.end()})
            }
            Self::Switch => json!({"enum": [true, false, "yes", "no", "on", "off"]}),
            Self::Choice(names) => {
                let as_yaml_reads =
                    |name: &&str| name.parse::<bool>().map_or(json!(name), Value::from);
                json!({"enum": Vec::from_iter(names.iter().map(as_yaml_reads))})
            }
            Self::List(item) => {
                let item = item.json_schema();
                json!({"anyOf": [{"type": ["array", "null"], "items": item}, item]})
            }
            Self::Keys(keys) => map_schema(keys),
            Self::Named(value) => {
                let removed_or_given = json!({"anyOf": [{"type": "null"}, value.json_schema()]});
                json!({"type": ["object", "null"], "additionalProperties": removed_or_given})
            }
            Self::TextOrKeys(keys) => {
                json!({"anyOf": [Self::Text.json_schema(), map_schema(keys)]})
            }
            Self::Plain => json!({"allOf": [{"$ref": "#/definitions/plain"}]}),
            Self::Anything => json!({}),
        }
    }
}

fn check_keys(keys: &[Key], map: &Node) -> Result<()> {
    map.allow(&Vec::from_iter(keys.iter().map(|key| key.name)))?;
    check_values(keys, map)
}

/// Checks the value of each of `keys` that the map has, and ignores the map's other keys.
pub fn check_values(keys: &[Key], map: &Node) -> Result<()> {
    map.entries()?;
    keys.iter().try_for_each(|key| {
        map.get(key.name)
            .map_or(Ok(()), |value| key.shape.check(value))
    })
}

fn map_schema(keys: &[Key]) -> Value {
    let property = |key: &Key| {
        let mut schema = key.shape.json_schema();
        schema["description"] = key.about.into();
        (key.name.to_owned(), schema)
    };
    let properties: Map<String, Value> = keys.iter().map(property).collect();
    json!({"type": ["object", "null"], "properties": properties, "additionalProperties": false})
}
