//! How often `grade` is wrong about generated programs, half of them right and half with one mistake.

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::{command, compile, seconds};

/// Styles below these were used to mend faults, so they would flatter.
const STYLES: Range<usize> = 1_000..1_177;
/// How many mistakes `varied.cpp` can plant.
const BUGS: usize = 11;

pub fn run(folder: &Path) {
    compile(folder, "tests/students/varied.cpp", "varied");
    let bug = |style: usize| (style % 2) * (1 + style / 2 % BUGS);
    let names: Vec<String> = STYLES
        .map(|style| format!("style-{style}-bug-{}", bug(style)))
        .collect();
    for (style, name) in STYLES.zip(&names) {
        let program = folder.join("varied");
        let script = format!(
            "#!/bin/sh\nexec {} {style} {}\n",
            program.display(),
            bug(style)
        );
        fs::write(folder.join(name), script).unwrap();
    }
    let names = names.join(" ");
    seconds(command(folder, &format!("chmod +x {names}")));
    let output = command(folder, &format!("cherryo grade --format json {names}")).output();
    let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();

    println!(
        "| Programs | Marked | With a finding about rules, spinner or run | With none | Left to a person |"
    );
    println!("|---|---|---|---|---|");
    for (what, has_bug) in [("Right", false), ("With one mistake", true)] {
        let results = report["results"].as_array().unwrap().iter().zip(STYLES);
        let (left, marked): (Vec<&Value>, Vec<&Value>) = results
            .filter(|&(_, style)| (bug(style) > 0) == has_bug)
            .map(|(result, _)| result)
            .partition(|result| result["verdict"] == "error");
        let accused = marked.iter().filter(|result| is_accused(result)).count();
        let cleared = marked.len() - accused;
        println!(
            "| {what} | {} | {accused} | {cleared} | {} |",
            marked.len(),
            left.len()
        );

        let wrong = marked.iter().filter(|result| is_accused(result) != has_bug);
        wrong
            .chain(&left)
            .for_each(|result| eprintln!("look at {}", result["input"]));
    }
}

fn is_accused(result: &Value) -> bool {
    let mut findings = result["findings"].as_array().unwrap().iter();
    findings.any(|finding| finding["kind"] != "format" && finding["kind"] != "note")
}
