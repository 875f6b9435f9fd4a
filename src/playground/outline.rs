//! What the page needs to know of a rule set: who may play, what may be named in it, and what it changes.

use std::path::Path;

use serde::Serialize;
use tsify::Tsify;

use super::rule_set::TextFile;
use super::{RuleSet, files_used};
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::rules::{self, KeyChange, Role, Rules, RulesChoice, Seat};
use crate::engine::yaml;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// The same rules with only the files that they read.
    rules: RuleSet,
    description: String,
    /// How many play unless another number is chosen.
    seats: usize,
    fewest_seats: usize,
    /// One for each seat that may be taken.
    seating: Vec<SeatOutline>,
    asks_age: bool,
    has_trees: bool,
    /// The names of the strategies. A game without questions has none.
    strategies: Vec<String>,
    effects: Vec<String>,
    /// The rules that the visitor's file extends.
    parent: Option<String>,
    /// The keys in which the file differs from `parent`.
    changes: Vec<KeyChange>,
    /// The rules as one file, with every inherited key and script.
    whole: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct SeatOutline {
    /// Whether a person must sit here (true) or a computer must (false). `None` allows either.
    is_human: Option<bool>,
    /// Whether a person who sits here gives their name.
    asks_name: bool,
    /// The default strategy of a computer in this seat.
    strategy: String,
}

pub fn outline(set: &RuleSet) -> Result<Outline> {
    let rules = set.load(&set.choice())?;
    let game = Game::new(&rules)?;
    let parent = parent(set)?;
    let changes = match &parent {
        Some(parent) => {
            let inherited = RulesChoice::new(Some(parent), &[]).merge(set)?;
            rules::changes(&inherited, &rules.raw)
        }
        None => Vec::new(),
    };
    let seats = Seat::all(*rules.allowed_seats.end());
    Ok(Outline {
        rules: files_used(set),
        description: rules.description.clone(),
        seats: rules.seat_count(),
        fewest_seats: *rules.allowed_seats.start(),
        seating: seats.map(|seat| seat_outline(&game, seat)).collect(),
        asks_age: rules.asks(Role::AskAge),
        has_trees: has_trees(&rules),
        strategies: strategies(&game),
        effects: game.effects(),
        parent,
        changes,
        whole: rules::show(&rules.raw)?,
    })
}

fn seat_outline(game: &Game, seat: Seat) -> SeatOutline {
    let rules = &game.rules;
    let own_rules = rules.by_seat.get(seat.index());
    let has_fixed_name = own_rules.is_some_and(|own| own.name.is_some());
    let strategy = game.seat_strategies.get(seat.index()).copied();
    SeatOutline {
        is_human: rules.fixed_kind(seat).map(|kind| kind.is_human()),
        asks_name: rules.asks(Role::AskName) && !has_fixed_name,
        strategy: game
            .strategy_name(strategy.unwrap_or(game.default_strategy))
            .to_owned(),
    }
}

/// Whether the page should draw trees and baskets: the rules keep the word "basket", and print a picture or what is
/// left on a tree.
pub fn has_trees(rules: &Rules) -> bool {
    let shows_trees = |message: &rules::Message| {
        message.when != rules::When::Never
            && (message.has(rules::Field::Picture) || message.has(rules::Field::Tree))
    };
    !rules.is_users_own(&["words", "score"]) && rules.messages.iter().any(shows_trees)
}

/// Returns the name by which the page knows the rules that the chosen file extends.
fn parent(set: &RuleSet) -> Result<Option<String>> {
    let path = Path::new(&set.name);
    if set.file(path).is_none() {
        return Ok(None);
    }
    let source = set.read_source(path, "a rules file", limits::RULES_BYTES)?;
    let file = yaml::parse(&source, limits::RULES_NODES)?;
    file.optional("extends", |name| {
        let name = name.text()?;
        let own = set.file(Path::new(name));
        Ok(own.map_or(name.to_lowercase(), |TextFile { name, .. }| name.clone()))
    })
}

fn strategies(game: &Game) -> Vec<String> {
    if game.syntax().questions.is_empty() {
        return Vec::new();
    }
    let all = game
        .written_strategies()
        .map(Strategy::Written)
        .chain([Strategy::Best]);
    all.map(|strategy| game.strategy_name(strategy).to_owned())
        .collect()
}
