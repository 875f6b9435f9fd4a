//! Our end of a program's pseudo-terminal: reads what it prints, and types when it waits.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::{Duration, Instant};

use pty_process::blocking::{Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::census::Activity;
use super::family::Family;
use super::{Answer, Exit, Launch, is_interrupted};
use crate::base::limits;

pub struct Terminal {
    pty: Pty,
    /// The program's end, kept open to see whether what was typed has been read.
    pts: OwnedFd,
    output: Vec<u8>,
    /// When the program was last seen to print or to be busy.
    active: Instant,
}

impl Terminal {
    /// A new terminal, and the end to start a program on.
    pub fn open() -> pty_process::Result<(Self, Pts)> {
        let (pty, pts) = pty_process::blocking::open()?;
        pty.resize(pty_process::Size::new(24, 200))?;
        Ok((
            Self {
                pty,
                pts: pts.as_fd().try_clone_to_owned()?,
                output: Vec::new(),
                active: Instant::now(),
            },
            pts,
        ))
    }

    /// All that it has shown, less the carriage return that it puts before each of the program's line breaks.
    pub fn output(&self) -> Vec<u8> {
        let shown = &self.output;
        (0..shown.len())
            .filter(|&at| !shown[at..].starts_with(b"\r\n"))
            .map(|at| shown[at])
            .collect()
    }

    pub fn converse(
        &mut self,
        launch: &Launch,
        child: &mut Child,
        family: &Family,
        mut answer: Option<Answer>,
    ) -> io::Result<Exit> {
        const TICK: Duration = Duration::from_millis(10);
        // Where the output after the last answer's echo starts.
        let mut fresh = 0;
        let (mut progress, mut weighed, mut wait) =
            (Instant::now(), Instant::now(), Duration::ZERO);
        loop {
            let printed = self.read(wait)?;
            let now = Instant::now();
            if printed && self.output.len() > fresh {
                (progress, self.active) = (now, now);
            }
            wait = if printed {
                Duration::ZERO
            } else {
                (2 * wait).clamp(Duration::from_micros(50), TICK)
            };
            let is_heavy = now - weighed > TICK && {
                weighed = now;
                family.memory() > limits::RUN_MEMORY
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
                return Ok(status
                    .code()
                    .map_or(Exit::Signal(status.signal().unwrap_or(0)), Exit::Status));
            }
            if let Some(answer) = &mut answer
                && self.wants_input(family)?
            {
                let Some(line) = answer(&self.output[fresh.min(self.output.len())..]) else {
                    return Ok(Exit::Unanswerable);
                };
                self.pty.write_all(format!("{line}\n").as_bytes())?;
                (fresh, wait) = (
                    self.output.len() + line.len() + "\r\n".len(),
                    Duration::ZERO,
                );
            }
        }
    }

    fn read(&mut self, wait: Duration) -> io::Result<bool> {
        let mut buffer = [0; 8_192];
        let length = if is_readable(&self.pty, wait)? {
            self.pty.read(&mut buffer)?
        } else {
            0
        };
        self.output.extend_from_slice(&buffer[..length]);
        Ok(length > 0)
    }

    /// The order matters: the last answer has been taken, the program is blocked, and then nothing is left to read.
    fn wants_input(&mut self, family: &Family) -> io::Result<bool> {
        let activity = if is_readable(&self.pts, Duration::ZERO)? {
            Activity::Running
        } else {
            family.activity()
        };
        // Where only silence can tell, it tells sooner in the middle of a line.
        let long_enough = Duration::from_millis(if self.output.ends_with(b"\n") {
            400
        } else {
            40
        });
        let is_blocked = activity == Activity::Reading
            || activity == Activity::Unknown && self.active.elapsed() > long_enough;
        if is_blocked || activity != Activity::Unknown {
            self.active = Instant::now();
        }
        Ok(is_blocked && !is_readable(&self.pty, Duration::ZERO)?)
    }
}

fn is_readable(file: &impl AsFd, wait: Duration) -> io::Result<bool> {
    let (mut files, wait) = (
        [PollFd::new(file, PollFlags::IN)],
        Timespec {
            tv_sec: 0,
            tv_nsec: wait.subsec_nanos().into(),
        },
    );
    rustix::io::retry_on_intr(|| poll(&mut files, Some(&wait)))?;
    Ok(files[0].revents().contains(PollFlags::IN))
}
