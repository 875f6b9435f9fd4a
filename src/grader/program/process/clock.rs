//! A false clock from libfaketime, for machines on which our own library cannot be built.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

use crate::engine::error::{Error, Result};

/// Names the library, or when empty turns it off.
const VARIABLE: &str = "CHERRYO_FAKETIME";
/// Shortens sleeps, yet leaves a starting program long enough to read the second that it was given.
const SPEED: u32 = 20;

pub struct Faketime(PathBuf);

impl Faketime {
    pub fn find() -> Result<Option<Self>> {
        match std::env::var_os(VARIABLE) {
            None => Ok(installed().map(Self)),
            Some(named) if named.is_empty() => Ok(None),
            Some(named) => match Path::new(&named).canonicalize() {
                Ok(library) if library.is_file() => Ok(Some(Self(library))),
                _ => Err(Error::new(format!(
                    "{VARIABLE} names {}, which is not a file",
                    named.display()
                ))
                .help("name libfaketime.so.1, or leave it empty to do without")),
            },
        }
    }

    /// `start` is in seconds since 1970. The library is preloaded, since the `faketime` command would fork.
    pub fn environment(&self, start: u64) -> Vec<(&'static str, OsString)> {
        vec![
            ("LD_PRELOAD", self.0.clone().into()),
            ("FAKETIME_FMT", "%s".into()),
            ("FAKETIME", format!("@{start} x{SPEED}").into()),
        ]
    }
}

fn installed() -> Option<PathBuf> {
    let by_machine = fs::read_dir("/usr/lib")
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let folders = ["/usr/local/lib", "/usr/lib", "/usr/lib64"]
        .map(PathBuf::from)
        .into_iter()
        .chain(by_machine);
    let places =
        folders.flat_map(|folder| ["faketime", "libfaketime", ""].map(|below| folder.join(below)));
    places
        .map(|place| place.join("libfaketime.so.1"))
        .find(|library| library.is_file())
}

/// Removes the two files that libfaketime leaks when its process does not exit by itself.
pub fn tidy_after(pid: Pid) {
    for name in ["faketime_shm", "sem.faketime_sem"] {
        _ = fs::remove_file(format!("/dev/shm/{name}_{pid}"));
    }
}
