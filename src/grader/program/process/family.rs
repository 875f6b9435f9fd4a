//! A running program and its descendants. Without `/proc`, only its process group is known.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use rustix::process::{self as system, Pid, Signal, WaitOptions};

use super::procfs::{Activity, Process};

/// An environment variable that follows a descendant even into a session of its own.
pub const MARK: &str = "CHERRYO_RUN";

/// A program that forks as fast as it is killed is given up on after this many rounds.
const MOST_GENERATIONS: usize = 200;

pub struct Family {
    /// It leads a session and a process group.
    head: Pid,
    mark: Vec<u8>,
}

/// What a family is using now, and has used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Memory in use, which unlike a cap on address space does not stop sanitizers and virtual machines.
    pub memory: usize,
    pub processor: Duration,
}

impl Family {
    pub fn new(child: &Child, folder: &Path) -> Self {
        let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_bytes(), b"\0"].concat();
        Self {
            head: Pid::from_child(child),
            mark,
        }
    }

    fn members(&self) -> impl Iterator<Item = Process> {
        let is_marked = |process: &Process| {
            process
                .environment()
                .windows(self.mark.len())
                .any(|at| at == self.mark)
        };
        Process::since(self.head)
            .filter(move |process| process.session == Some(self.head) || is_marked(process))
    }

    pub fn activity(&self) -> Activity {
        self.members()
            .flat_map(Process::activities)
            .max()
            .unwrap_or(Activity::Unseen)
    }

    pub fn usage(&self) -> Usage {
        let (pages, ticks) = self.members().fold((0, 0), |(pages, ticks), it| {
            (pages + it.pages, ticks + it.ticks)
        });
        Usage {
            memory: pages * rustix::param::page_size(),
            processor: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
        }
    }

    /// Kills them all, and tells whether any but the head was still alive.
    pub fn end(&self, child: &mut Child) -> bool {
        _ = child.kill();
        _ = system::kill_process_group(self.head, Signal::KILL);
        _ = child.wait();
        kill_all(|| self.members().collect())
    }
}

/// While it lives, orphans become our children so that they can be found. It kills any that are left.
pub struct Reaper;

impl Reaper {
    pub fn new() -> Self {
        #[cfg(target_os = "linux")]
        let _ = system::set_child_subreaper(Some(system::getpid()));
        Self
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        // rustix's `getsid` panics when the session's leader is outside our container.
        let Some(us) = Process::find(system::getpid()) else {
            return;
        };
        let is_orphan =
            |process: &Process| process.parent == Some(us.pid) && process.session != us.session;
        kill_all(|| Process::since(us.pid).filter(is_orphan).collect());
    }
}

/// Killing a process hands us its children, so this goes round until none is left.
fn kill_all(find: impl Fn() -> Vec<Process>) -> bool {
    let mut any_alive = false;
    for found in std::iter::repeat_with(find)
        .take(MOST_GENERATIONS)
        .take_while(|found| !found.is_empty())
    {
        found
            .iter()
            .for_each(|process| _ = system::kill_process(process.pid, Signal::KILL));
        for process in found {
            let status = system::waitpid(Some(process.pid), WaitOptions::empty());
            any_alive |= matches!(status, Ok(Some((_, status))) if status.signaled());
        }
    }
    any_alive
}
