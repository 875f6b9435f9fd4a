//! What a student is told, from the output that they paste and from the program that they hand in.

use crate::support::{TestDir, kinds, repo_text, stand_in};

fn pasted() -> TestDir {
    TestDir::fixtures("pasted")
}

#[test]
fn what_a_terminal_or_an_editor_leaves_around_a_game_is_ignored() {
    let dir = pasted();
    let game = repo_text("replays/edges.txt");
    dir.write(
        "wrapped.txt",
        format!(
            "λ some shell\n/a/very/long/command/that/wra\npped\n{game}\nSaving session...\n[done]\n"
        ),
    );
    dir.run("check git-bash.txt ide-footer.txt wrapped.txt")
        .exits(0);
}

#[test]
fn the_last_of_several_runs_is_judged() {
    let dir = pasted();
    dir.run("check right-then-wrong.txt")
        .exits(1)
        .says("there are 2 runs here");
    dir.run("check stopped-then-right.txt")
        .exits(0)
        .says("there are 2 runs here");
}

#[test]
fn a_paste_without_its_start_accuses_nobody() {
    pasted()
        .run("check start-missing.txt")
        .exits(2)
        .says("the start of the game is missing")
        .never_says("rules:");
}

#[test]
fn a_total_that_a_named_hazard_left_unchanged_is_wrong() {
    let ran = pasted()
        .run("check stale-total.txt")
        .exits(1)
        .says("stale-total.txt:63")
        .says("should have 6, not 8");
    ran.says("rule: A bird or a dog")
        .says("nothing after line 63 was checked");
}

#[test]
fn our_own_replays_pass_or_name_a_limit() {
    let dir = pasted();
    dir.run("check minus.txt --rules minus.yaml").exits(0);
    dir.run("check three-dice.txt --rules three-dice.yaml")
        .exits(0);
    dir.run("check wide.txt --rules wide.yaml").exits(0);
    dir.write("wider.yaml", dir.read("wide.yaml").replace("0..6", "0..60"));
    dir.run("check wide.txt --rules wider.yaml")
        .exits(2)
        .says("which is the limit");
}

#[test]
fn no_finding_shows_two_lines_that_look_the_same() {
    let result = &pasted()
        .run("check identical-lines.txt --format json")
        .results()[0];
    let is_a_riddle = |finding: &serde_json::Value| {
        !finding["found"].is_null() && finding["found"] == finding["expected"]
    };
    assert!(
        !result["findings"]
            .as_array()
            .unwrap()
            .iter()
            .any(is_a_riddle),
        "{result:#}"
    );
}

#[test]
fn a_missing_line_is_not_paired_with_an_unrelated_one() {
    let text = repo_text("replays/edges.txt").replacen(
        "Press ENTER to continue: \nRound 2\n",
        "Press ENTER now\n",
        1,
    );
    let result = &TestDir::with(&[("out.txt", &text)])
        .run("check out.txt --format json")
        .results()[0];
    let round = result["findings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|finding| finding["code"] == "wording-round")
        .unwrap();
    assert!(
        round["found"].is_null() && round["message"].as_str().unwrap().contains("missing"),
        "{result:#}"
    );
}

#[cfg(unix)]
#[test]
fn a_finding_has_the_lines_the_rule_and_a_command_and_none_of_our_own_terms() {
    let dir = TestDir::with(&[("game.py", &stand_in("DOG = 3"))]);
    let mut ran = dir
        .run("grade game.py")
        .exits(1)
        .says("and spun a dog, so should have")
        .says("rule: A bird or a dog")
        .says("  >  ");
    for term in [
        "steered",
        "watched",
        "face",
        "token",
        "measured",
        "game-1.txt",
    ] {
        ran = ran.never_says(term);
    }
    let again = ran
        .out
        .lines()
        .find_map(|line| line.trim().strip_prefix("again: "))
        .unwrap();
    dir.shell(again)
        .exits(1)
        .says("and spun a dog, so should have");
}

#[cfg(unix)]
#[test]
fn grade_still_finds_a_line_that_the_program_adds_before_or_after_the_game() {
    for habit in [
        "print('Homework 3')",
        "import atexit; atexit.register(print, 'Goodbye')",
    ] {
        TestDir::with(&[("game.py", &stand_in(habit))])
            .run("grade game.py")
            .exits(1)
            .says("[extra-line]");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs g++"]
fn one_mistake_is_one_finding() {
    let dir = TestDir::of_folder("tests/students/odd");
    let results = dir
        .run("grade hazard-at-1.py rand-mod-7.cpp --format json")
        .says("spill never comes up")
        .says("picked 0")
        .results();
    assert_eq!(
        Vec::from_iter(results.iter().map(kinds)),
        [["rules"], ["spinner"]],
        "{results:#?}"
    );
    dir.write("finishes.cpp", crate::cpp::planted("FINISHES_ROUND"));
    assert_eq!(
        kinds(&dir.run("grade finishes.cpp --format json").results()[0]),
        ["rules"]
    );
}

#[cfg(unix)]
#[test]
fn the_markers_page_opens_on_who_needs_a_person_and_says_how_to_mark_them() {
    let own = stand_in("OWN_GENERATOR = True");
    let dir = crate::marks::graded(&[
        ("ada_1001_501_main.py", crate::marks::GREEDY_DOG),
        ("zoe_1002_502_main.py", own.as_bytes()),
    ]);
    let page = dir.run("marks kept --format html").out;
    let (first, rest) = page.split_once("<h2>Scores").unwrap();
    assert!(
        first.contains("needs a person")
            && first.contains("Welcome to Hi Ho!")
            && !first.contains("ada"),
        "{first}"
    );
    assert!(
        rest.split("<h2>Class")
            .next()
            .unwrap()
            .contains("href=\"#student-1\"")
    );
    let lines = first
        .split("<pre tabindex=\"0\">")
        .last()
        .unwrap()
        .split("</pre>")
        .next()
        .unwrap();
    dir.write(
        "kept/decisions.yaml",
        lines.replace("YOUR_MARK", "44").replace("&quot;", "\""),
    );
    dir.run("marks kept").says("44/50");
}
