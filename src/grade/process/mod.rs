//! Runs a program on a pseudo-terminal, within limits. No other module starts programs.
//!
//! On a pipe a `printf` prompt would never arrive, and output before a crash would be lost.

mod census;
mod clock;
mod family;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pty_process::blocking::{Command, Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub use clock::Clock;
pub use family::Reaper;

use crate::base::error::{Error, Result};
use crate::base::{file, limits};
use census::Activity;
use family::Family;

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
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot use a pseudo-terminal: {cause}")).help("try a smaller --jobs")
    };
    if is_interrupted() {
        return Ok(Run { output: Vec::new(), exit: Exit::Interrupted, left_strays: false });
    }
    let (pty, pts) = pty_process::blocking::open().map_err(|cause| failed(&cause))?;
    pty.resize(pty_process::Size::new(24, 200)).map_err(|cause| failed(&cause))?;
    let mut child = spawn(launch, &pts, answer.is_some())?;
    let mut terminal =
        Terminal { pty, pts, family: Family::new(&child, launch.folder), output: Vec::new(), active: Instant::now() };

    let exit = terminal.converse(launch, &mut child, answer);
    let had_family = terminal.family.end(&mut child);
    let exit = exit.map_err(|cause| failed(&cause))?;
    Ok(Run {
        output: plain_line_ends(&terminal.output),
        exit,
        left_strays: had_family && matches!(exit, Exit::Status(_)),
    })
}

/// The terminal, and not the program, puts a carriage return before each line break.
fn plain_line_ends(output: &[u8]) -> Vec<u8> {
    (0..output.len()).filter(|&at| !output[at..].starts_with(b"\r\n")).map(|at| output[at]).collect()
}

fn spawn(launch: &Launch, pts: &Pts, has_input: bool) -> Result<Child> {
    let [program, arguments @ ..] = launch.words else {
        return Err(Error::new("there is no command to run"));
    };
    let mut tries = 0;
    loop {
        let mut command = Command::new(program).args(arguments).current_dir(launch.folder);
        command = command
            .env("TERM", "dumb")
            .env("TMPDIR", launch.folder)
            .env("LANGUAGE", "en")
            .env(family::MARK, launch.folder);
        command = command.envs(launch.clock.iter().flat_map(|(clock, date)| clock.environment(*date)));
        if !has_input {
            command = command.stdin(Stdio::null());
        }
        let cause = match command.spawn_borrowed(pts) {
            Ok(child) => return Ok(child),
            Err(pty_process::Error::Io(cause)) => cause,
            Err(other) => io::Error::other(other),
        };
        // Another thread's child can briefly hold a file that was just written open.
        if cause.kind() == io::ErrorKind::ExecutableFileBusy && tries < 100 {
            tries += 1;
            std::thread::sleep(Duration::from_millis(10));
            continue;
        }
        let name = Path::new(program).strip_prefix(launch.folder).unwrap_or(Path::new(program));
        return Err(Error::new(format!("cannot start {}: {}", name.display(), file::reason(&cause)))
            .help("install it, or check --run and --build"));
    }
}

struct Terminal {
    pty: Pty,
    /// Kept open to see whether what was typed has been read.
    pts: Pts,
    family: Family,
    output: Vec<u8>,
    /// When the program was last seen to print or to be busy.
    active: Instant,
}

impl Terminal {
    fn converse(&mut self, launch: &Launch, child: &mut Child, mut answer: Option<Answer>) -> io::Result<Exit> {
        const TICK: Duration = Duration::from_millis(10);
        // Where the output after the last answer's echo starts.
        let mut fresh = 0;
        let (mut progress, mut weighed, mut wait) = (Instant::now(), Instant::now(), Duration::ZERO);
        loop {
            let printed = self.read(wait)?;
            let now = Instant::now();
            if printed && self.output.len() > fresh {
                (progress, self.active) = (now, now);
            }
            wait = if printed { Duration::ZERO } else { (2 * wait).clamp(Duration::from_micros(50), TICK) };
            let is_heavy = now - weighed > TICK && {
                weighed = now;
                self.family.memory() > limits::RUN_MEMORY
            };
            let overs = [
                (is_interrupted(), Exit::Interrupted),
                (self.output.len() > limits::RUN_OUTPUT, Exit::Flooded),
                (is_heavy, Exit::OutOfMemory),
                (now - progress > launch.patience, Exit::Hung),
                (now > launch.deadline, Exit::OutOfTime),
            ];
            if let Some((_, exit)) = overs.into_iter().find(|(is_over, _)| *is_over) {
                return Ok(exit);
            }
            if printed {
                continue;
            }
            if let Some(status) = child.try_wait()? {
                while self.output.len() <= limits::RUN_OUTPUT && self.read(Duration::ZERO)? {}
                return Ok(status.code().map_or(Exit::Signal(status.signal().unwrap_or(0)), Exit::Status));
            }
            if let Some(answer) = &mut answer
                && self.wants_input()?
            {
                let Some(line) = answer(&self.output[fresh.min(self.output.len())..]) else {
                    return Ok(Exit::Unanswerable);
                };
                self.pty.write_all(format!("{line}\n").as_bytes())?;
                (fresh, wait) = (self.output.len() + line.len() + "\r\n".len(), Duration::ZERO);
            }
        }
    }

    fn read(&mut self, wait: Duration) -> io::Result<bool> {
        let mut buffer = [0; 8_192];
        let length = if is_readable(&self.pty, wait)? { self.pty.read(&mut buffer)? } else { 0 };
        self.output.extend_from_slice(&buffer[..length]);
        Ok(length > 0)
    }

    /// The order matters: the last answer has been taken, the program is blocked, and then nothing is left to read.
    fn wants_input(&mut self) -> io::Result<bool> {
        let activity = if is_readable(&self.pts, Duration::ZERO)? { Activity::Running } else { self.family.activity() };
        // Where only silence can tell, it tells sooner in the middle of a line.
        let long_enough = Duration::from_millis(if self.output.ends_with(b"\n") { 400 } else { 40 });
        let is_blocked =
            activity == Activity::Reading || activity == Activity::Unknown && self.active.elapsed() > long_enough;
        if is_blocked || activity != Activity::Unknown {
            self.active = Instant::now();
        }
        Ok(is_blocked && !is_readable(&self.pty, Duration::ZERO)?)
    }
}

fn is_readable(file: &impl AsFd, wait: Duration) -> io::Result<bool> {
    let (mut files, wait) =
        ([PollFd::new(file, PollFlags::IN)], Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() });
    rustix::io::retry_on_intr(|| poll(&mut files, Some(&wait)))?;
    Ok(files[0].revents().contains(PollFlags::IN))
}

pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => "a segmentation fault".to_owned(),
        libc::SIGABRT => "aborted".to_owned(),
        libc::SIGFPE => "an arithmetic fault, such as dividing by zero".to_owned(),
        libc::SIGILL | libc::SIGTRAP => "an illegal instruction, as after a missing `return`".to_owned(),
        libc::SIGXFSZ => "it wrote a file past the size limit".to_owned(),
        other => format!("signal {other}"),
    }
}

/// The last few lines of some output.
pub fn tail(text: &str, lines: usize) -> String {
    let last: Vec<&str> = text.trim_end().lines().rev().take(lines).collect();
    last.into_iter().rev().map(|line| crate::base::text::shorten(line, 200)).collect::<Vec<_>>().join("\n")
}
