//! A false clock from libfaketime, so that a program seeded from the time plays a new game on every run,
//! and the same games at every marking.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

use crate::game::Chance;

/// Names the library, or when empty turns it off.
const CHOICE: &str = "CHERRYO_FAKETIME";
/// Shortens sleeps, yet leaves a starting program long enough to read the second that it was given.
const SPEED: u32 = 20;

pub struct Clock(PathBuf);

impl Clock {
    pub fn find() -> Option<Self> {
        let usual = || {
            let by_machine = fs::read_dir("/usr/lib")
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path());
            let folders = ["/usr/local/lib", "/usr/lib", "/usr/lib64"]
                .map(PathBuf::from)
                .into_iter()
                .chain(by_machine);
            folders
                .map(|folder| folder.join("faketime/libfaketime.so.1"))
                .find(|library| library.is_file())
        };
        std::env::var_os(CHOICE)
            .map_or_else(usual, |chosen| Path::new(&chosen).canonicalize().ok())
            .map(Self)
    }

    /// The library is preloaded, since the `faketime` command would fork.
    pub fn environment(&self, date: usize) -> [(&'static str, OsString); 2] {
        let mut chance = Chance::new(date as u64);
        let [year, month, day, hour, minute, second] =
            [30, 12, 28, 24, 60, 60].map(|count| chance.below(count));
        let start = format!(
            "@{}-{:02}-{:02} {hour:02}:{minute:02}:{second:02} x{SPEED}",
            2001 + year,
            month + 1,
            day + 1
        );
        [
            ("LD_PRELOAD", self.0.clone().into()),
            ("FAKETIME", start.into()),
        ]
    }
}

/// Removes the two files that libfaketime leaks when its process does not exit by itself.
pub fn tidy_after(pid: Pid) {
    for name in ["faketime_shm", "sem.faketime_sem"] {
        _ = fs::remove_file(format!("/dev/shm/{name}_{pid}"));
    }
}
