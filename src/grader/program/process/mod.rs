//! Starts a command on a pseudo-terminal, confined and within limits. No other module starts programs.
//!
//! On a pipe a `printf` prompt would never arrive, and output before a crash would be lost.

mod affinity;
mod family;
mod procfs;
mod terminal;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use affinity::keep_to_one_core;
pub use family::Reaper;
pub use procfs::Activity;
pub use terminal::readable;
pub use watch::{TICK, Watch};

use super::confine::Confinement;
use super::run::Exit;
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::transcript::clean;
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

pub type Variables = Vec<(&'static str, OsString)>;

pub struct Launch<'a> {
    pub words: &'a [OsString],
    /// Where it starts, which is within `home`.
    pub folder: &'a Path,
    /// The one place that it may write to.
    pub home: &'a Path,
    /// The steering library's folder, which it may read.
    pub helper: Option<&'a Path>,
    pub confinement: &'a Confinement,
    pub variables: Variables,
}

/// A command that has been started. All that is left of it is killed when this is dropped.
pub struct Process {
    child: Child,
    pub family: Family,
    pub terminal: Terminal,
}

impl Process {
    /// Its output goes to `screen`, or with none to the terminal.
    pub fn start(launch: &Launch, has_input: bool, screen: Option<&File>) -> Result<Self> {
        let terminal = Terminal::open().map_err(cannot_attend)?;
        let copy = |file: &File| file.try_clone().map(Stdio::from).map_err(cannot_attend);
        let output = screen.unwrap_or(&terminal.theirs);
        let mut command = launch.confinement.command(launch, &terminal.path)?;
        command
            .envs(launch.variables.iter().cloned())
            .env(family::MARK, launch.home);
        command.stdin(if has_input {
            copy(&terminal.theirs)?
        } else {
            Stdio::null()
        });
        let child = command
            .stdout(copy(output)?)
            .stderr(copy(output)?)
            .spawn()
            .map_err(cannot_attend)?;
        Ok(Self {
            family: Family::new(&child, launch.home),
            child,
            terminal,
        })
    }

    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        Ok(self.child.try_wait()?.map(exit_of))
    }

    /// Adds to `bytes` whatever has been printed on the terminal, up to about a flood.
    pub fn read_terminal(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut buffer = [0; 8 * limits::KIB];
        while bytes.len() <= limits::RUN_OUTPUT
            && readable([self.terminal.ours.as_fd()], Duration::ZERO)?[0]
        {
            let length = self.terminal.ours.read(&mut buffer)?;
            bytes.extend(&buffer[..length]);
        }
        Ok(())
    }

    /// Kills it, and tells whether any process that it started was still alive.
    pub fn end(&mut self) -> bool {
        self.family.end(&mut self.child)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

pub fn exit_of(status: ExitStatus) -> Exit {
    status
        .code()
        .map_or(Exit::Signal(status.signal().unwrap_or(0)), Exit::Status)
}

/// Runs a command that takes no input, such as a build, and gives all that it said.
pub fn job(launch: &Launch) -> Result<(Exit, String)> {
    let mut process = Process::start(launch, false, None)?;
    let mut watch = Watch::new(Instant::now() + limits::BUILD_TIME, limits::BUILD_TIME);
    let mut said = Vec::new();
    let mut attend = || loop {
        readable([process.terminal.ours.as_fd()], TICK)?;
        let exit = process.exit()?;
        process.read_terminal(&mut said)?;
        if let Some(exit) = exit.or_else(|| watch.limit_passed(&process, said.len())) {
            return Ok(exit);
        }
    };
    let exit = attend().map_err(cannot_attend)?;
    Ok((exit, clean(&String::from_utf8_lossy(&said))))
}

pub fn cannot_attend(cause: io::Error) -> Error {
    Error::new(format!(
        "cannot run a program on a pseudo-terminal: {cause}"
    ))
    .help("try a smaller --jobs")
}
