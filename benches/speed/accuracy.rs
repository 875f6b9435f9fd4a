//! How often `grade` is wrong about generated programs, half of them right and half with one mistake.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::{command, compile, seconds};

/// Styles below these were used to mend faults, so they would flatter.
const STYLES: Range<usize> = 2_000..2_160;
/// How many mistakes each generator can plant.
const BUGS: usize = 11;

pub fn run(folder: &Path) {
    println!(
        "| Generator | Programs | Marked | With a finding about rules, spinner or run \
         | With more than one | Left to a person |\n|---|---|---|---|---|---|"
    );
    for generator in ["varied", "unseen"] {
        let results = grade_class(folder, generator);
        for (what, has_bug) in [("Right", false), ("With one mistake", true)] {
            let mut group = Vec::from_iter(results.iter().zip(STYLES));
            group.retain(|&(_, style)| (bug(style) > 0) == has_bug);
            let (left, marked): (Vec<&Value>, Vec<&Value>) = group
                .into_iter()
                .map(|(result, _)| result)
                .partition(|result| result["verdict"] == "error");
            let with_over = |count| marked.iter().filter(|it| charges(it) > count).count();
            println!(
                "| `{generator}.cpp` | {what} | {} | {} | {} | {} |",
                marked.len(),
                with_over(0),
                with_over(1),
                left.len()
            );

            let is_wrong = |result: &&&Value| charges(result) != usize::from(has_bug);
            for result in marked.iter().filter(is_wrong).chain(&left) {
                eprintln!("look at {}", result["input"]);
            }
        }
    }
}

/// Even styles are right, and odd ones take each mistake in turn.
fn bug(style: usize) -> usize {
    (style % 2) * (1 + style / 2 % BUGS)
}

fn grade_class(folder: &Path, generator: &str) -> Vec<Value> {
    compile(
        folder,
        &format!("tests/students/{generator}.cpp"),
        generator,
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
    let output = command(folder, &format!("cherryo grade --format json{names}")).output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    report["results"].as_array().unwrap().clone()
}

/// Its findings about rules, spinner or run.
fn charges(result: &Value) -> usize {
    let findings = result["findings"].as_array().unwrap().iter();
    let is_charge = |finding: &&Value| finding["kind"] != "format" && finding["kind"] != "note";
    findings.filter(is_charge).count()
}
