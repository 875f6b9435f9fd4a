//! The four example homeworks: their dialogue, their tests, and programs for them in three languages.

use serde_json::Value;

use crate::support::{TestDir, kinds, repo, repo_text};

const GAMES: [&str; 4] = ["pig", "chutes", "craps", "left-center-right"];

fn homework(game: &str) -> TestDir {
    TestDir::of_folder(&format!("examples/homework/{game}"))
}

/// A homework's right Python program, with some text changed.
fn changed(game: &str, changes: &[(&str, &str)]) -> Value {
    let mut source = repo_text(&format!(
        "tests/students/handouts/{game}/right-python/main.py"
    ));
    for (from, to) in changes {
        assert!(source.contains(from), "{from}");
        source = source.replace(from, to);
    }
    let dir = homework(game);
    dir.write("student/main.py", source);
    dir.run("grade student --rules rules.yaml --format json")
        .results()
        .remove(0)
}

fn codes(result: &Value) -> Vec<&str> {
    result["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|finding| finding["code"].as_str())
        .collect()
}

#[test]
fn each_sample_replays_to_the_byte_and_passes_check() {
    for game in GAMES {
        let dir = homework(game);
        assert_eq!(
            dir.run("replay sample.yaml").exits(0).out,
            dir.read("sample.txt")
        );
        dir.run("check sample.txt --rules rules.yaml").exits(0);
    }
}

#[test]
fn odds_and_lint_work_on_each() {
    for game in GAMES {
        let dir = homework(game);
        dir.run("odds rules.yaml --games 200")
            .exits(0)
            .says("rounds");
        dir.run("rules lint rules.yaml").exits(0);
    }
}

#[test]
fn cover_catches_every_planted_mistake_and_its_logs_verify() {
    let assignment = TestDir::with(&[("rules.yaml", "extends: assignment")]);
    for dir in GAMES.map(homework).into_iter().chain([assignment]) {
        let summary: Value = serde_json::from_str(
            &dir.run("rules cover rules.yaml logs --format json")
                .exits(0)
                .out,
        )
        .unwrap();
        assert!(
            summary["planted"].as_u64() > Some(10) && summary["caught"] == summary["planted"],
            "{summary:#}"
        );
        assert_eq!(summary["steerable"], true);
        dir.run("verify logs").exits(0);
        dir.shell("cherryo check logs/*.txt --rules rules.yaml")
            .exits(0);
    }
}

#[test]
fn cover_warns_of_rules_that_hide_a_draw() {
    let rules = "extends: assignment\ncounters: {luck: {max: 1}}\nhooks: {after_spin: hide}\n\
                 script: |\n  fn hide(face) { this.set_count(\"luck\", this.draw(\"luck\", 0..=1)); }\n";
    TestDir::with(&[("hidden.yaml", rules)])
        .run("rules cover hidden.yaml logs --set seats=1")
        .exits(0)
        .says("cannot be steered");
}

#[test]
fn play_complains_in_the_handouts_words_and_keeps_each_game_in_its_own_log() {
    let dir = homework("pig");
    let typed = format!("Ada\n{}", "x\nh\ny\n".repeat(60));
    let ran = dir
        .pipe(
            "play --rules rules.yaml --set cherries=2 --seed 1 --record game.yaml",
            &typed,
        )
        .says("Please enter r or h.");
    assert_eq!(ran.out.matches("What is your name?").count(), 1);
    for log in ["game.yaml", "game-2.yaml"] {
        assert_eq!(
            dir.run(&format!("replay {log}"))
                .exits(0)
                .out
                .matches(" wins, ")
                .count(),
            1
        );
    }
}

#[test]
fn a_no_at_the_start_ends_the_program() {
    let dir = homework("chutes");
    let played = dir
        .pipe("play --rules rules.yaml", "n\n")
        .exits(0)
        .says("Maybe next time.")
        .never_says("How many");
    assert_eq!(
        dir.pipe("replay - --rules rules.yaml", "spins: [{ask_start: n}]")
            .out,
        played.out
    );
}

#[test]
fn a_mistake_in_the_dialogue_or_the_seating_is_an_error_that_says_what_to_write() {
    let dir = homework("pig");
    for (list, cause, help) in [
        (
            "opening: [welcom]",
            "unknown message",
            "did you mean `welcome`?",
        ),
        (
            "turn_start: [ask_name]",
            "cannot be answered here",
            "{each_seat: [ask_name]}",
        ),
        (
            "round_end: [again]",
            "cannot be answered here",
            "this.choose",
        ),
    ] {
        dir.write(
            "child.yaml",
            format!("extends: rules.yaml\ndialogue:\n  {list}\n"),
        );
        dir.run("rules show child.yaml")
            .exits(2)
            .says("child.yaml:3")
            .says(cause)
            .says(help);
    }
    dir.write(
        "log.yaml",
        "rules: rules.yaml\nplayers: [Ada, Bo]\nspins: [1]\n",
    );
    dir.run("replay log.yaml")
        .exits(2)
        .says("log.yaml:2")
        .says("seat 2 must be a computer");
    dir.run("replay sample.yaml --players Ada")
        .exits(2)
        .says("cannot seat 1");
}

#[test]
fn check_judges_the_last_game_of_a_run_that_plays_again() {
    let dir = homework("pig");
    let sample = dir.read("sample.txt");
    let first = sample
        .replace("Score: Ada 8, Computer 0", "Score: Ada 9, Computer 0")
        .replace("? n\nThanks for playing!\n", "? y\n");
    let two_games = first + sample.split_once("Ada\n").unwrap().1;
    dir.write("two.txt", &two_games);
    dir.run("check two.txt --rules rules.yaml")
        .exits(0)
        .says("there are 2 games here");
    dir.write("four.txt", two_games.repeat(2));
    dir.run("check four.txt --rules rules.yaml")
        .exits(0)
        .says("there are 4 games here");
}

#[test]
fn verify_plays_a_sample_with_its_bad_answers_through_a_program() {
    for game in GAMES {
        let program = repo(&format!("tests/students/handouts/{game}/right-python"));
        let dir = homework(game);
        dir.run(&format!(
            "verify sample.yaml --program '{}'",
            program.display()
        ))
        .exits(0);
        assert_eq!(
            dir.run(&format!(
                "replay sample.yaml --program '{}'",
                program.display()
            ))
            .out,
            dir.read("sample.txt")
        );
    }
}

#[test]
fn a_bad_answer_that_is_taken_and_a_start_that_is_not_declined_are_found() {
    assert_eq!(
        codes(&changed("left-center-right", &[("<= 6", "<= 7")])),
        ["takes-bad-answer"]
    );
    assert_eq!(
        codes(&changed(
            "left-center-right",
            &[("Please enter a number", "Pick one")]
        )),
        ["wording-ask-seats"]
    );
    assert_eq!(
        kinds(&changed(
            "chutes",
            &[("print(\"Maybe next time.\")\n        return", "pass")]
        )),
        ["rules"]
    );
}

#[test]
fn a_score_that_is_not_reset_is_found_in_a_second_game() {
    let dir = homework("pig");
    let source = repo_text("tests/students/pig.py");
    dir.write("class/right.py", &source);
    dir.write(
        "class/stale.py",
        source.replace("    scores[:] = [0, 0]\n", ""),
    );
    let results = dir
        .run("grade --class class --rules rules.yaml --format json")
        .results();
    assert_eq!(
        Vec::from_iter(results.iter().map(codes)),
        [vec![], vec!["second-game"]],
        "{results:#?}"
    );
}

#[test]
fn other_ways_of_drawing_get_full_marks() {
    for draw in [
        "7 - random.randint(1, 6)",
        "int(random.random() * 6) + 1",
        "random.choice('ab') and random.SystemRandom().randrange(6) + 1",
    ] {
        let result = changed("craps", &[("random.randint(1, 6)", draw)]);
        assert_eq!(result["score"], 50, "{draw}: {result:#}");
    }
}

#[test]
fn every_way_to_leave_python_keeps_its_exit_status() {
    for leave in ["import sys; sys.exit(3)", "exit(3)", "raise SystemExit(3)"] {
        let thanks = "print(\"Thanks for playing!\")";
        let result = changed("pig", &[(thanks, &format!("{thanks}; {leave}"))]);
        assert_eq!(codes(&result), ["exit-status"], "{leave}: {result:#}");
    }
}

#[test]
fn a_die_that_is_dealt_from_a_kept_list_needs_a_person() {
    let dealt = "DECK.pop() if DECK else DECK.extend(random.sample(range(1, 7), 6)) or DECK.pop()";
    let result = changed(
        "pig",
        &[
            ("random.randint(1, 6)", dealt),
            ("import random", "import random\nDECK = []"),
        ],
    );
    assert!(result["score"].is_null(), "{result:#}");
}

fn assert_marked_as_labelled(folder: &str, game: &str) {
    let labels: Value =
        serde_json::from_str(&repo_text(&format!("tests/students/{folder}/labels.json"))).unwrap();
    let rules = if game == "cherry-o" {
        "assignment".into()
    } else {
        repo(&format!("examples/homework/{game}/rules.yaml"))
    };
    let dir = TestDir::of_folder(&format!("tests/students/{folder}/{game}"));
    for result in dir
        .run(&format!(
            "grade --class . --rules '{}' --format json",
            rules.display()
        ))
        .results()
    {
        let name = format!("{game}/{}", result["student"].as_str().unwrap());
        let (_, label) = labels
            .as_object()
            .unwrap()
            .iter()
            .find(|(key, _)| key.split('.').next() == Some(&name))
            .unwrap();
        assert_eq!(Value::from(kinds(&result)), label["broken"], "{result:#}");
        assert_eq!(
            result["score"] == 50,
            kinds(&result).is_empty(),
            "{result:#}"
        );
        let lacks_a_log = |finding: &Value| {
            finding["kind"] == "rules"
                && finding["log"].is_null()
                && finding["code"] != "second-game"
        };
        assert!(
            !result["findings"]
                .as_array()
                .unwrap()
                .iter()
                .any(lacks_a_log),
            "{result:#}"
        );
    }
}

#[test]
#[ignore = "needs g++ and a JDK"]
fn each_program_for_the_handouts_gets_what_its_label_says() {
    for game in GAMES {
        assert_marked_as_labelled("handouts", game);
    }
}

#[test]
#[ignore = "needs g++ and a JDK"]
fn each_program_that_was_written_later_gets_what_its_label_says() {
    for game in GAMES.into_iter().chain(["cherry-o"]) {
        assert_marked_as_labelled("unseen-games", game);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_steered_under_the_markers_own_commands_too() {
    let dir = homework("craps");
    dir.write(
        "student/Main.java",
        repo_text("tests/students/handouts/craps/right-java/Main.java"),
    );
    for options in [
        "--run 'java {}'",
        "--build 'javac -d out {}' --run 'java -cp out Main'",
    ] {
        dir.run(&format!("grade student --rules rules.yaml {options}"))
            .exits(0)
            .says("50/50");
    }
}

/// Returns a folder with Going to Boston, cut to one round, and a right program for it.
fn boston() -> TestDir {
    let rules = repo_text("tests/fixtures/games/boston.yaml").replace("{rounds: 3}", "{rounds: 1}");
    let source = repo_text("tests/students/boston.py").replace("ROUNDS = 3", "ROUNDS = 1");
    TestDir::with(&[("rules.yaml", &rules), ("student/main.py", &source)])
}

#[test]
#[ignore = "plans games of six dice a turn"]
fn a_tie_a_listed_bad_answer_and_lines_that_start_alike_are_each_charged_rightly() {
    let int_first = "while not 2 <= (count := int(input('How many players (2-4)? '))) <= 4:\n        \
                     print('Please enter a number from 2 to 4.')\n    return count\n    return int(";
    let dir = boston();
    let cases = [
        ("right", "die >= 5", "die > 4"),
        ("tie", "scores.count(best) > 1", "False"),
        ("five", "return int(", int_first),
        ("four", "die >= 5", "die >= 4"),
    ];
    let source = dir.read("student/main.py");
    for (name, from, to) in cases {
        assert!(source.contains(from), "{from}");
        dir.write(&format!("class/{name}/main.py"), source.replace(from, to));
    }
    let results = dir
        .run("grade --class class --rules rules.yaml --format json")
        .results();
    let [five, four, right, tie] = &results[..] else {
        panic!("{results:?}")
    };
    assert_eq!(codes(right), [""; 0]);
    assert_eq!(kinds(tie), ["rules"]);
    assert_eq!(
        tie["findings"][0]["rule"],
        "Equal highest scores are a tie."
    );
    assert_eq!(kinds(five), ["run"]);
    assert_eq!(kinds(four), ["rules"]);
    assert_eq!(
        four["findings"][0]["rule"],
        "Anything under 5 loses the total."
    );
}

#[test]
fn check_takes_the_wrong_kind_of_result_for_a_broken_rule() {
    let dir = boston();
    let turn = |last| {
        format!(
            "roll, {}{{die: {last}}}, {{gamble: n}}",
            "{die: 1}, ".repeat(5)
        )
    };
    let transcript = |last| {
        let log = format!(
            "{{rules: rules.yaml, players: [Ada, Bo], spins: [{}, {}]}}",
            turn(1),
            turn(last)
        );
        dir.pipe("replay -", &log).exits(0).out
    };
    let check = |text: String| {
        dir.pipe("check - --rules rules.yaml --format json", &text)
            .results()
            .remove(0)
    };
    let (tie, win) = ("It's a tie at 3 points!", "Bo wins with 4 points!");
    let one_winner = "Ada wins with 3 points!";
    assert_eq!(
        codes(&check(transcript(1).replace(tie, one_winner))),
        ["wrong-winner"]
    );
    assert_eq!(
        codes(&check(
            transcript(2).replace(win, "It's a tie at 4 points!")
        )),
        ["wrong-winner"]
    );
    for own_words in [
        "Ada and Bo wins with 3 points!",
        "Ada wins with 3 points!\nBo wins with 3 points!",
        "A draw!",
        "Ada wins with 3 points!\nAnd so does Bo!",
    ] {
        let result = check(transcript(1).replace(tie, own_words));
        assert!(!kinds(&result).contains(&"rules"), "{own_words}");
    }
}

#[test]
fn a_listed_bad_answer_is_among_the_tests_unless_it_is_good() {
    let dir = homework("craps");
    let cover = |answer: &str| {
        dir.run(&format!(
            "rules cover rules.yaml cover-{answer} --set messages.bet.bad_answers=[{answer}]"
        ))
    };
    cover("five").exits(0);
    dir.shell("grep -l '{bet: five}' cover-five/cover-[0-9]*.yaml")
        .exits(0);
    cover("1").exits(2).says("`1` is a good answer to `bet`");
    dir.run("rules show rules.yaml --set messages.welcome.bad_answers=[x]")
        .exits(2)
        .says("add `retry`");
}
