//! The wording of a message: text with `{placeholders}`.

use super::CounterId;
use super::message::Names;
use crate::engine::error::{Error, Result};
use crate::engine::text::{quote, same_word, suggest};
use crate::engine::yaml::Node;

#[derive(Debug, PartialEq)]
pub struct Template(pub Vec<Part>);

impl Template {
    /// The punctuation after its last word.
    pub fn closing_marks(&self) -> &str {
        match self.0.last() {
            Some(Part::Text(text)) => text
                .rsplit(char::is_alphanumeric)
                .next()
                .unwrap_or_default()
                .trim(),
            _ => "",
        }
    }
}

/// The numbers here index the message's placeholders.
#[derive(Debug, PartialEq)]
pub enum Part {
    Text(String),
    Placeholder(usize, Padding),
    /// `{count|cherry|cherries}`.
    Plural {
        of: usize,
        one: String,
        many: String,
    },
}

/// The `<10` of `{name:<10}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Padding {
    /// In characters.
    width: usize,
    side: Side,
}

/// Where a padded value stands within its width.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Side {
    #[default]
    Left,
    Middle,
    Right,
}

impl Padding {
    const WIDEST: usize = 200;

    fn split<'a>(field: &'a str, node: &Node) -> Result<(&'a str, Self)> {
        let Some((name, spec)) = field.split_once(':') else {
            return Ok((field, Self::default()));
        };
        let sides = [('<', Side::Left), ('^', Side::Middle), ('>', Side::Right)];
        let padding = sides.into_iter().find_map(|(mark, side)| {
            let width = spec.strip_prefix(mark)?.parse().ok()?;
            (width <= Self::WIDEST).then_some(Self { width, side })
        });
        let help = format!(
            "write {{{name}:<10}} to pad after it, or {{{name}:>10}} before; the widest is {}",
            Self::WIDEST
        );
        let padding = padding.ok_or_else(|| {
            node.error(format!("{} is no way to pad", quote(spec)))
                .help(help)
        })?;
        Ok((name.trim(), padding))
    }

    /// Pads what `text` has from byte `start` on.
    pub fn apply(self, text: &mut String, start: usize) {
        if self.width == 0 {
            return;
        }
        let missing = self.width.saturating_sub(text[start..].chars().count());
        let before = match self.side {
            Side::Left => 0,
            Side::Middle => missing / 2,
            Side::Right => missing,
        };
        text.insert_str(start, &" ".repeat(before));
        text.push_str(&" ".repeat(missing - before));
    }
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
    Spins,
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
    pub const NAMED: [(&str, Self); 13] = [
        ("name", Self::Name),
        ("seat", Self::Seat),
        ("kind", Self::Kind),
        ("age", Self::Age),
        ("round", Self::Round),
        ("spins", Self::Spins),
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
            Seat | Age | Round | Spins | Basket | Tree | Counter(_) | Amount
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
            [field] => {
                let (name, padding) = Padding::split(field.trim(), node)?;
                Part::Placeholder(index_of(node, name, names, placeholders)?, padding)
            }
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
