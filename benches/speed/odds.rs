//! `odds` against the game hard-coded in C++.

use std::path::Path;

use crate::{compile, medians, peak_mib, time};

pub fn run(folder: &Path) {
    compile(folder, "benches/speed/simulate.cpp", "simulate");
    let [one, two] =
        [1, 2].map(|jobs| format!("cherryo odds assignment --games 20000000 --jobs {jobs}"));
    let [plain, steal, short, team] = medians(
        folder,
        [
            "./simulate plain 20000000",
            "cherryo odds steal --games 20000000 --jobs 1",
            "./simulate plain 5000000",
            "cherryo odds team",
        ],
        3,
    );
    let [tuned, one, two, exact] = medians(
        folder,
        [
            "./simulate tuned 20000000",
            &one,
            &two,
            "cherryo odds assignment",
        ],
        15,
    );
    println!(
        "| Work | Time | Baseline | Its time | Times as fast | Target |\n|---|---|---|---|---|---|"
    );
    for (work, ours, baseline, theirs, target) in [
        (
            "`assignment`, 20,000,000 games, one thread",
            one,
            "`plain`",
            plain,
            "3",
        ),
        ("The same", one, "`tuned`", tuned, "aim: 1"),
        ("The same on two threads", two, "one thread", one, "1.7"),
        (
            "`steal`, 20,000,000 games, one thread",
            steal,
            "`plain`",
            plain,
            "1",
        ),
        (
            "Exact `assignment`",
            exact,
            "`plain`, 5,000,000 games",
            short,
            "5; aim: 50",
        ),
        (
            "Exact `team`",
            team,
            "`plain`, 5,000,000 games",
            short,
            "0.17",
        ),
    ] {
        println!(
            "| {work} | {} | {baseline} | {} | {:.2} | {target} |",
            time(ours),
            time(theirs),
            theirs / ours
        );
    }
    let peaks = ["team", "--games 2000000", "--games 200000000"]
        .map(|what| peak_mib(folder, &format!("cherryo odds {what}")));
    println!(
        "\nPeak memory: exact `team` {:.0} MiB; 2,000,000 games {:.0} MiB; 200,000,000 games {:.0} MiB.",
        peaks[0], peaks[1], peaks[2]
    );
}
