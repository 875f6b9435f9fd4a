//! The files through which we and the steering library speak. It opens them by name.

use std::fs::File;
use std::io;

use super::process::Variables;
use super::scratch::Scratch;

pub struct Channels {
    /// The program's output, with the library's markers in it.
    pub screen: File,
    pub orders: File,
    /// A byte here starts a run, and a byte on the bell says that there is something to read.
    pub requests: File,
    pub bell: File,
    folder: tempfile::TempDir,
}

impl Channels {
    const NAMED: [(&str, &str); 4] = [
        ("CHERRYO_SCREEN", "screen"),
        ("CHERRYO_ORDERS", "orders"),
        ("CHERRYO_REQUESTS", "requests"),
        ("CHERRYO_BELL", "bell"),
    ];

    pub fn new(scratch: &Scratch) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(scratch.path())?;
        let file = |name: &str| File::create_new(folder.path().join(name));
        let pipe = |name: &str| {
            make_pipe(&folder.path().join(name))?;
            // Opened both ways, so that it need not wait for the program.
            File::options()
                .read(true)
                .write(true)
                .open(folder.path().join(name))
        };
        Ok(Self {
            screen: file("screen")?,
            orders: file("orders")?,
            requests: pipe("requests")?,
            bell: pipe("bell")?,
            folder,
        })
    }

    /// The program's end has a position of its own, so that its writing does not move our reading.
    pub fn screen_for_writing(&self) -> io::Result<File> {
        File::options()
            .append(true)
            .open(self.folder.path().join("screen"))
    }

    pub fn variables(&self) -> Variables {
        Self::NAMED
            .map(|(variable, name)| (variable, self.folder.path().join(name).into()))
            .into()
    }
}

#[cfg(target_os = "linux")]
fn make_pipe(path: &std::path::Path) -> io::Result<()> {
    use rustix::fs::{CWD, Mode, mkfifoat};
    Ok(mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?)
}

#[cfg(not(target_os = "linux"))]
fn make_pipe(_: &std::path::Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
