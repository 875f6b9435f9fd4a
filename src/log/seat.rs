//! Who sits at a seat, as a log or `--players` gives it.

use crate::base::error::{Error, Place, Result};
use crate::base::limits;
use crate::base::text::{is_unprintable, quote, same_word};
use crate::base::yaml::Node;
use crate::game::{Game, StrategyId};

#[derive(Clone, Debug, Default)]
pub struct Seat {
    pub human: bool,
    /// A computer with none is named by the rules.
    pub name: Option<String>,
    pub age: Option<i64>,
    pub strategy: Option<String>,
    pub place: Option<Place>,
}

impl Seat {
    pub fn human(name: &str, age: Option<i64>) -> Self {
        Self {
            human: true,
            name: Some(name.to_owned()),
            age,
            ..Self::default()
        }
    }

    /// Reads `Timmy`, `Timmy:5`, `computer`, `C` or `computer:STRATEGY`.
    pub fn parse(text: &str) -> Result<Self> {
        let (who, detail) = text
            .rsplit_once(':')
            .map_or((text, None), |(who, detail)| (who, Some(detail.trim())));
        if is_computer(who.trim()) {
            return Ok(Self {
                strategy: detail.map(str::to_owned),
                ..Self::default()
            });
        }
        let age = |detail: &str| {
            detail
                .parse()
                .ok()
                .filter(|age| limits::AGES.contains(age))
                .ok_or_else(|| {
                    Error::new(format!("{} is not an age", quote(detail)))
                        .help("a seat is `NAME`, `NAME:AGE`, `computer` or `computer:STRATEGY`")
                })
        };
        Ok(Self::human(check_name(who)?, detail.map(age).transpose()?))
    }

    /// Each seat's strategy. A human has the default one, for an answer that a log lacks.
    pub fn strategies(seats: &[Self], game: &Game) -> Result<Vec<StrategyId>> {
        let strategy = |seat: Option<&Self>| {
            let found = game.strategy(seat.and_then(|seat| seat.strategy.as_deref()));
            found.map_err(|error| {
                seat.and_then(|seat| seat.place.as_ref())
                    .into_iter()
                    .fold(error, Error::or_at)
            })
        };
        (0..game.rules.seats)
            .map(|seat| strategy(seats.get(seat)))
            .collect()
    }

    pub(super) fn from_node(node: &Node) -> Result<Self> {
        let seat = if node.is_map() {
            Self::from_map(node)
        } else {
            Self::parse(node.sentence()?)
        };
        Ok(Self {
            place: Some(node.place.clone()),
            ..seat.map_err(|error| error.or_at(&node.place))?
        })
    }

    fn from_map(map: &Node) -> Result<Self> {
        const KEYS: [&str; 4] = ["name", "kind", "age", "strategy"];
        // With a space after its colon, YAML takes `Timmy: 5` for a map.
        if let [(who, detail)] = map.entries()?
            && !detail.is_null()
            && !KEYS.iter().any(|key| same_word(key, who.spelling()))
        {
            return Self::parse(&format!("{}:{}", who.text()?, detail.text()?));
        }
        map.allow(&KEYS)?;
        let name = map.optional("name", |name| {
            check_name(name.sentence()?).map(str::to_owned)
        })?;
        let strategy = map.optional("strategy", Node::text)?.map(str::to_owned);
        let kinds = [
            ("human", true),
            ("computer", false),
            ("H", true),
            ("C", false),
        ];
        let human = map
            .optional("kind", |kind| kind.choice(&kinds))?
            .unwrap_or(name.is_some() && strategy.is_none());
        if human && (name.is_none() || strategy.is_some()) {
            return Err(Error::new("a human has a `name` and no `strategy`")
                .help("change it, or write `kind: computer`"));
        }
        Ok(Self {
            human,
            name,
            strategy,
            age: map.optional("age", |age| age.integer(limits::AGES))?,
            place: None,
        })
    }
}

pub(super) fn is_computer(word: &str) -> bool {
    same_word(word, "computer") || same_word(word, "C")
}

/// The name without the space around it, if it can stand in a transcript.
pub fn check_name(name: &str) -> Result<&str> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > limits::NAME_CHARS || name.contains(is_unprintable)
    {
        let help = format!(
            "a name has 1 to {} characters, and no control characters",
            limits::NAME_CHARS
        );
        return Err(Error::new(format!("{} cannot be a name", quote(name))).help(help));
    }
    Ok(name)
}

/// Reads seats separated by commas.
pub fn parse_seats(place: &Place, text: &str) -> Result<Vec<Seat>> {
    let seat = |text| {
        Ok(Seat {
            place: Some(place.clone()),
            ..Seat::parse(text).map_err(|error| error.or_at(place))?
        })
    };
    within_limit(text.split(',').map(seat).collect::<Result<_>>()?)
}

pub(super) fn within_limit(seats: Vec<Seat>) -> Result<Vec<Seat>> {
    match seats
        .get(limits::SEATS)
        .and_then(|seat| seat.place.as_ref())
    {
        Some(place) => Err(place
            .error(format!(
                "too many seats: {} players, where the limit is {}",
                seats.len(),
                limits::SEATS
            ))
            .help(format!("seat 1 to {} players", limits::SEATS))),
        None => Ok(seats),
    }
}
