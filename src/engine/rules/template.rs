//! The wording of a message: text with `{placeholders}`.

use super::{CounterId, PlayerKind, Rules, Seat, message};
use crate::engine::error::{Error, Result};
use crate::engine::text::{quote, same_word, suggest};
use crate::engine::yaml::Node;

#[derive(Debug, PartialEq)]
pub struct Template(pub Vec<Part>);

impl Template {
    /// Returns the punctuation after the template's last word.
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

/// One piece of a template. Each `usize` is an index into the message's placeholders.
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
    side: PaddedSide,
}

/// Where a padded value stands within its width.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum PaddedSide {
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
        let sides = [
            ('<', PaddedSide::Left),
            ('^', PaddedSide::Middle),
            ('>', PaddedSide::Right),
        ];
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

    /// Pads the part of `text` that begins at byte `start`.
    pub fn apply(self, text: &mut String, start: usize) {
        if self.width == 0 {
            return;
        }
        let missing = self.width.saturating_sub(text[start..].chars().count());
        let before = match self.side {
            PaddedSide::Left => 0,
            PaddedSide::Middle => missing / 2,
            PaddedSide::Right => missing,
        };
        text.insert_str(start, &" ".repeat(before));
        text.push_str(&" ".repeat(missing - before));
    }
}

#[derive(Debug)]
pub struct Placeholder {
    pub name: String,
    pub field: Field,
    pub about: About,
}

/// Whose name or score a placeholder prints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum About {
    /// The player that the line is about.
    Subject,
    /// One of the seats of `{each:MESSAGE}`.
    Seat(Seat),
    /// One of the seats of `{others:MESSAGE}`, counting from 0 and leaving out the subject.
    Other(usize),
}

impl About {
    pub fn seat(self, subject: Seat) -> Seat {
        match self {
            Self::Subject => subject,
            Self::Seat(seat) => seat,
            Self::Other(place) if place < subject.index() => Seat::at(place),
            Self::Other(place) => Seat::at(place + 1),
        }
    }
}

impl Placeholder {
    /// The name of the setting that it prints, if it prints one.
    pub fn setting(&self) -> Option<&str> {
        self.name.strip_prefix("setting.")
    }
}

/// Where a placeholder's value comes from when the script does not give one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Name,
    Seat,
    Kind,
    Age,
    Round,
    Turn,
    Spins,
    Basket,
    Tree,
    Cherries,
    Picture,
    Counter(CounterId),
    Setting,
    Winners,
    Face,
    Amount,
    Options,
    /// The name is not a built-in one, so only the script can give the value.
    Given,
}

impl Field {
    pub const NAMED: [(&str, Self); 15] = [
        ("name", Self::Name),
        ("seat", Self::Seat),
        ("kind", Self::Kind),
        ("age", Self::Age),
        ("round", Self::Round),
        ("turn", Self::Turn),
        ("spins", Self::Spins),
        ("basket", Self::Basket),
        ("tree", Self::Tree),
        ("cherries", Self::Cherries),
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
            Seat | Age | Round | Turn | Spins | Basket | Tree | Cherries | Counter(_) | Amount
        )
    }
}

/// Parses the wordings of one message, which share their placeholders.
pub struct Parser<'a> {
    /// The rules so far, for the seats, counters and settings that a placeholder may name.
    rules: &'a Rules,
    messages: &'a Node,
    pub placeholders: Vec<Placeholder>,
    /// The messages that `{each:...}` and `{others:...}` have named.
    pub includes: Vec<String>,
}

impl<'a> Parser<'a> {
    pub fn new(rules: &'a Rules, messages: &'a Node) -> Self {
        Self {
            rules,
            messages,
            placeholders: Vec::new(),
            includes: Vec::new(),
        }
    }

    pub fn parse(&mut self, node: &Node) -> Result<Template> {
        self.parts(node, About::Subject).map(Template)
    }

    fn parts(&mut self, node: &Node, about: About) -> Result<Vec<Part>> {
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
            let Some((inside, after)) =
                rest.strip_prefix('{').and_then(|open| open.split_once('}'))
            else {
                return Err(malformed(node, "this message has an unmatched brace"));
            };
            parts.push(Part::Text(std::mem::take(&mut text)));
            parts.extend(self.braces(node, inside, about)?);
            rest = after;
        }
        parts.push(Part::Text(text + rest));
        Ok(parts)
    }

    /// Parses the text between one pair of braces.
    fn braces(&mut self, node: &Node, inside: &str, about: About) -> Result<Vec<Part>> {
        if let Some((which @ ("each" | "others"), name)) = inside.trim().split_once(':')
            && !name.starts_with(['<', '^', '>'])
        {
            if about != About::Subject {
                return Err(node
                    .error("a message that is printed for each seat cannot itself list the seats")
                    .help("write one of the two out"));
            }
            let seats = match which {
                "each" => Vec::from_iter(self.rules.seats().map(About::Seat)),
                _ => Vec::from_iter((0..self.rules.seat_count() - 1).map(About::Other)),
            };
            return self.for_seats(node, name.trim(), &seats);
        }
        Ok(vec![match inside.split('|').collect::<Vec<_>>()[..] {
            [field] => {
                let (name, padding) = Padding::split(field.trim(), node)?;
                Part::Placeholder(self.index_of(node, name, about)?, padding)
            }
            [name, one, many] => Part::Plural {
                of: self.index_of(node, name.trim(), about)?,
                one: one.into(),
                many: many.into(),
            },
            _ => return Err(malformed(node, "a plural needs two forms")),
        }])
    }

    /// Expands another message once for each of `seats`, with commas between. Its placeholders become this message's,
    /// so that their values can be checked like any others.
    fn for_seats(&mut self, node: &Node, name: &str, seats: &[About]) -> Result<Vec<Part>> {
        let Some(included) = self.messages.get(name) else {
            let help =
                format!("give its words under `messages`, as in `{name}: \"{{name}} {{basket}}\"`");
            return Err(node
                .error(format!("unknown message {}", quote(name)))
                .help(help));
        };
        self.includes.push(name.to_owned());
        let mut parts = Vec::new();
        for &about in seats {
            if let Some(words) = self.included_words(name, included, about)? {
                if !parts.is_empty() {
                    parts.push(Part::Text(", ".to_owned()));
                }
                parts.extend(self.parts(words, about)?);
            }
        }
        Ok(parts)
    }

    fn included_words<'n>(
        &self,
        name: &str,
        included: &'n Node,
        about: About,
    ) -> Result<Option<&'n Node>> {
        if let About::Seat(seat) = about
            && let Some(kind) = self.rules.by_seat[seat].kind
        {
            return message::words_for(name, included, kind);
        }
        let [human, computer] =
            PlayerKind::BOTH.map(|kind| message::words_for(name, included, kind));
        let words = human?;
        if words.map(Node::spelling) != computer?.map(Node::spelling) {
            let help = "give it one `text`, which may use {kind}; or fix each seat's `kind`";
            let cause = format!(
                "`{name}` is listed for seats that may be of either kind, so it needs one wording"
            );
            return Err(included.error(cause).help(help));
        }
        Ok(words)
    }

    fn index_of(&mut self, node: &Node, name: &str, about: About) -> Result<usize> {
        if let Some(known) = self
            .placeholders
            .iter()
            .position(|known| known.name == name && known.about == about)
        {
            return Ok(known);
        }
        self.placeholders.push(Placeholder {
            name: name.to_owned(),
            field: field(node, name, self.rules)?,
            about,
        });
        Ok(self.placeholders.len() - 1)
    }
}

fn malformed(node: &Node, cause: &str) -> Error {
    node.error(cause)
        .help("write {name} or {count|one|many}; for a brace, {{ or }}")
}

fn field(node: &Node, name: &str, rules: &Rules) -> Result<Field> {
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
