//! Changing a rule, and seeing what it did: `verify --update` and `--review`, `diff` and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::{TestDir, files_in, repo_text};

fn rule_changed() -> TestDir {
    TestDir::fixtures("logs/rule-changed")
}

#[test]
fn a_bare_log_takes_its_players_from_the_transcript() {
    let dir = TestDir::fixtures("logs");
    for named in ["", "--transcript"] {
        dir.run(&format!("verify spins.txt {named} spins-expected.txt"))
            .exits(0)
            .says("1 passed");
    }
    dir.pipe("verify spins.txt -", &dir.read("spins-expected.txt"))
        .exits(0);
    dir.run("verify spins-expected.txt spins.txt").exits(2);
}

#[test]
fn any_seating_is_read_back_with_or_without_echoes() {
    let dir = TestDir::with(&[("log.txt", "1 2 3 4 1 2")]);
    for (rules, players) in [
        ("assignment", "'C,Round 2,M. Ann'"),
        ("solution", "Zoë:7,C,Bo:9,C,C,Alphie"),
    ] {
        dir.write(
            "out.txt",
            dir.run(&format!(
                "replay log.txt --rules {rules} --players {players}"
            ))
            .out,
        );
        dir.run(&format!(
            "verify log.txt out.txt --rules {rules} --match bytes"
        ))
        .exits(0);
    }
    let log = repo_text("replays/edges.yaml");
    dir.write("edges.yaml", &log[log.find("spins:").unwrap()..]);
    for saved in files_in("tests/fixtures/saved-transcripts") {
        dir.run(&format!("verify edges.yaml '{saved}'")).exits(0);
    }
}

#[test]
fn a_wrong_log_or_seating_is_named_and_update_is_not_advised() {
    let dir = TestDir::new();
    dir.write(
        "a.txt",
        dir.pipe("replay - --players Ann,C", "2 dog 1 4").out,
    );
    for (log, advice) in [
        (
            "players: [Ann, C]\nspins: [2, dog,\n  3, 4]",
            "fits `1` here, but a.yaml:3 has `3`",
        ),
        (
            "players: [C, C]\nspins: [2, dog, 1, 4]",
            "--players Ann,computer",
        ),
        (
            "players: [Ann, C, C]\nspins: [2, dog, 1, 4]",
            "--players Ann,computer",
        ),
        (
            "players: [Ann, C]\nspins: [2, dog]",
            "add the missing spins",
        ),
    ] {
        dir.write("a.yaml", log);
        dir.run("verify a.yaml")
            .exits(1)
            .says(advice)
            .says("transcript: ")
            .never_says("--update");
    }
    dir.write("log.txt", "2 dog 1 4");
    dir.run("verify log.txt a.txt --set cherries=12")
        .exits(1)
        .never_says("--update");
}

#[test]
fn a_game_that_now_ends_early_is_accepted_with_its_log_whole() {
    let dir = rule_changed();
    let log = dir.read("early.yaml");
    let change = "Alphie in 4 rounds → Alphie in 3 rounds";
    dir.run("verify early.yaml")
        .exits(1)
        .says(change)
        .says("--update");
    dir.run("verify early.yaml --update").exits(0).says(change);
    dir.run("verify early.yaml")
        .exits(0)
        .says("1 entry is left over");
    assert_eq!(dir.read("early.yaml"), log);
}

#[test]
fn a_game_that_no_longer_ends_is_called_that() {
    let dir = rule_changed();
    dir.run("verify won.yaml --update")
        .exits(0)
        .says("the game no longer ends: Alphie in 4 rounds → no end after 4 rounds");
    dir.run("verify won.yaml").exits(0);
}

#[test]
fn update_has_a_way_on_when_questions_change_and_keeps_the_seating() {
    let dir = TestDir::with(&[
        (
            "a.yaml",
            "rules: r.yaml\nspins: [4, 1, fox, {victim: 2}, 2, 2]",
        ),
        ("r.yaml", "extends: steal"),
    ]);
    dir.write("a.txt", dir.run("replay a.yaml --players Ann,C,C").out);
    for rules in [
        "{extends: steal, spinner: {1: {amount: 0}}, by_seat: {3: {basket: 1}}}",
        "{extends: steal, spinner: {2: {effect: steal}}}",
    ] {
        dir.write("r.yaml", rules);
        dir.run("verify a.yaml --update")
            .exits(0)
            .says("wrote a.txt");
        dir.run("verify a.yaml").exits(0);
        assert!(
            dir.read("a.txt").contains("Welcome Ann.") && !dir.read("a.txt").contains("player 4")
        );
    }
}

#[test]
fn review_writes_only_what_is_accepted() {
    let dir = rule_changed();
    let before = [dir.read("early.txt"), dir.read("won.txt")];
    dir.pipe("verify . --review", "q\n")
        .exits(1)
        .says("Game 1 of 2")
        .never_says("Game 2");
    dir.pipe("verify . --review", "").exits(1);
    dir.pipe("verify . --review", "what\ns\na\n")
        .exits(1)
        .says("+ A dog took 3 cherries")
        .says("1 passed, 1 failed");
    assert!(dir.read("early.txt") == before[0] && dir.read("won.txt") != before[1]);
    dir.pipe("verify . --review", "accept\n")
        .exits(0)
        .says("2 passed");
}

#[test]
fn a_transcript_with_no_log_is_named() {
    let dir = TestDir::new().copy(&[
        "replays/edges.yaml",
        "replays/edges.txt",
        "replays/steal.txt",
    ]);
    dir.run("verify .")
        .exits(0)
        .says("steal.txt has no log")
        .never_says("edges.txt");
}

#[test]
fn a_cover_folder_verifies_anywhere() {
    let dir = TestDir::new().copy(&["tests/fixtures/fox.yaml", "tests/fixtures/fox.rhai"]);
    dir.run("rules cover fox.yaml logs --set cherries=4")
        .exits(0);
    let elsewhere = TestDir::new();
    std::fs::rename(dir.path("logs"), elsewhere.path("logs")).unwrap();
    elsewhere.run("verify logs").exits(0);
}

#[test]
fn diff_shows_the_keys_the_odds_and_each_ending() {
    let dir = rule_changed();
    dir.write("old.yaml", "{extends: assignment, seats: 1}");
    let ran = dir.run("diff old.yaml house.yaml .").exits(0);
    let ran = ran
        .says("refuse → win")
        .says("spinner.dog.amount  2 → 3")
        .says("25.52");
    ran.says("Alphie in 4 rounds → Alphie in 3 rounds")
        .says("2 of 2 games end differently");
    let results = dir
        .run("diff old.yaml house.yaml won.yaml --format json")
        .results();
    let old = json!({"winners": [1], "rounds": 4, "ended": true});
    let new = json!({"winners": [], "rounds": 4, "ended": false});
    assert_eq!(
        results,
        [json!({"path": "won.yaml", "old": old, "new": new})]
    );
    dir.run("diff assignment little-ones")
        .says("script.on_spill")
        .says("rewritten");
    dir.run("diff assignment classic gone.yaml")
        .exits(2)
        .says("cannot read");
}

#[test]
fn watch_survives_a_broken_save_and_a_save_by_renaming() {
    let dir = TestDir::with(&[
        ("a.yaml", "extends: b.yaml"),
        ("b.yaml", "extends: assignment"),
    ]);
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = dir.command("odds a.yaml --watch");
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    let mut watcher = command.spawn().unwrap();
    drop(command);
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut next_run = || {
        String::from_iter(
            lines
                .by_ref()
                .take_while(|line| !line.starts_with("watching")),
        )
    };

    let mut runs = vec![next_run()];
    for (name, text) in [
        ("b.yaml", "extends: [assign"),
        ("b.yaml", "extends: c.yaml"),
        ("c.yaml", "extends: classic"),
    ] {
        dir.write("draft", text);
        std::fs::rename(dir.path("draft"), dir.path(name)).unwrap();
        runs.push(next_run());
    }
    // A copy that keeps its time, as `cp -p` makes, can also have the same size.
    let time = dir.path("c.yaml").metadata().unwrap().modified().unwrap();
    dir.write("draft", "extends: steal  ");
    let draft = std::fs::File::options().write(true).open(dir.path("draft"));
    draft.unwrap().set_modified(time).unwrap();
    std::fs::rename(dir.path("draft"), dir.path("c.yaml")).unwrap();
    runs.push(next_run());
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    for (run, expected) in
        runs.iter()
            .zip(["9.10", "broken YAML", "cannot read c.yaml", "6.44", "9.46"])
    {
        assert!(run.contains(expected), "{run}");
    }
}

#[test]
fn rules_may_ask_how_many_play_and_pad_their_fields() {
    let dir = TestDir::fixtures("games/acorn");
    let typed = format!("9\n3\ny\nAnn\nn\nn\n{}", "\n".repeat(999));
    let played = dir
        .pipe("play --rules wish.yaml --seed 1 --record game.yaml", &typed)
        .exits(0);
    let played = played
        .says("playing (2-5)? 3\n")
        .says("\nAnn           0   12  [............]\n");
    let spins = dir.read("game.yaml").matches("\n  - ").count();
    assert!(played.out.ends_with(&format!("and {spins} spins!\n")));
    dir.write("game.txt", played.out);
    dir.run("verify game.yaml --match bytes").exits(0);
}
