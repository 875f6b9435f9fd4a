//! Marking a class of built programs that are seeded from the clock, against playing them blind through a pipe.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::{command, compile, seconds, time};

const STUDENTS: usize = 100;

pub fn run(folder: &Path) {
    compile(folder, "tests/students/student.cpp", "student");
    let names: Vec<String> = (0..STUDENTS)
        .map(|number| format!("student{number}"))
        .collect();
    names
        .iter()
        .for_each(|name| _ = fs::copy(folder.join("student"), folder.join(name)).unwrap());
    fs::write(
        folder.join("answers"),
        format!("C\nC\nC\nC{}", "\n".repeat(1_000)),
    )
    .unwrap();

    println!(
        "| 100 programs, two at once | Time | Games for each | Full marks | Times as long as piping those games | Target |\n|---|---|---|---|---|---|"
    );
    for has_clock in [true, false] {
        let mut grade = command(
            folder,
            &format!("cherryo grade --jobs 2 --format json {}", names.join(" ")),
        );
        grade.envs((!has_clock).then_some(("CHERRYO_FAKETIME", "")));
        let began = Instant::now();
        let report: serde_json::Value =
            serde_json::from_slice(&grade.output().unwrap().stdout).unwrap();
        let took = began.elapsed().as_secs_f64();
        let results = report["results"].as_array().unwrap();
        let games: u64 = results
            .iter()
            .map(|result| result["games"].as_u64().unwrap())
            .sum();
        let full_marks = results
            .iter()
            .filter(|result| result["score"] == 50)
            .count();

        let pipe = |_| {
            let mut student = command(folder, "./student");
            student.stdin(fs::File::open(folder.join("answers")).unwrap());
            seconds(student)
        };
        let (piping, clock) = (
            (0..games).map(pipe).sum::<f64>(),
            if has_clock { "With" } else { "Without" },
        );
        println!(
            "| {clock} libfaketime | {} | {} | {full_marks} | {:.1} | 90 s |",
            time(took),
            games as usize / STUDENTS,
            took / piping
        );
    }
}
