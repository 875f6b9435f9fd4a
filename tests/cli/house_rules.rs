//! Teams, seats, hooks and draws, and files that say something other than they seem to.

use crate::support::{TestDir, files_in};

/// Has every file of `tests/fixtures/faults`.
pub fn faults_dir() -> TestDir {
    let files = files_in("tests/fixtures/faults");
    TestDir::new().copy(&files.iter().map(String::as_str).collect::<Vec<_>>())
}

fn with_rules(text: &str) -> TestDir {
    TestDir::with(&[("a.yaml", &format!("extends: classic\n{text}\n"))])
}

#[test]
fn a_mistake_in_a_house_rule_is_shown_at_its_line() {
    let empty_draw = "script: |\n  fn on_spill(face) { this.draw(\"die\", []); }";
    for (rules, place, cause) in [
        (
            "teams: [[1, 2], [2, 3]]",
            "a.yaml:2:",
            "seat 2 is in two teams",
        ),
        (
            "by_seat: {5: {cherries: 7}}",
            "a.yaml:2:",
            "there is no seat `5`",
        ),
        ("hooks: {set_up: begin}", "a.yaml:2:", "no function `begin`"),
        (empty_draw, "a.yaml (script):1:", "nothing to draw from"),
    ] {
        let ran = with_rules(rules).run("odds a.yaml").exits(2);
        ran.says(place).says(cause);
    }
}

#[test]
fn lint_finds_a_seat_that_keeps_the_turn_and_never_wins() {
    let rules = "hooks: {after_spin: skip}\nscript: |\n  fn skip(face) { this.plays_next(); this.put_back(9); }";
    with_rules(rules)
        .run("rules lint a.yaml")
        .exits(1)
        .says("cannot end");
}

#[test]
fn what_yaml_would_change_silently_is_read_as_meant_or_refused() {
    let dir = faults_dir();
    dir.run("odds empty-null.yaml")
        .exits(2)
        .says("`bird: null`");
    dir.run("odds yes-setting.yaml").exits(0).says("11.07");
    dir.run("odds hash.yaml")
        .exits(2)
        .says("start of a comment");
    dir.run("odds inner-quotes.yaml")
        .exits(2)
        .says("has \"quotes\" inside its quotes");
    dir.run("rules lint merge-key.yaml surrogate.yaml").exits(0);
    dir.run("replay aligned-table.md").exits(0);
    dir.pipe("replay - --set spinner.bird=null", "bird")
        .exits(2)
        .says("unknown face `bird`");
}

#[test]
fn a_player_called_spin_does_not_make_a_log_a_spreadsheet() {
    let dir = TestDir::new();
    let played = dir.pipe(
        "play --players Ann,Spin,C --record g.yaml",
        &"\n".repeat(999),
    );
    assert_eq!(dir.run("replay g.yaml").exits(0).out, played.out);
}

#[test]
fn a_logs_own_setting_may_have_spaces() {
    let dir = TestDir::with(&[("a.yaml", "set: [seats = 2]\nspins: [1, 2, 3]\n")]);
    dir.run("replay a.yaml --players C,C,C")
        .exits(0)
        .says("Player 3");
}

#[test]
fn two_logs_may_not_write_one_transcript() {
    let dir = TestDir::with(&[("a.yaml", "spins: [1]"), ("a.yml", "spins: [2]")]);
    dir.run("verify . --update").exits(2).says("a.txt");
}

#[test]
fn lint_finds_a_case_that_cannot_match_and_a_second_winner() {
    for script in [
        "fn on_pick(face) { switch face.name { 2 => this.pick(2), _ => this.pick(1) }; }",
        "fn on_spill(face) { this.win(); this.opponents[0].win(); }",
    ] {
        let ran = with_rules(&format!("script: |\n  {script}")).run("rules lint a.yaml");
        ran.exits(1).says("a.yaml (script):1");
    }
}

#[test]
fn a_habit_from_another_language_gets_advice() {
    for (call, advice) in [
        ("this.put_back(1.5)", "whole number"),
        ("rand(1, 4)", "draw"),
    ] {
        let dir = with_rules(&format!("script: |\n  fn on_spill(face) {{ {call}; }}"));
        dir.pipe("replay - --rules a.yaml", "spill")
            .exits(2)
            .says(advice);
    }
}

#[test]
fn check_follows_questions_and_counters() {
    let dir = faults_dir();
    dir.run("check squirrel-game.txt --rules squirrel.yaml --players C,C,C,C")
        .exits(0);
    dir.run("check team-plays-on.txt --rules team")
        .exits(1)
        .says("rules:");
}

#[test]
fn a_loser_may_have_a_name_from_the_closing_lines() {
    for name in ["Cherry", "Ho", "You", "won"] {
        let dir = TestDir::new();
        let game = dir.pipe(
            &format!("replay - --players {name},C --set cherries=2"),
            "1 2",
        );
        dir.pipe("check - --set seats=2 --set cherries=2", &game.out)
            .exits(0);
    }
}
