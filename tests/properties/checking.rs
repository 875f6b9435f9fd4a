//! `check` passes every replay, and passes one with a changed number only if that is a legal game too.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;

use super::{for_all, variants};
use crate::analysis::cover::{PlannedGame, Table, random_game};
use crate::check::{Checker, KnownGame};
use crate::disk::Disk;
use crate::engine::game::Game;
use crate::engine::rules::{Rules, RulesChoice};
use crate::engine::transcript::words;
use crate::engine::verdict::Finding;

const HOMEWORKS: [&str; 4] = ["pig", "chutes", "craps", "left-center-right"];
const CASES: u32 = 150;

fn rule_sets() -> impl Strategy<Value = RulesChoice> {
    let homework =
        |name| RulesChoice::new(Some(&format!("examples/homework/{name}/rules.yaml")), &[]);
    let variant = |variant: variants::Variant| variant.overrides().choice();
    prop_oneof![
        prop::sample::select(&HOMEWORKS[..]).prop_map(homework),
        variants::built_in().prop_map(variant),
        variants::random().prop_map(variant)
    ]
}

fn transcript(game: &mut Game, planned: &PlannedGame) -> String {
    planned
        .lines(game)
        .unwrap()
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// A whole game at one of the rules' tables, if the seed leads to an end.
fn replay(rules: &Arc<Rules>, seed: u64) -> Option<(Arc<Table>, String)> {
    let tables = Table::all(rules).unwrap();
    let table = &tables[seed as usize % tables.len()];
    let game = &mut Game::new(&table.rules).unwrap();
    let start = PlannedGame::start(game, table).unwrap();
    let planned = random_game(game, &start, &|_| true, seed).unwrap();
    planned
        .is_over()
        .then(|| (table.clone(), transcript(game, &planned)))
}

#[test]
fn every_replay_passes() {
    let tried = AtomicU32::new(0);
    for_all(
        CASES,
        || (rule_sets(), any::<u64>()),
        |(choice, seed)| {
            let rules = choice.load(&Disk).unwrap();
            let Some((_, text)) = replay(&rules, seed) else {
                return;
            };
            tried.fetch_add(1, Relaxed);
            let findings = Checker::new(&rules, None)
                .unwrap()
                .check(text.as_bytes(), KnownGame::default())
                .unwrap()
                .findings;
            assert!(findings.is_empty(), "{findings:#?}\n{text}");
        },
    );
    assert!(
        tried.load(Relaxed) > CASES / 2,
        "only {} games ended",
        tried.load(Relaxed)
    );
}

#[test]
fn a_replay_with_a_changed_number_passes_only_if_it_is_a_legal_game() {
    let tried = AtomicU32::new(0);
    for_all(
        CASES,
        || {
            (
                rule_sets(),
                any::<u64>(),
                any::<prop::sample::Index>(),
                1..4_i64,
            )
        },
        |(choice, seed, place, change)| {
            let rules = choice.load(&Disk).unwrap();
            let Some((table, mut text)) = replay(&rules, seed) else {
                return;
            };
            let numbers = Vec::from_iter(
                words(&text).filter_map(|word| Some((word.span, word.text.parse::<i64>().ok()?))),
            );
            let (span, number) = place.get(&numbers).clone();
            let line = text[..span.start].matches('\n').count();
            // The rules let a hazard claim its whole amount, and leave an age and the name of a fifth computer to the player.
            let before = text[..span.start].lines().last().unwrap_or_default();
            if ["took ", "age: ", "Computer "]
                .iter()
                .any(|free| before.ends_with(free))
            {
                return;
            }
            text.replace_range(span, &(number + change).to_string());
            tried.fetch_add(1, Relaxed);
            let Ok(reading) = Checker::new(&rules, None)
                .unwrap()
                .check(text.as_bytes(), KnownGame::default())
            else {
                return;
            };
            if reading.findings.iter().all(Finding::is_note) {
                let game = &mut Game::new(&table.rules).unwrap();
                let read = PlannedGame::of_inputs(game, &table, &reading.inputs).unwrap();
                assert!(
                    transcript(game, &read) == text,
                    "line {} of\n{text}",
                    line + 1
                );
            }
        },
    );
    assert!(
        tried.load(Relaxed) > CASES / 2,
        "only {} numbers were changed",
        tried.load(Relaxed)
    );
}
