//! A running program and its descendants. Without `/proc`, only its process group is known.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use rustix::process::{self as system, Pid, Signal, WaitOptions};

use super::procfs::{Activity, ProcessInfo};

/// An environment variable that follows a descendant even into a session of its own.
pub const MARK: &str = "CHERRYO_RUN";

/// Killing is given up after this many rounds, in case a program forks as fast as it is killed.
const MOST_GENERATIONS: usize = 200;

pub struct ProcessTree {
    /// The process that we started, which leads a session and a process group.
    head: Pid,
    mark: Vec<u8>,
}

/// The memory that a process tree is using, and the processor time that it has used so far.
#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    /// Resident memory, in bytes. A cap on address space would stop sanitizers and virtual machines from starting.
    pub memory: usize,
    pub processor: Duration,
}

impl ProcessTree {
    pub fn new(child: &Child, folder: &Path) -> Self {
        let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_bytes(), b"\0"].concat();
        Self {
            head: Pid::from_child(child),
            mark,
        }
    }

    fn members(&self) -> impl Iterator<Item = ProcessInfo> {
        let is_marked = |process: &ProcessInfo| {
            process
                .environment()
                .windows(self.mark.len())
                .any(|at| at == self.mark)
        };
        ProcessInfo::since(self.head)
            .filter(move |process| process.session == Some(self.head) || is_marked(process))
    }

    pub fn activity(&self) -> Activity {
        self.members()
            .flat_map(ProcessInfo::activities)
            .max()
            .unwrap_or(Activity::Unseen)
    }

    pub fn usage(&self) -> ResourceUsage {
        let (pages, ticks) = self.members().fold((0, 0), |(pages, ticks), it| {
            (pages + it.pages, ticks + it.ticks)
        });
        ResourceUsage {
            memory: pages * rustix::param::page_size(),
            processor: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
        }
    }

    /// Kills every process of the tree, and returns whether any but the head was still alive.
    pub fn end(&self, child: &mut Child) -> bool {
        _ = child.kill();
        _ = system::kill_process_group(self.head, Signal::KILL);
        _ = child.wait();
        kill_all(|| self.members().collect())
    }
}

/// Makes orphaned descendants our children, so that they can be found. Dropping it kills any that are left.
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
        let Some(us) = ProcessInfo::find(system::getpid()) else {
            return;
        };
        let is_orphan =
            |process: &ProcessInfo| process.parent == Some(us.pid) && process.session != us.session;
        kill_all(|| ProcessInfo::since(us.pid).filter(is_orphan).collect());
    }
}

/// Kills what `find` returns, and repeats until it returns nothing, since a killed process's children become ours.
/// Returns whether any process was still alive.
fn kill_all(find: impl Fn() -> Vec<ProcessInfo>) -> bool {
    let mut any_alive = false;
    for found in std::iter::repeat_with(find)
        .take(MOST_GENERATIONS)
        .take_while(|found| !found.is_empty())
    {
        for process in &found {
            _ = system::kill_process(process.pid, Signal::KILL);
        }
        for process in found {
            let status = system::waitpid(Some(process.pid), WaitOptions::empty());
            any_alive |= matches!(status, Ok(Some((_, status))) if status.signaled());
        }
    }
    any_alive
}
