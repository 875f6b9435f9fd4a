//! `replay --program` and `verify --program`, and what they share with `grade`.

use std::path::Path;

use crate::cli::engine::verify::{Job, Mode, find::Found};
use crate::cli::report::Report;
use crate::cli::{INTERRUPTED, args, output, report};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::Rules;
use crate::engine::text::printable;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Finding, Verdict};
use crate::grader::intake::Submission;
use crate::grader::program::{self, Built, Program, Reaper, Recipe, Toolchain};
use crate::grader::steer::Replayer;

pub fn recipe(args: &args::Build) -> Result<Recipe> {
    if let Some(with) = &args.with {
        std::fs::read_dir(with).map_err(|cause| disk::cannot_read(with, &cause))?;
    }
    let words = |command: &String| {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        words.ok_or_else(|| {
            Error::new("--run is empty or has an unclosed quote")
                .help("write it as in `--run 'python3 {}'`")
        })
    };
    Ok(Recipe {
        build: args.build.clone(),
        with: args.with.clone(),
        run: args.run.as_ref().map(words).transpose()?,
    })
}

/// Does work that runs programs. After Ctrl-C it lets the work clean up, and then exits.
pub fn until_interrupted<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    ctrlc::set_handler(program::interrupt)
        .map_err(|cause| Error::new(format!("cannot catch Ctrl-C: {cause}")))?;
    let result = work();
    if program::is_interrupted() {
        output::note("stopped; no program is left running");
        std::process::exit(INTERRUPTED);
    }
    result
}

/// Builds a submission, and gives `work` the program or the finding that it does not build.
fn with_program<T>(
    path: &Path,
    build: &args::Build,
    rules: &Rules,
    work: impl FnOnce(Result<&(dyn Program + Sync), Finding>) -> Result<T>,
) -> Result<T> {
    let recipe = recipe(build)?;
    until_interrupted(|| {
        let grading = crate::grader::grading::read(rules)?;
        let toolchain = Toolchain::new(&recipe, &grading)?;
        let _reaper = Reaper::new();
        match toolchain.build(&Submission::new(path), |_| {})? {
            Built::Ready(program, _) => work(Ok(&program)),
            Built::Failed(finding) => work(Err(finding)),
        }
    })
}

pub fn replay(submission: &Path, build: &args::Build, replay: &Replay) -> Result<Verdict> {
    let rules = replay.rules();
    let outcome = with_program(submission, build, rules, |program| match program {
        Ok(program) => Replayer::new(program, None).replay(rules, replay),
        Err(failure) => Err(Error::new(failure.message).note(failure.output.unwrap_or_default())),
    })?;
    output::print(
        &outcome
            .shown
            .split('\t')
            .map(printable)
            .collect::<Vec<_>>()
            .join("\t"),
    )?;
    let failures: Vec<&Finding> = outcome
        .findings
        .iter()
        .filter(|it| it.kind == FindingKind::Run)
        .collect();
    failures
        .iter()
        .for_each(|failure| output::note(&failure.message));
    Ok(if failures.is_empty() {
        Verdict::Pass
    } else {
        Verdict::Fail
    })
}

/// `rules` say how to build the program. Each log is then played under its own.
pub fn verify(
    submission: &Path,
    args: &args::Verify,
    rules: &Rules,
    job: &Job,
    logs: Vec<Found>,
) -> Result<Verdict> {
    let reports = with_program(submission, &args.build, rules, |program| {
        let program = match program {
            Ok(program) => program,
            Err(failure) => return Ok(vec![Report::new(submission.display(), Ok(vec![failure]))]),
        };
        let replayer = Replayer::new(program, args.level);
        let test = |log: &Path, replay: &Replay| {
            let outcome = replayer.replay(replay.rules(), replay)?;
            Ok(outcome.into_findings(log, submission))
        };
        Job {
            mode: Mode::Program(&test),
            ..job.clone()
        }
        .all(logs, 1)
    })?;
    report::print("verify", &reports, args.format)
}
