//! `odds`, against figures from elsewhere. None of the expected figures comes from this code.

use serde_json::{Value, json};

use crate::support::TestDir;

fn odds(arguments: &str) -> Value {
    let dir = TestDir::new().copy(&["examples/first-orchard.yaml", "examples/first-orchard.rhai"]);
    dir.run(&format!("odds {arguments} --format json"))
        .exits(0)
        .results()
        .remove(0)
}

#[track_caller]
fn assert_near(found: &Value, known: f64) {
    assert!(
        (found.as_f64().unwrap() - known).abs() < 1e-8,
        "{found} is not {known}"
    );
}

#[track_caller]
fn assert_known(arguments: &str, rounds: f64, wins: &[f64]) -> Value {
    let found = odds(arguments);
    assert_eq!(
        (&found["method"], found["win"].as_array().unwrap().len()),
        (&json!("exact"), wins.len())
    );
    assert_near(&found["rounds"]["mean"], rounds);
    wins.iter()
        .enumerate()
        .for_each(|(seat, &win)| assert_near(&found["win"][seat], win));
    found
}

/// Nate Eldredge, Mathematics Stack Exchange, 2012.
#[test]
fn classic_agrees_with_eldredge() {
    let solo = assert_known("classic --set seats=1", 15.8019792994073, &[1.0]);
    // The 95th percentile is widely quoted as 40, but only 94.988% of games end by then.
    assert_eq!(
        ["p25", "p50", "p75", "p95"].map(|key| &solo["rounds"][key]),
        [7, 12, 21, 41]
    );
    assert_known(
        "classic --players C,C",
        9.58554137805221,
        &[0.518720469382215, 0.481279530617784],
    );
    let four = [
        0.276928283784381,
        0.258099951775544,
        0.240610168544412,
        0.224361595895655,
    ];
    assert_near(
        &assert_known("classic", 6.44149249272987, &four)["spins"]["mean"],
        24.1783750474708,
    );
}

/// Alone: the Storm model checker, in exact arithmetic. Four seats: a separate solver, with which Storm agrees to 1e-6.
#[test]
fn assignment_agrees_with_storm() {
    assert_known("--set seats=1", 13960562.0 / 547073.0, &[1.0]);
    let found = assert_known(
        "assignment",
        9.101632980975,
        &[
            0.265399811801,
            0.254846412551,
            0.244727874402,
            0.235025901246,
        ],
    );
    assert_near(&found["spins"]["mean"], 34.855911788995);
    assert_near(&found["gap"], 0.265399811801 - 0.235025901246);
    assert_eq!(
        ["min", "p25", "p50", "p75", "p95"].map(|key| &found["rounds"][key]),
        [3, 5, 8, 11, 20]
    );
}

/// A separate solver; for `steal`, Storm agrees to 1e-6.
#[test]
fn the_variants_agree_with_a_separate_solver() {
    assert_known(
        "steal",
        9.4586969736,
        &[0.2478179018, 0.2502566812, 0.2510900979, 0.2508353191],
    );
    assert_known(
        "press-your-luck",
        3.6480318726,
        &[0.3100546059, 0.2652847112, 0.2279530709, 0.1967076120],
    );
    assert_near(
        &assert_known("team", 10.3362683476, &[0.7931166737; 4])["lose"],
        1.0 - 0.7931166737,
    );
}

/// A separate solver; public simulations give 76.8% to 76.9%.
#[test]
fn first_orchard_agrees_with_a_separate_solver() {
    assert_near(&odds("first-orchard.yaml")["win"][0], 0.76849693);
}

/// By hand. With one cherry, a turn wins with chance p, so a game lasts 1/p rounds.
#[test]
fn weights_long_games_and_extra_spins_agree_with_arithmetic() {
    let rare = assert_known(
        "--set seats=1 --set cherries=1 --set spinner.dog.weight=994",
        1000.0,
        &[1.0],
    );
    assert_eq!(rare["rounds"]["p50"], 693);
    let again =
        "--set 'script=fn on_take(face) {\n this.spin_again() }' --set seats=1 --set cherries=1";
    assert_near(&assert_known(again, 5.0, &[1.0])["spins"]["mean"], 7.0);
}

/// By hand. With only a 2 and a 3 and four cherries, just 2 then 2 can end the game; a first 3 is stuck.
#[test]
fn a_game_that_may_never_end_says_so() {
    let rules = "--set seats=1 --set cherries=4 --set 'spinner={1: null, 4: null, bird: null, dog: null, spill: null}'";
    let found = assert_known(rules, 3.0, &[0.5]);
    assert_near(&found["never"], 0.5);
    TestDir::new()
        .run(&format!("odds {rules}"))
        .says("may never end: the chance is 50.00%");
    assert!(
        (odds(&format!("{rules} --games 10000 --seed 1"))["never"]
            .as_f64()
            .unwrap()
            - 0.5)
            .abs()
            < 0.02
    );
    assert_eq!(
        odds(&format!("{rules} --set cherries=1"))["rounds"]["mean"],
        Value::Null
    );
}

#[test]
fn sampled_figures_agree_with_exact_ones() {
    let built_in = [
        "assignment",
        "solution",
        "classic",
        "steal",
        "press-your-luck",
        "team --set seats=3",
    ];
    let weighted = [
        "--set spinner.dog.weight=9",
        "--set spinner.1.weight=300",
        "--set spinner.1.weight=20000 --set seats=2",
    ];
    for rules in built_in
        .into_iter()
        .chain(weighted)
        .chain(["steal --players C:random,C,C:random"])
    {
        let exact = odds(rules);
        // Few games go through the transition function, and many through a table.
        for games in [2_000, 200_000] {
            let sampled = odds(&format!("{rules} --games {games} --seed 5"));
            for figure in ["/win/0", "/win/1", "/lose", "/rounds/mean", "/spins/mean"] {
                let number =
                    |odds: &Value, path: &str| odds.pointer(path).unwrap().as_f64().unwrap();
                let [low, high] =
                    [0, 1].map(|end| number(&sampled, &format!("/intervals{figure}/{end}")));
                // Twice the interval's half-width, since one in twenty of so many figures would miss it.
                assert!(
                    (number(&sampled, figure) - number(&exact, figure)).abs() <= high - low + 1e-9,
                    "{rules} {games} {figure}"
                );
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    for games in [3_000, 300_000] {
        let sampled =
            |seed: u32, jobs: u32| odds(&format!("--games {games} --seed {seed} --jobs {jobs}"));
        assert_eq!(sampled(1, 1), sampled(1, 3));
        assert_ne!(sampled(1, 1)["win"], sampled(2, 1)["win"]);
    }
}

#[test]
fn too_many_states_are_sampled_with_a_note() {
    let ran = TestDir::new()
        .run("odds steal --set seats=6 --seed 1 --format json")
        .exits(0)
        .says("states");
    assert_eq!(ran.results()[0]["method"], "sampled");
}

#[test]
fn a_table_a_histogram_and_a_chart() {
    // Windows allows no angle brackets in a file's name.
    let (name, escaped) = if cfg!(windows) {
        ("a&b", "a&amp;b")
    } else {
        ("<a&b>", "&lt;a&amp;b&gt;")
    };
    let dir = TestDir::with(&[(&format!("{name}.yaml"), "extends: classic")]);
    insta::assert_snapshot!(
        dir.run("odds press-your-luck --players C:bold,C:cautious")
            .exits(0)
            .out
    );
    let ran = dir.run(&format!("odds assignment '{name}.yaml' gone --plot a.svg"));
    ran.exits(2).says("9.10").says("6.44").says("`gone`");
    let chart = dir.read("a.svg");
    assert!(chart.contains(&format!("{escaped}.yaml (mean 6.4)")) && chart.contains("<polyline"));
}
