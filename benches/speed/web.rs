//! Measures the playground's download size, and times its odds against the same work done natively.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use flate2::{Compression, write::GzEncoder};

use crate::{command, seconds, time};

const ROUNDS: usize = 101;

pub fn run(_: &Path) {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    seconds(command(&web, "bash build"));
    let megabytes = compressed_size(&web.join("dist")) as f64 / 1e6;

    let output = command(&web, "node tests/time-odds.js").output().unwrap();
    let times = String::from_utf8(output.stdout).unwrap();
    let times = times.split_whitespace().map(|time| time.parse().unwrap());
    let [first, later]: [f64; 2] = Vec::from_iter(times).try_into().unwrap();
    let native = native_odds();

    println!("| Work | Measured | Native | Times as long |\n|---|---|---|---|");
    println!("| The whole folder, with gzip | {megabytes:.2} MB | | |");
    for (work, took) in [
        ("Exact `assignment`, after an edit", later),
        ("The first time", first),
    ] {
        let ratio = took / native;
        println!(
            "| {work} | {} | {} | {ratio:.1} |",
            time(took),
            time(native)
        );
    }
}

fn compressed_size(folder: &Path) -> usize {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten();
    let size = |file: walkdir::DirEntry| {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&std::fs::read(file.path()).unwrap())
            .unwrap();
        gzip.finish().unwrap().len()
    };
    files.filter(|it| it.file_type().is_file()).map(size).sum()
}

/// Returns the median time to load the rules and work out their odds, in a process that is already running.
fn native_odds() -> f64 {
    let once = |_| {
        let began = Instant::now();
        let rules = cherryo::Rules::load("assignment", &[]).unwrap();
        assert!(rules.odds().unwrap().is_exact);
        began.elapsed().as_secs_f64()
    };
    let mut times = Vec::from_iter((0..ROUNDS).map(once));
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}
