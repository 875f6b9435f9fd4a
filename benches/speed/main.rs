//! Times whole processes against baselines in the same run, and prints the tables in `docs/speed.md`.
//!
//! `cargo bench -- odds`, `scale`, `grade`, `web` or `accuracy` runs one part. It needs g++ and GNU time, and
//! `web` needs what `web/build` does, and Chromium.

mod accuracy;
mod grade;
mod odds;
mod scale;
mod web;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const CHERRYO: &str = env!("CARGO_BIN_EXE_cherryo");

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let parts = [
        ("odds", odds::run as fn(&Path)),
        ("scale", scale::run),
        ("grade", grade::run),
        ("web", web::run),
        ("accuracy", accuracy::run),
    ];
    // `cargo test --all-targets` also starts benchmarks, without this flag.
    let is_wanted = |name: &str| {
        std::env::args().any(|word| word == "--bench")
            && (wanted.is_empty() || wanted.iter().any(|word| word == name))
    };
    for (_, run) in parts.into_iter().filter(|(name, _)| is_wanted(name)) {
        run(tempfile::tempdir().unwrap().path());
        println!();
    }
}

/// Builds a command from a line of words, in which `cherryo` stands for the build under test.
fn command(folder: &Path, line: &str) -> Command {
    let mut words = line
        .split_whitespace()
        .map(|word| if word == "cherryo" { CHERRYO } else { word });
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(folder).stdin(Stdio::null());
    command
}

/// Runs a command, which must succeed, and returns how long it took.
fn seconds(mut command: Command) -> f64 {
    let began = Instant::now();
    let status = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .unwrap();
    assert!(status.success(), "{:?} failed", command.get_program());
    began.elapsed().as_secs_f64()
}

/// Returns each command's median time. The commands take turns, so that a busy spell slows them all alike.
fn medians<const N: usize>(folder: &Path, lines: [&str; N], rounds: usize) -> [f64; N] {
    let mut times = lines.map(|_| Vec::new());
    for _ in 0..rounds {
        times
            .iter_mut()
            .zip(lines)
            .for_each(|(times, line)| times.push(seconds(command(folder, line))));
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn peak_mib(folder: &Path, line: &str) -> f64 {
    seconds(command(
        folder,
        &format!("/usr/bin/time -f %M -o peak {line}"),
    ));
    std::fs::read_to_string(folder.join("peak"))
        .unwrap()
        .trim()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

/// How a program is built.
#[derive(Clone, Copy, Debug)]
enum Build {
    Plain,
    /// As `grade` would build it, so that its random number engines can be steered.
    Steered,
}

/// Builds with the handout's optimisation.
fn compile(folder: &Path, source: &str, program: &str, build: Build) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut compiler = command(
        folder,
        &format!("g++ -g -O3 -D_FORTIFY_SOURCE=2 -std=c++17 -o {program}"),
    );
    match build {
        Build::Plain => &mut compiler,
        Build::Steered => compiler.env("CPLUS_INCLUDE_PATH", root.join("src/grader/build/cpp")),
    };
    compiler.arg(root.join(source));
    seconds(compiler);
}

fn time(seconds: f64) -> String {
    if seconds < 0.1 {
        format!("{:.1} ms", 1e3 * seconds)
    } else {
        format!("{seconds:.2} s")
    }
}
