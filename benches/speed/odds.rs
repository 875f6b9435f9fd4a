//! Times `odds` against the same games hard-coded in C++.

use std::fs;
use std::path::Path;

use crate::{Build, compile, medians, peak_mib, time};

const PLAIN: (&str, &str) = ("`plain`, 5,000,000 games", "./simulate plain 5000000");
const ONE_THREAD: &str = "cherryo odds assignment --games 20000000 --jobs 1";

/// The work and its command, and then the baseline and its command.
type Row = (&'static str, &'static str, (&'static str, &'static str));

const ROWS: [Row; 11] = [
    ("Exact `assignment`", "cherryo odds assignment", PLAIN),
    (
        "The same, 8 seats, 100 cherries",
        "cherryo odds assignment --set seats=8 --set cherries=100",
        PLAIN,
    ),
    ("Exact `team`", "cherryo odds team", PLAIN),
    (
        "Exact Orchard with `random`",
        "cherryo odds orchard.yaml --set strategy=random",
        PLAIN,
    ),
    (
        "Best play of Pig to 100",
        "cherryo odds pig.yaml --players C:best,C:best",
        ("`pig plain`", "./pig plain"),
    ),
    (
        "Best play of Hog",
        "cherryo odds hog.yaml --players C:best,C:best",
        ("`pig plain`", "./pig plain"),
    ),
    (
        "A grid of 125 cells",
        "cherryo odds --sweep by_seat.1.cherries=8..12 --sweep by_seat.2.cherries=8..12 --sweep by_seat.3.cherries=8..12 --sort gap",
        PLAIN,
    ),
    (
        "`assignment`, 20,000,000 games, one thread",
        ONE_THREAD,
        ("`tuned`", "./simulate tuned 20000000"),
    ),
    (
        "The same on two threads",
        "cherryo odds assignment --games 20000000 --jobs 2",
        ("one thread", ONE_THREAD),
    ),
    (
        "`tuned` twice at once, for half the games each",
        "sh twice.sh",
        ("`tuned`", "./simulate tuned 20000000"),
    ),
    (
        "`steal`, 5,000,000 games, one thread",
        "cherryo odds steal --games 5000000 --jobs 1",
        PLAIN,
    ),
];

pub fn run(folder: &Path) {
    compile(
        folder,
        "benches/speed/simulate.cpp",
        "simulate",
        Build::Plain,
    );
    compile(folder, "benches/speed/pig.cpp", "pig", Build::Plain);
    fs::write(
        folder.join("pig.yaml"),
        include_str!("../../examples/pig.yaml"),
    )
    .unwrap();
    fs::write(
        folder.join("orchard.yaml"),
        include_str!("../../tests/fixtures/faults/orchard.yaml"),
    )
    .unwrap();

    fs::write(
        folder.join("hog.yaml"),
        include_str!("../../tests/fixtures/games/hog.yaml"),
    )
    .unwrap();
    fs::write(
        folder.join("twice.sh"),
        "./simulate tuned 10000000 & ./simulate tuned 10000000; wait",
    )
    .unwrap();

    println!("| Work | Time | Memory | Baseline | Its time | Times as fast |");
    println!("|---|---|---|---|---|---|");
    for (work, line, (baseline, baseline_line)) in ROWS {
        let [ours, theirs] = medians(folder, [line, baseline_line], 3);
        let memory = peak_mib(folder, line);
        let ratio = theirs / ours;
        println!(
            "| {work} | {} | {memory:.0} MiB | {baseline} | {} | {ratio:.2} |",
            time(ours),
            time(theirs)
        );
    }
}
