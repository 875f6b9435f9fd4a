//! A marks folder loses nothing: through regrades, kills, decisions and a marker's edits.

use std::process::Stdio;
use std::time::Duration;

use crate::class::zip;
use crate::marks::{GRADE, GREEDY_DOG, RIGHT, feedback, graded};
use crate::support::TestDir;

const CLASS: [(&str, &[u8]); 2] = [
    ("ada_1001_501_main.py", RIGHT),
    ("bo_1002_502_main.py", GREEDY_DOG),
];

#[test]
fn a_regrade_keeps_the_folders_rules_and_other_rules_need_everyone_regraded() {
    let dir = TestDir::with(&[(
        "double.yaml",
        "extends: assignment\ngrading: {rubric: {rules: {points: 75}}}\n",
    )]);
    dir.write("class.zip", zip(&CLASS));
    dir.run(&format!("{GRADE} --rules double.yaml"));
    dir.run(&format!("{GRADE} --only bo"))
        .says("92/100")
        .exits(1);
    assert!(
        dir.read("kept/bo_1002/feedback.txt")
            .contains("rules: double.yaml")
    );
    dir.run(&format!("{GRADE} --only bo --rules assignment"))
        .exits(2)
        .says("ada (1001) was marked by other rules");
    dir.run("marks kept").says("100/100");
    dir.run(&format!("{GRADE} --rules assignment"));
    dir.run("marks kept").says("50/50").never_says("/100");
}

#[test]
fn the_same_id_under_a_new_name_is_one_student() {
    let dir = graded(&CLASS);
    dir.write("class.zip", zip(&[("bonew_1002_503_main.py", RIGHT)]));
    dir.run(GRADE).exits(0);
    let rows = dir
        .run("marks kept --format csv")
        .exits(0)
        .says("bonew,1002,false,50")
        .out;
    assert_eq!(rows.lines().count(), 3, "{rows}");
}

#[test]
fn two_files_of_one_name_are_both_kept() {
    let dir = TestDir::new();
    for (folder, script) in [("a", RIGHT), ("b", GREEDY_DOG)] {
        dir.write(&format!("{folder}/game.py"), script);
        dir.run(&format!("grade {folder}/game.py --keep kept"));
    }
    dir.run("marks kept").says("50/50").says("42/50");
}

#[test]
fn after_a_kill_the_rest_are_not_yet_marked_and_grading_carries_on() {
    let dir = TestDir::with(&[("gate/.keep", "")]);
    dir.write(
        "class.zip",
        zip(&[
            CLASS[0],
            (
                "bo_1002_502_main.py",
                crate::support::stand_in(&format!(
                    "import os, signal\nif not os.path.exists({:?}): signal.pause()",
                    dir.path("gate/open")
                ))
                .as_bytes(),
            ),
        ]),
    );
    let command = format!("{GRADE} --allow gate --jobs 1");
    let mut grader = dir
        .command(&command)
        .env("TMPDIR", dir.path("gate"))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !dir.path("kept/ada_1001/result.json").exists() {
        assert!(grader.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    grader.kill().unwrap();
    grader.wait().unwrap();

    dir.run("marks kept")
        .exits(2)
        .says("Not yet marked")
        .says("50/50");
    dir.write("gate/open", "");
    dir.run(&command)
        .exits(0)
        .says("1 student was marked already");
    dir.run("marks kept").exits(0).says("2 passed");
}

#[test]
fn no_command_writes_over_its_input() {
    let dir = graded(&CLASS);
    dir.run("marks kept --feedback class.zip")
        .exits(2)
        .says("holds more than feedback");
    assert_eq!(std::fs::read(dir.path("class.zip")).unwrap(), zip(&CLASS));
    dir.run("marks kept --feedback back.zip").exits(1);
    dir.run("marks kept --feedback back.zip").exits(1);

    dir.write("class/ada/main.py", RIGHT);
    for keep in ["class", "./class/marks"] {
        dir.run(&format!("grade --class class --keep {keep}"))
            .exits(2)
            .says("own folder");
    }
    dir.run("grade --class class --with .")
        .exits(2)
        .says("into every submission");
}

#[test]
fn a_markers_edit_of_feedback_outlives_a_regrade_and_is_handed_back() {
    let dir = graded(&CLASS);
    let edited = dir.read("kept/bo_1002/feedback.txt") + "See me.\n";
    dir.write("kept/bo_1002/feedback.txt", &edited);
    dir.run(&format!("{GRADE} --only bo"))
        .says("has been edited");
    assert_eq!(dir.read("kept/bo_1002/feedback.txt"), edited);
    dir.run("marks kept --feedback back.zip");
    assert_eq!(feedback(&dir, "bo_1002_502_feedback.txt"), edited);
    dir.write("kept/decisions.yaml", "students: {bo: {score: 45}}");
    dir.run("marks kept --feedback back.zip")
        .exits(2)
        .says("Score: 45/50");
}

#[test]
fn decisions_are_read_under_any_likely_name_and_a_typo_in_a_score_is_an_error() {
    let dir = graded(&CLASS);
    dir.write("kept/Decisions/notes.txt", "A folder is not the file.");
    for name in ["decisions.yml", "Decisions.yaml", "decisions.yaml.txt"] {
        dir.write(&format!("kept/{name}"), "students: {bo: {score: 50}}");
        dir.run("marks kept --feedback back.zip")
            .exits(0)
            .says("2 passed");
        assert!(!feedback(&dir, "bo_1002_502_feedback.txt").contains("dog"));
        std::fs::remove_file(dir.path(&format!("kept/{name}"))).unwrap();
    }
    for score in ["490", "+2"] {
        dir.write(
            "kept/decisions.yaml",
            format!("students: {{bo: {{score: {score}}}}}"),
        );
        dir.run("marks kept")
            .exits(2)
            .says("decisions.yaml:1")
            .says("from 0 to 50");
    }
}

#[test]
fn feedback_quotes_what_it_cites_and_repeats_the_options() {
    let text = {
        let dir = TestDir::new();
        dir.write("class.zip", zip(&CLASS[1..]));
        dir.run(&format!("{GRADE} --run 'python3 {{}}'"));
        dir.read("kept/bo_1002/feedback.txt")
    };
    assert!(
        text.contains("--program . --run 'python3 {}'") && text.contains("| A dog took"),
        "{text}"
    );
}

#[test]
fn a_markers_tests_and_points_by_hand_reach_the_gradebook() {
    let rules = "extends: assignment\ngrading:\n  by_hand: {style: 10}\n  tests:\n    - {name: greets, typed: [H, Zed], prints: Welcome Zed, points: 3}\n    - {name: scolds, typed: [X], prints: Naughty, points: 2}\n";
    let dir = TestDir::with(&[
        ("hw.yaml", rules),
        (
            "export.csv",
            "Student,ID,Section,HW (1)\nAda,1001,1,\nBo,1002,1,\n",
        ),
    ]);
    dir.write("class.zip", zip(&CLASS));
    dir.run(&format!("{GRADE} --rules hw.yaml"))
        .exits(2)
        .says("no points yet for style");
    dir.write(
        "kept/decisions.yaml",
        "students: {1001: {by_hand: {style: 8}}}",
    );
    let filled = dir
        .run("marks kept --gradebook export.csv --feedback back.zip")
        .says("not yet marked");
    assert_eq!(
        filled.out,
        "Student,ID,Section,HW (1)\nAda,1001,1,61\nBo,1002,1,\n"
    );
    let text = feedback(&dir, "ada_1001_501_feedback.txt");
    assert!(
        text.contains("greets 3/3, scolds 0/2 and style 8/10")
            && text.contains("does not print `Naughty`"),
        "{text}"
    );
    dir.run("marks kept --format html").says("style 8");
}

#[test]
fn a_waived_failure_leaves_no_score_until_the_marker_gives_one() {
    let dir = graded(&[("ada_1001_501_main.py", b"import os\nos.abort()")]);
    dir.write("kept/decisions.yaml", "waive: [crash]");
    dir.run("marks kept")
        .exits(2)
        .says("kept some of the game from being tried")
        .never_says("0/50");
    dir.write(
        "kept/decisions.yaml",
        "waive: [crash]\nstudents: {1001: {score: 30}}",
    );
    dir.run("marks kept").says("30/50");
}

#[test]
fn only_a_file_called_decisions_is_read_as_one() {
    let dir = graded(&CLASS[..1]);
    for name in ["revisions.txt", "sections.txt"] {
        dir.write(&format!("kept/{name}"), "students: {1001: {score: 3}}");
    }
    dir.run("marks kept").exits(0).says("50/50");
}

#[test]
fn a_folder_has_one_writer_and_is_completed_after_a_kill() {
    let dir = graded(&CLASS);
    let other_grader = std::fs::File::open(dir.path("kept")).unwrap();
    other_grader.lock().unwrap();
    dir.run(GRADE).exits(2).says("another cherryo is writing");
    drop(other_grader);

    // This is what a kill leaves just after one student's record was written.
    let feedback = dir.read("kept/ada_1001/feedback.txt");
    dir.shell("cd kept && rm -r ada_1001/source ada_1001/feedback.txt bo_1002 && touch ada_1001/.cherryo-draft-1").exits(0);
    dir.run(GRADE).says("1 student was marked already");
    assert_eq!(dir.read("kept/ada_1001/feedback.txt"), feedback);
    assert!(
        dir.path("kept/ada_1001/source").exists()
            && !dir.path("kept/ada_1001/.cherryo-draft-1").exists()
    );
}
