//! The *launcher*: a second `cherryo` process that confines itself, and then replaces itself with a command.
//!
//! Confining the child between `fork` and `exec` in the main process would need `unsafe`.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, ioctl_tiocsctty, setrlimit, setsid};

use crate::engine::error::{Error, Result};
use crate::engine::limits;

/// The launcher's arguments are this, the terminal, what may be read, what may be written, and the command.
const FIRST_ARGUMENT: &str = "--launch-confined";
/// The variable that names the library to preload. `LD_PRELOAD` itself would load it into the launcher too.
pub const PRELOAD: &str = "CHERRYO_PRELOAD";
const END_OF_LIST: &str = "--";
/// Shells exit with this for a command that they cannot start.
const CANNOT_START: u8 = 126;
/// `exec` fails while a file is open for writing, and another thread's child may briefly hold a new program open.
const BUSY_FILE_TRIES: usize = 100;
const BUSY_FILE_WAIT: Duration = Duration::from_millis(10);

/// The files and folders that a command may use.
pub struct Access {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

/// Returns the command that starts the launcher, to which the caller adds the words of the command to launch. With no
/// words added, the launcher only tests whether it can confine itself.
pub fn command(access: Option<&Access>, terminal: &Path) -> Result<Command> {
    let us = std::env::current_exe()
        .map_err(|cause| Error::new(format!("cannot find cherryo's own file: {cause}")))?;
    let mut command = Command::new(us);
    command.arg(FIRST_ARGUMENT).arg(terminal);
    command
        .args(access.iter().flat_map(|access| &access.readable))
        .arg(END_OF_LIST);
    command
        .args(access.iter().flat_map(|access| &access.writable))
        .arg(END_OF_LIST);
    Ok(command)
}

/// Does the launcher's work, if that is what this process was started for.
pub fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == FIRST_ARGUMENT)?;
    let terminal = PathBuf::from(arguments.next()?);
    let mut list = || {
        Vec::from_iter(
            arguments
                .by_ref()
                .take_while(|word| word != END_OF_LIST)
                .map(PathBuf::from),
        )
    };
    let access = Access {
        readable: list(),
        writable: list(),
    };
    let launched = match arguments.next() {
        Some(program) => launch(&terminal, &access, &program, &Vec::from_iter(arguments)).map(drop),
        None => confine(&access),
    };
    Some(launched.map_or_else(
        |cause| {
            eprintln!("cherryo cannot start this: {cause}");
            CANNOT_START.into()
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn launch(
    terminal: &Path,
    access: &Access,
    program: &OsString,
    arguments: &[OsString],
) -> io::Result<Infallible> {
    setsid()?;
    ioctl_tiocsctty(File::open(terminal)?)?;
    for (resource, most) in [
        (Resource::Core, 0),
        (Resource::Fsize, limits::ARCHIVE_BYTES as u64),
    ] {
        // It fails only if the limit is lower already.
        _ = setrlimit(
            resource,
            Rlimit {
                current: Some(most),
                maximum: Some(most),
            },
        );
    }
    if !access.readable.is_empty() {
        confine(access)?;
    }
    for _ in 0..BUSY_FILE_TRIES {
        let preload = std::env::var_os(PRELOAD).map(|library| ("LD_PRELOAD", library));
        let cause = Command::new(program)
            .args(arguments)
            .env_remove(PRELOAD)
            .envs(preload)
            .exec();
        if cause.kind() != ErrorKind::ExecutableFileBusy {
            return Err(cause);
        }
        std::thread::sleep(BUSY_FILE_WAIT);
    }
    Err(ErrorKind::ExecutableFileBusy.into())
}

#[cfg(target_os = "linux")]
fn confine(access: &Access) -> io::Result<()> {
    super::kernel::confine(access).map_err(io::Error::other)
}

#[cfg(not(target_os = "linux"))]
fn confine(_: &Access) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
