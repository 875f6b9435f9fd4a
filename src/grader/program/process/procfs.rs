//! Reads the state of running processes from `/proc`. On a system without `/proc`, no processes are found.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use rustix::process::{Pid, getpid};

/// A container may be given its host's `/proc`, whose process ids would name the wrong processes.
static IS_OURS: LazyLock<bool> = LazyLock::new(|| {
    fs::read_link("/proc/self").is_ok_and(|us| us.as_os_str() == &*getpid().to_string())
});

pub fn is_procfs_ours() -> bool {
    *IS_OURS
}

/// What a thread is doing. The order matters: the activity of several threads is the maximum of theirs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// The system does not say.
    Unseen,
    Waiting,
    Reading,
    Running,
}

pub struct ProcessInfo {
    pub pid: Pid,
    /// The parent and the session are `None` when they lie outside our container.
    pub parent: Option<Pid>,
    pub session: Option<Pid>,
    pub pages: usize,
    /// The processor time of the process and of the children that it has waited for, in the kernel's ticks.
    pub ticks: u64,
}

impl ProcessInfo {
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
            ticks: fields
                .get(11..15)?
                .iter()
                .filter_map(|field| field.parse::<u64>().ok())
                .sum(),
            pages: fields.get(21)?.parse().ok()?,
        })
    }

    /// Returns the processes that may have started at or after `first`. Process ids rise until they wrap round.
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

    /// Returns what each of the process's threads is doing.
    pub fn activities(self) -> impl Iterator<Item = Activity> {
        let threads = entry(self.pid).and_then(|entry| fs::read_dir(entry.join("task")).ok());
        threads
            .into_iter()
            .flatten()
            .flatten()
            .map(|thread| activity_at(thread.path()))
    }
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
    let words = Vec::from_iter(call.split_whitespace());
    let is_endless = |timeout: &str| timeout.ends_with("ffffffff");
    match (words.first().map(|number| number.parse()), &words[..]) {
        (Some(Ok(libc::SYS_read | libc::SYS_readv)), [_, file, ..])
            if is_terminal(&thread, file) =>
        {
            Activity::Reading
        }
        // An event loop with no timer set, as in Node, can be waiting for nothing else.
        (Some(Ok(libc::SYS_epoll_pwait)), [_, _, _, _, timeout, ..])
            if is_endless(timeout) && is_first(&thread) =>
        {
            Activity::Reading
        }
        // Outside a system call the file holds `running`, or -1 while a page is fetched.
        (Some(Ok(-1) | Err(_)), _) => Activity::Running,
        (Some(_), _) => Activity::Waiting,
        (None, _) => Activity::Unseen,
    }
}

/// Whether a thread's file, whose number is in hexadecimal, is its terminal.
#[cfg(target_os = "linux")]
fn is_terminal(thread: &std::path::Path, file: &str) -> bool {
    let number = u32::from_str_radix(file.trim_start_matches("0x"), 16).unwrap_or(0);
    let path = fs::read_link(thread.join(format!("fd/{number}"))).unwrap_or_default();
    path.starts_with("/dev/pts") || path.starts_with("/dev/tty")
}

/// Whether `/proc/PID/task/TID` is its process's first thread.
#[cfg(target_os = "linux")]
fn is_first(thread: &std::path::Path) -> bool {
    thread.iter().nth_back(2) == thread.file_name()
}

#[cfg(not(target_os = "linux"))]
fn activity_at(_: PathBuf) -> Activity {
    Activity::Unseen
}
