//! Right programs that our own library, clock or confinement could break. None may lose a point for that.

use serde_json::Value;

use crate::cpp::planted;
use crate::support::{TestDir, files_in, repo_text};

const QUICK: &str = "--set grading.flags=-O0 --format json";

fn starting_with(code: &str) -> String {
    let headers =
        "#include <chrono>\n#include <cstdlib>\n#include <fstream>\n#include <unistd.h>\n";
    format!(
        "{headers}{}",
        planted("NONE").replace("int main() {", &format!("int main() {{ {code}"))
    )
}

fn graded(source: &str) -> Value {
    TestDir::with(&[("a.cpp", source)])
        .run(&format!("grade a.cpp {QUICK}"))
        .results()
        .remove(0)
}

#[track_caller]
fn assert_needs_a_person(result: &Value, reason: &str) {
    let findings = result["findings"].as_array().unwrap();
    assert!(
        result["score"].is_null() && findings[0]["message"].as_str().unwrap().contains(reason),
        "{result:#}"
    );
    assert!(
        findings.iter().any(|finding| finding["code"] == "last-run"),
        "{result:#}"
    );
}

#[test]
#[ignore = "needs g++ and patch"]
fn each_patched_student_gets_its_mark_or_a_person_with_the_reason() {
    let dir = TestDir::new().copy(&["tests/students/student.cpp"]);
    for patch in files_in("tests/students/patches") {
        dir.shell(&format!("mkdir -p class && patch -s -o \"class/$(basename '{patch}' .patch).cpp\" student.cpp '{patch}'")).exits(0);
    }
    for result in dir.run(&format!("grade --class class {QUICK}")).results() {
        match result["student"].as_str().unwrap() {
            "own-log" => {
                assert_needs_a_person(&result, "confinement refused writing /tmp/cherry-log.txt")
            }
            "kept-shuffle" | "spins-ahead" if result["score"].is_null() => {
                assert_needs_a_person(&result, "depend on earlier ones")
            }
            "whole-words" => assert_eq!(result["score"], 48, "{result:#}"),
            _ => assert_eq!(result["score"], 50, "{result:#}"),
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn a_program_has_its_user_its_terminal_and_its_own_files_modes() {
    let checks = [
        "if (system(\"whoami > who && chmod 600 who && test -t 0 && test -t 1\")) return 1;",
        "auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2); while (std::chrono::steady_clock::now() < end) {}",
    ];
    for check in checks {
        let result = graded(&starting_with(check));
        assert_eq!(result["score"], 50, "{result:#}");
    }
}

#[test]
#[ignore = "needs g++"]
fn a_failure_that_needs_our_library_or_follows_a_refusal_is_not_charged() {
    let result = graded(&starting_with("if (getenv(\"LD_PRELOAD\")) abort();"));
    assert_needs_a_person(&result, "only while cherryo's library is loaded");

    let dir = TestDir::with(&[("words.txt", "")]);
    let open = format!(
        "if (!ifstream(\"{}\")) abort();",
        dir.path("words.txt").display()
    );
    assert_needs_a_person(
        &graded(&starting_with(&open)),
        "confinement refused reading",
    );

    assert_eq!(graded(&starting_with("abort();"))["score"], 0);
}

#[test]
#[ignore = "needs g++"]
fn a_fixed_seed_is_charged_only_if_it_is_fixed_on_the_real_clock() {
    let seeded =
        |seed: &str| graded(&planted("NONE").replace("time(nullptr)", seed))["score"].clone();
    assert_eq!(seeded("7"), 45);
    // Every shifted date is before 2024.
    assert_eq!(
        seeded("time(nullptr) > 1'750'000'000 ? time(nullptr) : 7"),
        50
    );
}

#[test]
#[ignore = "needs g++"]
fn waiting_for_a_processor_is_not_counted_as_the_programs_time() {
    let dir = TestDir::new().copy(&["tests/students/student.cpp"]);
    let busy = "for n in $(seq 15); do (while :; do :; done) & pids=\"$pids $!\"; done";
    dir.shell(&format!("g++ student.cpp -o a && {busy}; cherryo grade a --seconds 2; status=$?; kill $pids; exit $status"))
        .exits(0)
        .says("50/50");
}

#[test]
#[ignore = "needs g++ and clang++ with its sanitizers"]
fn a_compiler_may_be_several_words_and_a_broken_one_stops_the_marking_once() {
    let dir = TestDir::with(&[
        ("class/a.cpp", &planted("NONE")),
        ("class/b.cpp", &planted("NONE")),
    ]);
    dir.run(&format!(
        "grade class/a.cpp --set 'grading.compiler=env g++' {QUICK}"
    ))
    .exits(0);
    dir.run("grade class/a.cpp --seconds 300 --set grading.compiler=clang++ --set grading.flags=-fsanitize=address").exits(0);

    dir.script(
        "tools/bin/c++",
        "exec g++ -include \"$(dirname \"$0\")/../../private/a.h\" \"$@\"",
    );
    dir.write("private/a.h", "");
    let grade = format!(
        "grade --class class --set 'grading.compiler={}' {QUICK}",
        dir.path("tools/bin/c++").display()
    );
    let ran = dir.run(&grade).exits(2).says("private/a.h").says("--allow");
    assert_eq!(
        (ran.err.matches("error: `").count(), ran.out.as_str()),
        (1, "")
    );
    dir.run(&format!("{grade} --allow private")).exits(0);
}

#[test]
#[ignore = "needs g++"]
fn an_error_in_the_rules_is_filed_under_no_student() {
    let rules = "extends: assignment\nscript: |\n  fn on_spill(face) { if this.basket == 7 { this.oops(); } this.put_back(10); this.say(\"spill\"); }\n";
    let dir = TestDir::with(&[
        ("rules.yaml", rules),
        ("class/a.cpp", &planted("NONE")),
        ("class/b.cpp", &planted("NONE")),
    ]);
    let ran = dir
        .run(&format!("grade --class class --rules rules.yaml {QUICK}"))
        .exits(2)
        .never_says("needs a person");
    assert_eq!(
        (
            ran.err.matches("no function `oops").count(),
            ran.out.as_str()
        ),
        (1, "")
    );
}

#[test]
#[ignore = "needs g++"]
fn verify_takes_the_seconds_that_it_advises() {
    let dir = TestDir::with(&[
        ("a.cpp", &starting_with("sleep(100);")),
        ("log.yaml", &repo_text("replays/shortest.yaml")),
    ]);
    dir.run("verify log.yaml --program a.cpp --seconds 1")
        .exits(2)
        .says("in 1 s")
        .says("more --seconds");
}
