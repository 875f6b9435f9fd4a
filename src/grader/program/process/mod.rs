//! Starts a command on a pseudo-terminal, confined and within limits. No other module starts programs.
//!
//! On a pipe a `printf` prompt would never arrive, and output before a crash would be lost.

mod affinity;
mod limits;
mod procfs;
mod terminal;
mod tree;

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use affinity::keep_to_one_core;
pub use limits::RunLimits;
pub use procfs::{Activity, is_procfs_ours};
pub use terminal::readable;
pub use tree::Reaper;

use super::confine::{Refusals, Sandbox};
use super::run::Exit;
use super::session::Invocation;
use crate::engine::error::{Error, Result};
use crate::engine::limits::{BUILD_MEMORY, BUILD_TIME, KIB, RUN_OUTPUT};
use crate::engine::transcript::clean;
use terminal::Terminal;
use tree::{ProcessTree, ResourceUsage};

/// How often a quiet program is polled.
pub const TICK: Duration = Duration::from_millis(10);

/// How often a program's memory and processor time are measured, which means reading through `/proc`.
const MEASURING_INTERVAL: Duration = Duration::from_millis(40);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Stops every run, now and from now on.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub type Variables = Vec<(&'static str, OsString)>;

/// A command to start, with where it runs and how it is confined.
pub struct Launch<'a> {
    pub invocation: &'a Invocation,
    /// The working folder, which is within `home`.
    pub folder: &'a Path,
    /// The only folder that the command may write to.
    pub home: &'a Path,
    pub sandbox: &'a Sandbox,
    /// Where to record what confinement refuses the command.
    pub refusals: &'a Refusals,
}

/// A command that has been started. Any of its processes that remain are killed when this is dropped.
pub struct Process {
    child: Child,
    pub tree: ProcessTree,
    pub terminal: Terminal,
    pub refusals: Refusals,
    usage: ResourceUsage,
    measured_at: Instant,
    idle: Duration,
}

/// How a command that takes no input ended, and all that it printed.
pub struct FinishedCommand {
    pub exit: Exit,
    pub output: String,
}

impl Process {
    pub fn start(launch: &Launch) -> Result<Self> {
        Self::start_with_input(launch, |terminal| {
            terminal.theirs.try_clone().map(Stdio::from)
        })
    }

    fn start_with_input(
        launch: &Launch,
        input: impl FnOnce(&Terminal) -> io::Result<Stdio>,
    ) -> Result<Self> {
        let terminal = Terminal::open().map_err(terminal_error)?;
        let screen = || terminal.theirs.try_clone().map_err(terminal_error);
        let mut command = launch.sandbox.command(launch, &terminal.path)?;
        command
            .envs(launch.invocation.variables.iter().cloned())
            .env(tree::MARK, launch.home)
            .stdin(input(&terminal).map_err(terminal_error)?)
            .stdout(screen()?)
            .stderr(screen()?);
        let child = launch
            .sandbox
            .spawn(&mut command, launch)
            .map_err(terminal_error)?;
        Ok(Self {
            tree: ProcessTree::new(&child, launch.home),
            child,
            terminal,
            refusals: launch.refusals.clone(),
            usage: ResourceUsage::default(),
            measured_at: Instant::now(),
            idle: Duration::ZERO,
        })
    }

    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        Ok(self.child.try_wait()?.map(exit_of))
    }

    /// Appends what has been printed on the terminal to `bytes`, stopping once `bytes` exceeds the limit on output.
    pub fn read_terminal(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut buffer = [0; 4 * KIB];
        while bytes.len() <= RUN_OUTPUT {
            match self.terminal.ours.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => bytes.extend(&buffer[..length]),
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => break,
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    /// Returns the command's use of resources, measured again if the last measurement is old.
    fn usage(&mut self) -> ResourceUsage {
        if self.measured_at.elapsed() >= MEASURING_INTERVAL {
            let now = self.tree.usage();
            // The time of a process that was orphaned and has ended is no longer shown.
            self.usage = ResourceUsage {
                processor: now.processor.max(self.usage.processor),
                ..now
            };
            self.measured_at = Instant::now();
        }
        self.usage
    }

    pub fn count_idle_time(&mut self, idle: Duration) {
        self.idle += idle;
    }

    /// Returns the command's processor time, plus the time for which it has been seen to be idle.
    pub fn time_used(&self) -> Duration {
        self.usage.processor + self.idle
    }

    /// Kills the command, and returns whether any process that it started was still alive.
    pub fn end(&mut self) -> bool {
        self.tree.end(&mut self.child)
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

/// Runs a command that takes no input, such as a build.
pub fn run_to_end(launch: &Launch) -> Result<FinishedCommand> {
    let mut process = Process::start_with_input(launch, |_| Ok(Stdio::null()))?;
    let mut limits = RunLimits::new(BUILD_TIME, BUILD_TIME, BUILD_MEMORY);
    let mut printed = Vec::new();
    let mut follow = || loop {
        let has_printed = readable(process.terminal.ours.as_fd(), TICK)?;
        if !has_printed && process.tree.activity() != Activity::Running {
            process.count_idle_time(TICK);
        }
        let exit = process.exit()?;
        process.read_terminal(&mut printed)?;
        if let Some(exit) = exit.or_else(|| limits.passed(&mut process, printed.len())) {
            return Ok(exit);
        }
    };
    let exit = follow().map_err(terminal_error)?;
    Ok(FinishedCommand {
        exit,
        output: clean(&String::from_utf8_lossy(&printed)),
    })
}

pub fn terminal_error(cause: io::Error) -> Error {
    Error::new(format!(
        "cannot run a program on a pseudo-terminal: {cause}"
    ))
    .help("try a smaller --jobs")
}
