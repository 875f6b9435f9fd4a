//! Whole programs whose fair marks were written down before they were graded, and odd ones that must not be undermarked.

use serde_json::Value;

use crate::cpp::planted;
use crate::support::{TestDir, kinds, repo_text};

fn assert_fair(class: &str) {
    let dir = TestDir::of_folder(&format!("tests/students/{class}"));
    let labels: Value =
        serde_json::from_str(&repo_text(&format!("tests/students/{class}.json"))).unwrap();
    let labels = labels.as_object().unwrap();
    for result in dir.run("grade --class . --format json").results() {
        let input = result["input"].as_str().unwrap();
        let (_, label) = labels
            .iter()
            .find(|(name, _)| name.split('.').next() == result["student"].as_str())
            .expect(input);
        let [low, high] = [0, 1].map(|end| label["fair"][end].as_f64().unwrap());
        if label["may_need_a_person"] == true && result["score"].is_null() {
            continue;
        }
        assert!(
            result["score"]
                .as_f64()
                .is_some_and(|score| (low..=high).contains(&score)),
            "{result:#}"
        );
        let broken = label["broken"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str);
        let charged = kinds(&result).into_iter().filter(|kind| *kind != "format");
        assert!(
            charged.eq(broken.filter(|kind| *kind != "format")),
            "{result:#}"
        );
    }
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn the_class_gets_its_fair_marks() {
    assert_fair("class");
}

#[test]
#[ignore = "needs g++ and Python"]
fn the_fresh_class_gets_its_fair_marks() {
    assert_fair("fresh");
}

/// The right student with some text changed, and every header that the changes need.
fn changed(from: &str, to: &str) -> String {
    let headers = [
        "poll.h",
        "algorithm",
        "cassert",
        "condition_variable",
        "locale",
        "vector",
    ]
    .map(|name| format!("#include <{name}>\n"));
    assert!(planted("NONE").contains(from));
    [headers.concat(), planted("NONE").replace(from, to)].concat()
}

const DRAW: &str = "default: return rand() % count;";
const MAIN: &str = "int main() {";

#[test]
#[ignore = "needs g++"]
fn any_way_of_drawing_or_waiting_gets_full_marks() {
    let drawing = |code: &str| changed(DRAW, &format!("default: {{ {code} }}"));
    let programs = [
        drawing(
            "static default_random_engine own(random_device{}()); return int(uniform_real_distribution<>(0, count)(own));",
        ),
        drawing(
            "vector<int> weights(count, 1); return discrete_distribution<>(weights.begin(), weights.end())(engine);",
        ),
        drawing(
            "static mt19937 own = [] { random_device device; vector<unsigned> words(624); for (auto& word : words) word = device(); seed_seq seeds(words.begin(), words.end()); return mt19937(seeds); }(); return own() % count;",
        ),
        drawing(
            "vector<int> faces{0, 1, 2, 3, 4, 5, 6}; shuffle(faces.begin(), faces.end(), engine); return faces[0];",
        ),
        drawing(
            "mutex lock; unique_lock<mutex> held(lock); condition_variable().wait_for(held, chrono::milliseconds(1)); return rand() % count;",
        ),
        changed(
            "Player players[SEATS];",
            "for (int i = 0; i < 1000; i++) rand(); Player players[SEATS];",
        ),
        changed(MAIN, "int main() { poll(nullptr, 0, 100);"),
        changed(
            MAIN,
            "int main() { ios::sync_with_stdio(false); cin.tie(nullptr);",
        ),
    ];
    let dir = TestDir::new();
    (0..)
        .zip(&programs)
        .for_each(|(number, program)| dir.write(&format!("class/{number}.cpp"), program));
    for flags in ["-O0", "-O3"] {
        for result in dir
            .run(&format!(
                "grade --class class --set grading.flags={flags} --format json"
            ))
            .results()
        {
            assert!(
                result["score"] == 50 && result["steered"] == true,
                "{flags}: {result:#}"
            );
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn a_crash_is_charged_alone_with_the_runtimes_words() {
    let dir = TestDir::of_folder("tests/students/odd");
    dir.write(
        "assert.cpp",
        changed(
            "if (bug == CRASHES_ON_SPILL) abort();",
            "assert(player.basket < 9);",
        ),
    );
    dir.write(
        "heap.cpp",
        changed(
            "if (bug == CRASHES_ON_SPILL) abort();",
            "vector<int>(9).data()[player.basket] = 1;",
        ),
    );
    for (arguments, words) in [
        ("assert.cpp", "Assertion"),
        ("abort-text-as-format.cpp", "what()"),
        (
            "heap.cpp --seconds 300 --set grading.flags=-fsanitize=address",
            "ERROR: AddressSanitizer",
        ),
    ] {
        let result = &dir
            .run(&format!("grade {arguments} --format json"))
            .results()[0];
        assert_eq!(kinds(result), ["run"], "{result:#}");
        assert!(
            result["findings"][0]["output"]
                .as_str()
                .unwrap()
                .contains(words),
            "{result:#}"
        );
    }
    let biased = &dir
        .run("grade second-draw-biased.cpp --format json")
        .results()[0];
    assert_eq!(
        (kinds(biased), &biased["score"]),
        (vec!["spinner"], &45.into())
    );
}

#[test]
#[ignore = "needs g++, make and CMake"]
fn leftovers_of_a_build_cost_nothing_and_what_this_machine_lacks_needs_a_person() {
    let dir = TestDir::of_folder("tests/students/odd");
    for folder in [
        "stale-cmake",
        "stale-depends",
        "empty-folder",
        "missing-tool",
    ] {
        dir.write(&format!("{folder}/student.cpp"), planted("NONE"));
    }
    std::fs::create_dir(dir.path("empty-folder/obj")).unwrap();
    dir.run("grade stale-depends empty-folder --build make")
        .exits(0);
    dir.run("grade stale-cmake --build 'cmake -B build && cmake --build build'")
        .exits(0);
    dir.run("grade missing-tool --build make")
        .exits(2)
        .says("g++-99");
    dir.write(
        "locale.cpp",
        changed(MAIN, "int main() { cout.imbue(locale(\"xx_YY.UTF-8\"));"),
    );
    dir.run("grade locale.cpp")
        .exits(2)
        .says("a locale that this machine lacks");
}

#[test]
#[ignore = "needs g++"]
fn another_assignment_is_marked_by_its_own_rules() {
    let dir = TestDir::fixtures("games/acorn");
    let test = "--set 'grading.tests=[{name: range, typed: [9], prints: from 2 to 5, points: 3}]'";
    let ran = dir.run(&format!(
        "grade acorn.cpp raid-keeps.cpp no-validation.cpp --rules acorn.yaml {test} --format json"
    ));
    let results = ran.says("spun a raid").results();
    assert_eq!(
        Vec::from_iter(results.iter().map(kinds)),
        [vec![], vec!["rules"], vec!["test"]],
        "{results:#?}"
    );
    dir.run("grade acorn.cpp --seconds 5")
        .exits(2)
        .says("needs a person");
}
