//! `grade`, with small Python programs and shell scripts for students.

use std::time::Duration;

use serde_json::Value;

use crate::support::{TestDir, kinds, repo_text, stand_in};

/// `body` changes the stand-in, unless it is a shell script.
fn graded(body: &str) -> Value {
    let dir = TestDir::new();
    match body.strip_prefix("sh: ") {
        Some(script) => dir.script("it's; mine", script),
        None => dir.write("it's; mine/game.py", stand_in(body)),
    }
    dir.run("grade \"it's; mine\" --format json")
        .results()
        .remove(0)
}

#[track_caller]
fn assert_marked(body: &str, expected: &[&str], score: f64) -> String {
    let result = graded(body);
    assert_eq!(
        (kinds(&result), result["score"].as_f64()),
        (expected.to_vec(), Some(score)),
        "{result:#}"
    );
    result["findings"].to_string()
}

/// It does so only after a game of four humans, since Python has to be started afresh each time.
fn leaves_a_child(marker: u32) -> String {
    let start = format!(
        "subprocess.Popen(['sleep', '{marker}'], stdin=subprocess.DEVNULL, start_new_session=True)"
    );
    format!(
        "import atexit, subprocess\natexit.register(lambda: typed.count('H') == 4 and {start})\ntyped, ask = [], input\ninput = lambda prompt: typed.append(ask(prompt)) or typed[-1]"
    )
}

fn is_running(marker: &str) -> bool {
    TestDir::new()
        .shell("ps -A -o args")
        .exits(0)
        .out
        .lines()
        .any(|line| line == format!("sleep {marker}"))
}

#[test]
fn a_correct_program_gets_full_marks_from_sixty_games() {
    let result = graded("");
    assert_eq!(
        (&result["verdict"], &result["score"], &result["max_score"]),
        (&"pass".into(), &50.into(), &50.into())
    );
    assert!(result["games"].as_u64().unwrap() >= 60);
}

#[test]
fn each_mistake_is_charged_once_to_its_own_part() {
    assert_marked("DOG = 3", &["rules"], 42.0);
    assert_marked("ON_TREE = '0'; ROUND = ''", &["format", "format"], 46.0);
    assert!(
        assert_marked("FACES = '1 2 3 4 bird dog'", &["spinner"], 45.0)
            .contains("spill never comes up")
    );
    assert!(
        assert_marked("FACES = '1 2 3 4 4 4 bird dog spill'", &["spinner"], 45.0)
            .contains("4 comes up too often")
    );
    assert_marked(
        "DOG = 3; FACES = '1 2 3 4 4 4 bird dog spill'",
        &["rules", "spinner"],
        37.0,
    );
}

#[test]
fn reworded_prompts_are_answered() {
    let result = graded(
        "ASK_KIND = 'Seat {}, (h)uman or (c)omputer? '; ASK_NAME = 'Who are you? '; PAUSE = 'Ready> '",
    );
    assert!(
        kinds(&result).iter().all(|kind| *kind == "format")
            && result["games"].as_u64().unwrap() >= 60,
        "{result:#}"
    );
}

#[test]
fn a_question_about_the_number_of_players_is_answered() {
    assert_marked(
        "assert input('How many players? ') == '4'",
        &["format"],
        48.0,
    );
}

#[test]
fn the_terminals_line_ends_are_not_the_programs() {
    let dir = TestDir::new();
    dir.write("exact/main.py", stand_in(""));
    dir.run("grade exact --match bytes").exits(0).says("50/50");
}

#[test]
fn the_markers_colour_settings_do_not_reach_a_program() {
    let dir = TestDir::new();
    dir.write("exact/main.py", stand_in("import os; print(os.getenv('CI', ''), os.getenv('CLICOLOR_FORCE', ''), sep='', end='')"));
    dir.shell("CI=true CLICOLOR_FORCE=1 cherryo grade exact --match bytes")
        .exits(0)
        .says("50/50");
}

#[test]
fn a_program_whose_numbers_cannot_be_chosen_gets_leads_and_no_score() {
    let fixed_game = format!("sh: cat <<END\n{}END", repo_text("replays/shortest.txt"));
    for body in [
        &fixed_game,
        "sh: exec cherryo play",
        "OWN_GENERATOR = True; ON_TREE = '0'",
    ] {
        let result = graded(body);
        assert!(
            result["score"].is_null()
                && result["findings"]
                    .to_string()
                    .contains("could not be chosen"),
            "{result:#}"
        );
    }
    assert!(
        graded("OWN_GENERATOR = True; ON_TREE = '0'")
            .to_string()
            .contains("to check: round 1")
    );
}

#[test]
#[ignore = "starts Python afresh for each game, which is slow"]
fn a_program_that_reads_its_spins_from_a_list_is_marked_by_its_lines() {
    assert_marked("OWN_GENERATOR = LISTED = True", &[], 50.0);
    assert_marked(
        "OWN_GENERATOR = LISTED = True; DOG = 3; FACES = '1 2 3 4 bird dog'",
        &["rules", "spinner"],
        37.0,
    );
}

#[test]
fn a_fixed_seed_loses_the_spinner_points() {
    assert_marked("import random; random.seed(1)", &["spinner"], 45.0);
}

#[test]
fn points_need_evidence() {
    assert!(assert_marked("sh: true", &["run"], 0.0).contains("prints nothing"));
    assert!(assert_marked("sh: echo about to; kill -SEGV $$", &["run"], 0.0).contains("about to"));
    assert!(assert_marked("sh: exec yes", &["run"], 0.0).contains("floods"));
    assert!(assert_marked("sh: exec cat >/dev/null", &["run"], 0.0).contains("hangs"));
    assert!(assert_marked("print 'Python 2'", &["run"], 0.0).contains("SyntaxError"));
}

#[test]
fn a_missing_interpreter_is_one_message_and_no_mark() {
    let dir = TestDir::with(&[
        ("class/ann.py", &stand_in("")),
        ("class/bo.py", &stand_in("")),
    ]);
    let ran = dir
        .shell(&format!(
            "PATH=/nowhere '{}' grade --class class --format csv",
            crate::support::BINARY
        ))
        .exits(2);
    assert_eq!(
        ran.err.matches("this machine has no `python3`").count(),
        1,
        "{ran:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_stray_child_is_found_and_killed() {
    assert_marked(&leaves_a_child(7301), &["run"], 45.0);
    assert!(!is_running("7301"));
}

#[test]
fn running_out_of_time_is_for_review() {
    let dir = TestDir::new();
    dir.script("slow", "exec sleep 7302");
    let result = &dir
        .run("grade slow --seconds 1 --format json")
        .exits(2)
        .says("needs a person")
        .results()[0];
    assert_eq!(
        (&result["verdict"], &result["score"]),
        (&"error".into(), &Value::Null)
    );
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    let dir = TestDir::with(&[("tmp/.keep", "")]);
    dir.script("slow", "trap '' HUP INT; sleep 7303 & wait");
    let mut grader = dir
        .command("grade slow")
        .env("TMPDIR", dir.path("tmp"))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !is_running("7303") {
        assert!(grader.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    dir.shell(&format!("kill -INT {}", grader.id())).exits(0);
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    assert!(!is_running("7303") && dir.path("tmp").read_dir().unwrap().count() == 1);
}

#[test]
fn build_with_and_run_work_on_a_scratch_copy() {
    let dir = TestDir::with(&[
        ("hw $(x)/game.py", &stand_in("open('litter', 'w').close()")),
        ("staff/header", "#!/usr/bin/env python3\n"),
    ]);
    dir.run("grade 'hw $(x)' --with staff --build 'cat header game.py > game && chmod +x game' --run {}")
        .exits(0)
        .says("50/50");
    dir.run("grade 'hw $(x)' --run 'python3 {}'")
        .exits(0)
        .says("50/50");
    dir.run("grade 'hw $(x)' --build 'echo error: oops; false' --run {}")
        .exits(1)
        .says("does not build")
        .says("| error: oops")
        .says("score: 0/50");
    dir.run("grade 'hw $(x)' --run 'no-such-program {}'")
        .exits(2)
        .says("cannot start no-such-program");
    assert_eq!(dir.path("hw $(x)").read_dir().unwrap().count(), 1);
}

#[test]
fn feedback_is_kept_with_the_games_behind_it() {
    let dir = TestDir::new();
    dir.write(
        "ann/main.py",
        stand_in("print('\\033[31m<b>hi</b>\\001'); DOG = 3"),
    );
    let report: Value = serde_json::from_str(
        &dir.run("grade ann --keep out --format gradescope")
            .exits(1)
            .out,
    )
    .unwrap();
    let tests = report["tests"].as_array().unwrap();
    assert_eq!(
        tests
            .iter()
            .map(|test| test["score"].as_f64().unwrap())
            .sum::<f64>(),
        report["score"]
    );
    assert!(
        tests
            .iter()
            .chain([&report])
            .all(|part| part["output_format"] == "text")
            && report.get("max_score").is_none()
    );

    let feedback = dir.read("out/ann/feedback.txt");
    let again = feedback
        .lines()
        .find_map(|line| line.trim().strip_prefix("again: "))
        .unwrap();
    dir.shell(&format!("cd ann && {again}"))
        .exits(1)
        .says("and spun a dog, so should have");
    assert!(
        ![feedback.clone(), dir.read("out/ann/game-1.txt")]
            .concat()
            .contains(['\u{1b}', '\u{1}'])
    );
}

/// In a container the session's leader has no number, and `/proc` may be numbered for the world outside.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs user namespaces"]
fn it_marks_from_inside_a_container() {
    let (dir, container) = (TestDir::new(), "unshare --map-root-user --pid --fork");
    dir.write("stray/main.py", stand_in(&leaves_a_child(7304)));
    dir.shell(&format!("{container} --mount-proc cherryo grade stray"))
        .exits(1)
        .says("leaves a child process");
    dir.write("good/main.py", stand_in(""));
    dir.shell(&format!("{container} cherryo grade good --players c,c,c,c"))
        .exits(0)
        .says("50/50");
}
