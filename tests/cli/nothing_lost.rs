//! No command overwrites good work with a guess, gives a figure that it cannot stand behind, or ends in a dead end.

use crate::support::{TestDir, repo_text, utf16};

#[test]
fn a_log_that_replay_refuses_is_never_written_as_a_transcript() {
    let dir = TestDir::fixtures("faults");
    for (log, transcript) in [
        ("bad-answer.yaml", "bad-answer.txt"),
        ("bad-labels.log", "bad-labels.txt"),
    ] {
        let before = dir.read(transcript);
        let refusal = dir.run(&format!("replay {log}")).exits(2).err;
        let cause = refusal.lines().next().unwrap();
        dir.run(&format!("verify {log} {transcript} --update"))
            .exits(2)
            .says(cause);
        dir.pipe(&format!("verify {log} {transcript} --review"), "a\n")
            .exits(2)
            .says("error");
        assert_eq!(dir.read(transcript), before);
    }
}

#[test]
fn an_update_tells_of_an_answer_that_the_replay_supplied() {
    let dir = TestDir::with(&[("a.yaml", "rules: steal\nspins: [2, 3, fox, dog]\n")]);
    dir.run("verify a.yaml --update")
        .exits(0)
        .says("no answer to `victim`");
}

#[test]
fn an_update_leaves_a_passing_transcript_and_keeps_the_form_of_a_failing_one() {
    let dir = TestDir::new().copy(&["replays/shortest.yaml"]);
    let right = repo_text("replays/shortest.txt").replace('\n', "\r\n");
    let forms: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf16];
    for saved in forms {
        let padded = right.replace("Round 1", "Round 1  ");
        for (before, after) in [
            (&padded, &padded),
            (&right.replace("Round 1", "Round 9"), &right),
        ] {
            dir.write("shortest.txt", saved(before));
            dir.run("verify shortest.yaml --update").exits(0);
            assert_eq!(
                std::fs::read(dir.path("shortest.txt")).unwrap(),
                saved(after)
            );
        }
    }
}

#[test]
fn review_accepts_all_at_once_and_only_looks_under_a_variant() {
    let dir = TestDir::with(&[
        ("a.yaml", "spins: [1]"),
        ("b.yaml", "spins: [2]"),
        ("c.yaml", "spins: [3]"),
    ]);
    assert_eq!(
        dir.pipe("verify . --review", "all\n")
            .exits(0)
            .out
            .matches("(a/all/s/q)")
            .count(),
        1
    );
    let before = dir.read("a.txt");
    dir.pipe("verify . --set spinner.1.amount=5 --review", "\n")
        .exits(1)
        .says("+ You picked 5")
        .says("nothing was written");
    assert_eq!(dir.read("a.txt"), before);
}

#[test]
fn cover_logs_say_that_they_follow_a_copy_of_the_rules() {
    let dir = TestDir::with(&[(
        "gentle.yaml",
        "extends: assignment\nspinner: {dog: {amount: 1}}\n",
    )]);
    dir.run("rules cover gentle.yaml logs").exits(0);
    dir.write(
        "gentle.yaml",
        "extends: assignment\nspinner: {dog: {amount: 3}}\n",
    );
    dir.run("verify logs")
        .says("which is a copy")
        .says("cherryo verify logs --rules gentle.yaml --review");
    dir.pipe("verify logs --rules gentle.yaml --review", "q\n")
        .exits(1);
}

#[test]
fn a_transcript_in_the_logs_place_is_called_one() {
    TestDir::fixtures("logs")
        .run("verify spins-expected.txt spins.txt")
        .exits(2)
        .says("looks like a transcript; the log goes first");
}

#[test]
fn a_log_has_one_writer() {
    let dir = TestDir::with(&[("game.yaml", "spins:\n  - 1\n")]);
    let other_game = std::fs::File::open(dir.path("game.yaml")).unwrap();
    other_game.lock().unwrap();
    dir.pipe("play --resume game.yaml", &"\n".repeat(9))
        .exits(2)
        .says("another cherryo is writing");
    assert_eq!(dir.read("game.yaml"), "spins:\n  - 1\n");
}

#[test]
fn h_among_the_players_is_a_human_with_the_default_name() {
    TestDir::with(&[("log", "1")])
        .run("replay log --players H,C,C,C")
        .exits(0)
        .says("Welcome Player 1.");
}

#[test]
fn a_built_in_effect_needs_its_amount() {
    let dir = TestDir::with(&[(
        "a.yaml",
        "extends: assignment\nspinner: {5: {effect: pick}}\n",
    )]);
    dir.run("odds a.yaml")
        .exits(2)
        .says("needs an amount")
        .says("a.yaml:2");
}

#[test]
fn a_method_that_changes_a_loops_bound_keeps_its_draws_apart() {
    TestDir::fixtures("faults")
        .run("odds loop-bound.yaml")
        .exits(0)
        .says("exact")
        .says("68.75%");
}

#[test]
fn a_die_that_can_roll_for_ever_is_sampled() {
    let result = &TestDir::fixtures("faults")
        .run("odds explode.yaml --seed 1 --format json")
        .exits(0)
        .results()[0];
    let [low, high] = [0, 1].map(|end| result["intervals"]["win"][0][end].as_f64().unwrap());
    assert!(
        (low..high).contains(&(5.0 / 36.0)) && high - low < 0.02,
        "{result:#}"
    );
}

#[test]
fn one_sampled_game_gives_no_interval_for_its_length() {
    let dir = TestDir::fixtures("faults");
    for rules in ["assignment", "many-questions.yaml"] {
        let result = &dir
            .run(&format!("odds {rules} --games 1 --format json"))
            .exits(0)
            .results()[0];
        assert!(
            result["intervals"]["rounds"]["mean"].is_null(),
            "{result:#}"
        );
    }
}

#[test]
fn a_game_too_large_to_lint_is_not_said_to_pass() {
    let ran =
        TestDir::new().run("rules lint steal --set seats=2 --set cherries=1000 --format json");
    assert_eq!(
        ran.exits(0).never_says("seats=2").results()[0]["verdict"],
        "partial"
    );
}
