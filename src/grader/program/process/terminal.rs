//! The pseudo-terminal on which a program runs.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty;
use rustix::termios::{
    LocalModes, OptionalActions, OutputModes, Termios, Winsize, tcgetattr, tcsetattr, tcsetwinsize,
};

/// Wide enough that no program wraps its own lines.
const SIZE: Winsize = Winsize {
    ws_row: 24,
    ws_col: 200,
    ws_xpixel: 0,
    ws_ypixel: 0,
};

pub struct Terminal {
    pub ours: File,
    /// The program's end, which we keep open to see whether what was typed has been read.
    pub theirs: File,
    pub path: PathBuf,
    first_modes: Termios,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let ours = rustix::fs::open("/dev/ptmx", flags | OFlags::NONBLOCK, Mode::empty())?;
        pty::grantpt(&ours)?;
        pty::unlockpt(&ours)?;
        let path = PathBuf::from(OsStr::from_bytes(pty::ptsname(&ours, [])?.as_bytes()));
        let theirs = rustix::fs::open(&path, flags, Mode::empty())?;
        tcsetwinsize(&theirs, SIZE)?;
        let mut terminal = Self {
            first_modes: tcgetattr(&theirs)?,
            ours: ours.into(),
            theirs: theirs.into(),
            path,
        };
        terminal.takes_lines()?;
        terminal.first_modes = tcgetattr(&terminal.theirs)?;
        Ok(terminal)
    }

    /// Undoes whatever the last run did to the terminal, and drops any keys that it left unread.
    pub fn reset(&self) -> io::Result<()> {
        Ok(tcsetattr(
            &self.theirs,
            OptionalActions::Flush,
            &self.first_modes,
        )?)
    }

    /// Whether the program is given whole lines, and not each key as it is pressed.
    ///
    /// This also turns echoing off again, so that all we read from the terminal is the program's own output.
    pub fn takes_lines(&self) -> io::Result<bool> {
        let mut modes = tcgetattr(&self.theirs)?;
        if modes
            .local_modes
            .intersects(LocalModes::ECHO | LocalModes::ECHONL)
        {
            modes.local_modes -= LocalModes::ECHO | LocalModes::ECHONL;
            modes.output_modes -= OutputModes::ONLCR;
            tcsetattr(&self.theirs, OptionalActions::Now, &modes)?;
        }
        Ok(modes.local_modes.contains(LocalModes::ICANON))
    }

    pub fn press(&mut self, keys: &[u8]) -> io::Result<()> {
        self.ours.write_all(keys)
    }

    pub fn has_unread_input(&self) -> io::Result<bool> {
        readable(self.theirs.as_fd(), Duration::ZERO)
    }
}

/// Whether `file` can be read before `wait` is over.
pub fn readable(file: BorrowedFd, wait: Duration) -> io::Result<bool> {
    let mut files = [PollFd::from_borrowed_fd(file, PollFlags::IN)];
    let wait = Timespec {
        tv_sec: 0,
        tv_nsec: wait.subsec_nanos().into(),
    };
    rustix::io::retry_on_intr(|| poll(&mut files, Some(&wait)))?;
    Ok(files[0].revents().contains(PollFlags::IN))
}
