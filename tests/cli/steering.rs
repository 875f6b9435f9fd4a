//! Real C++ students, played with chosen spins. These need compilers, so they run only on request.

use serde_json::Value;

use crate::cpp::planted;
use crate::support::{TestDir, kinds, repo, repo_text};

fn with_habit(habit: &str, bug: &str) -> String {
    format!("#define HABIT {habit}\n{}", planted(bug))
}

fn handout() -> TestDir {
    TestDir::new().copy(&["replays/handout.yaml", "replays/handout.txt"])
}

#[test]
#[ignore = "needs g++"]
fn a_habit_gets_its_fair_mark_and_hides_no_mistake() {
    let habits = [
        ("RANDOM_WORDING", 50),
        ("SCALES_RAND", 50),
        ("SPINS_IN_HUNDREDS", 50),
        ("STANDARD_ENGINE", 50),
        ("TREE_IN_REFUSAL", 50),
        ("ERASED_ANIMATION", 50),
        ("RAW_TERMINAL", 50),
        ("ENTER_TWICE", 50),
        ("ENTER_H_OR_C", 48),
        ("YES_OR_NO", 48),
        ("LONGER_NAME_PROMPT", 48),
        ("GETLINE_AFTER_CIN", 48),
        ("SYSTEM_PAUSE", 48),
        ("KINDS_FIRST", 48),
        ("START_PAUSE", 46),
        ("THIRD_PERSON", 46),
    ];
    let bugs = [
        "OVERSHOOT_WINS",
        "NEGATIVE_BASKET",
        "FINISHES_ROUND",
        "ROUND_COUNT_SHORT",
    ];
    for ((habit, fair), bug) in habits.into_iter().zip(bugs.into_iter().cycle()) {
        let dir = TestDir::with(&[
            ("a.cpp", &with_habit(habit, "NONE")),
            ("b.cpp", &with_habit(habit, bug)),
        ]);
        let results = dir
            .run("grade a.cpp b.cpp --set grading.flags=-O0 --format json")
            .results();
        assert_eq!(results[0]["score"], fair, "{habit}: {:#}", results[0]);
        assert_eq!(
            results[1]["score"],
            fair - 8,
            "{habit} {bug}: {:#}",
            results[1]
        );
    }
}

#[test]
#[ignore = "needs g++ and clang++"]
fn the_handouts_log_replays_through_a_program() {
    let dir = handout();
    for habit in [
        "RANDOM_WORDING",
        "SCALES_RAND",
        "SPINS_IN_HUNDREDS",
        "STANDARD_ENGINE",
    ] {
        dir.write("a.cpp", with_habit(habit, "NONE"));
        dir.run("verify handout.yaml --program a.cpp").exits(0);
    }
    let clang = "--set grading.compiler=clang++ --set grading.flags=-stdlib=libc++";
    dir.run(&format!("verify handout.yaml --program a.cpp {clang}"))
        .exits(0);

    dir.write(
        "a.cpp",
        planted("NONE").replace("int main() {", "int main() { ios::sync_with_stdio(false);"),
    );
    dir.write("with/Makefile", "game: a.cpp\n\tg++ a.cpp -o game\n");
    dir.run("verify handout.yaml --program a.cpp --with with --build make")
        .exits(0);
    for style in ["multi-file", "printf.cpp"] {
        let program = repo(&format!("tests/students/{style}"));
        dir.run(&format!(
            "verify handout.yaml --program '{}'",
            program.display()
        ))
        .exits(0);
    }

    dir.write("a.cpp", with_habit("OWN_GENERATOR", "NONE"));
    dir.run("verify handout.yaml --program a.cpp")
        .exits(2)
        .says("CHERRYO_SPINS");
}

#[test]
#[ignore = "needs g++"]
fn the_cover_logs_pass_a_right_program_and_fail_each_wrong_one() {
    let dir = TestDir::new();
    dir.run("rules cover assignment logs").exits(0);
    for bug in [
        "NONE",
        "OVERSHOOT_WINS",
        "NEGATIVE_BASKET",
        "FINISHES_ROUND",
        "ROUND_COUNT_SHORT",
        "NAMES_BY_SEAT",
        "FOUR_FALLS_THROUGH",
        "CANNOT_WIN",
        "ZEROS_FOR_TREE",
        "NO_ROUND_HEADING",
    ] {
        dir.write("a.cpp", planted(bug));
        let ran = dir.run("verify logs --program a.cpp --set grading.flags=-O0 --format json");
        assert!(ran.exits(i32::from(bug != "NONE")).results().len() <= 20);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_findings_log_shows_the_mistake_again() {
    let dir = TestDir::with(&[("a.cpp", &planted("SEAT_THREE_KEEPS_NINE"))]);
    let result = dir.run("grade a.cpp --format json").results().remove(0);
    assert_eq!(kinds(&result), ["rules"]);
    dir.write("log.yaml", result["findings"][0]["log"].as_str().unwrap());
    dir.run("verify log.yaml --program a.cpp")
        .exits(1)
        .says("player 3");
    dir.write("a.cpp", planted("NONE"));
    dir.run("verify log.yaml --program a.cpp").exits(0);
}

#[test]
#[ignore = "needs g++"]
fn what_is_not_the_students_fault_needs_a_person() {
    let student = repo_text("tests/students/student.cpp");
    let dir = TestDir::with(&[
        ("windows.cpp", &format!("#include <conio.h>\n{student}")),
        (
            "case/main.cpp",
            &format!("#include \"spinner.h\"\n{student}"),
        ),
        ("case/Spinner.h", ""),
        (
            "other.cpp",
            "#include <iostream>\nint main() { int n; std::cout << \"Guess: \"; std::cin >> n; std::cout << \"No\\n\"; }",
        ),
    ]);
    let ran = dir
        .run("grade windows.cpp case other.cpp --format json")
        .exits(2);
    let results = ran.says("conio.h").says("Spinner.h").results();
    assert!(
        results.iter().all(|result| result["score"].is_null()),
        "{results:#?}"
    );
}

#[test]
#[ignore = "needs g++"]
fn a_program_with_an_engine_that_cannot_be_steered_gets_no_score() {
    let dir = dir_with_generators();
    dir.write("own.cpp", with_habit("OWN_GENERATOR", "NONE"));
    dir.run("grade own.cpp")
        .exits(2)
        .says("could not be chosen");
    dir.shell("g++ -DOWN_ENGINE varied.cpp -o varied && g++ -DOWN_ENGINE unseen.cpp -o unseen")
        .exits(0);
    for student in ["unseen 2128 0", "varied 2024 0", "varied 4009 3"] {
        let result = graded(&dir, student);
        assert!(result["score"].is_null(), "{student}: {result:#}");
    }
}

fn dir_with_generators() -> TestDir {
    TestDir::new().copy(&[
        "tests/students/habits.h",
        "tests/students/varied.cpp",
        "tests/students/unseen.cpp",
    ])
}

/// Grades a program generator in `dir`. `student` gives the generator's name, a style and a mistake.
fn graded(dir: &TestDir, student: &str) -> Value {
    let command = format!("exec '{}'{student}", dir.path("").display());
    dir.script("student", &command);
    let ran = dir.run("grade student --allow . --seconds 300 --format json");
    ran.results().remove(0)
}

/// Asserts that `code` is the only finding apart from format findings and notes, and returns the result.
#[track_caller]
fn assert_charged(dir: &TestDir, student: &str, code: Option<&str>) -> Value {
    let result = graded(dir, student);
    let findings = result["findings"].as_array().unwrap().iter();
    let charged = findings.filter(|it| it["kind"] != "format" && it["kind"] != "note");
    let codes = Vec::from_iter(charged.map(|finding| finding["code"].as_str().unwrap()));
    assert_eq!(codes, Vec::from_iter(code), "{student}: {result:#}");
    result
}

#[test]
#[ignore = "needs g++"]
fn a_program_in_its_own_words_is_steered_and_charged_once_for_its_mistake() {
    let cases = [
        // A line before each spin, a menu at set-up, and headings in its own words.
        ("varied 32 0", None),
        ("varied 66 0", None),
        ("varied 62 0", None),
        // Standings that look like a menu, before any turn in the rules' words.
        ("unseen 2156 0", None),
        // Headings that give the basket.
        ("unseen 3028 0", None),
        // Rows that give the tree too, so that a basket of 8 could pass for one of 2.
        ("unseen 3114 0", None),
        // "Uh oh!" before the rules' own sentence.
        ("varied 71 3", Some("basket-below-zero")),
        // A game that is won while its spinner is learnt would hide some of its spins.
        ("varied 1157 7", Some("plays-on")),
        // A face that gives too many cherries also ends games early.
        ("unseen 1149 3", Some("wrong-total-pick")),
        // Its dog takes one, in words that do not tell it from the bird.
        ("varied 6079 4", Some("wrong-face")),
        // The compiler gives the spins after a win their own copy of the loop.
        ("varied 101 7", Some("plays-on")),
        // Final standings in the rules' words, after turns in its own.
        ("varied 120 0", None),
    ];
    let dir = dir_with_generators();
    dir.shell("g++ -O3 varied.cpp -o varied && g++ unseen.cpp -o unseen")
        .exits(0);
    for (student, code) in cases {
        let result = assert_charged(&dir, student, code);
        assert_eq!(result["steered"], true, "{student}");
    }
}
