//! Watches the file and socket calls of a confined command, through seccomp's user notification.
//!
//! Landlock refuses silently, so the supervisor records what Landlock is about to refuse: a program that fails after a
//! refusal may be correct. Landlock cannot confine `chmod` at all, so the supervisor carries that call out itself, and
//! only within the command's writable folders. No other decision depends on the paths that are read here, since a
//! program could change a path after it has been read.

use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc;

use libc::{seccomp_notif, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::Refusals;
use super::launcher::Access;
use crate::grader::program::process::is_procfs_ours;

/// Which arguments of a system call give its path: the index of the folder's descriptor, if any, and of the string.
#[derive(Clone, Copy)]
struct PathArguments(Option<usize>, usize);

#[derive(Clone, Copy)]
enum Syscall {
    /// The flags follow the path.
    Open(PathArguments),
    Execute(PathArguments),
    Write(PathArguments),
    /// The mode follows the path.
    Chmod(PathArguments),
    Fchmod,
    Socket,
}

const FIRST: PathArguments = PathArguments(None, 0);
const AT: PathArguments = PathArguments(Some(0), 1);

const CALLS: &[(i64, Syscall)] = &[
    (libc::SYS_openat, Syscall::Open(AT)),
    (libc::SYS_execve, Syscall::Execute(FIRST)),
    (libc::SYS_mkdirat, Syscall::Write(AT)),
    (libc::SYS_unlinkat, Syscall::Write(AT)),
    (
        libc::SYS_renameat2,
        Syscall::Write(PathArguments(Some(2), 3)),
    ),
    (libc::SYS_fchmodat, Syscall::Chmod(AT)),
    (libc::SYS_fchmod, Syscall::Fchmod),
    (libc::SYS_socket, Syscall::Socket),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, Syscall::Open(FIRST)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_creat, Syscall::Write(FIRST)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, Syscall::Write(FIRST)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_unlink, Syscall::Write(FIRST)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_rename, Syscall::Write(PathArguments(None, 1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, Syscall::Chmod(FIRST)),
];

/// Runtimes try these folders and files but work without them, so a refusal of one is not recorded.
const OPTIONAL_FOLDERS: [&str; 6] = ["/etc/ssl", "/proc", "/sys", "/dev", "/run", "/var/lib/sss"];
const OPTIONAL_NAMES: [&str; 2] = ["hsperfdata_", "__pycache__"];

/// No set-user-id or sticky bit is ever set.
const PERMISSION_BITS: u64 = 0o777;

/// Returns the calls that only a supervisor can confine. Without a supervisor they are refused outright.
pub fn guarded_calls() -> impl Iterator<Item = i64> {
    let guarded = CALLS
        .iter()
        .filter(|(_, call)| matches!(call, Syscall::Chmod(_) | Syscall::Fchmod | Syscall::Socket));
    guarded.map(|&(number, _)| number)
}

/// Starts `command` under a supervisor thread, which lives as long as any of the command's processes does.
pub fn spawn(command: &mut Command, access: Access, refusals: &Refusals) -> io::Result<Child> {
    let supervisor = Supervisor {
        access,
        refusals: refusals.clone(),
    };
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .spawn(move || receiver.recv().map(|listener| supervisor.serve(&listener)))?;

    // A filter cannot be removed, so it goes on a thread that only starts the command. The command inherits it.
    let start = move || {
        match listen() {
            Ok(listener) => sender.send(listener).map_err(io::Error::other)?,
            // A process can have only one listener, and WSL or a container may have taken it.
            Err(_) => {
                refusals.note_unseen();
                let refuse = filter(guarded_calls(), SeccompAction::Errno(libc::EACCES as u32))?;
                seccompiler::apply_filter(&refuse).map_err(io::Error::other)?;
            }
        }
        command.spawn()
    };
    std::thread::scope(|scope| {
        let starter = std::thread::Builder::new().spawn_scoped(scope, start)?;
        starter
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn filter(calls: impl Iterator<Item = i64>, action: SeccompAction) -> io::Result<BpfProgram> {
    let rules = BTreeMap::from_iter(calls.map(|call| (call, Vec::new())));
    let processor = std::env::consts::ARCH
        .try_into()
        .map_err(io::Error::other)?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, action, processor);
    filter
        .and_then(BpfProgram::try_from)
        .map_err(io::Error::other)
}

/// Makes this thread and its descendants wait at each of `CALLS` for an answer on the returned descriptor.
#[expect(
    unsafe_code,
    reason = "neither seccompiler nor rustix can ask for a listener"
)]
fn listen() -> io::Result<OwnedFd> {
    if !is_procfs_ours() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // seccompiler has no action for notifying, so the filter is built with the tracing action and then patched.
    let mut program = filter(
        CALLS.iter().map(|&(number, _)| number),
        SeccompAction::Trace(0),
    )?;
    for instruction in program
        .iter_mut()
        .filter(|instruction| instruction.k == libc::SECCOMP_RET_TRACE)
    {
        instruction.k = libc::SECCOMP_RET_USER_NOTIF;
    }
    let described = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_mut_ptr().cast(),
    };
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: the kernel only reads `described` and the instructions that it points to, which outlive the call.
    let listener = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &raw const described,
        )
    };
    if listener < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the kernel has just made this descriptor, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
}

/// Receives the next system call. Returns `None` if the process was killed after it made the call.
#[expect(unsafe_code, reason = "no crate that is pure Rust wraps this ioctl")]
fn receive(listener: &OwnedFd) -> Option<seccomp_notif> {
    let data = libc::seccomp_data {
        nr: 0,
        arch: 0,
        instruction_pointer: 0,
        args: [0; 6],
    };
    let mut call = seccomp_notif {
        id: 0,
        pid: 0,
        flags: 0,
        data,
    };
    // SAFETY: this request writes one `seccomp_notif`, and is given one.
    let result = unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_RECV,
            &raw mut call,
        )
    };
    (result == 0).then_some(call)
}

#[expect(unsafe_code, reason = "no crate that is pure Rust wraps this ioctl")]
fn respond(listener: &OwnedFd, id: u64, response: Response) {
    let (error, flags) = match response {
        Response::Continue => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        Response::Done(Ok(())) => (0, 0),
        Response::Done(Err(cause)) => (-cause.raw_os_error().unwrap_or(libc::EACCES), 0),
    };
    let mut response = seccomp_notif_resp {
        id,
        val: 0,
        error,
        flags,
    };
    // SAFETY: this request reads one `seccomp_notif_resp`, and is given one.
    unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_SEND,
            &raw mut response,
        )
    };
}

enum Response {
    /// The kernel carries the call out, if Landlock lets it.
    Continue,
    Done(io::Result<()>),
}

struct Supervisor {
    access: Access,
    refusals: Refusals,
}

impl Supervisor {
    fn serve(&self, listener: &OwnedFd) {
        loop {
            let mut files = [PollFd::new(listener, PollFlags::IN)];
            let polled = rustix::io::retry_on_intr(|| poll(&mut files, None));
            if polled.is_err() || !files[0].revents().contains(PollFlags::IN) {
                return;
            }
            if let Some(call) = receive(listener) {
                respond(listener, call.id, self.decide(&call));
            }
        }
    }

    fn decide(&self, call: &seccomp_notif) -> Response {
        let arguments = call.data.args;
        let known = CALLS
            .iter()
            .find(|&&(number, _)| number == i64::from(call.data.nr));
        match known.map(|&(_, kind)| kind) {
            Some(Syscall::Open(at)) => {
                let flags = OFlags::from_bits_retain(arguments[at.1 + 1] as u32);
                if flags.intersects(OFlags::WRONLY | OFlags::RDWR) {
                    self.note_if_refused(call, at, "writing", &self.access.writable);
                } else if !flags.contains(OFlags::PATH) {
                    self.note_if_refused(call, at, "reading", &self.access.readable);
                }
            }
            Some(Syscall::Execute(at)) => {
                self.note_if_refused(call, at, "starting", &self.access.readable)
            }
            Some(Syscall::Write(at)) => {
                self.note_if_refused(call, at, "writing", &self.access.writable)
            }
            Some(Syscall::Chmod(at)) => {
                return Response::Done(
                    path_in(call, at).and_then(|path| self.chmod(&path, arguments[at.1 + 1])),
                );
            }
            Some(Syscall::Fchmod) => {
                return Response::Done(self.chmod(&descriptor(call, arguments[0]), arguments[1]));
            }
            Some(Syscall::Socket) | None => {
                // The C library tries a local socket before it reads /etc/passwd.
                if arguments[0] as i32 != libc::AF_UNIX {
                    self.refusals.note("using the network".to_owned());
                }
                return Response::Done(Err(io::ErrorKind::PermissionDenied.into()));
            }
        }
        Response::Continue
    }

    /// Records a refusal if the call's path is outside `allowed` and the writable folders, so that Landlock will refuse
    /// it. A call that would fail anyway because the path does not exist is not recorded.
    fn note_if_refused(
        &self,
        call: &seccomp_notif,
        at: PathArguments,
        verb: &str,
        allowed: &[PathBuf],
    ) {
        let Ok(asked) = path_in(call, at) else {
            return self.refusals.note_unseen();
        };
        let is_relative = asked.starts_with(process_folder(call));
        if !is_relative && is_optional(&asked) {
            return;
        }
        let real = match (open(&asked), asked.parent(), asked.file_name()) {
            (Ok((_, real)), ..) => real,
            (Err(_), Some(folder), Some(name))
                if verb == "writing"
                    && let Ok((_, real)) = open(folder) =>
            {
                real.join(name)
            }
            _ => return,
        };
        let is_allowed = allowed
            .iter()
            .chain(&self.access.writable)
            .any(|folder| real.starts_with(folder));
        if !is_allowed && !is_optional(&real) {
            self.refusals.note(format!("{verb} {}", real.display()));
        }
    }

    /// The file is held open from the check to the change, so that a link cannot be swapped in between.
    fn chmod(&self, path: &Path, mode: u64) -> io::Result<()> {
        let (file, real) = open(path)?;
        if !self
            .access
            .writable
            .iter()
            .any(|folder| real.starts_with(folder))
        {
            self.refusals
                .note(format!("changing the mode of {}", real.display()));
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        fs::set_permissions(
            own_descriptor(&file),
            Permissions::from_mode((mode & PERMISSION_BITS) as u32),
        )
    }
}

fn is_optional(path: &Path) -> bool {
    let text = path.to_string_lossy();
    OPTIONAL_FOLDERS
        .iter()
        .any(|folder| path.starts_with(folder))
        || OPTIONAL_NAMES.iter().any(|name| text.contains(name))
}

/// Returns a handle that gives no access to the file, and the file's real path.
fn open(path: &Path) -> io::Result<(OwnedFd, PathBuf)> {
    let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let real = fs::read_link(own_descriptor(&file))?;
    Ok((file, real))
}

fn own_descriptor(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

fn process_folder(call: &seccomp_notif) -> PathBuf {
    format!("/proc/{}", call.pid).into()
}

/// Returns the path under `/proc` of one of the calling process's open files.
fn descriptor(call: &seccomp_notif, number: u64) -> PathBuf {
    match number as i32 {
        libc::AT_FDCWD => process_folder(call).join("cwd"),
        number => process_folder(call).join(format!("fd/{number}")),
    }
}

/// Returns the path that a system call names, read from the calling process's memory.
fn path_in(
    call: &seccomp_notif,
    PathArguments(folder, text): PathArguments,
) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(process_folder(call).join("mem"))?.read_at(&mut bytes, call.data.args[text])?;
    let text = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
    let folder = folder.map_or(libc::AT_FDCWD as u64, |argument| call.data.args[argument]);
    Ok(descriptor(call, folder).join(OsStr::from_bytes(text.to_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `chmod` on a file inside the writable folder and on one outside it, and returns their modes afterwards.
    fn modes_after_chmod() -> ([u32; 2], Refusals) {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let files = folders
            .each_ref()
            .map(|folder| folder.path().canonicalize().unwrap().join("file"));
        for file in &files {
            fs::write(file, "").unwrap();
            fs::set_permissions(file, Permissions::from_mode(0o600)).unwrap();
        }
        let access = Access {
            readable: vec!["/".into()],
            writable: vec![files[0].parent().unwrap().into()],
        };
        let refusals = Refusals::default();
        let mut chmod = Command::new("chmod");
        chmod.args(["-f", "755"]).args(&files);
        spawn(&mut chmod, access, &refusals)
            .unwrap()
            .wait()
            .unwrap();
        (
            files.map(|file| file.metadata().unwrap().permissions().mode() & 0o777),
            refusals,
        )
    }

    #[test]
    fn where_the_listener_is_taken_no_mode_changes_and_refusals_are_known_to_be_unseen() {
        let with_listener_taken = || {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || {
                let everything = Access {
                    readable: Vec::new(),
                    writable: vec!["/".into()],
                };
                receiver.recv().map(|listener| {
                    Supervisor {
                        access: everything,
                        refusals: Refusals::default(),
                    }
                    .serve(&listener)
                })
            });
            if let Ok(listener) = listen() {
                sender.send(listener).unwrap();
                return Some(modes_after_chmod());
            }
            None
        };
        let (modes, refusals) = std::thread::spawn(with_listener_taken)
            .join()
            .unwrap()
            .unwrap_or_else(modes_after_chmod);
        assert_eq!(modes, [0o600, 0o600]);
        assert!(refusals.may_be_incomplete());
    }
}
