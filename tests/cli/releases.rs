//! What a release wrote and read, stored under `tests/releases`, must mean the same today.
//! Those files are never edited.

use serde_json::Value;

use crate::support::{TestDir, files_in, repo, repo_text};

const FIRST: &str = "tests/releases/0.1.0";

fn stored(path: &str) -> String {
    repo(&format!("{FIRST}/{path}")).display().to_string()
}

fn stored_json(name: &str) -> Value {
    serde_json::from_str(&repo_text(&format!("{FIRST}/json/{name}.json"))).unwrap()
}

/// Every key of `old` is in `new`, with a value of the same type. Lists go by their first item.
#[track_caller]
fn assert_keeps_keys(old: &Value, new: &Value, path: &str) {
    assert_eq!(
        std::mem::discriminant(old),
        std::mem::discriminant(new),
        "{path}: {old} became {new}"
    );
    match old {
        Value::Object(keys) => {
            for (key, value) in keys {
                let kept = new
                    .get(key)
                    .unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_keeps_keys(value, kept, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) if !items.is_empty() => assert_keeps_keys(&old[0], &new[0], path),
        _ => {}
    }
}

#[test]
fn recorded_logs_replay_under_the_built_in_rules_and_under_the_shown_ones() {
    let dir = TestDir::new();
    dir.run(&format!("verify '{}' --match bytes", stored("logs")))
        .exits(0)
        .says("7 passed");
    for rules in files_in(&format!("{FIRST}/rules")) {
        let name = std::path::Path::new(&rules).file_name().unwrap().display();
        let log = stored(&format!("logs/{name}"));
        dir.run(&format!("verify '{log}' --rules '{rules}' --match bytes"))
            .exits(0);
        let transcript = log.replace(".yaml", ".txt");
        let seats = if rules.contains("own-names") { 2 } else { 4 };
        dir.run(&format!(
            "check '{transcript}' --rules '{rules}' --set seats={seats}"
        ))
        .exits(0);
    }
}

#[test]
fn a_seed_plays_the_game_that_it_played() {
    let typed = "\n1\n2\n3\n4\nstop\n".repeat(999);
    for rules in [
        "assignment",
        "classic",
        "press-your-luck",
        "solution",
        "steal",
        "team",
    ] {
        let command = format!("play --rules {rules} --players Timmy:6,C,C:random,C --seed 11");
        let played = TestDir::new().pipe(&command, &typed).out;
        assert_eq!(played, repo_text(&format!("{FIRST}/logs/{rules}.txt")));
    }
}

#[test]
fn a_scripts_own_names_beat_later_ones() {
    let rules = stored("rules/own-names.yaml");
    let command = format!("play --rules '{rules}' --players C,C:best --seed 3");
    let played = TestDir::new().pipe(&command, &"\n".repeat(999)).out;
    assert_eq!(played, repo_text(&format!("{FIRST}/logs/own-names.txt")));

    let odds = TestDir::new()
        .run(&format!("odds '{rules}' --format json"))
        .results();
    let released = stored_json("odds-own-names")["results"][0]["win"][0]
        .as_f64()
        .unwrap();
    assert!((odds[0]["win"][0].as_f64().unwrap() - released).abs() < 1e-9);
}

#[test]
fn every_json_key_stays() {
    let dir = TestDir::new().copy(&[
        "replays/edges.yaml",
        "replays/edges.txt",
        "examples/student-output.txt",
    ]);
    let stuck = "--set seats=1 --set spinner.1.amount=0 --set spinner.3.amount=0 --set cherries=9";
    for (name, command) in [
        ("verify", "verify edges.yaml --rules classic"),
        ("check", "check student-output.txt"),
        ("odds-exact", "odds"),
        ("odds-sampled", "odds --games 1000 --seed 1"),
        ("rules-list", "rules list"),
        ("rules-lint", &format!("rules lint assignment {stuck}")),
    ] {
        let today =
            serde_json::from_str(&dir.run(&format!("{command} --format json")).out).unwrap();
        assert_keeps_keys(&stored_json(name), &today, name);
    }
}

#[cfg(unix)]
#[test]
fn every_json_key_of_a_mark_stays() {
    let dir = TestDir::new();
    dir.write("student/main.py", crate::support::stand_in("DOG = 3"));
    for (name, format) in [("grade", "json"), ("gradescope", "gradescope")] {
        let today = serde_json::from_str(&dir.run(&format!("grade student --format {format}")).out)
            .unwrap();
        assert_keeps_keys(&stored_json(name), &today, name);
    }
}

/// The later releases, each with the number of logs that it stored.
const LATER: [(&str, usize); 2] = [("bb491a6", 16), ("3790dc5", 14)];

fn stored_by(release: &str, path: &str) -> String {
    let path = repo(&format!("tests/releases/{release}/{path}"));
    path.display().to_string()
}

fn results_of(release: &str, name: &str) -> Vec<Value> {
    let text = repo_text(&format!("tests/releases/{release}/json/{name}.json"));
    let json: Value = serde_json::from_str(&text).unwrap();
    json["results"].as_array().unwrap().clone()
}

#[test]
fn logs_under_stored_rules_and_a_cover_folder_replay_to_the_byte() {
    for (release, count) in LATER {
        let [logs, cover] = ["logs", "cover"].map(|folder| stored_by(release, folder));
        TestDir::new()
            .run(&format!("verify '{logs}' '{cover}' --match bytes"))
            .exits(0)
            .says(&format!("{count} passed"));
    }
}

#[test]
fn stored_rules_keep_their_exact_odds() {
    for (release, _) in LATER {
        let mut results = results_of(release, "odds");
        results.retain(|old| old["method"] == "exact");
        assert!(!results.is_empty());
        for old in results {
            let rules = stored_by(release, old["rules"].as_str().unwrap());
            let new = &TestDir::new()
                .run(&format!("odds '{rules}' --format json"))
                .results()[0];
            for figure in ["/win/0", "/rounds/mean"] {
                let [old, new] =
                    [&old, new].map(|odds| odds.pointer(figure).unwrap().as_f64().unwrap());
                assert!((old - new).abs() < 1e-9, "{rules}: {old} became {new}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn saved_marks_keep_their_scores_and_findings() {
    for (release, _) in LATER {
        let folder = stored_by(release, "marks");
        let new = TestDir::new()
            .run(&format!("marks '{folder}' --format json"))
            .results();
        let old = results_of(release, "marks");
        assert_eq!(new.len(), old.len());
        for (old, new) in old.iter().zip(&new) {
            assert_keeps_keys(old, new, "marks");
            for key in ["student", "id", "late", "score", "rubric", "decisions"] {
                assert_eq!(old[key], new[key], "{key}");
            }
            let words = |result: &Value| {
                let findings = result["findings"].as_array().unwrap().iter();
                Vec::from_iter(
                    findings.map(|it| format!("{} {} {}", it["code"], it["message"], it["log"])),
                )
            };
            assert_eq!(words(old), words(new));
        }
    }
}
