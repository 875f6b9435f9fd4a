//! The wording of a message: text with `{placeholders}`.

use super::Counter;
use crate::base::error::Result;
use crate::base::text::{quote, same_word, suggest};
use crate::base::yaml::Node;

#[derive(Debug, PartialEq)]
pub struct Template(pub Vec<Part>);

/// Numbers here index the message's slots.
#[derive(Debug, PartialEq)]
pub enum Part {
    Text(String),
    Slot(usize),
    /// `{count|cherry|cherries}`.
    Plural(usize, [String; 2]),
}

/// A placeholder of a message.
#[derive(Debug)]
pub struct Slot {
    pub name: String,
    pub field: Field,
}

/// What fills a placeholder when the script does not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Name,
    Seat,
    Kind,
    Age,
    Round,
    Basket,
    Tree,
    Picture,
    Counter(usize),
    Face,
    Amount,
    Options,
    /// Nothing: the script must.
    Given,
}

impl Field {
    pub const NAMED: [(&str, Self); 11] = [
        ("name", Self::Name),
        ("seat", Self::Seat),
        ("kind", Self::Kind),
        ("age", Self::Age),
        ("round", Self::Round),
        ("basket", Self::Basket),
        ("tree", Self::Tree),
        ("picture", Self::Picture),
        ("face", Self::Face),
        ("amount", Self::Amount),
        ("options", Self::Options),
    ];

    /// Whether it only has a value while a script runs.
    pub fn needs_script(self) -> bool {
        matches!(
            self,
            Self::Face | Self::Amount | Self::Options | Self::Given
        )
    }
}

/// Parses `node`, adding its placeholders to `slots`.
pub fn parse(node: &Node, counters: &[Counter], slots: &mut Vec<Slot>) -> Result<Template> {
    let malformed = |cause: &str| {
        node.error(cause)
            .help("write {name} or {count|one|many}; for a brace, {{ or }}")
    };
    let (mut parts, mut text, mut rest) = (Vec::new(), String::new(), node.sentence()?);
    while let Some(brace) = rest.find(['{', '}']) {
        text.push_str(&rest[..brace]);
        rest = &rest[brace..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            text.push_str(&rest[..1]);
            rest = &rest[2..];
            continue;
        }
        let placeholder = rest.strip_prefix('{').and_then(|open| open.split_once('}'));
        let (inside, after) =
            placeholder.ok_or_else(|| malformed("this message has an unmatched brace"))?;
        parts.push(Part::Text(std::mem::take(&mut text)));
        parts.push(match inside.split('|').collect::<Vec<_>>()[..] {
            [name] => Part::Slot(slot(node, name, counters, slots)?),
            [name, one, many] => Part::Plural(
                slot(node, name, counters, slots)?,
                [one.into(), many.into()],
            ),
            _ => return Err(malformed("a plural needs two forms")),
        });
        rest = after;
    }
    parts.push(Part::Text(text + rest));
    Ok(Template(parts))
}

fn slot(node: &Node, name: &str, counters: &[Counter], slots: &mut Vec<Slot>) -> Result<usize> {
    let name = name.trim();
    if let Some(known) = slots.iter().position(|slot| slot.name == name) {
        return Ok(known);
    }
    let field = match name.strip_prefix("count.") {
        Some(wanted) => Field::Counter(
            counters
                .iter()
                .position(|c| same_word(&c.name, wanted))
                .ok_or_else(|| {
                    let help =
                        suggest(wanted, counters.iter().map(|counter| counter.name.as_str()));
                    node.error(format!("unknown counter {}", quote(wanted)))
                        .help(help)
                })?,
        ),
        None => Field::NAMED
            .iter()
            .find(|(known, _)| *known == name)
            .map_or(Field::Given, |&(_, field)| field),
    };
    slots.push(Slot {
        name: name.to_owned(),
        field,
    });
    Ok(slots.len() - 1)
}
