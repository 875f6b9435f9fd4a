//! Who sits at a seat, as a log or `--players` gives it.

use crate::engine::error::{Error, Place, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::limits;
use crate::engine::rules::PlayerKind;
use crate::engine::text::{is_unprintable, quote, same_word};
use crate::engine::yaml::Node;

const KEYS: [&str; 4] = ["name", "kind", "age", "strategy"];

#[derive(Clone, Debug, Default)]
pub struct PlayerSpec {
    pub kind: PlayerKind,
    /// A computer with none is named by the rules.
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

    /// Each seat's strategy. A human has the default one, for an answer that a log lacks.
    pub fn strategies(players: &[Self], game: &Game) -> Result<Vec<Strategy>> {
        let mut strategies = vec![game.default_strategy; game.rules.seat_count()];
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
            Some(Human) if !could_be_human => {
                return Err(Error::new("a human has a `name` and no `strategy`")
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

/// Notes where a player, or the error in reading one, was written.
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
    for (player, seat) in players.iter_mut().zip(1..) {
        let is_nameless = |name: &String| same_word(name, "H") || same_word(name, "human");
        if player.name.as_ref().is_some_and(is_nameless) {
            player.name = Some(format!("Player {seat}"));
        }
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
