//! Plants mistakes in the rules. A *mutant* is the rules with one number moved by one, or one comparison moved across
//! its boundary, as when `>=` becomes `>`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Table;
use crate::engine::error::{Place, Result, Source};
use crate::engine::game::{Game, numbers_and_comparisons};
use crate::engine::rules::{RawRules, Rules};
use crate::engine::yaml::{Content, Node, Scalar};

/// The keys whose numbers affect how a game goes. `weight` is left out, since a wrong weight shows only in how often
/// faces come up, and not in any one game.
const KEYS_OF_PLAY: [&str; 5] = ["cherries", "basket", "amount", "start", "settings"];

/// The top-level keys that are searched for `KEYS_OF_PLAY`, which lie under names that the rules choose.
const SECTIONS: [&str; 3] = ["spinner", "counters", "by_seat"];

pub struct Mutant {
    /// Where the change is and what it is, such as ``pig.yaml:11: 101 for 100, in `cherries: 100` ``.
    pub description: String,
    pub games: GamesBySeatCount,
}

/// One rule set, with a `Game` for each number of seats, which is built when first needed.
pub struct GamesBySeatCount {
    raw: Arc<RawRules>,
    by_seat_count: FxHashMap<usize, Game>,
}

impl GamesBySeatCount {
    pub fn new(raw: Arc<RawRules>) -> Self {
        Self {
            raw,
            by_seat_count: FxHashMap::default(),
        }
    }

    pub fn at(&mut self, table: &Table) -> Result<&mut Game> {
        use std::collections::hash_map::Entry;
        Ok(match self.by_seat_count.entry(table.seat_count()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(Game::new(&self.raw.validate(Some(table.seat_count()))?)?)
            }
        })
    }
}

/// Returns the mutants lazily. Some may not load, as when a basket starts at -1.
pub fn mutants(rules: &Rules) -> impl Iterator<Item = Mutant> {
    let mut paths = Vec::new();
    find_numbers(&rules.raw.tree, &[], &mut paths);
    let of_numbers = paths.into_iter().flat_map(move |path| {
        [1, -1]
            .into_iter()
            .filter_map(move |step| with_number_moved(rules, &path, step))
    });
    let of_scripts = rules
        .raw
        .scripts
        .iter()
        .enumerate()
        .flat_map(move |(index, script)| {
            numbers_and_comparisons(script)
                .into_iter()
                .flat_map(move |place| {
                    let changes = replacements(&script.text[place.span.clone()]);
                    changes
                        .into_iter()
                        .map(move |text| with_script_changed(rules, index, &place, &text))
                })
        });
    of_numbers.chain(of_scripts)
}

/// Adds to `found` the path of each value under one of `KEYS_OF_PLAY`. A path holds the index of each map entry or list
/// item on the way to the value.
fn find_numbers(node: &Node, path: &[usize], found: &mut Vec<Vec<usize>>) {
    for (index, (key, value)) in node.entries().unwrap_or_default().iter().enumerate() {
        let path = [path, &[index]].concat();
        let is_named = |names: &[&str]| {
            names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(key.spelling()))
        };
        if is_named(&KEYS_OF_PLAY) {
            find_every_number(value, path, found);
        } else if path.len() > 1 || is_named(&SECTIONS) {
            find_numbers(value, &path, found);
        }
    }
}

fn find_every_number(node: &Node, path: Vec<usize>, found: &mut Vec<Vec<usize>>) {
    let children = match &node.content {
        Content::Scalar(..) => return found.push(path),
        Content::List(items) => Vec::from_iter(items),
        Content::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
    };
    for (index, child) in children.into_iter().enumerate() {
        find_every_number(child, [&path[..], &[index]].concat(), found);
    }
}

fn with_number_moved(rules: &Rules, path: &[usize], step: i64) -> Option<Mutant> {
    let mut raw = RawRules::clone(&rules.raw);
    let mut node = &mut raw.tree;
    for &index in path {
        node = match &mut node.content {
            Content::List(items) => &mut items[index],
            Content::Map(entries) => &mut entries[index].1,
            Content::Scalar(..) => return None,
        };
    }
    let moved = node.number().ok()?.checked_add(step)?.to_string();
    let description = describe(&node.place, node.spelling(), &moved);
    node.content = Content::Scalar(Scalar::Number, moved);
    Some(Mutant {
        description,
        games: GamesBySeatCount::new(raw.into()),
    })
}

/// Returns what a number or comparison may be changed to: `9` and `11` for `10`, or `>` for `>=`.
fn replacements(token: &str) -> Vec<String> {
    if let Ok(number) = token.parse::<i64>() {
        // The brackets keep a new minus sign apart from an operator before it.
        let spell = |number: i64| {
            if number < 0 {
                format!("({number})")
            } else {
                number.to_string()
            }
        };
        return vec![
            spell(number.saturating_add(1)),
            spell(number.saturating_sub(1)),
        ];
    }
    let others: &[&str] = match token {
        "<" => &["<="],
        "<=" => &["<"],
        ">" => &[">="],
        ">=" => &[">"],
        _ => &[],
    };
    others.iter().map(|&other| other.to_owned()).collect()
}

fn with_script_changed(rules: &Rules, script: usize, place: &Place, new: &str) -> Mutant {
    let mut text = place.source.text.clone();
    let description = describe(place, &text[place.span.clone()], new);
    text.replace_range(place.span.clone(), new);
    let mut raw = RawRules::clone(&rules.raw);
    raw.scripts[script] = Source::new(&place.source.name, &text);
    Mutant {
        description,
        games: GamesBySeatCount::new(raw.into()),
    }
}

fn describe(place: &Place, old: &str, new: &str) -> String {
    format!(
        "{}:{}: {new} for {old}, in `{}`",
        place.source.name,
        place.line(),
        place.line_text().trim()
    )
}
