//! Measures how often `grade` is wrong, on generated programs and on labelled programs. Half of the generated programs
//! are right, and half have one mistake.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::{Build, command, compile, seconds};

/// The style numbers to generate programs from. Lower numbers were used to fix faults in the grader, so they would make
/// it look better than it is.
const STYLES: Range<usize> = 8_000..8_132;
/// How many mistakes each generator can plant.
const BUGS: usize = 11;

pub fn run(folder: &Path) {
    println!(
        "| Source | Programs | Marked | With a finding about rules, spinner or run \
         | With more than one | Left to a person |\n|---|---|---|---|---|---|"
    );
    for generator in ["varied", "unseen"] {
        let results = grade_class(folder, generator);
        for has_bug in [false, true] {
            let group = results
                .iter()
                .zip(STYLES)
                .filter(|&(_, style)| (bug(style) > 0) == has_bug);
            println!(
                "| `{generator}.cpp` | {} |",
                counts(group.map(|(result, _)| result), has_bug)
            );
        }
    }
    for set in ["handouts", "unseen-games"] {
        let results = grade_labelled(folder, set);
        for has_bug in [false, true] {
            let group = results.iter().filter(|(_, is_wrong)| *is_wrong == has_bug);
            println!(
                "| `{set}` | {} |",
                counts(group.map(|(result, _)| result), has_bug)
            );
        }
    }
}

/// Grades a set of programs for several games. Returns each result, with whether the program's label lists a mistake
/// other than wording.
fn grade_labelled(folder: &Path, set: &str) -> Vec<(Value, bool)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let programs = root.join("tests/students").join(set);
    let labels: Value =
        serde_json::from_slice(&fs::read(programs.join("labels.json")).unwrap()).unwrap();
    let mut results = Vec::new();
    for (name, label) in labels.as_object().unwrap() {
        let (game, _) = name.split_once('/').unwrap();
        let rules = if game == "cherry-o" {
            "assignment".into()
        } else {
            root.join("examples/homework").join(game).join("rules.yaml")
        };
        let output = command(folder, "cherryo grade --format json --rules")
            .arg(rules)
            .arg(programs.join(name))
            .output();
        let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        let has_bug = label["broken"]
            .as_array()
            .unwrap()
            .iter()
            .any(|kind| kind != "format");
        results.push((report["results"][0].clone(), has_bug));
    }
    results
}

/// Returns the counts for one row of the table. It also names on stderr each program that was left to a person or got
/// the wrong number of findings.
fn counts<'a>(group: impl Iterator<Item = &'a Value>, has_bug: bool) -> String {
    let (left, marked): (Vec<&Value>, Vec<&Value>) =
        group.partition(|result| result["verdict"] == "error");
    let is_wrong = |result: &&&Value| charges(result) != usize::from(has_bug);
    for result in marked.iter().filter(is_wrong).chain(&left) {
        eprintln!("look at {}", result["input"]);
    }

    let what = if has_bug { "With one mistake" } else { "Right" };
    let with_over = |count| marked.iter().filter(|it| charges(it) > count).count();
    format!(
        "{what} | {} | {} | {} | {}",
        marked.len(),
        with_over(0),
        with_over(1),
        left.len()
    )
}

/// Returns the number of the mistake to plant. Even styles get 0, which is none, and odd styles take each mistake in
/// turn.
fn bug(style: usize) -> usize {
    (style % 2) * (1 + style / 2 % BUGS)
}

fn grade_class(folder: &Path, generator: &str) -> Vec<Value> {
    compile(
        folder,
        &format!("tests/students/{generator}.cpp"),
        generator,
        Build::Steered,
    );
    let program = folder.join(generator);
    let mut names = String::new();
    for style in STYLES {
        let name = format!("{generator}-{style}-bug-{}", bug(style));
        let script = format!(
            "#!/bin/sh\nexec {} {style} {}\n",
            program.display(),
            bug(style)
        );
        fs::write(folder.join(&name), script).unwrap();
        names.extend([" ", &name]);
    }
    seconds(command(folder, &format!("chmod +x{names}")));
    let output = command(
        folder,
        &format!("cherryo grade --allow {generator} --format json{names}"),
    )
    .output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    report["results"].as_array().unwrap().clone()
}

/// Counts a result's findings about rules, spinner or run.
fn charges(result: &Value) -> usize {
    let findings = result["findings"].as_array().unwrap().iter();
    let is_charge = |finding: &&Value| finding["kind"] != "format" && finding["kind"] != "note";
    findings.filter(is_charge).count()
}
