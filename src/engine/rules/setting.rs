//! Settings: named values that scripts and messages read.

use std::fmt;

use super::LocatedName;
use super::validate::{declared, named};
use crate::engine::error::Result;
use crate::engine::limits::{self, NUMBER};
use crate::engine::yaml::{Content, Node, Scalar};

#[derive(Debug)]
pub struct Setting {
    pub key: LocatedName,
    pub value: SettingValue,
}

#[derive(Debug)]
pub enum SettingValue {
    Bool(bool),
    Number(i64),
    Text(String),
    List(Vec<SettingValue>),
}

/// Reads the `settings` of `owner`, which is the whole tree or one seat's part.
pub fn read_all(owner: &Node) -> Result<Vec<Setting>> {
    declared(
        owner,
        "settings",
        "settings",
        limits::SETTINGS,
        |key, node| {
            Ok(Setting {
                key: named(key)?,
                value: value(node)?,
            })
        },
    )
}

fn value(node: &Node) -> Result<SettingValue> {
    Ok(match &node.content {
        Content::Scalar(Scalar::Bool, _) => SettingValue::Bool(node.boolean()?),
        Content::Scalar(Scalar::Number, _) => SettingValue::Number(node.integer(-NUMBER..=NUMBER)?),
        Content::List(items) => SettingValue::List(items.iter().map(value).collect::<Result<_>>()?),
        _ => SettingValue::Text(node.sentence()?.to_owned()),
    })
}

/// Returns the boolean that text such as `yes` or `off` means. The YAML parser leaves those words as text.
pub fn truth_of(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Formats the value as a message prints it.
impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                items.join(", ").fmt(f)
            }
        }
    }
}
