//! The wording of a message: text with `{placeholders}`.

use super::CounterId;
use super::message::Names;
use crate::engine::error::{Error, Result};
use crate::engine::text::{quote, same_word, suggest};
use crate::engine::yaml::Node;

#[derive(Debug, PartialEq)]
pub struct Template(pub Vec<Part>);

/// The numbers here index the message's placeholders.
#[derive(Debug, PartialEq)]
pub enum Part {
    Text(String),
    Placeholder(usize),
    /// `{count|cherry|cherries}`.
    Plural {
        of: usize,
        one: String,
        many: String,
    },
}

#[derive(Debug)]
pub struct Placeholder {
    pub name: String,
    pub field: Field,
}

impl Placeholder {
    /// The name of the setting that it prints, if it prints one.
    pub fn setting(&self) -> Option<&str> {
        self.name.strip_prefix("setting.")
    }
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
    Counter(CounterId),
    Setting,
    Winners,
    Face,
    Amount,
    Options,
    /// Nothing: the script must.
    Given,
}

impl Field {
    pub const NAMED: [(&str, Self); 12] = [
        ("name", Self::Name),
        ("seat", Self::Seat),
        ("kind", Self::Kind),
        ("age", Self::Age),
        ("round", Self::Round),
        ("basket", Self::Basket),
        ("tree", Self::Tree),
        ("picture", Self::Picture),
        ("winners", Self::Winners),
        ("face", Self::Face),
        ("amount", Self::Amount),
        ("options", Self::Options),
    ];

    pub fn is_number(self) -> bool {
        use Field::*;
        matches!(
            self,
            Seat | Age | Round | Basket | Tree | Counter(_) | Amount
        )
    }
}

/// Parses `node`, adding any new placeholders to the message's.
pub fn parse(node: &Node, names: Names, placeholders: &mut Vec<Placeholder>) -> Result<Template> {
    let mut parts = Vec::new();
    let mut text = String::new();
    let mut rest = node.sentence()?;
    while let Some(brace) = rest.find(['{', '}']) {
        text.push_str(&rest[..brace]);
        rest = &rest[brace..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            text.push_str(&rest[..1]);
            rest = &rest[2..];
            continue;
        }
        let Some((inside, after)) = rest.strip_prefix('{').and_then(|open| open.split_once('}'))
        else {
            return Err(malformed(node, "this message has an unmatched brace"));
        };
        parts.push(Part::Text(std::mem::take(&mut text)));
        parts.push(match inside.split('|').collect::<Vec<_>>()[..] {
            [name] => Part::Placeholder(index_of(node, name.trim(), names, placeholders)?),
            [name, one, many] => Part::Plural {
                of: index_of(node, name.trim(), names, placeholders)?,
                one: one.into(),
                many: many.into(),
            },
            _ => return Err(malformed(node, "a plural needs two forms")),
        });
        rest = after;
    }
    parts.push(Part::Text(text + rest));
    Ok(Template(parts))
}

fn malformed(node: &Node, cause: &str) -> Error {
    node.error(cause)
        .help("write {name} or {count|one|many}; for a brace, {{ or }}")
}

fn index_of(
    node: &Node,
    name: &str,
    names: Names,
    placeholders: &mut Vec<Placeholder>,
) -> Result<usize> {
    if let Some(known) = placeholders.iter().position(|known| known.name == name) {
        return Ok(known);
    }
    placeholders.push(Placeholder {
        name: name.to_owned(),
        field: field(node, name, names)?,
    });
    Ok(placeholders.len() - 1)
}

fn field(node: &Node, name: &str, Names(rules): Names) -> Result<Field> {
    if let Some(wanted) = name.strip_prefix("count.") {
        let counters = rules.counters.iter().map(|counter| counter.name.as_str());
        return match counters.clone().position(|known| same_word(known, wanted)) {
            Some(index) => Ok(Field::Counter(CounterId::at(index))),
            None => Err(node
                .error(format!("unknown counter {}", quote(wanted)))
                .help(suggest(wanted, counters))),
        };
    }
    if let Some(wanted) = name.strip_prefix("setting.")
        && rules
            .all_settings()
            .any(|setting| same_word(&setting.key.name, wanted))
    {
        return Ok(Field::Setting);
    }
    let named = Field::NAMED.iter().find(|(known, _)| *known == name);
    Ok(named.map_or(Field::Given, |&(_, field)| field))
}
