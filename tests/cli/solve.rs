//! Best play and a designer's questions, against figures from elsewhere.

use serde_json::Value;

use crate::house_rules::faults_dir;
use crate::support::TestDir;

fn result(dir: &TestDir, command: &str) -> Value {
    dir.run(&format!("{command} --format json"))
        .exits(0)
        .results()
        .remove(0)
}

#[test]
fn best_play_wins_what_other_solvers_say() {
    let dir = faults_dir().copy(&["examples/pig.yaml"]);
    for (arguments, known) in [
        ("pig.yaml --players C:best,C:best", 0.530_592_725_3),
        ("orchard.yaml --set strategy=best", 0.684_047_50),
        ("press-your-luck --players C:best,C:best", 0.543_462_161_6),
        ("press-your-luck --players C:best,C,C,C", 0.386_017_019_2),
        ("steal --players C:best,C,C,C", 0.248_712_965_2),
        ("team --set strategy=best", 0.874_728_675_3),
    ] {
        let found = result(&dir, &format!("odds {arguments}"))["win"][0]
            .as_f64()
            .unwrap();
        assert!((found - known).abs() < 1e-8, "{arguments}: {found}");
    }
}

#[test]
fn a_recorded_game_of_best_replays() {
    let dir = TestDir::new();
    let play = "play --rules press-your-luck --players C:best,C --seed 1 --record g.yaml";
    let played = dir.pipe(play, &"\n".repeat(999)).exits(0);
    assert_eq!(dir.run("replay g.yaml").out, played.out);
}

#[test]
fn a_review_ends_at_the_odds_from_its_log_and_prices_a_bad_choice() {
    let log =
        "rules: press-your-luck\nplayers: [Ann, C]\nspins: [1, {next: stop}, 4, {next: stop}]\n";
    let dir = TestDir::with(&[("g.yaml", log)]);
    let steps = result(&dir, "review g.yaml --plot ahead.svg")["steps"].take();
    let odds = result(&dir, "odds --from g.yaml");
    let gap = steps[3]["win"][0].as_f64().unwrap() - odds["win"][0].as_f64().unwrap();
    assert!(gap.abs() < 1e-9);
    assert!(steps[1]["cost"].as_f64().unwrap() > 0.01);
    assert!(dir.read("ahead.svg").contains("Ann"));
}

#[test]
fn a_sweep_gives_what_each_value_gives_alone() {
    let dir = TestDir::new();
    let swept = dir
        .run("odds --sweep by_seat.4.cherries=8..10 --format json")
        .exits(0)
        .results();
    assert_eq!(swept.len(), 3);
    assert_eq!(
        swept[0]["win"],
        result(&dir, "odds --set by_seat.4.cherries=8")["win"]
    );
}

#[test]
fn exact_is_never_wrong_and_long_games_are_exact() {
    let dir = faults_dir();
    let leak = dir
        .run("odds slow-leak.yaml --format json")
        .results()
        .remove(0);
    let is_right = leak["lose"]
        .as_f64()
        .is_some_and(|lose| (lose - 0.5).abs() < 1e-8);
    assert!(leak["method"] != "exact" || is_right, "{leak}");
    let long = result(&dir, "odds --set cherries=100 --set seats=8");
    assert_eq!(long["method"], "exact");
}
