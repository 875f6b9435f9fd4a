//! Tells a build that the student's code broke from one that the machine, or our limits, did.

use std::path::PathBuf;

use super::{Exit, tail};
use crate::engine::limits;

/// What tools say when the machine is at fault, and what to call it.
const MACHINE_FAULTS: [(&str, &str); 8] = [
    ("No space left on device", "the scratch disk is full"),
    ("Disk quota exceeded", "the scratch disk is full"),
    (
        "error while loading shared libraries",
        "the compiler lacks a library",
    ),
    ("cannot execute 'cc1", "the compiler is not fully installed"),
    ("ld: cannot find", "the linker lacks a library"),
    ("internal compiler error", "the compiler crashed"),
    ("Killed signal terminated", "the compiler was killed"),
    ("virtual memory exhausted", "the compiler ran out of memory"),
];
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

/// Why a failed build needs a person. `files` are the student's.
pub fn excuse(exit: Exit, output: &str, files: &[PathBuf]) -> Option<String> {
    match exit {
        Exit::Hung | Exit::OutOfTime => {
            return Some(format!(
                "the build took over {} s",
                limits::BUILD_TIME.as_secs()
            ));
        }
        Exit::Flooded => {
            return Some(format!(
                "the build printed more than {}",
                limits::size(limits::RUN_OUTPUT)
            ));
        }
        Exit::OutOfMemory => {
            return Some(format!(
                "the build used more than {}",
                limits::size(limits::RUN_MEMORY)
            ));
        }
        Exit::Signal(_) | Exit::Interrupted => return Some("the build was killed".to_owned()),
        _ => {}
    }
    // The compiler quotes the student's code after a bar, and that may say anything.
    let mut said = output.lines().filter(|line| !line.contains(" | "));
    said.find_map(|line| {
        let fault = MACHINE_FAULTS
            .iter()
            .find(|(words, _)| line.contains(words));
        let fault = fault.map(|(_, cause)| format!("{cause}: {}", tail(line, 1)));
        fault.or_else(|| missing_header(line, files))
    })
}

/// A header that is missing here, but would not have been on the student's machine.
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
