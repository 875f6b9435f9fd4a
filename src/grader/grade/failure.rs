//! Turns the way that a run ended, such as a crash, a hang or an early exit, into findings.

use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::build::machines_fault;
use crate::grader::program::{Exit, RunEvent, tail};
use crate::grader::steer::PlayedRun;

/// Enough for a sanitizer's report or a traceback, and the game's last lines above it.
const CRASH_LINES: usize = 60;
const QUOTED_LINES: usize = 6;

/// Returns the finding for a run that crashed or exceeded a limit, or an error if the program may not be to blame.
pub fn fatal(played: &PlayedRun) -> Result<Option<Finding>> {
    let (code, message) = match played.run.exit {
        Exit::Signal(signal) => (
            Code::CRASH,
            format!("the program crashes ({})", signal_name(signal)),
        ),
        Exit::Hung => (
            Code::HANG,
            "the program hangs: it keeps computing and prints nothing".to_owned(),
        ),
        Exit::Unanswered if played.typed.kept_reading => (
            Code::HANG,
            "the program hangs: it keeps reading input and never goes on".to_owned(),
        ),
        Exit::Flooded => (
            Code::FLOOD,
            format!(
                "the program floods: it printed more than {}",
                limits::size(limits::RUN_OUTPUT)
            ),
        ),
        Exit::OutOfMemory(limit) => (
            Code::MEMORY,
            format!(
                "the program uses more than {} of memory",
                limits::size(limit)
            ),
        ),
        _ => return Ok(None),
    };
    with_final_output(played, code, message).map(Some)
}

/// Returns the finding for a run that exited in the middle of its game.
pub fn stops_early(played: &PlayedRun, status: i32) -> Result<Finding> {
    let message = match played.run.output().text.trim() {
        "" => "the program prints nothing".to_owned(),
        _ => format!("the program stops before the game ends (exit status {status})"),
    };
    with_final_output(played, Code::UNFINISHED, message)
}

/// Makes a finding that quotes the end of the transcript. Returns an error if the machine, or an answer that we
/// guessed, may have caused the failure.
fn with_final_output(played: &PlayedRun, code: Code, message: String) -> Result<Finding> {
    let text = played.run.transcript();
    let has_died = code == Code::CRASH || code == Code::UNFINISHED;
    // A runtime's error report comes after the last answer or random number that we gave.
    let own = played.run.printed_last().lines().count().clamp(
        QUOTED_LINES,
        if has_died { CRASH_LINES } else { QUOTED_LINES },
    );
    let output = tail(&text, own);
    if has_died && let Some(error) = machines_fault(&output) {
        return Err(error);
    }
    let mut after_last_answer = played
        .run
        .events
        .iter()
        .rev()
        .take_while(|event| !matches!(event, RunEvent::Typed(_)));
    let has_drawn_since = after_last_answer.any(|event| matches!(event, RunEvent::Drew(_)));
    if has_died && played.typed.guessed_last && !has_drawn_since {
        let cause =
            format!("{message}, just after we answered a question that the rules do not have");
        return Err(Error::new(cause).help("try it by hand"));
    }
    Ok(Finding {
        line: Some(text.lines().count().max(1)),
        output: Some(output),
        ..Finding::new(FindingKind::Run, code, message)
    })
}

/// Returns the findings for a run that played a whole game, such as a crash at the end or a stray child process.
pub fn afterwards(played: &PlayedRun) -> Result<Vec<Finding>> {
    let PlayedRun { run, typed } = played;
    let mut findings = Vec::from_iter(fatal(played)?);
    if run.left_strays {
        findings.push(Finding::new(
            FindingKind::Run,
            Code::STRAY_CHILD,
            "the program leaves a child process running after it ends",
        ));
    }
    if let Exit::Status(status @ 1..) = run.exit {
        findings.push(Finding::note(
            Code::EXIT_STATUS,
            format!("the game ends well, but the exit status is {status}"),
        ));
    }
    if typed.extra_enter {
        findings.push(Finding::note(
            Code::EXTRA_ENTER,
            "ENTER has to be pressed twice to get past a pause",
        ));
    }
    if typed.letter {
        findings.push(Finding::note(
            Code::NEEDS_LETTER,
            "ENTER alone does not get past a pause; a letter had to be typed",
        ));
    }
    Ok(findings)
}

fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "it touched memory that is not its own".to_owned(),
        libc::SIGABRT => "it aborted".to_owned(),
        libc::SIGFPE => "an arithmetic error, such as dividing by 0".to_owned(),
        libc::SIGILL | libc::SIGTRAP => {
            "an illegal instruction, as from a missing `return`".to_owned()
        }
        libc::SIGXFSZ => "it wrote too large a file".to_owned(),
        _ => format!("signal {signal}"),
    }
}
