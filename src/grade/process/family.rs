//! A running program and its descendants, as `/proc` shows them. Without `/proc`, only its process group is known.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Child;

use rustix::process::{self as system, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::clock;
use crate::base::limits;

/// An environment variable that follows a descendant even into a session of its own.
pub const MARK: &str = "CHERRYO_RUN";

/// A family does the last of these that any member does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Unknown,
    Sleeping,
    Reading,
    Running,
}

pub struct Family {
    /// It leads a session and a process group.
    head: Pid,
    mark: Vec<u8>,
}

struct Process {
    pid: Pid,
    parent: i32,
    session: i32,
    pages: usize,
}

impl Family {
    pub fn new(child: &Child, folder: &Path) -> Self {
        let head = Pid::from_child(child);
        #[cfg(target_os = "linux")]
        {
            let most = Some(limits::ARCHIVE_BYTES as u64);
            _ = system::prlimit(Some(head), Resource::Fsize, Rlimit { current: most, maximum: most });
        }
        Self { head, mark: [MARK.as_bytes(), b"=", folder.as_os_str().as_bytes(), b"\0"].concat() }
    }

    fn members(&self) -> Vec<Process> {
        let is_marked = |process: &Process| {
            let environment = fs::read(format!("/proc/{}/environ", number(process.pid))).unwrap_or_default();
            environment.windows(self.mark.len()).any(|window| window == self.mark)
        };
        let mut members = processes_since(self.head);
        members.retain(|process| process.session == number(self.head) || is_marked(process));
        members
    }

    pub fn activity(&self) -> Activity {
        match activity(Path::new(&format!("/proc/{}", number(self.head)))) {
            Activity::Unknown | Activity::Sleeping => {}
            // The usual case, and no need to look for descendants.
            known => return known,
        }
        let threads = |process: Process| {
            fs::read_dir(format!("/proc/{}/task", number(process.pid))).into_iter().flatten().flatten()
        };
        let all = self.members().into_iter().flat_map(threads).map(|thread| activity(&thread.path()));
        all.max().unwrap_or(Activity::Unknown)
    }

    /// Memory in use, which unlike a cap on address space does not stop sanitizers and virtual machines.
    pub fn memory(&self) -> usize {
        self.members().iter().map(|process| process.pages).sum::<usize>() * rustix::param::page_size()
    }

    /// Kills them all, and tells whether any but the head was still alive.
    pub fn end(&self, child: &mut Child) -> bool {
        _ = system::kill_process_group(self.head, Signal::KILL);
        _ = child.wait();
        clock::tidy_after(self.head);
        kill_all(|| self.members())
    }
}

/// While it lives, orphans become our children so that they can be found. It kills any that are left.
pub struct Reaper;

impl Reaper {
    pub fn new() -> Self {
        _ = system::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        #[cfg(target_os = "linux")]
        let _ = system::set_child_subreaper(Some(system::getpid()));
        Self
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        let (us, session) = (system::getpid(), system::getsid(None).map_or(0, number));
        let is_orphan = |process: &Process| process.parent == number(us) && process.session != session;
        kill_all(|| processes_since(us).into_iter().filter(is_orphan).collect());
    }
}

/// Killing a process hands us its children, so this goes round until none is left.
fn kill_all(find: impl Fn() -> Vec<Process>) -> bool {
    let mut any_alive = false;
    for found in std::iter::repeat_with(find).take(200).take_while(|found| !found.is_empty()) {
        found.iter().for_each(|process| _ = system::kill_process(process.pid, Signal::KILL));
        for process in found {
            let status = system::waitpid(Some(process.pid), WaitOptions::empty());
            any_alive |= matches!(status, Ok(Some((_, status))) if status.signaled());
            clock::tidy_after(process.pid);
        }
    }
    any_alive
}

fn number(pid: Pid) -> i32 {
    pid.as_raw_nonzero().get()
}

/// The processes that may have started at or after `first`. Numbers rise until they wrap round.
fn processes_since(first: Pid) -> Vec<Process> {
    let newest = fs::read_to_string("/proc/loadavg").ok().and_then(|load| load.split_whitespace().last()?.parse().ok());
    let oldest = if newest.is_some_and(|newest: i32| newest >= number(first)) { number(first) } else { 1 };
    let read = |pid: i32| {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The fields after the name, which may itself hold spaces and brackets.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        Some(Process {
            pid: Pid::from_raw(pid)?,
            parent: fields.get(1)?.parse().ok()?,
            session: fields.get(3)?.parse().ok()?,
            pages: fields.get(21)?.parse().ok()?,
        })
    };
    let pids = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| pid >= oldest).filter_map(read).collect()
}

#[cfg(target_os = "linux")]
fn activity(thread: &Path) -> Activity {
    let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
    let mut words = call.split_whitespace();
    match (words.next().map(str::parse), words.next()) {
        (Some(Ok(libc::SYS_read | libc::SYS_readv)), Some("0x0")) => Activity::Reading,
        (Some(Ok(libc::SYS_nanosleep | libc::SYS_clock_nanosleep)), _) => Activity::Sleeping,
        // Outside a system call it reads `running`, or -1 while a page is fetched.
        (Some(Ok(-1) | Err(_)), _) => Activity::Running,
        _ => Activity::Unknown,
    }
}

#[cfg(not(target_os = "linux"))]
fn activity(_: &Path) -> Activity {
    Activity::Unknown
}
