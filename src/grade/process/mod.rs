//! Runs a program on a pseudo-terminal, within limits. No other module starts programs.
//!
//! On a pipe a `printf` prompt would never arrive, and output before a crash would be lost.

mod census;
mod clock;
mod family;
mod terminal;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pty_process::blocking::Command;

pub use clock::Clock;
pub use family::Reaper;

use crate::base::error::{Error, Result};
use crate::base::file;
use family::Family;
use terminal::Terminal;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Stops every run, now and from now on.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub struct Launch<'a> {
    pub words: &'a [OsString],
    pub folder: &'a Path,
    /// A false clock, and which of its dates to start at.
    pub clock: Option<(&'a Clock, usize)>,
    /// How long it may print nothing.
    pub patience: Duration,
    pub deadline: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    Hung,
    /// It wants input, and there is no more to give.
    Unanswerable,
    Flooded,
    OutOfMemory,
    OutOfTime,
    Interrupted,
}

pub struct Run {
    /// What the terminal showed, with the echoes.
    pub output: Vec<u8>,
    pub exit: Exit,
    pub left_strays: bool,
}

/// Gives the line to type after some output, if there is one.
type Answer<'a> = &'a mut dyn FnMut(&[u8]) -> Option<String>;

/// With nobody to `answer`, its input is empty.
pub fn run(launch: &Launch, answer: Option<Answer>) -> Result<Run> {
    if is_interrupted() {
        return Ok(Run {
            output: Vec::new(),
            exit: Exit::Interrupted,
            left_strays: false,
        });
    }
    let (mut terminal, mut child) = spawn(launch, answer.is_some())?;
    let family = Family::new(&child, launch.folder);
    let exit = terminal.converse(launch, &mut child, &family, answer);
    let had_family = family.end(&mut child);
    let exit = exit.map_err(no_terminal)?;
    Ok(Run {
        output: terminal.output(),
        exit,
        left_strays: had_family && matches!(exit, Exit::Status(_)),
    })
}

fn no_terminal(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot use a pseudo-terminal: {cause}")).help("try a smaller --jobs")
}

fn spawn(launch: &Launch, has_input: bool) -> Result<(Terminal, Child)> {
    let [program, arguments @ ..] = launch.words else {
        return Err(Error::new("there is no command to run"));
    };
    let mut tries = 0;
    loop {
        let mut command = Command::new(program)
            .args(arguments)
            .current_dir(launch.folder);
        command = command
            .env("TERM", "dumb")
            .env("TMPDIR", launch.folder)
            .env("LANGUAGE", "en")
            .env(family::MARK, launch.folder);
        command = command.envs(
            launch
                .clock
                .iter()
                .flat_map(|(clock, date)| clock.environment(*date)),
        );
        if !has_input {
            command = command.stdin(Stdio::null());
        }
        let (terminal, pts) = Terminal::open().map_err(no_terminal)?;
        let cause = match command.spawn(pts) {
            Ok(child) => return Ok((terminal, child)),
            Err(pty_process::Error::Io(cause)) => cause,
            Err(other) => io::Error::other(other),
        };
        // Another thread's child can briefly hold a file that was just written open.
        if cause.kind() == io::ErrorKind::ExecutableFileBusy && tries < 100 {
            tries += 1;
            std::thread::sleep(Duration::from_millis(10));
            continue;
        }
        let name = Path::new(program)
            .strip_prefix(launch.folder)
            .unwrap_or(Path::new(program));
        return Err(Error::new(format!(
            "cannot start {}: {}",
            name.display(),
            file::reason(&cause)
        ))
        .help("install it, or check --run and --build"));
    }
}

pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "a segmentation fault".to_owned(),
        libc::SIGABRT => "aborted".to_owned(),
        libc::SIGFPE => "an arithmetic fault, such as dividing by zero".to_owned(),
        libc::SIGILL | libc::SIGTRAP => {
            "an illegal instruction, as after a missing `return`".to_owned()
        }
        libc::SIGXFSZ => "it wrote a file past the size limit".to_owned(),
        other => format!("signal {other}"),
    }
}

/// The last few lines of some output.
pub fn tail(text: &str, lines: usize) -> String {
    let last: Vec<&str> = text.trim_end().lines().rev().take(lines).collect();
    last.into_iter()
        .rev()
        .map(|line| crate::base::text::shorten(line, 200))
        .collect::<Vec<_>>()
        .join("\n")
}
