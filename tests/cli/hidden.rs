//! Best play knows only what the screen has shown, and draws cost their sums and not their orders.

use crate::support::TestDir;

const ONE_FACE: &str = "extends: assignment\nseats: 1\nspinner: {1: null, 2: null, 3: null, 4: null, bird: null, dog: null, spill: null, go: {effect: go}}\n";

#[track_caller]
fn assert_wins(dir: &TestDir, arguments: &str, chance: f64) {
    let result = dir
        .run(&format!("odds {arguments} --format json"))
        .exits(0)
        .results()
        .remove(0);
    assert!(
        result["method"] == "exact" && (result["win"][0].as_f64().unwrap() - chance).abs() < 1e-9,
        "{arguments}: {result:#}"
    );
}

fn one_face(rest: &str) -> TestDir {
    TestDir::with(&[("a.yaml", &format!("{ONE_FACE}{rest}"))])
}

#[test]
fn monty_hall_is_won_two_times_in_three() {
    let dir = TestDir::fixtures("games");
    assert_wins(&dir, "monty.yaml --players C:best", 2.0 / 3.0);
    dir.write("lost.yaml", "rules: monty.yaml\nplayers: [Ann]\nspins: [show, {car: 1}, {door: 1}, {host: 2}, {swap: switch}]\n");
    let steps = &dir.run("review lost.yaml --format json").results()[0]["steps"];
    assert!(
        steps[4]["cost"] == 0.0
            && steps[4]["best"] == "switch"
            && steps[1]["win"] == steps[0]["win"],
        "{steps:#}"
    );
    dir.write(
        "open.yaml",
        dir.read("lost.yaml").replace(", {swap: switch}", ""),
    );
    assert_wins(&dir, "--from open.yaml --set strategy=best", 2.0 / 3.0);

    let is_won = |seed: &u32| {
        dir.pipe(
            &format!("play --rules monty.yaml --players C:best --seed {seed}"),
            "\n",
        )
        .exits(0)
        .out
        .contains("you win")
    };
    assert!((12..28).contains(&(0..30).filter(is_won).count()));
}

#[test]
fn a_hidden_throw_is_not_seen_and_two_rivals_are_refused() {
    let dir = TestDir::fixtures("games");
    let even = dir.run("odds duel.yaml --format json").results()[0]["win"][0]
        .as_f64()
        .unwrap();
    assert_wins(&dir, "duel.yaml --players C:best,C", even);
    dir.run("odds duel.yaml --players C:best,C:best")
        .exits(2)
        .says("`throw` is hidden");
    dir.run("odds duel.yaml --players C:best,C:rocky")
        .exits(0)
        .says("exact");
}

#[test]
fn a_card_that_is_dealt_face_down_is_guessed_from_clues_rounds_later() {
    // Each of three clues is true two times in three, so the majority is right 20 times in 27.
    let dir = one_face(
        r#"counters: {card: {max: 2}, clues: {max: 3}}
hooks: {set_up: deal}
messages: {clue: "It looks like a {seems}.", guess: "Which card? "}
script: |
  fn deal() { this.set_count("card", this.draw("card", [1, 2])); }
  fn on_go(face) {
    let card = this.count("card");
    if this.count("clues") == 3 {
      if this.choose("guess", [1, 2]) == card { this.win(); } else { this.all_lose(); }
      return;
    }
    this.add_count("clues", 1);
    this.say("clue", #{seems: this.draw("clue", [card, card, 3 - card])});
  }
"#,
    );
    assert_wins(&dir, "a.yaml --players C:best", 20.0 / 27.0);
    dir.run("solve a.yaml").says("card hidden");
    assert_wins(
        &dir,
        "a.yaml --players C:best --set 'messages.row={count.card}'",
        1.0,
    );
}

#[test]
fn a_counter_that_is_only_sometimes_reset_stays_hidden() {
    let dir = one_face(
        r#"counters: {trap: {max: 1}, turn: {max: 2}}
messages: {door: "Which door? "}
script: |
  fn on_go(face) {
    if this.count("turn") == 2 {
      if this.choose("door", [0, 1]) == this.count("trap") { this.win(); } else { this.all_lose(); }
      return;
    }
    this.add_count("turn", 1);
    if this.draw("luck", [1, 2, 3]) == 1 { this.set_count("trap", 1); }
  }
"#,
    );
    assert_wins(&dir, "a.yaml --players C:best", 5.0 / 9.0);
}

#[test]
fn twenty_dice_are_as_easy_as_their_sums() {
    let dir = one_face(
        "script: |\n  fn on_go(face) {\n    let sum = 0;\n    for i in 0..20 { sum += this.draw(\"die\", 1..=6); }\n    if sum % 6 == 0 { this.win(); } else { this.all_lose(); }\n  }\n",
    );
    assert_wins(&dir, "a.yaml", 1.0 / 6.0);
    dir.write(
        "a.yaml",
        dir.read("a.yaml")
            .replace("let sum = 0;", "let sum = 0; let all = [];")
            .replace(
                "sum += this.draw(\"die\", 1..=6);",
                "let d = this.draw(\"die\", 1..=6); all.push(d); sum += d;",
            ),
    );
    dir.run("solve a.yaml")
        .exits(2)
        .says("paths through its draws")
        .says("not a list of them");
}

#[test]
fn draws_are_not_merged_where_something_unseen_differs() {
    let bodies = [
        "let first = this.draw(\"a\", [0, 1]); let sum = first + this.second();",
        "let sum = this.draw(\"a\", [0, 1]) + this.draw(\"b\", [0, 1]);",
        "let sum = 0; for weight in [1, 1] { sum += weight * this.draw(\"a\", [0, 1]); }",
        "let n = this.draw(\"n\", [1, 2]); let sum = 0; for i in 0..n { n = 0; let d = this.draw(\"a\", [1, 2, 3, 4]); sum += 1; } sum -= this.draw(\"b\", [0, 1]);",
    ];
    for body in bodies {
        let script = format!(
            "script: |\n  fn second() {{ let d = this.draw(\"b\", [0, 1]); d }}\n  fn on_go(face) {{ {body} if sum == 2 {{ this.win(); }} else {{ this.all_lose(); }} }}\n"
        );
        assert_wins(&one_face(&script), "a.yaml", 0.25);
    }
}

#[test]
fn hog_is_solved() {
    let dir = TestDir::fixtures("games");
    dir.write("five.yaml", dir.read("hog.yaml").replace("4,5,6]", "4,5]"));
    assert_wins(&dir, "five.yaml --players C:best,C:best", 0.579763689852);
    dir.run("odds hog.yaml --players C:best,C:best")
        .says("57.58%");
}

#[test]
#[ignore = "takes half a minute"]
fn a_slow_script_is_no_large_game() {
    assert_wins(
        &TestDir::fixtures("games"),
        "box-slow.yaml --players C:best",
        0.071431622306,
    );
}
