//! Compares odds in which draws are merged with a brute-force sum over every path, on generated scripts.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::for_all;
use crate::analysis::Simulator;
use crate::analysis::odds::{Method, OddsJob};
use crate::disk::Disk;

use crate::engine::rules::RulesChoice;
use crate::engine::state::{Asked, Ending, Input, State};

const HELPERS: &str = "fn spend() { this = 0; } fn bump() { this += 1; } fn twice(n) { n * 2 } \
    fn toss() { this.draw(\"toss\", [0, 1]) } fn drain() { this.clear(); }";

/// Each changes the variables `n`, `sum`, `list` or `map` in some way that a loop's bound might depend on.
const CHANGES: [&str; 12] = [
    "",
    "n.spend();",
    "n.bump();",
    "n = 1;",
    "sum = twice(sum);",
    "list.pop();",
    "list.drain();",
    "list.push(sum);",
    "map.a.spend();",
    "map.a += 1;",
    "sum.spend();",
    "let n = 2;",
];

const DRAWS: [&str; 7] = [
    "sum += this.draw(\"coin\", [0, 1]);",
    "sum = sum + this.draw(\"coin\", [0, 1]);",
    "sum = this.draw(\"coin\", [0, 1]) + this.draw(\"coin\", [0, 1]);",
    "sum += this.toss();",
    "list.push(this.draw(\"coin\", [0, 1]));",
    "map.a += this.draw(\"coin\", [0, 1]);",
    "sum = sum + { sum.spend(); this.draw(\"coin\", [0, 1]) };",
];

/// `BODY` stands for a change and a draw.
const LOOPS: [&str; 8] = [
    "BODY",
    "for i in 0..n { BODY }",
    "for i in 0..2 { BODY }",
    "for i in 0..n { i.spend(); BODY }",
    "for i in 0..map.a { BODY }",
    "for item in list { sum += item; BODY }",
    "let left = 2; while left > 0 { left -= 1; BODY }",
    "if n > 1 { BODY } else { sum += 1; }",
];

fn scripts() -> impl Strategy<Value = String> {
    let pick = |choices: &'static [&'static str]| prop::sample::select(choices);
    let statement = (pick(&LOOPS), pick(&CHANGES), pick(&DRAWS), pick(&CHANGES)).prop_map(
        |(around, before, draw, after)| around.replace("BODY", &format!("{before} {draw} {after}")),
    );
    (statement, pick(&DRAWS), 0..3).prop_map(|(statement, last, remainder)| {
        format!(
            "{HELPERS}\nfn on_roll(face) {{ let n = this.draw(\"n\", [1, 3]); let sum = 0; let list = [n, 2]; let map = #{{a: n}};\n\
             {statement}\n{last}\nfor item in list {{ sum += item; }}\n\
             if (sum + map.a) % 3 == {remainder} {{ this.win(); }} else {{ this.all_lose(); }} }}"
        )
    })
}

/// The chance of a win, from every sequence of draws. `has_merge_point` notes whether any draw could be merged.
fn by_every_path(game: &mut Simulator, state: &State, has_merge_point: &mut bool) -> f64 {
    let inputs = match (
        state.ending(),
        state.question().map(|question| &question.asked),
    ) {
        (Some(ending), _) => return f64::from(ending != Ending::AllLose),
        (None, Some(Asked::Chance { lots })) => {
            lots.iter().map(|&lot| Input::Answer(lot)).collect()
        }
        (None, _) => game.inputs(state),
    };
    let mut total = 0.0;
    for &input in &inputs {
        let mut next = state.clone();
        *has_merge_point |= game.step(&mut next, input).unwrap().is_some();
        total += by_every_path(game, &next, has_merge_point);
    }
    total / inputs.len() as f64
}

#[test]
fn merged_odds_equal_those_of_every_path() {
    const CASES: u32 = 400;
    let merged_cases = AtomicUsize::new(0);
    for_all(CASES, scripts, |script| {
        let sets = [
            "seats=1".to_owned(),
            "spinner={1: null, 2: null, 3: null, 4: null, bird: null, dog: null, spill: {effect: roll}}".to_owned(),
            format!("script={script}"),
        ];
        let game =
            &mut Simulator::new(&RulesChoice::new(None, &sets).load(&Disk).unwrap()).unwrap();
        let odds = OddsJob {
            games: None,
            seed: 1,
            executor: &(),
        }
        .of_new_game(game)
        .unwrap();
        let start = game.start().unwrap();
        let mut has_merge_point = false;
        let truth = by_every_path(game, &start, &mut has_merge_point);
        assert!(matches!(odds.method, Method::Exact { .. }), "{script}");
        assert!(
            (odds.win[0].value - truth).abs() < 1e-9,
            "{} is not {truth} for\n{script}",
            odds.win[0].value
        );
        merged_cases.fetch_add(has_merge_point.into(), Relaxed);
    });
    assert!(merged_cases.into_inner() > CASES as usize / 2);
}
