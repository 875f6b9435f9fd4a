//! What `/proc` shows of running processes. Where there is none, it shows nothing.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use rustix::process::{Pid, getpid};

/// A container may be shown the `/proc` of the world outside, whose numbers would name the wrong processes.
static IS_OURS: LazyLock<bool> = LazyLock::new(|| {
    fs::read_link("/proc/self").is_ok_and(|us| us.as_os_str() == &*getpid().to_string())
});

/// Several threads together do the last of these that any one does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Unknown,
    Sleeping,
    Reading,
    Running,
}

pub struct Process {
    pub pid: Pid,
    /// These two are `None` when they lie outside our container.
    pub parent: Option<Pid>,
    pub session: Option<Pid>,
    pub pages: usize,
}

impl Process {
    pub fn find(pid: Pid) -> Option<Self> {
        let stat = fs::read(entry(pid)?.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The fields after the name, which may itself hold spaces and brackets.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let parent = parse_pid(fields.get(1)?);
        let session = parse_pid(fields.get(3)?);
        Some(Self {
            pid,
            parent,
            session,
            pages: fields.get(21)?.parse().ok()?,
        })
    }

    /// The processes that may have started at or after `first`. Numbers rise until they wrap round.
    pub fn since(first: Pid) -> impl Iterator<Item = Self> {
        let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
        let newest = load.split_whitespace().last().and_then(parse_pid);
        let is_later = move |pid: Pid| pid.as_raw_pid() >= first.as_raw_pid();
        let has_wrapped = !newest.is_some_and(is_later);
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?));
        pids.filter(move |&pid| has_wrapped || is_later(pid))
            .filter_map(Self::find)
    }

    pub fn environment(&self) -> Vec<u8> {
        entry(self.pid)
            .and_then(|entry| fs::read(entry.join("environ")).ok())
            .unwrap_or_default()
    }

    /// What each of its threads is doing.
    pub fn activities(self) -> impl Iterator<Item = Activity> {
        let threads = entry(self.pid).and_then(|entry| fs::read_dir(entry.join("task")).ok());
        threads
            .into_iter()
            .flatten()
            .flatten()
            .map(|thread| activity_at(thread.path()))
    }
}

/// What a process's first thread is doing.
pub fn activity(pid: Pid) -> Activity {
    entry(pid).map_or(Activity::Unknown, activity_at)
}

fn entry(pid: Pid) -> Option<PathBuf> {
    IS_OURS.then(|| format!("/proc/{pid}").into())
}

/// `/proc` writes 0 for no process, and -1 for one that is going away.
fn parse_pid(number: &str) -> Option<Pid> {
    number
        .parse()
        .ok()
        .filter(|&number| number > 0)
        .and_then(Pid::from_raw)
}

#[cfg(target_os = "linux")]
fn activity_at(thread: PathBuf) -> Activity {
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
fn activity_at(_: PathBuf) -> Activity {
    Activity::Unknown
}
