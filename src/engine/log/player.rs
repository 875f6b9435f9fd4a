//! Who sits at a seat, as a log or `--players` gives it.

use crate::engine::error::{Error, Place, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::limits;
use crate::engine::rules::{PlayerKind, Rules, Seat};
use crate::engine::text::{is_unprintable, quote, same_word};
use crate::engine::yaml::Node;

const KEYS: [&str; 4] = ["name", "kind", "age", "strategy"];

#[derive(Clone, Debug, Default)]
pub struct PlayerSpec {
    pub kind: PlayerKind,
    /// A player with none is named by the rules.
    pub name: Option<String>,
    pub age: Option<i64>,
    pub strategy: Option<String>,
    pub place: Option<Place>,
}

impl PlayerSpec {
    pub fn human(name: &str, age: Option<i64>) -> Self {
        Self {
            kind: PlayerKind::Human,
            name: Some(name.to_owned()),
            age,
            ..Self::default()
        }
    }

    /// Returns the default player for a seat: a computer, unless the rules require a human there.
    pub fn usual(rules: &Rules, seat: Seat) -> Self {
        Self {
            kind: rules.fixed_kind(seat).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// Returns one player for each of the rules' seats, with default players after those that are given.
    pub fn filled(rules: &Rules, players: &[Self]) -> Vec<Self> {
        let player = |seat: Seat| {
            players
                .get(seat.index())
                .cloned()
                .unwrap_or_else(|| Self::usual(rules, seat))
        };
        rules.seats().map(player).collect()
    }

    /// Refuses a player whom the rules do not allow at their seat.
    pub fn check_seating(rules: &Rules, players: &[Self]) -> Result<()> {
        for ((seat, fixed), player) in rules.seats().zip(&rules.by_seat).zip(players) {
            let (cause, rule, help) = match (fixed.kind, &fixed.name, &player.name) {
                (Some(PlayerKind::Human), ..) if !player.kind.is_human() => (
                    format!("seat {seat} must be a human"),
                    &fixed.kind_place,
                    "write a person's name for this seat",
                ),
                (Some(PlayerKind::Computer), ..) if player.kind.is_human() => (
                    format!("seat {seat} must be a computer"),
                    &fixed.kind_place,
                    "write `computer` for this seat",
                ),
                (_, Some(name), Some(given)) if name.name != *given => (
                    format!("seat {seat} is always called {}", name.name),
                    &name.place,
                    "write that name for this seat",
                ),
                _ => continue,
            };
            return Err(forbidden(&cause, player.place.as_ref(), rule).help(help));
        }
        Ok(())
    }

    /// Reads `Timmy`, `Timmy:5`, `computer`, `C` or `computer:STRATEGY`.
    fn parse(text: &str) -> Result<Self> {
        let (who, detail) = match text.rsplit_once(':') {
            Some((who, detail)) => (who, Some(detail.trim())),
            None => (text, None),
        };
        if is_computer(who.trim()) {
            return Ok(Self {
                strategy: detail.map(str::to_owned),
                ..Self::default()
            });
        }
        Ok(Self::human(check_name(who)?, detail.map(age).transpose()?))
    }

    /// Returns each seat's strategy. A human's seat has one too, for answers that a log lacks.
    pub fn strategies(players: &[Self], game: &Game) -> Result<Vec<Strategy>> {
        check_count(&game.rules, players)?;
        let mut strategies = game.seat_strategies.clone();
        for (strategy, player) in strategies.iter_mut().zip(players) {
            if let Some(name) = &player.strategy {
                *strategy = game
                    .strategy(name)
                    .map_err(|error| error.or_maybe_at(player.place.as_ref()))?;
            }
        }
        Ok(strategies)
    }

    pub(super) fn from_node(node: &Node) -> Result<Self> {
        let player = if node.is_map() {
            Self::from_map(node)
        } else {
            Self::parse(node.sentence()?)
        };
        at(&node.place, player)
    }

    fn from_map(map: &Node) -> Result<Self> {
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
        let age = map.optional("age", |age| age.integer(limits::AGES))?;

        use PlayerKind::{Computer, Human};
        let kinds = [
            ("human", Human),
            ("computer", Computer),
            ("H", Human),
            ("C", Computer),
        ];
        let could_be_human = name.is_some() && strategy.is_none();
        let kind = match map.optional("kind", |kind| kind.choice(&kinds))? {
            Some(Human) if strategy.is_some() => {
                return Err(Error::new("a human has no `strategy`")
                    .help("change it, or write `kind: computer`"));
            }
            Some(kind) => kind,
            None if could_be_human => Human,
            None => Computer,
        };
        Ok(Self {
            kind,
            name,
            age,
            strategy,
            place: None,
        })
    }
}

fn check_count(rules: &Rules, players: &[PlayerSpec]) -> Result<()> {
    let (count, fewest, most) = (
        rules.seat_count(),
        *rules.allowed_seats.start(),
        *rules.allowed_seats.end(),
    );
    if rules.allowed_seats.contains(&count) {
        return Ok(());
    }
    let rule = rules.raw.tree.need(if count < fewest {
        "min_seats"
    } else {
        "max_seats"
    })?;
    let written = players
        .get(most)
        .or(players.first())
        .and_then(|player| player.place.as_ref());
    let wanted = if fewest == most {
        most.to_string()
    } else {
        format!("{fewest} to {most}")
    };
    Err(forbidden(
        &format!("these rules cannot seat {count}"),
        written,
        &rule.place,
    )
    .help(format!("list {wanted} players")))
}

/// Returns an error for players who break a seating rule. It points at the players if their place is known, and
/// otherwise at the rule.
fn forbidden(cause: &str, players: Option<&Place>, rule: &Place) -> Error {
    players.unwrap_or(rule).error(cause).note(format!(
        "the rule is at {}:{}",
        rule.source.name,
        rule.line()
    ))
}

/// Attaches `place` to a player, or to the error from reading one.
fn at(place: &Place, player: Result<PlayerSpec>) -> Result<PlayerSpec> {
    let player = player.map_err(|error| error.or_at(place))?;
    Ok(PlayerSpec {
        place: Some(place.clone()),
        ..player
    })
}

fn age(text: &str) -> Result<i64> {
    text.parse()
        .ok()
        .filter(|age| limits::AGES.contains(age))
        .ok_or_else(|| {
            Error::new(format!("{} is not an age", quote(text)))
                .help("a seat is `NAME`, `NAME:AGE`, `computer` or `computer:STRATEGY`")
        })
}

pub(super) fn is_computer(word: &str) -> bool {
    same_word(word, "computer") || same_word(word, "C")
}

/// Returns the name without the space around it, or an error if it cannot stand in a transcript.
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

/// Reads players separated by commas.
pub fn parse_players(place: &Place, text: &str) -> Result<Vec<PlayerSpec>> {
    let players = text
        .split(',')
        .map(|text| at(place, PlayerSpec::parse(text)));
    within_limit(players.collect::<Result<_>>()?)
}

/// Reads `--players`. There `H` and `human` are a human with no name, as `C` and `computer` are a computer.
pub fn parse_typed_players(place: &Place, text: &str) -> Result<Vec<PlayerSpec>> {
    let mut players = parse_players(place, text)?;
    for player in &mut players {
        player
            .name
            .take_if(|name| same_word(name, "H") || same_word(name, "human"));
    }
    Ok(players)
}

pub(super) fn within_limit(players: Vec<PlayerSpec>) -> Result<Vec<PlayerSpec>> {
    let Some(extra) = players.get(limits::SEATS) else {
        return Ok(players);
    };
    let cause = format!(
        "too many seats: {} players, where the limit is {}",
        players.len(),
        limits::SEATS
    );
    Err(Error::new(cause)
        .help(format!("seat 1 to {} players", limits::SEATS))
        .or_maybe_at(extra.place.as_ref()))
}
