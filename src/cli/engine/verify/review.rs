//! `verify --review`: shows each failing game, and asks whether to accept its replay.

use std::io::BufRead;
use std::path::Path;

use super::Job;
use super::find::Found;
use crate::cli::engine::games::GameCache;
use crate::cli::output::{self, BOLD, DIM, GREEN, RED, one_line};
use crate::cli::report::{self, Report, text};
use crate::disk;
use crate::engine::error::Result;
use crate::engine::text::same_word;
use crate::engine::transcript::{Capture, Level};
use crate::engine::verdict::Verdict;
use crate::engine::verify::{LineChange, Side, changes};

/// The most lines of a difference that are shown. With the finding above them, they fill about one screen.
const LINES_SHOWN: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Accept,
    AcceptAll,
    Skip,
    Quit,
}

struct Menu {
    prompt: &'static str,
    answers: &'static [(Answer, &'static [&'static str])],
}

const ACCEPT_MENU: Menu = Menu {
    prompt: "accept the replay, accept all, skip, or quit (a/all/s/q)?",
    answers: &[
        (Answer::Accept, &["a", "accept"]),
        (Answer::AcceptAll, &["all", "accept all"]),
        (Answer::Skip, &["s", "skip"]),
        (Answer::Quit, &["q", "quit"]),
    ],
};

/// The menu under other rules or players than the log's own, where a replay must not replace the transcript.
const VIEW_ONLY_MENU: Menu = Menu {
    prompt: "ENTER for the next, or quit (q)?",
    answers: &[
        (Answer::Skip, &["", "s", "skip", "n", "next"]),
        (Answer::Quit, &["q", "quit"]),
    ],
};

pub fn review(job: &Job, logs: Vec<Found>, jobs: usize) -> Result<Verdict> {
    let paths: Vec<_> = logs.iter().map(|log| log.clone().ok()).collect();
    let mut reports = job.all(logs, jobs)?;
    report::print_errors(&reports);
    let all = reports.iter_mut().zip(paths.iter().map(Option::as_deref));
    let failing = Vec::from_iter(all.filter(|(report, _)| report.verdict() == Verdict::Fail));
    let count = failing.len();
    let mut games = GameCache::default();
    let mut answer = Answer::Skip;
    for ((report, path), number) in failing.into_iter().zip(1..) {
        let Some(path) = path else { continue };
        output::print(&format!(
            "\n{DIM}Game {number} of {count}{DIM:#}\n{}",
            text::report(report)
        ))?;
        output::print(&difference(job, path, &mut games)?)?;
        if job.is_variant() {
            answer = ask(VIEW_ONLY_MENU)?;
        } else if answer != Answer::AcceptAll {
            answer = ask(ACCEPT_MENU)?;
        }
        match answer {
            Answer::Accept | Answer::AcceptAll => {
                let written = job
                    .open(path, &mut games)
                    .and_then(|mut case| job.update(&mut case));
                *report = Report::new(path.display(), written);
                output::print(&text::report(report))?;
            }
            Answer::Skip => {}
            Answer::Quit => break,
        }
    }
    output::print(&text::tally(&reports))?;
    if job.is_variant() && count > 0 {
        output::note(
            "nothing was written, since each transcript goes with its log's own rules; to adopt these, name them in the logs",
        );
    }
    Ok(report::worst(&reports))
}

fn difference(job: &Job, path: &Path, games: &mut GameCache) -> Result<String> {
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

fn show(change: &LineChange) -> String {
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

fn ask(menu: Menu) -> Result<Answer> {
    loop {
        output::print(&format!("{BOLD}{}{BOLD:#} ", menu.prompt))?;
        let Some(typed) = std::io::stdin().lock().lines().next() else {
            output::print("\n")?;
            return Ok(Answer::Quit);
        };
        let typed = typed.map_err(|cause| disk::cannot_read(Path::new("the input"), &cause))?;
        let is_typed = |words: &[&str]| words.iter().any(|word| same_word(word, typed.trim()));
        if let Some(&(answer, _)) = menu.answers.iter().find(|(_, words)| is_typed(words)) {
            return Ok(answer);
        }
    }
}
