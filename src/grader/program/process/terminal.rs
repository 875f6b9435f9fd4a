//! Our end of a program's pseudo-terminal.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::{Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{LocalModes, tcgetattr};

/// Wide enough that no program wraps its own lines.
const ROWS: u16 = 24;
const COLUMNS: u16 = 200;

pub struct Terminal {
    pty: Pty,
    /// The program's end, kept open to see whether what was typed has been read.
    pts: OwnedFd,
}

/// How the program has set its terminal.
pub struct Modes {
    /// Whether it is given whole lines, and not each key as it is pressed.
    pub takes_lines: bool,
    pub echoes: bool,
}

impl Terminal {
    /// A new terminal, and the end to start a program on.
    pub fn open() -> pty_process::Result<(Self, Pts)> {
        let (pty, pts) = pty_process::blocking::open()?;
        pty.resize(Size::new(ROWS, COLUMNS))?;
        Ok((
            Self {
                pty,
                pts: pts.as_fd().try_clone_to_owned()?,
            },
            pts,
        ))
    }

    /// Reads what has been printed, if anything is within `wait`. It returns early once `also` is ready.
    pub fn read(
        &mut self,
        buffer: &mut [u8],
        wait: Duration,
        also: Option<BorrowedFd>,
    ) -> io::Result<usize> {
        if is_readable(self.pty.as_fd(), wait, also)? {
            self.pty.read(buffer)
        } else {
            Ok(0)
        }
    }

    pub fn press(&mut self, keys: &[u8]) -> io::Result<()> {
        self.pty.write_all(keys)
    }

    pub fn modes(&self) -> io::Result<Modes> {
        let modes = tcgetattr(&self.pts)?.local_modes;
        Ok(Modes {
            takes_lines: modes.contains(LocalModes::ICANON),
            echoes: modes.contains(LocalModes::ECHO),
        })
    }

    pub fn has_unread_input(&self) -> io::Result<bool> {
        is_readable(self.pts.as_fd(), Duration::ZERO, None)
    }

    pub fn has_unread_output(&self) -> io::Result<bool> {
        is_readable(self.pty.as_fd(), Duration::ZERO, None)
    }
}

fn is_readable(file: BorrowedFd, wait: Duration, also: Option<BorrowedFd>) -> io::Result<bool> {
    let mut files =
        [file, also.unwrap_or(file)].map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    let wait = Timespec {
        tv_sec: 0,
        tv_nsec: wait.subsec_nanos().into(),
    };
    rustix::io::retry_on_intr(|| poll(&mut files, Some(&wait)))?;
    Ok(files[0].revents().contains(PollFlags::IN))
}
