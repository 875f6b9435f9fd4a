//! `play`, through a pipe and at a terminal.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::support::{BINARY, TestDir};

fn enters() -> String {
    "\n".repeat(2_000)
}

/// Reads until what was shown since the last call ends with a prompt. `None` at the end of output.
fn next_prompt(output: &mut impl Read, shown: &mut String) -> Option<String> {
    let mut bytes = Vec::new();
    let is_prompt = |bytes: &[u8]| {
        ["(H/C): ", "name: ", "spin: ", "continue: "]
            .iter()
            .any(|end| bytes.ends_with(end.as_bytes()))
    };
    let mut byte = [0];
    while !is_prompt(&bytes) && output.read_exact(&mut byte).is_ok() {
        bytes.push(byte[0]);
    }
    let text = String::from_utf8(bytes).unwrap().replace('\r', "");
    shown.push_str(&text);
    is_prompt(text.as_bytes()).then_some(text)
}

const COLOURLESS: &[(&str, &str)] = &[("TERM", "xterm"), ("NO_COLOR", "1")];

fn at_a_terminal(
    dir: &TestDir,
    arguments: &[&str],
    environment: &[(&str, &str)],
) -> (pty_process::blocking::Pty, std::process::Child) {
    let (pty, pts) = pty_process::blocking::open().unwrap();
    let command = pty_process::blocking::Command::new(BINARY)
        .args(arguments)
        .current_dir(dir.path(""))
        .env_clear()
        .envs(environment.iter().copied());
    (pty, command.spawn(pts).unwrap())
}

#[test]
fn a_game_at_a_terminal_equals_its_replay() {
    let (dir, mut shown) = (TestDir::new(), String::new());
    let (mut pty, mut child) = at_a_terminal(
        &dir,
        &["play", "--seed", "7", "--record", "game.yaml"],
        COLOURLESS,
    );
    let mut answers = ["H", "Zoë Ann", "C", "C", "C"].into_iter();
    while next_prompt(&mut pty, &mut shown).is_some() {
        writeln!(pty, "{}", answers.next().unwrap_or_default()).unwrap();
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(shown, dir.run("replay game.yaml").says("You won").out);
}

#[test]
fn a_game_is_coloured_unless_the_terminal_is_dumb() {
    let is_coloured = |environment: &[(&str, &str)]| {
        let (dir, mut shown) = (TestDir::new(), String::new());
        let arguments = ["play", "--players", "C", "--seed", "7"];
        let (mut pty, mut child) = at_a_terminal(&dir, &arguments, environment);
        while next_prompt(&mut pty, &mut shown).is_some() {
            writeln!(pty).unwrap();
        }
        assert!(child.wait().unwrap().success());
        shown.contains("\x1b[1mRound 1")
    };
    assert!(is_coloured(&[("TERM", "xterm")]));
    assert!(!is_coloured(COLOURLESS));
    assert!(!is_coloured(&[("TERM", "dumb"), ("CI", "true")]));
}

#[test]
fn ctrl_c_says_how_to_resume() {
    let (dir, mut shown) = (TestDir::new(), String::new());
    let (mut pty, mut child) = at_a_terminal(
        &dir,
        &["play", "--players", "Ann", "--record", "my game.yaml"],
        COLOURLESS,
    );
    next_prompt(&mut pty, &mut shown).unwrap();
    pty.write_all(b"\x03").unwrap();
    while next_prompt(&mut pty, &mut shown).is_some() {}
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(
        shown.ends_with("note: stopped; to carry on: cherryo play --resume 'my game.yaml'\n"),
        "{shown}"
    );
}

#[test]
fn bad_answers_are_asked_again_off_the_transcript() {
    let dir = TestDir::new();
    let typed = format!(
        "\nx\nhuman\n \n  Mary Ann \nold\n6\r\nc\nCOMPUTER\nh\nC\n9\n{}",
        enters()
    );
    let played = dir
        .pipe("play --rules solution --record game.yaml", &typed)
        .exits(0)
        .says("Please type H or C.");
    assert!(
        played
            .out
            .contains("(H/C): H\nPlease enter your name: Mary Ann\nPlease enter your age: 6\n")
    );
    assert_eq!(played.out, dir.run("replay game.yaml").out);
}

#[test]
fn a_human_answers_questions_by_number_name_or_word() {
    let dir = TestDir::new();
    let played = dir.pipe(
        "play --rules team --players Ann,C --seed 2 --record a.yaml",
        &"\nalphie\n1\n".repeat(500),
    );
    assert_eq!(
        played.says("(1 or 2)? 2\n").out,
        dir.run("replay a.yaml").out
    );
    let played = dir.pipe(
        "play --rules press-your-luck --players Ann --seed 2",
        &"s\nST\n".repeat(500),
    );
    played
        .says("Please answer spin or stop.")
        .says("Spin or stop? stop\n")
        .says("You won");
}

#[test]
fn a_seed_always_gives_the_same_game() {
    let dir = TestDir::new();
    dir.pipe("play --players C --seed 1 --record game.yaml", &enters())
        .exits(0);
    insta::assert_snapshot!(dir.read("game.yaml").replace("\n  -", ""));
}

#[test]
fn a_stopped_seeded_game_resumes_as_it_would_have_gone() {
    let dir = TestDir::new();
    let whole = dir
        .pipe(
            "play --players C,C:random,C --rules steal --seed 4",
            &enters(),
        )
        .says("You won")
        .out;
    let stopped = dir.pipe(
        "play --players C,C:random,C --rules steal --seed 4 --record game.yaml",
        "\n",
    );
    stopped
        .exits(0)
        .says("cherryo play --resume game.yaml --seed 4");
    assert_eq!(
        dir.pipe("play --resume game.yaml --seed 4", &enters())
            .exits(0)
            .out,
        whole
    );
    assert_eq!(dir.run("replay game.yaml").out, whole);
}

#[test]
fn a_killed_game_resumes_with_every_shown_spin() {
    let (dir, mut shown) = (TestDir::new(), String::new());
    let mut command = dir.command("play --players Ann,C,C --record game.yaml");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"\n\n\n").unwrap();
    // Four prompts of the set-up come answered, and then two rounds have two each.
    (0..8).for_each(|_| _ = next_prompt(child.stdout.as_mut().unwrap(), &mut shown).unwrap());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(shown.matches("You now have").count(), 6);
    assert!(
        dir.pipe("play --resume game.yaml", &enters())
            .says("You won")
            .out
            .starts_with(&shown)
    );
}

#[test]
fn a_log_is_never_overwritten_or_spoilt() {
    let dir = TestDir::with(&[("flow.yaml", "spins: [1, 2]\n"), ("bare.txt", "1 2")]);
    dir.pipe("play --players C --record flow.yaml", &enters())
        .exits(2)
        .says("already exists");
    for log in ["flow.yaml", "bare.txt"] {
        dir.pipe(&format!("play --resume {log}"), &enters())
            .exits(2)
            .says("--record NEW.yaml");
        let played = dir
            .pipe(
                &format!("play --resume {log} --record {log}.new"),
                &enters(),
            )
            .says("You won");
        assert_eq!(played.out, dir.run(&format!("replay {log}.new")).out);
    }
    assert_eq!(
        (dir.read("flow.yaml"), dir.read("bare.txt")),
        ("spins: [1, 2]\n".into(), "1 2".into())
    );
}

#[test]
fn a_log_finds_its_rules_from_another_folder() {
    let dir = TestDir::with(&[
        ("logs/.keep", ""),
        (
            "mine.rhai",
            "fn strategy_last(question, options) { options[-1] }",
        ),
    ]);
    let dir = dir.copy(&["tests/fixtures/fox.yaml", "tests/fixtures/fox.rhai"]);
    let played = dir.pipe(
        "play --rules fox.yaml --set script=mine.rhai --players C:last,C,C --record logs/a.yaml",
        &enters(),
    );
    assert!(
        dir.read("logs/a.yaml")
            .contains("rules: \"../fox.yaml\"\nset: [script=../mine.rhai]")
    );
    assert_eq!(
        played.says("You won").out,
        dir.shell("cd logs && cherryo replay a.yaml").out
    );

    dir.write(
        "other.rhai",
        "fn strategy_other(question, options) { options[0] }",
    );
    let played = dir.pipe(
"play --rules fox.yaml --set 'script=[mine.rhai, other.rhai]' --players C:last,C:other,C --record logs/b.yaml",
&enters(),
);
    assert_eq!(
        played.says("You won").out,
        dir.shell("cd logs && cherryo replay b.yaml").out
    );
}
