//! The two named pipes through which a steering library sends us requests, and their protocol.
//!
//! A steering library is the code that we load into a student's program; each language has its own. It writes a
//! request of four 64-bit numbers, and waits for a reply of two: 1 to go on or 0 to stop, and the answer. Since the
//! program stands still meanwhile, all that is on its terminal was printed before the request.
//!
//! | First number | The others | Answer |
//! |---|---|---|
//! | 0: ready for a run | The last run's wait status, and whether it left processes behind | How many seconds to put the date back |
//! | 1: a random number | The call site, the count of possible numbers, and the program's own number | The number to use |
//! | 2: input is wanted | | None. The keys have been typed by then |

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use super::process::{Variables, exit_of};
use super::run::Exit;

const WORD: usize = size_of::<u64>();

pub struct ControlChannel {
    pub requests: File,
    replies: File,
    folder: tempfile::TempDir,
}

pub enum Request {
    /// The library is ready for a run. The fields describe the last run, and mean nothing before the first.
    Ready {
        exit: Exit,
        left_strays: bool,
    },
    Draw(DrawRequest),
    Input,
}

/// A call for a random number.
#[derive(Clone, Copy)]
pub struct DrawRequest {
    /// A hash of the place in the program that called.
    pub site: u64,
    /// The number must be below this. 0 stands for 2⁶⁴.
    pub count: u64,
    /// What the program's own generator gave.
    pub own_value: u64,
}

impl ControlChannel {
    pub fn new(home: &Path) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(home)?;
        let pipe = |name: &str| {
            let path = folder.path().join(name);
            make_pipe(&path)?;
            // It is opened both ways, so that neither side has to wait for the other to open it.
            // Our end never blocks, so a program that does not read its replies cannot stall us.
            File::options()
                .read(true)
                .write(true)
                .custom_flags(libc::O_NONBLOCK)
                .open(path)
        };
        Ok(Self {
            requests: pipe("requests")?,
            replies: pipe("replies")?,
            folder,
        })
    }

    /// Returns the variables that a library needs. The first process to load the library removes `CHERRYO_SERVE` from
    /// its environment, and that process starts every run.
    pub fn variables(&self) -> Variables {
        vec![
            (
                "CHERRYO_REQUESTS",
                self.folder.path().join("requests").into(),
            ),
            ("CHERRYO_REPLIES", self.folder.path().join("replies").into()),
            ("CHERRYO_SERVE", "1".into()),
        ]
    }

    /// Reads a request that is known to be waiting. A malformed request is treated as a request for input.
    pub fn receive(&mut self) -> io::Result<Request> {
        let mut words = [[0; WORD]; 4];

        let _length = self.requests.read(words.as_flattened_mut())?;
        Ok(match words.map(u64::from_le_bytes) {
            [0, status, strays, _] => Request::Ready {
                exit: exit_of(ExitStatus::from_raw(status as i32)),
                left_strays: strays != 0,
            },
            [1, site, count, own_value] => Request::Draw(DrawRequest {
                site,
                count,
                own_value,
            }),
            _ => Request::Input,
        })
    }

    /// Answers the waiting request. `None` stops the run.
    pub fn reply(&mut self, answer: Option<u64>) -> io::Result<()> {
        let words = [answer.is_some().into(), answer.unwrap_or(0)].map(u64::to_le_bytes);
        self.replies.write_all(words.as_flattened())
    }
}

#[cfg(target_os = "linux")]
fn make_pipe(path: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, Mode, mkfifoat};
    Ok(mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?)
}

#[cfg(not(target_os = "linux"))]
fn make_pipe(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
