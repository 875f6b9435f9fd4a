//! Runs a program on a pseudo-terminal, within limits. No other module starts programs.
//!
//! On a pipe a `printf` prompt would never arrive, and output before a crash would be lost.

mod affinity;
mod clock;
mod conversation;
mod family;
mod markers;
mod procfs;
mod stopwatch;
mod terminal;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use pty_process::blocking::Command;

pub use affinity::keep_to_one_core;
pub use clock::Faketime;
pub use family::Reaper;

use super::{Exit, Partner, Run};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::save;
use conversation::Conversation;
use family::Family;
use terminal::Terminal;

/// Another thread's child can hold a file that was just written open for a moment.
const BUSY_FILE_TRIES: usize = 100;
const BUSY_FILE_WAIT: Duration = Duration::from_millis(10);

/// These turn a program's colours on or off. A mark must not depend on whose shell it was made in.
const COLOUR_VARIABLES: [&str; 6] = [
    "CI",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "COLORTERM",
    "FORCE_COLOR",
    "NO_COLOR",
];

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
    pub environment: Vec<(&'static str, OsString)>,
    /// Where to make the pipe that carries random numbers, if it is to be given them.
    pub fifo: Option<&'a Path>,
    /// How long it may print nothing, and how long it may take in all.
    pub patience: Duration,
    pub time: Duration,
}

impl<'a> Launch<'a> {
    /// A command that needs nothing but time.
    pub fn job(words: &'a [OsString], folder: &'a Path, time: Duration) -> Self {
        Self {
            words,
            folder,
            environment: Vec::new(),
            fifo: None,
            patience: time,
            time,
        }
    }
}

/// With no partner, its input is empty.
pub fn run(launch: &Launch, partner: Option<&mut dyn Partner>) -> Result<Run> {
    if is_interrupted() {
        return Ok(Run {
            output: Vec::new(),
            exit: Exit::Interrupted,
            left_strays: false,
            took: Duration::ZERO,
        });
    }
    let numbers = launch
        .fifo
        .map(|path| make_fifo(path).map_err(|cause| save::cannot_write(path, &cause)))
        .transpose()?;
    let (terminal, mut child) = spawn(launch, partner.is_some())?;
    let family = Family::new(&child, launch.folder);
    let mut conversation = Conversation::new(launch, terminal, numbers, &family);
    let exit = conversation.hold(&mut child, partner);
    let had_family = family.end(&mut child);
    let exit = exit.map_err(no_terminal)?;
    let (output, took) = conversation.finish();
    Ok(Run {
        output,
        exit,
        left_strays: had_family && matches!(exit, Exit::Status(_)),
        took,
    })
}

#[cfg(target_os = "linux")]
fn make_fifo(path: &Path) -> io::Result<File> {
    use rustix::fs::{CWD, Mode, mkfifoat};
    _ = std::fs::remove_file(path);
    mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?;
    // Opened for reading too, so that it need not wait for the program.
    File::options().read(true).write(true).open(path)
}

#[cfg(not(target_os = "linux"))]
fn make_fifo(_: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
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
            .current_dir(launch.folder)
            .env("TERM", "dumb")
            .env("TMPDIR", launch.folder)
            .env("LANGUAGE", "en")
            .env(family::MARK, launch.folder)
            .env_remove("CHERRYO_SPINS")
            .envs(launch.fifo.map(|fifo| ("CHERRYO_NUMBERS", fifo)))
            .envs(launch.environment.iter().cloned());
        for variable in COLOUR_VARIABLES {
            command = command.env_remove(variable);
        }
        if !has_input {
            command = command.stdin(Stdio::null());
        }
        let (terminal, pts) = Terminal::open().map_err(no_terminal)?;
        let cause = match command.spawn(pts) {
            Ok(child) => return Ok((terminal, child)),
            Err(pty_process::Error::Io(cause)) => cause,
            Err(other) => io::Error::other(other),
        };
        tries += 1;
        if cause.kind() != io::ErrorKind::ExecutableFileBusy || tries == BUSY_FILE_TRIES {
            let name = Path::new(program)
                .strip_prefix(launch.folder)
                .unwrap_or(Path::new(program));
            let cause = format!("cannot start {}: {}", name.display(), disk::reason(&cause));
            return Err(Error::new(cause).help("install it, or check --run and --build"));
        }
        std::thread::sleep(BUSY_FILE_WAIT);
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
