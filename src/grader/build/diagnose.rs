//! Decides whether a build or a run failed because of the student's code, or because of the machine or our limits.

use std::path::PathBuf;

use super::Workspace;
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::text::counted;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::intake::{Submission, needs_a_person};
use crate::grader::program::confine::refusal;
use crate::grader::program::{Exit, FinishedCommand, tail};

/// How much of the compiler's output a finding quotes.
const QUOTED_LINES: usize = 8;

/// What tools say when the machine is at fault, and what to call it.
const MACHINE_FAULTS: [(&str, &str); 13] = [
    ("No space left on device", "the scratch disk is full"),
    ("Disk quota exceeded", "the scratch disk is full"),
    (
        "error while loading shared libraries",
        "a library is missing",
    ),
    ("cannot execute 'cc1", "the compiler is not fully installed"),
    ("ld: cannot find", "the linker lacks a library"),
    ("internal compiler error", "the compiler crashed"),
    ("Killed signal terminated", "the compiler was killed"),
    ("virtual memory exhausted", "the compiler ran out of memory"),
    (
        "] Error 127",
        "its build needs a tool that this machine lacks",
    ),
    (
        "_S_create_c_locale name not valid",
        "it needs a locale that this machine lacks",
    ),
    (
        "failed to construct for",
        "it needs a locale that this machine lacks",
    ),
    (
        "ModuleNotFoundError",
        "it needs a module that this machine lacks",
    ),
    ("cherryo cannot start this", "it could not be started"),
];
const REFUSED: &str = "Permission denied";
/// Headers that only Windows has.
const WINDOWS_HEADERS: [&str; 7] = [
    "conio.h",
    "windows.h",
    "stdafx.h",
    "pch.h",
    "tchar.h",
    "dos.h",
    "io.h",
];

/// Returns the finding for a build that failed, or an error if the student may not be to blame.
pub fn failed_build(
    built: &FinishedCommand,
    submission: &Submission,
    workspace: &Workspace,
) -> Result<Finding> {
    if submission.may_be_partial && built.output.contains("undefined reference") {
        return Err(needs_a_person(
            "this file is not a whole program, and the download does not say which others go with it",
        ));
    }
    if let Some(excuse) = workspace
        .refusals
        .first()
        .or_else(|| excuse(built.exit, &built.output, &workspace.files()))
    {
        return Err(excuse);
    }
    let finding = Finding::new(
        FindingKind::Run,
        Code::BUILD_FAILS,
        "the program does not build",
    );
    Ok(Finding {
        output: Some(excerpt(&built.output, "error")),
        ..finding
    })
}

pub fn warnings(output: &str) -> Option<Finding> {
    let count = output.matches("warning:").count();
    let note = Finding::note(
        Code::COMPILER_WARNING,
        format!(
            "the compiler gave {}",
            counted(count, "warning", "warnings")
        ),
    );
    (count > 0).then(|| Finding {
        output: Some(excerpt(output, "warning:")),
        ..note
    })
}

/// Returns a few lines of `output`, starting at the first that contains `word`.
fn excerpt(output: &str, word: &str) -> String {
    let first = output
        .lines()
        .position(|line| line.contains(word))
        .unwrap_or(0);
    Vec::from_iter(output.lines().skip(first).take(QUOTED_LINES)).join("\n")
}

/// Returns why a failed build may not be the student's fault, if there is a reason. `files` are the student's files.
fn excuse(exit: Exit, output: &str, files: &[PathBuf]) -> Option<Error> {
    let why = match exit {
        Exit::Hung | Exit::OutOfTime => {
            format!("the build took over {} s", limits::BUILD_TIME.as_secs())
        }
        Exit::Flooded => format!(
            "the build printed more than {}",
            limits::size(limits::RUN_OUTPUT)
        ),
        Exit::OutOfMemory(limit) => format!("the build used more than {}", limits::size(limit)),
        Exit::Signal(_) | Exit::Interrupted => "the build was killed".to_owned(),
        // This is the shell's status for a command that it cannot find.
        Exit::Status(127) => format!("cannot run --build: {}", tail(output, 1)),
        _ => {
            let header = || output.lines().find_map(|line| missing_header(line, files));
            return machines_fault(output).or_else(|| Some(needs_a_person(&header()?)));
        }
    };
    Some(needs_a_person(&why))
}

/// Returns an error if the output of a failed build or run suggests that it might work on another machine.
pub fn machines_fault(output: &str) -> Option<Error> {
    // The compiler quotes the student's code after a bar, and that may say anything.
    let tool_lines = Vec::from_iter(output.lines().filter(|line| !line.contains(" | ")));
    if let Some(line) = tool_lines.iter().find(|line| line.contains(REFUSED)) {
        return Some(refusal(&format!("what it needs: {}", tail(line, 1))));
    }
    tool_lines.iter().enumerate().find_map(|(at, line)| {
        let (_, cause) = MACHINE_FAULTS
            .iter()
            .find(|(words, _)| line.contains(words))?;
        // The line above often has the name of what is missing.
        let lines = tool_lines[at.saturating_sub(1)..=at].join("\n");
        Some(needs_a_person(&format!(
            "{cause}: {}",
            tail(&lines, 2).replace('\n', "; ")
        )))
    })
}

/// Describes a header that `line` reports as missing, if the student's own machine would have had that header.
fn missing_header(line: &str, files: &[PathBuf]) -> Option<String> {
    let (_, complaint) = line.split_once("fatal error: ")?;
    let header = complaint
        .strip_suffix(": No such file or directory")
        .or(complaint.strip_suffix(" file not found"))?;
    let header = header.trim_matches('\'');
    let name = header.rsplit(['/', '\\']).next()?;
    if WINDOWS_HEADERS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
    {
        return Some(format!("it includes `{header}`, which only Windows has"));
    }
    if let Some(file) = files
        .iter()
        .filter_map(|path| path.file_name())
        .find(|file| file.eq_ignore_ascii_case(name))
    {
        return Some(format!(
            "it includes `{header}`, but the file is `{}`",
            file.display()
        ));
    }
    (header == "iostream" || header == "bits/stdc++.h")
        .then(|| format!("this compiler has no <{header}>"))
}
