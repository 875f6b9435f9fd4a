//! Our end of a program's pseudo-terminal.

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
    LocalModes, OptionalActions, OutputModes, Winsize, tcgetattr, tcsetattr, tcsetwinsize,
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
    /// Kept open to see whether what was typed has been read.
    pub theirs: File,
    pub path: PathBuf,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let ours = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
        pty::grantpt(&ours)?;
        pty::unlockpt(&ours)?;
        let path = PathBuf::from(OsStr::from_bytes(pty::ptsname(&ours, [])?.as_bytes()));
        let theirs = rustix::fs::open(&path, flags, Mode::empty())?;
        tcsetwinsize(&theirs, SIZE)?;
        let terminal = Self {
            ours: ours.into(),
            theirs: theirs.into(),
            path,
        };
        terminal.takes_lines()?;
        Ok(terminal)
    }

    /// Whether the program is given whole lines, and not each key as it is pressed.
    ///
    /// This also keeps the terminal from adding anything, so that all we read from it is the program's own.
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
        Ok(readable([self.theirs.as_fd()], Duration::ZERO)?[0])
    }
}

/// Which of `files` can be read, once any can or `wait` is over.
pub fn readable<const N: usize>(files: [BorrowedFd; N], wait: Duration) -> io::Result<[bool; N]> {
    let mut files = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    let wait = Timespec {
        tv_sec: 0,
        tv_nsec: wait.subsec_nanos().into(),
    };
    rustix::io::retry_on_intr(|| poll(&mut files, Some(&wait)))?;
    Ok(files.map(|file| file.revents().contains(PollFlags::IN)))
}
