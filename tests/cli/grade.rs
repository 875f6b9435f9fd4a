//! `grade` with no compiler: the students here are shell scripts, most of them round `cherryo play`.

use std::time::Duration;

use serde_json::Value;

use crate::support::{Desk, kinds, repo_text};

fn graded(body: &str) -> Value {
    let desk = Desk::new();
    desk.script("it's; mine", body);
    desk.run("grade \"it's; mine\" --format json")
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

fn is_running(marker: &str) -> bool {
    Desk::new()
        .shell("ps -A -o args")
        .exits(0)
        .out
        .lines()
        .any(|line| line == format!("sleep {marker}"))
}

#[test]
fn a_correct_program_gets_full_marks_from_sixty_games() {
    let result = graded("exec cherryo play");
    assert_eq!(
        (&result["verdict"], &result["score"], &result["max_score"]),
        (&"pass".into(), &50.into(), &50.into())
    );
    assert!(result["games"].as_u64().unwrap() >= 60);
}

#[test]
fn each_mistake_is_charged_once_to_its_own_part() {
    assert_marked(
        "exec cherryo play --set spinner.dog.amount=3",
        &["rules"],
        42.0,
    );
    assert_marked(
        "exec cherryo play --set words.on_tree=0 --set messages.round=null",
        &["format", "format"],
        46.0,
    );
    assert!(
        assert_marked(
            "exec cherryo play --set spinner.dog.weight=0",
            &["spinner"],
            45.0
        )
        .contains("a dog never comes up")
    );
    assert!(
        assert_marked(
            "exec cherryo play --set spinner.4.weight=3",
            &["spinner"],
            45.0
        )
        .contains("a 4 comes up too often")
    );
}

#[test]
fn reworded_prompts_are_answered() {
    let prompts = "--set 'messages.ask_kind=Seat {seat}, (h)uman or (c)omputer? ' --set 'messages.ask_name=Who are you? '";
    let result = graded(&format!(
        "exec cherryo play {prompts} --set 'messages.after_standings=Ready> '"
    ));
    assert!(
        kinds(&result).iter().all(|kind| *kind == "format")
            && result["games"].as_u64().unwrap() >= 60,
        "{result:#}"
    );
}

#[test]
fn a_question_about_the_number_of_players_is_answered() {
    assert_marked(
        "printf 'How many players? '; read n; exec cherryo play --set seats=$n",
        &["format"],
        48.0,
    );
}

#[test]
fn the_terminals_line_ends_are_not_the_programs() {
    let desk = Desk::new();
    desk.script("exact", "exec cherryo play");
    desk.run("grade exact --match bytes").exits(0).says("50/50");
}

#[test]
fn the_markers_colour_settings_do_not_reach_a_program() {
    let desk = Desk::new();
    desk.script(
        "exact",
        r#"printf %s "$CI$CLICOLOR_FORCE"; exec cherryo play"#,
    );
    desk.shell("CI=true CLICOLOR_FORCE=1 cherryo grade exact --match bytes")
        .exits(0)
        .says("50/50");
}

#[test]
fn a_variant_with_questions_is_played_and_marked() {
    let desk = Desk::new();
    desk.script("fox", "exec cherryo play --rules steal");
    desk.run("grade fox --rules steal").exits(0).says("50/50");
}

#[test]
fn one_fixed_game_loses_the_spinner_points() {
    assert_marked(
        &format!("cat <<END\n{}END", repo_text("replays/shortest.txt")),
        &["spinner"],
        45.0,
    );
    assert_marked("exec cherryo play --seed 1", &["spinner"], 45.0);
}

#[test]
fn points_need_evidence() {
    assert!(assert_marked("true", &["run"], 0.0).contains("prints nothing"));
    assert!(assert_marked("echo about to; kill -SEGV $$", &["run"], 0.0).contains("about to"));
    assert!(assert_marked("exec yes", &["run"], 0.0).contains("floods"));
    assert!(assert_marked("exec cat >/dev/null", &["run"], 0.0).contains("hangs"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_stray_child_is_found_and_killed() {
    assert_marked("sleep 7301 & exec cherryo play", &["run"], 45.0);
    assert_marked(
        "setsid sleep 7301 </dev/null & exec cherryo play",
        &["run"],
        45.0,
    );
    assert!(!is_running("7301"));
}

#[test]
fn running_out_of_time_is_for_review() {
    let desk = Desk::new();
    desk.script("slow", "exec sleep 7302");
    let result = &desk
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
    let desk = Desk::with(&[("tmp/.keep", "")]);
    desk.script("slow", "trap '' HUP INT; sleep 7303 & wait");
    let mut grader = desk
        .command("grade slow")
        .env("TMPDIR", desk.path("tmp"))
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !is_running("7303") {
        assert!(grader.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    desk.shell(&format!("kill -INT {}", grader.id())).exits(0);
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    assert!(!is_running("7303") && desk.path("tmp").read_dir().unwrap().count() == 1);
}

#[test]
fn build_with_and_run_work_on_a_scratch_copy() {
    let desk = Desk::with(&[
        ("hw $(x)/game.in", "touch litter; exec cherryo play"),
        ("staff/header", "#!/bin/sh\n"),
    ]);
    desk.run("grade 'hw $(x)' --with staff --build 'cat header game.in > game && chmod +x game'")
        .exits(0)
        .says("50/50");
    desk.run("grade 'hw $(x)' --run 'sh {}'")
        .exits(0)
        .says("50/50");
    desk.run("grade 'hw $(x)' --build 'echo error: oops; false'")
        .exits(1)
        .says("does not build")
        .says("| error: oops")
        .says("score: 0/50");
    desk.run("grade 'hw $(x)' --run 'no-such-program {}'")
        .exits(2)
        .says("cannot start no-such-program");
    assert_eq!(desk.path("hw $(x)").read_dir().unwrap().count(), 1);
}

#[test]
fn feedback_is_kept_with_the_games_behind_it() {
    let desk = Desk::new();
    desk.script(
        "ann",
        "printf '\\033[31m<b>hi</b>\\001\\n'; exec cherryo play --set spinner.dog.amount=3",
    );
    let report: Value = serde_json::from_str(
        &desk
            .run("grade ann --keep out --format gradescope")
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

    let feedback = desk.read("out/ann/feedback.txt");
    let cited = feedback
        .split("--> ")
        .nth(1)
        .unwrap()
        .split(':')
        .next()
        .unwrap();
    desk.run(&format!("check out/ann/{cited}"))
        .exits(1)
        .says("rules:");
    assert!(
        ![feedback.clone(), desk.read("out/ann/game-1.txt")]
            .concat()
            .contains(['\u{1b}', '\u{1}'])
    );
}

/// In a container the session's leader has no number, and `/proc` may be numbered for the world outside.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs user namespaces"]
fn it_marks_from_inside_a_container() {
    let (desk, container) = (Desk::new(), "unshare --map-root-user --pid --fork");
    desk.script("stray", "setsid sleep 7304 </dev/null & exec cherryo play");
    desk.shell(&format!("{container} --mount-proc cherryo grade stray"))
        .exits(1)
        .says("leaves a child process");
    desk.script("good", "exec cherryo play");
    desk.shell(&format!(
        "{container} cherryo grade good --players c,c,c,c --seconds 5"
    ))
    .exits(0)
    .says("50/50");
}
