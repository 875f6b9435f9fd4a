//! How often `grade` is wrong about generated programs, half of them right and half with one mistake.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::{Build, command, compile, seconds};

/// Styles below these were used to mend faults, so they would flatter.
const STYLES: Range<usize> = 8_000..8_132;
/// How many mistakes each generator can plant.
const BUGS: usize = 11;

pub fn run(folder: &Path) {
    println!(
        "| Generator | Build | Programs | Marked | With a finding about rules, spinner or run \
         | With more than one | Left to a person |\n|---|---|---|---|---|---|---|"
    );
    for build in [Build::Steered, Build::Watched] {
        for generator in ["varied", "unseen"] {
            let results = grade_class(folder, generator, build);
            for has_bug in [false, true] {
                let styles = results.iter().zip(STYLES);
                let group = styles.filter(|&(_, style)| (bug(style) > 0) == has_bug);
                let counts = counts(group.map(|(result, _)| result), has_bug);
                println!("| `{generator}.cpp` | {build:?} | {counts} |");
            }
        }
    }
}

/// The rest of a group's row. It also names each program that was not charged as it should be.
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

/// Even styles are right, and odd ones take each mistake in turn.
fn bug(style: usize) -> usize {
    (style % 2) * (1 + style / 2 % BUGS)
}

fn grade_class(folder: &Path, generator: &str, build: Build) -> Vec<Value> {
    compile(
        folder,
        &format!("tests/students/{generator}.cpp"),
        generator,
        build,
    );
    let program = folder.join(generator);
    let mut names = String::new();
    for style in STYLES {
        let name = format!("{build:?}-{generator}-{style}-bug-{}", bug(style));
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

/// Its findings about rules, spinner or run.
fn charges(result: &Value) -> usize {
    let findings = result["findings"].as_array().unwrap().iter();
    let is_charge = |finding: &&Value| finding["kind"] != "format" && finding["kind"] != "note";
    findings.filter(is_charge).count()
}
