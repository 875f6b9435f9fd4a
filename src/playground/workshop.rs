//! What a tinkerer starts from, and what their rules have changed.

use std::path::Path;

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::rules::{self, Change, Rules, RulesChoice};
use crate::engine::yaml;

/// The keys that a draft spells out, since they are the first that anyone changes.
const DRAFT_VALUES: [&str; 4] = ["seats", "cherries", "overshoot", "teams"];
const DRAFT_SECTIONS: [&str; 3] = ["spinner", "settings", "by_seat"];

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    built_ins: Vec<BuiltIn>,
    /// A JSON Schema for rules files.
    schema: String,
    limits: Limits,
}

#[derive(Serialize, Tsify)]
struct BuiltIn {
    name: &'static str,
    /// A rules file that extends it and changes nothing yet.
    draft: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Limits {
    rules_bytes: usize,
    log_bytes: usize,
    transcript_bytes: usize,
    seats: usize,
    age: i64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    description: String,
    seats: usize,
    fewest_seats: usize,
    /// What the rules fix at each seat that may be taken.
    seating: Vec<SeatOutline>,
    asks_age: bool,
    /// The default first. A game without questions has none.
    strategies: Vec<String>,
    /// What the visitor's file extends, and the keys in which it differs from that.
    parent: Option<String>,
    changes: Vec<Change>,
    /// Every key and script, with all that is inherited.
    whole: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct SeatOutline {
    is_human: Option<bool>,
    /// Whether a person who sits here gives their name.
    asks_name: bool,
}

fn seating(rules: &Rules) -> Vec<SeatOutline> {
    let seat = |seat: rules::Seat| {
        let has_fixed_name = rules
            .by_seat
            .get(seat.index())
            .is_some_and(|fixed| fixed.name.is_some());
        SeatOutline {
            is_human: rules.fixed_kind(seat).map(|kind| kind.is_human()),
            asks_name: rules.asks(rules::Role::AskName) && !has_fixed_name,
        }
    };
    rules::Seat::all(*rules.allowed_seats.end())
        .map(seat)
        .collect()
}

pub fn catalogue() -> Result<Catalogue> {
    let mut built_ins = Vec::new();
    for name in rules::builtin_names() {
        let set = RuleSet {
            name: name.to_owned(),
            files: Vec::new(),
        };
        let draft = draft(name, &*set.load(&set.choice())?)?;
        built_ins.push(BuiltIn { name, draft });
    }
    Ok(Catalogue {
        built_ins,
        schema: crate::Rules::schema(),
        limits: Limits {
            rules_bytes: limits::RULES_BYTES,
            log_bytes: limits::LOG_BYTES,
            transcript_bytes: limits::TRANSCRIPT_BYTES,
            seats: limits::SEATS,
            age: *limits::AGES.end(),
        },
    })
}

fn draft(name: &str, rules: &Rules) -> Result<String> {
    let tree = &rules.raw.tree;
    let mut text = format!(
        "# What you leave out is as in `{name}`.\n# To remove a face, make it `null`.\nformat: 1\nextends: {name}\n\n"
    );
    for key in DRAFT_VALUES {
        if let Some(value) = tree.get(key) {
            text += &format!("{key}: {}\n", rules::one_line(value));
        }
    }
    for key in DRAFT_SECTIONS {
        let entries = tree.entries_of(key)?;
        if !entries.is_empty() {
            text += &format!("\n{key}:\n");
        }
        for (name, value) in entries {
            let mut value = value.clone();
            value.remove(&["aliases"]);
            text += &format!("  {}: {}\n", name.spelling(), rules::one_line(&value));
        }
    }
    Ok(text)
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
    Ok(Outline {
        description: rules.description.clone(),
        seats: rules.seat_count(),
        fewest_seats: *rules.allowed_seats.start(),
        seating: seating(&rules),
        asks_age: rules.asks(rules::Role::AskAge),
        strategies: strategies(&game),
        parent,
        changes,
        whole: rules::show(&rules.raw)?,
    })
}

fn parent(set: &RuleSet) -> Result<Option<String>> {
    let path = Path::new(&set.name);
    if set.file(path).is_none() {
        return Ok(None);
    }
    let source = set.read_source(path, "a rules file", limits::RULES_BYTES)?;
    let file = yaml::parse(&source, limits::RULES_NODES)?;
    file.optional("extends", |name| name.text().map(str::to_owned))
}

fn strategies(game: &Game) -> Vec<String> {
    if game.syntax().questions.is_empty() {
        return Vec::new();
    }
    let mut all = Vec::from_iter(game.written_strategies().map(Strategy::Written));
    all.push(Strategy::Best);
    all.sort_by_key(|&strategy| strategy != game.default_strategy);
    let name = |strategy| game.strategy_name(strategy).to_owned();
    all.into_iter().map(name).collect()
}
