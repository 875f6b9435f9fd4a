//! Best play and a designer's questions, against figures from elsewhere.

use serde_json::Value;

use crate::house_rules::faults_desk;
use crate::support::Desk;

fn result(desk: &Desk, command: &str) -> Value {
    desk.run(&format!("{command} --format json"))
        .exits(0)
        .results()
        .remove(0)
}

#[test]
fn best_play_wins_what_other_solvers_say() {
    let desk = faults_desk().copy(&["examples/pig.yaml"]);
    for (arguments, known) in [
        ("pig.yaml --players C:best,C:best", 0.530_592_725_3),
        ("orchard.yaml --set strategy=best", 0.684_047_50),
        ("press-your-luck --players C:best,C:best", 0.543_462_161_6),
        ("press-your-luck --players C:best,C,C,C", 0.386_017_019_2),
        ("steal --players C:best,C,C,C", 0.248_712_965_2),
        ("team --set strategy=best", 0.874_728_675_3),
    ] {
        let found = result(&desk, &format!("odds {arguments}"))["win"][0]
            .as_f64()
            .unwrap();
        assert!((found - known).abs() < 1e-8, "{arguments}: {found}");
    }
}

#[test]
fn a_recorded_game_of_best_replays() {
    let desk = Desk::new();
    let play = "play --rules press-your-luck --players C:best,C --seed 1 --record g.yaml";
    let played = desk.pipe(play, &"\n".repeat(999)).exits(0);
    assert_eq!(desk.run("replay g.yaml").out, played.out);
}

#[test]
fn a_review_ends_at_the_odds_from_its_log_and_prices_a_bad_choice() {
    let log =
        "rules: press-your-luck\nplayers: [Ann, C]\nspins: [1, {next: stop}, 4, {next: stop}]\n";
    let desk = Desk::with(&[("g.yaml", log)]);
    let steps = result(&desk, "review g.yaml --plot ahead.svg")["steps"].take();
    let odds = result(&desk, "odds --from g.yaml");
    let gap = steps[3]["win"][0].as_f64().unwrap() - odds["win"][0].as_f64().unwrap();
    assert!(gap.abs() < 1e-9);
    assert!(steps[1]["cost"].as_f64().unwrap() > 0.01);
    assert!(desk.read("ahead.svg").contains("Ann"));
}

#[test]
fn a_sweep_gives_what_each_value_gives_alone() {
    let desk = Desk::new();
    let swept = desk
        .run("odds --sweep by_seat.4.cherries=8..10 --format json")
        .exits(0)
        .results();
    assert_eq!(swept.len(), 3);
    assert_eq!(
        swept[0]["win"],
        result(&desk, "odds --set by_seat.4.cherries=8")["win"]
    );
}

#[test]
fn exact_is_never_wrong_and_long_games_are_exact() {
    let desk = faults_desk();
    let leak = desk
        .run("odds slow-leak.yaml --format json")
        .results()
        .remove(0);
    let is_right = leak["lose"]
        .as_f64()
        .is_some_and(|lose| (lose - 0.5).abs() < 1e-8);
    assert!(leak["method"] != "exact" || is_right, "{leak}");
    let long = result(&desk, "odds --set cherries=100 --set seats=8");
    assert_eq!(long["method"], "exact");
}
