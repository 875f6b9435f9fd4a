//! `replay --program` and `verify --program`, and what they share with `grade`.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use crate::cli::engine::verify::{Job, Mode, find::Found};
use crate::cli::report::Report;
use crate::cli::{INTERRUPTED, args, output, report};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::Rules;
use crate::engine::text::{argument, printable};
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Finding, Verdict};
use crate::grader::build::{self, BuildOptions, Built, Toolchain};
use crate::grader::grade::{Replayed, Replayer};
use crate::grader::grading::{self, Grading};
use crate::grader::intake::Submission;
use crate::grader::program::confine::{Confinement, Sandbox};
use crate::grader::program::{self, Program, Reaper};

pub const CANNOT_CONFINE: &str =
    "this system cannot confine a program (that takes Linux 5.13, with Landlock on)";

/// Checks the options for building and running a program, and sets up the sandbox.
pub fn build_options(args: &args::BuildArgs, grading: &Grading) -> Result<BuildOptions> {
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
    let run = args.run.as_ref().map(words).transpose()?;
    let confinement = if args.unconfined {
        Confinement::Declined
    } else {
        Confinement::new(
            &args.allow,
            &[
                run.as_deref().unwrap_or_default(),
                &grading.compiler,
                &Vec::from_iter(build::tools()),
            ]
            .concat(),
        )?
    };
    Ok(BuildOptions {
        build: args.build.clone(),
        with: args.with.clone(),
        run,
        sandbox: Sandbox::new(confinement, grading.memory)?,
    })
}

pub fn note_if_unconfined(build_options: &BuildOptions) {
    if let Confinement::Unavailable = build_options.sandbox.confinement {
        output::note(&format!(
            "{CANNOT_CONFINE}, so this program can do all that you can"
        ));
    }
}

/// Returns the options that say how to build and run, as a student would retype them.
pub fn build_flags(args: &args::BuildArgs) -> String {
    let with = args.with.as_ref().map(|with| with.display().to_string());
    let given = [("build", &args.build), ("with", &with), ("run", &args.run)];
    given
        .into_iter()
        .filter_map(|(name, value)| Some(format!(" --{name} {}", argument(value.as_ref()?))))
        .collect()
}

/// Calls `work`, which runs students' programs. After Ctrl-C it lets `work` clean up, and then exits the process.
pub fn until_interrupted<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static IS_WORKING: AtomicBool = AtomicBool::new(false);
    // Under `--watch` this is called again and again, and the handler from the first call stays.
    _ = ctrlc::set_handler(|| {
        if !IS_WORKING.load(SeqCst) {
            std::process::exit(INTERRUPTED);
        }
        program::interrupt();
    });
    IS_WORKING.store(true, SeqCst);
    let result = work();
    IS_WORKING.store(false, SeqCst);
    if program::is_interrupted() {
        output::note("stopped; no program is left running");
        std::process::exit(INTERRUPTED);
    }
    result
}

/// Builds a submission, and gives `work` the program or the finding that it does not build.
fn with_program<T>(
    path: &Path,
    build: &args::BuildArgs,
    rules: &Rules,
    work: impl FnOnce(Result<Box<Program>, Finding>) -> Result<T>,
) -> Result<T> {
    let grading = grading::read(rules)?;
    let build_options = build_options(build, &grading)?;
    note_if_unconfined(&build_options);
    until_interrupted(|| {
        let toolchain = Toolchain::new(&build_options, &grading);
        let _reaper = Reaper::new();
        match toolchain.build(&Submission::new(path), |_| {})? {
            Built::Ready(program, _) => work(Ok(program)),
            Built::Failed(finding) => work(Err(finding)),
        }
    })
}

/// Plays the replay's game through a program, and prints the program's output.
pub fn replay(submission: &Path, build: &args::BuildArgs, replay: &Replay) -> Result<Verdict> {
    let rules = replay.rules();
    let outcome = with_program(submission, build, rules, |program| match program {
        Ok(program) => Replayer::new(program, None, build.time()).replay(replay),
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
        .filter(|it| it.kind == FindingKind::Run || outcome.shown.is_empty())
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

/// Tests a program against each log. `rules` say only how to build the program; each log is played under its own rules.
pub fn verify(
    submission: &Path,
    args: &args::VerifyArgs,
    rules: &Rules,
    job: &Job,
    logs: Vec<Found>,
) -> Result<Verdict> {
    let reports = with_program(submission, &args.build, rules, |program| {
        let program = match program {
            Ok(program) => program,
            Err(failure) => return Ok(vec![Report::new(submission.display(), Ok(vec![failure]))]),
        };
        let replayer = Mutex::new(Replayer::new(program, args.level, args.build.time()));
        let test = |log: &Path, replay: &Replay| {
            let Replayed {
                shown,
                mut findings,
            } = replayer
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .replay(replay)?;
            let see = format!(
                "to see the output: {}cherryo replay {} --program {}{}{}",
                if disk::is_stdin(log) {
                    "give the same log to "
                } else {
                    ""
                },
                argument(log.display()),
                argument(submission.display()),
                job.flags,
                build_flags(&args.build)
            );
            for finding in findings.iter_mut().filter(|finding| finding.line.is_some()) {
                finding.file = Some("output".to_owned());
                finding.show_lines_of(&shown);
                finding.help = Some(
                    finding
                        .help
                        .take()
                        .map_or(see.clone(), |help| format!("{help}; {see}")),
                );
            }
            Ok(findings)
        };
        Job {
            mode: Mode::Program(&test),
            ..job.clone()
        }
        .all(logs, 1)
    })?;
    report::print("verify", &reports, args.format)
}
