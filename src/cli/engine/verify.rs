//! `verify`.

use super::batch::{Mode, Verify};
use crate::cli::load;
use crate::cli::{args, report};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::verdict::Verdict;

pub fn verify(args: &args::Verify) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let flags = args.game.flags();
    if args.update {
        check_update(args, &flags)?;
    }
    let logs = super::find::logs(&args.paths);
    if args.transcript.is_some() && logs.len() > 1 {
        let cause = format!("--transcript goes with one log, not {}", logs.len());
        return Err(Error::new(cause).help("verify them one at a time"));
    }
    let mode = match (args.update, args.free) {
        (true, _) => Mode::Update,
        (_, true) => Mode::Free,
        _ => Mode::Exact,
    };
    let job = Verify {
        overrides: &overrides,
        flags,
        level: args.level,
        transcript: args.transcript.as_deref(),
        mode,
    };
    let Some(submission) = &args.program else {
        return report::print("verify", &job.all(logs, args.jobs.count())?, args.format);
    };
    // The program is built once, as the first log's rules say.
    let first = logs
        .iter()
        .flatten()
        .filter(|path| !disk::is_stdin(path))
        .find_map(|path| disk::read_log(path).ok());
    let rules = load(&first.map_or_else(|| overrides.choice(), |log| overrides.choice_for(&log)))?;
    crate::cli::grader::verify(submission, args, &rules, &job, logs)
}

fn check_update(args: &args::Verify, flags: &str) -> Result<()> {
    let (cause, help) = if args.program.is_some() {
        (
            "--update writes the rules' own transcripts, never a program's",
            "to see a program's, use `cherryo replay LOG --program`",
        )
    } else if args.transcript.is_none() && !flags.is_empty() {
        (
            "--update under other rules or players would spoil each log's own transcript",
            "name a file for it with --transcript",
        )
    } else if args.transcript.as_deref().is_some_and(disk::is_stdin) {
        (
            "--update cannot write to standard input",
            "print a transcript with `cherryo replay`",
        )
    } else {
        return Ok(());
    };
    Err(Error::new(cause).help(help))
}
