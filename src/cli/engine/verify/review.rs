//! `verify --review`: shows each failing game, and asks whether to accept its replay.

use std::io::BufRead;
use std::path::Path;

use super::Job;
use super::find::Found;
use crate::cli::engine::games::Games;
use crate::cli::output::{self, BOLD, DIM, GREEN, RED, one_line};
use crate::cli::report::{self, Report, text};
use crate::disk;
use crate::engine::error::Result;
use crate::engine::transcript::{Capture, Level};
use crate::engine::verdict::Verdict;
use crate::engine::verify::{Change, Side, changes};

/// About a screenful, with the finding above it.
const LINES_SHOWN: usize = 30;

enum Answer {
    Accept,
    Skip,
    Quit,
}

pub fn review(job: &Job, logs: Vec<Found>, jobs: usize) -> Result<Verdict> {
    let paths: Vec<_> = logs.iter().map(|log| log.clone().ok()).collect();
    let mut reports = job.all(logs, jobs)?;
    report::print_errors(&reports);
    let all = reports.iter_mut().zip(paths.iter().map(Option::as_deref));
    let failing = Vec::from_iter(all.filter(|(report, _)| report.verdict() == Verdict::Fail));
    let count = failing.len();
    let mut games = Games::default();
    for ((report, path), number) in failing.into_iter().zip(1..) {
        let Some(path) = path else { continue };
        output::print(&format!(
            "\n{DIM}Game {number} of {count}{DIM:#}\n{}",
            text::one(report)
        ))?;
        output::print(&difference(job, path, &mut games)?)?;
        match ask()? {
            Answer::Accept => {
                let written = job
                    .open(path, &mut games)
                    .and_then(|mut case| job.update(&mut case));
                *report = Report::new(path.display(), written);
                output::print(&text::one(report))?;
            }
            Answer::Skip => {}
            Answer::Quit => break,
        }
    }
    output::print(&text::tally(&reports))?;
    Ok(report::worst(&reports))
}

fn difference(job: &Job, path: &Path, games: &mut Games) -> Result<String> {
    let mut case = job.open(path, games)?;
    let mut replay = String::new();
    job.replay(&mut case, &mut replay)?;
    let transcript = Capture::new(&case.transcript.unwrap_or_default(), Level::Lines).text;

    let mut lines = vec![format!(
        "{RED}- transcript{RED:#}  {GREEN}+ replay{GREEN:#}"
    )];
    for stretch in changes(&transcript, &replay) {
        lines.extend(stretch.iter().map(show));
        lines.push(format!("{DIM}      ⋮{DIM:#}"));
    }
    lines.pop();
    if lines.len() > LINES_SHOWN {
        lines.truncate(LINES_SHOWN);
        lines.push(format!("{DIM}      ⋮ and more{DIM:#}"));
    }
    Ok(lines.iter().map(|line| format!("  {line}\n")).collect())
}

fn show(change: &Change) -> String {
    let (style, mark) = match change.side {
        Side::Both => (DIM, ' '),
        Side::Transcript => (RED, '-'),
        Side::Replay => (GREEN, '+'),
    };
    let number = change.line.map(|line| line.to_string()).unwrap_or_default();
    format!(
        "{DIM}{number:>5}{DIM:#} {style}{mark} {}{style:#}",
        one_line(change.text)
    )
}

fn ask() -> Result<Answer> {
    loop {
        output::print(&format!(
            "{BOLD}a{BOLD:#}ccept the replay, {BOLD}s{BOLD:#}kip, or {BOLD}q{BOLD:#}uit? "
        ))?;
        let Some(typed) = std::io::stdin().lock().lines().next() else {
            output::print("\n")?;
            return Ok(Answer::Quit);
        };
        let typed = typed.map_err(|cause| disk::cannot_read(Path::new("the input"), &cause))?;
        match typed.trim().to_lowercase().as_str() {
            "a" | "accept" => return Ok(Answer::Accept),
            "s" | "skip" => return Ok(Answer::Skip),
            "q" | "quit" => return Ok(Answer::Quit),
            _ => {}
        }
    }
}
