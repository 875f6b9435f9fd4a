//! Real C++ students. These need g++, so they run only on request:
//! `cargo test --test cli -- --ignored`.

use std::collections::BTreeSet;

use crate::class::zip;
use crate::support::{TestDir, kinds, repo, repo_text};

/// Each mistake that `-DBUG=` plants in `student.cpp`, and the finding that it must get.
const PLANTED: [(&str, &[&str]); 18] = [
    ("NONE", &[]),
    ("OVERSHOOT_WINS", &["rules"]),
    ("NEGATIVE_BASKET", &["rules"]),
    ("FINISHES_ROUND", &["rules"]),
    ("ROUND_COUNT_SHORT", &["rules"]),
    ("NAMES_BY_SEAT", &["rules"]),
    ("FOUR_FALLS_THROUGH", &["rules"]),
    ("ZEROS_FOR_TREE", &["format"]),
    ("NO_ROUND_HEADING", &["format"]),
    ("NEVER_SPILLS", &["spinner"]),
    ("RESEEDS_EVERY_SPIN", &["spinner"]),
    ("CRASHES", &["run"]),
    ("FLOODS", &["run"]),
    ("HANGS", &["run"]),
    ("CANNOT_WIN", &["rules"]),
    ("SEAT_THREE_KEEPS_NINE", &["rules"]),
    ("CRASHES_ON_HAZARD", &["run"]),
    ("CRASHES_ON_SPILL", &["run"]),
];

pub fn planted(bug: &str) -> String {
    format!(
        "#define BUG {bug}\n{}",
        repo_text("tests/students/student.cpp")
    )
}

#[test]
#[ignore = "needs g++"]
fn each_planted_mistake_gets_its_finding() {
    let dir = TestDir::new();
    PLANTED
        .iter()
        .for_each(|(bug, _)| dir.write(&format!("{bug}.cpp"), planted(bug)));
    let results = dir
        .run(&format!(
            "grade {}.cpp --format json",
            PLANTED.map(|(bug, _)| bug).join(".cpp ")
        ))
        .exits(1)
        .results();
    for ((bug, expected), result) in PLANTED.iter().zip(&results) {
        assert_eq!(kinds(result), *expected, "{bug}: {result:#}");
    }
    let score = |wanted| {
        results[PLANTED.iter().position(|(bug, _)| *bug == wanted).unwrap()]["score"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(score("NONE"), 50.0);
    assert!(score("ZEROS_FOR_TREE") > score("CRASHES"));
}

#[test]
#[ignore = "needs g++"]
fn check_finds_the_planted_mistakes_through_a_pipe() {
    let dir = TestDir::new();
    for (bug, expected) in &PLANTED[..9] {
        dir.write(
            "a.cpp",
            planted(bug).replace("time(nullptr)", "atoi(getenv(\"SEED\"))"),
        );
        let play =
            "(printf 'H\\nMary Ann\\nC\\nh\\nZoë\\nC\\n'; yes '') | SEED=$day ./a.out > $day.txt";
        let results = dir
            .shell(&format!("g++ a.cpp && for day in $(seq 10 28); do {play}; done; cherryo check *.txt --format json"))
            .results();
        assert!(
            results.iter().all(|result| kinds(result).len() <= 1),
            "{bug}: {results:#?}"
        );
        assert_eq!(
            results.iter().flat_map(kinds).collect::<BTreeSet<_>>(),
            expected.iter().copied().collect(),
            "{bug}"
        );
    }
}

#[test]
#[ignore = "needs g++"]
fn a_class_of_other_styles() {
    let file = |name: &str| std::fs::read(repo(&format!("tests/students/{name}"))).unwrap();
    let with =
        |flag: &str, name: &str| [format!("#define {flag}\n").into_bytes(), file(name)].concat();
    let skips = zip(&[
        ("main.cpp", &with("SKIPS_PAUSE", "multi-file/main.cpp")),
        ("lib/spinner.cpp", &file("multi-file/spinner.cpp")),
        ("lib/spinner.h", &file("multi-file/spinner.h")),
    ]);
    let dir = TestDir::new();
    dir.write("class.zip", zip(&[
        ("a_1_1_main.cpp", &file("multi-file/main.cpp")),
        ("a_1_2_spinner-1.cpp", &file("multi-file/spinner.cpp")),
        ("a_1_3_spinner-1.h", &file("multi-file/spinner.h")),
        ("b_2_4_hw.zip", &skips),
        ("c_3_5_hw.cpp", &file("printf.cpp")),
        ("d_4_6_hw.cpp", &with("COSTLY_OVERSHOOT", "printf.cpp")),
        ("e_5_7_hw.cpp", b"int main() { oops }"),
        ("f_6_8_hw.cpp", b"#include <vector>\nint main() { int unused; std::vector<std::vector<char>> v; for (;;) v.emplace_back(1 << 24, 'x'); }"),
        ("g_7_9_hw.cpp", planted("NONE").replace("getline(cin, answer)", "cin >> answer").as_bytes()),
    ]));
    let ran = dir
        .run("grade --class class.zip --format json")
        .exits(1)
        .says("1 GiB of memory")
        .says("gave 1 warning");
    let results = ran.results();
    let marks: Vec<_> = results
        .iter()
        .map(|result| (kinds(result).join(" "), result["score"].as_f64().unwrap()))
        .collect();
    let expected = [
        ("", 50.0),
        ("format", 48.0),
        ("", 50.0),
        ("rules", 42.0),
        ("run", 0.0),
        ("run", 0.0),
        ("", 50.0),
    ];
    assert_eq!(
        marks,
        expected.map(|(kinds, score)| (kinds.to_owned(), score)),
        "{results:#?}"
    );
}

#[test]
#[ignore = "needs g++"]
fn one_cause_is_charged_once() {
    let cases = [
        (
            "rules",
            "cout << \"Sorry, that is too many.\";",
            "cout << \"Oops.\"; player.basket = 0;",
        ),
        (
            "rules",
            "that is too many.\";",
            "that is too many.\\n\"; return TakeTurn(player, seat);",
        ),
        (
            "run",
            "player.basket = 0;\n        cout",
            "if (player.basket > 6) abort(); player.basket = 0; cout",
        ),
        (
            "spinner",
            "round++;",
            "round++; srand(unsigned(time(nullptr)));",
        ),
    ];
    for (expected, right, wrong) in cases {
        let dir = TestDir::with(&[("a.cpp", &planted("NONE").replace(right, wrong))]);
        let result = &dir.run("grade a.cpp --format json").results()[0];
        assert_eq!(kinds(result), [expected], "{wrong}: {result:#}");
    }
}

#[test]
#[ignore = "needs g++"]
fn marks_repeat() {
    let dir = TestDir::new();
    for bug in ["NONE", "RESEEDS_EVERY_SPIN", "NEVER_SPILLS"] {
        dir.write("a.cpp", planted(bug));
        dir.shell(&format!("g++ a.cpp -o {bug}")).exits(0);
    }
    let mark = || {
        dir.run("grade NONE RESEEDS_EVERY_SPIN NEVER_SPILLS --format json")
            .results()
    };
    let results = mark();
    assert_eq!(
        results.iter().map(kinds).collect::<Vec<_>>(),
        [&[][..], &["spinner"], &["spinner"]],
        "{results:#?}"
    );
    assert_eq!(results, mark());
}

#[test]
#[ignore = "needs g++"]
fn an_ordinary_user_grades_their_own_folder() {
    let dir = TestDir::new().copy(&["tests/students/student.cpp"]);
    let as_nobody = if rustix::process::geteuid().is_root() {
        "setpriv --reuid 65534 --regid 65534 --clear-groups"
    } else {
        ""
    };
    let script = format!(
        "mkdir hw && mv student.cpp hw && cp \"$(command -v cherryo)\" . && chmod -R a+rX . && cd hw && {as_nobody} ../cherryo grade ."
    );
    dir.shell(&script).exits(0).says("50/50");
}
