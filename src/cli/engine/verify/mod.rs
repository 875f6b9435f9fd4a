//! The `verify` command: compares each log's replay with its transcript, or with a program's output.

pub mod find;
mod job;
mod review;

use std::path::PathBuf;

pub use job::{Job, Mode};

use super::cover;
use crate::cli::{args, load, output, report, watch};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::Overrides;
use crate::engine::verdict::Verdict;

pub fn verify(args: &args::VerifyArgs) -> Result<Verdict> {
    watch::repeat(&args.watch, || verify_once(args))
}

fn verify_once(args: &args::VerifyArgs) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let (paths, transcript) = logs_and_transcript(args, &overrides);
    let job = Job {
        overrides: &overrides,
        flags: args.game.flags(),
        level: args.level,
        transcript: transcript.map(PathBuf::as_path),
        mode: if args.free { Mode::Free } else { Mode::Exact },
    };
    if args.update || args.review {
        check_writing(args, &job)?;
    }
    let mut found = find::logs(paths);
    if job.transcript.is_some() && found.logs.len() > 1 {
        let cause = format!("--transcript goes with one log, not {}", found.logs.len());
        return Err(Error::new(cause).help("verify them one at a time"));
    }
    for orphan in &found.orphans {
        output::note(&format!(
            "{} has no log beside it, so it was not verified",
            orphan.display()
        ));
    }
    if args.update || args.review {
        find::refuse_shared_transcripts(&mut found.logs);
    }

    if let Some(submission) = &args.program {
        // The program is built once, as the first log's rules say.
        let mut files = found
            .logs
            .iter()
            .flatten()
            .filter(|path| !disk::is_stdin(path));
        let first = files.find_map(|path| disk::read_log(path).ok());
        let rules =
            load(&first.map_or_else(|| overrides.choice(), |log| overrides.choice_for(&log)))?;
        return crate::cli::grader::verify(submission, args, &rules, &job, found.logs);
    }
    if !overrides.change_rules() {
        cover::note_copied_rules(paths);
    }
    if args.review {
        return review::review(&job, found.logs, args.jobs.count());
    }
    let job = if args.update {
        Job {
            mode: Mode::Update,
            ..job
        }
    } else {
        job
    };
    report::print(
        "verify",
        &job.all(found.logs, args.jobs.count())?,
        args.format,
    )
}

/// Splits the paths into logs and a named transcript. Of exactly two files, the second is the transcript unless it is a
/// log. A usual pair, `NAME.yaml NAME.txt` with no options that change the game, counts as naming only the log.
fn logs_and_transcript<'a>(
    args: &'a args::VerifyArgs,
    overrides: &Overrides,
) -> (&'a [PathBuf], Option<&'a PathBuf>) {
    match &args.paths[..] {
        [log, second]
            if args.transcript.is_none()
                && !log.is_dir()
                && find::is_transcript(second, overrides) =>
        {
            let is_usual_pair = find::is_yaml(log) && *second == find::transcript_beside(log);
            let is_implied = is_usual_pair && args.game.flags().is_empty();
            let transcript = if is_implied { None } else { Some(second) };
            (&args.paths[..1], transcript)
        }
        paths => (paths, args.transcript.as_ref()),
    }
}

/// Refuses the options that cannot be combined with `--update` or `--review`.
fn check_writing(args: &args::VerifyArgs, job: &Job) -> Result<()> {
    let flag = if args.update { "--update" } else { "--review" };
    let (cause, help) = if args.program.is_some() {
        (
            "writes the rules' own transcripts, never a program's",
            "to see a program's, use `cherryo replay LOG --program`",
        )
    } else if args.update && job.is_variant() {
        (
            "under other rules or players would spoil each log's own transcript",
            "look through the differences with --review, or name a file for one log with --transcript",
        )
    } else if job.transcript.is_some_and(disk::is_stdin) {
        (
            "cannot write to standard input",
            "print a transcript with `cherryo replay`",
        )
    } else if args.review && args.paths.iter().any(|path| disk::is_stdin(path)) {
        (
            "reads your answers from standard input",
            "name the log's file",
        )
    } else {
        return Ok(());
    };
    Err(Error::new(format!("{flag} {cause}")).help(help))
}
