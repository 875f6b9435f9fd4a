//! Variants, with no recompiling.

use crate::support::{TestDir, repo_text, utf16};

#[test]
fn a_fox_and_a_hungrier_dog() {
    let dir = TestDir::new().copy(&["tests/fixtures/fox.yaml", "tests/fixtures/fox.rhai"]);
    let log = "rules: fox.yaml\nplayers: [Ann, C, C]\nspins: [fox, 4, 1, fox, {victim: 3}, dog, spill, spill, fox]";
    let ran = dir
        .pipe("replay -", log)
        .exits(0)
        .says("The fox found nothing.");
    let ran = ran
        .says("Steal from which player? 3\nYou took 1 cherries from Bettie.")
        .says("A dog took 3 cherries.");
    ran.says("You spilled your basket.");
}

#[test]
fn next_years_handout() {
    let dir = TestDir::new().copy(&["tests/fixtures/next-year.yaml"]);
    let ran = dir
        .pipe(
            "replay - --rules next-year.yaml --players Ann:6,C --set cherries=3",
            "1 4",
        )
        .exits(0);
    assert!(!ran.out.contains("Round"));
    let ran = ran
        .says("age: 6\n")
        .says("You now have 1 cherries.\n\nPlayer 2");
    ran.says("You picked 3 cherries. You now have 3 cherries.\n\nCherry-O!\nYou won");
}

#[test]
fn first_orchard_plays_and_replays() {
    let dir = TestDir::new().copy(&["examples/first-orchard.yaml", "examples/first-orchard.rhai"]);
    let played = dir.pipe(
        "play --rules first-orchard.yaml --players Ann,C --seed 1 --record a.yaml",
        &"red\ngreen\nblue\nyellow\n".repeat(99),
    );
    assert_eq!(played.says("You all").out, dir.run("replay a.yaml").out);
    dir.pipe("replay - --rules first-orchard.yaml", &"raven ".repeat(6))
        .says("step 6.\nYou all lost the game in 2 rounds.");
}

#[test]
fn the_three_overshoot_rules() {
    let third_spin = |rule: &str| {
        TestDir::new().pipe(
            &format!("replay - --set seats=1 --set overshoot={rule}"),
            "4 4 3",
        )
    };
    third_spin("refuse").says("You spun 3 but need exactly 2. You now have 8");
    third_spin("win")
        .says("You picked 2 cherries. You now have 10")
        .says("You won");
    third_spin("bust").says("tipped over. You now have 0");
}

#[test]
fn set_rewords_a_message_as_it_was_typed() {
    let set = "--set 'messages.pick={name} took {count} {count|cherry|cherries}: #{seat} {{ok}}' --set messages.round=null";
    let ran = TestDir::new().pipe(
        &format!("replay - {set} --set 'messages.after_standings=Go on? '"),
        "1 2 1 1",
    );
    assert!(
        !ran.says("Alphie took 1 cherry: #1 {ok}\n")
            .says("took 2 cherries")
            .says("Go on? \n")
            .out
            .contains("Round")
    );
}

#[test]
fn rules_and_scripts_as_windows_saves_them() {
    let (yaml, rhai) = (
        repo_text("tests/fixtures/fox.yaml"),
        repo_text("tests/fixtures/fox.rhai"),
    );
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").into(),
        utf16,
        |text| text.replace("\n  ", "\n\t").into(),
        |text| text.replace("\n  ", "\n\u{a0}\u{a0}").into(),
    ];
    for form in forms {
        let dir = TestDir::new();
        dir.write("fox.yaml", form(&yaml));
        dir.write("fox.rhai", form(&rhai));
        dir.pipe("replay - --rules fox.yaml", "4 fox")
            .exits(0)
            .says("You took 2 cherries from Alphie.");
    }
}

#[test]
fn shown_rules_stand_alone_and_play_the_same() {
    for (rules, log) in [
        ("solution", "solution-human"),
        ("steal", "steal"),
        ("team", "team"),
        ("press-your-luck", "press-your-luck"),
    ] {
        let dir = TestDir::new().copy(&[
            &format!("replays/{log}.yaml"),
            &format!("replays/{log}.txt"),
        ]);
        dir.write(
            "copy.yaml",
            dir.run(&format!("rules show {rules}")).exits(0).out,
        );
        assert!(!dir.read("copy.yaml").contains("extends"));
        dir.run(&format!(
            "verify {log}.yaml --rules copy.yaml --match bytes"
        ))
        .exits(0);
    }
}

#[test]
fn a_new_file_runs_as_it_is_and_with_every_suggestion() {
    let dir = TestDir::new();
    dir.run("rules new 'my house.yaml' --extends classic")
        .exits(0);
    dir.run("rules new 'my house.yaml'")
        .exits(2)
        .says("already exists");
    dir.run("rules lint 'my house.yaml' --set seats=2").exits(0);
    let starter = dir.read("my house.yaml");
    dir.write(
        "my house.yaml",
        starter[starter.find("format").unwrap()..]
            .replace("\n# ", "\n")
            .replace("\n  # ", "\n  "),
    );
    dir.pipe("replay - --rules 'my house.yaml'", "sun 4")
        .exits(0)
        .says("1 cherry and spin again.\nYou picked 4");
}

#[test]
fn every_built_in_rule_set_passes_lint() {
    let listed = TestDir::new().run("rules list --format json").results();
    let names: Vec<_> = listed
        .iter()
        .map(|rules| rules["rules"].as_str().unwrap())
        .collect();
    let linted = TestDir::new()
        .run(&format!("rules lint {} --format json", names.join(" ")))
        .exits(0)
        .results();
    assert!(
        linted.len() == 9
            && linted
                .iter()
                .all(|result| result["findings"] == serde_json::json!([]))
    );
}

#[test]
fn lint_shows_the_spins_that_lead_to_each_fault() {
    let lint = |script: &str, more: &str| {
        let rules = format!(
            "extends: assignment\nseats: 1\nscript: a.rhai\nmessages: {{q: '? ', hi: '{{who}}'}}\n{more}"
        );
        TestDir::with(&[("a.yaml", &rules), ("a.rhai", script)])
            .run("rules lint a.yaml")
            .exits(1)
    };
    lint("fn on_spill(face) { 1 / (this.basket - 5) }", "")
        .says("after the spins [1, 4, spill]")
        .says("a.rhai:1");
    lint(
        "fn on_spill(face) { if this.basket == 4 { this.say(\"gone\") } }",
        "",
    )
    .says("unknown message `gone`, after the spins [4, spill]");
    lint("fn on_spill(face) { this.say(\"hi\") }", "")
        .says("placeholder {who}")
        .says("a.yaml:4");
    let asks = "fn on_spill(face) { if this.choose(\"q\", [1, 2]) == 2 { loop {} } } fn strategy_odd(question, options) { 3 }";
    lint(asks, "")
        .says("returned 3, which is not an option")
        .says("[spill, {q: 2}]");
    lint("", "spinner: {1: null, 3: null}\ncherries: 9")
        .says("the game cannot end, whatever is spun");
    lint("", "spinner: {1: null, bird: null, dog: null, spill: null}")
        .says("cannot end, after the spins [2, 3, 4]");
    let shy = "fn on_pick(face) { this.pick(this.choose(\"q\", [0, 1])) } fn strategy_shy(question, options) { 0 }";
    lint(shy, "strategy: shy").says("computers that play `shy` cannot end the game");
}

#[test]
fn a_name_means_what_the_file_says() {
    let rules = r#"
extends: assignment
seats: 1
cherries: 4
messages: {won: "A lucky spin for {name}."}
script: |
  fn pick(count) { this.say("won"); 0 }
  fn setting(name) { 1 }
  fn on_take(face) { if this.basket < this.setting("goal") { this.win(); } }
"#;
    let ran = TestDir::with(&[("a.yaml", rules)]).pipe("replay - --rules a.yaml", "3 dog");
    ran.says("A lucky spin for Alphie.\nYou picked 0")
        .says("You won the game in 2 rounds.");
}

#[test]
fn a_file_with_no_parent_has_the_default_of_each_key_that_it_lacks() {
    let rules = "spinner: {go: {effect: go}}\nscript: |\n  fn on_go(face) { this.win(); }\n";
    let ran = TestDir::with(&[("a.yaml", rules)]).pipe("replay - --rules a.yaml", "go");
    ran.says("Player 4 will be Gammie.")
        .says("You won the game in 1 rounds.");
}
