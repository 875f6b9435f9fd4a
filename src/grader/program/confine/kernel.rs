//! Confines this process and its descendants, with Landlock for files and seccomp for what Landlock does not cover.

use std::collections::BTreeMap;

use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::MaskedEq;
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

use super::launcher::Access;
use super::supervisor;

type SyscallRules = BTreeMap<i64, Vec<SeccompRule>>;

type KernelResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An older kernel enforces as much of this Landlock version as it supports.
const WANTED: ABI = ABI::V6;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty"];

const REFUSED_CALLS: &[i64] = &[
    // The network and other programs' sockets. An io_uring can make sockets too.
    libc::SYS_connect,
    libc::SYS_bind,
    libc::SYS_io_uring_setup,
    // The marker's keys and shared memory.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    // Changes to a file that Landlock does not see, or not before Linux 6.2. An attribute can hold a file's mode.
    libc::SYS_truncate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SYS_SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SYS_REMOVEXATTRAT,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

/// These calls fail with `ENOSYS`, so that libraries fall back to older calls whose arguments can be checked.
const HIDDEN_CALLS: [i64; 2] = [libc::SYS_openat2, SYS_FCHMODAT2];

// These have the same numbers on every processor, but are too new for `libc` to name on all.
const SYS_FCHMODAT2: i64 = 452;
const SYS_SETXATTRAT: i64 = 463;
const SYS_REMOVEXATTRAT: i64 = 466;
/// On x86-64 every call has a second number for the x32 ABI, with this bit set.
const X32: i64 = 0x4000_0000;
const SOCKET_TYPE_BITS: u64 = 0xf;

pub fn confine(access: &Access) -> KernelResult {
    // Without this, root would keep capabilities that bypass the restrictions below.
    let none = CapabilitySet::empty();
    set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )?;
    confine_files(access, WANTED)?;
    refuse_calls()
}

fn confine_files(access: &Access, abi: ABI) -> KernelResult {
    let everything = AccessFs::from_all(abi);
    let mut ruleset = Ruleset::default().handle_access(everything)?;
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let status = ruleset
        .create()?
        .add_rules(path_beneath_rules(
            &access.readable,
            AccessFs::from_read(abi),
        ))?
        .add_rules(path_beneath_rules(&access.writable, everything))?
        .add_rules(path_beneath_rules(DEVICES, everything))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("this kernel has no Landlock".into());
    }
    Ok(())
}

fn refuse_calls() -> KernelResult {
    let mut refused = SyscallRules::from_iter(REFUSED_CALLS.iter().map(|&call| (call, Vec::new())));
    // One of a pair of datagram sockets can still send to any address.
    refused.insert(
        libc::SYS_socketpair,
        vec![when(1, SOCKET_TYPE_BITS, libc::SOCK_DGRAM)?],
    );
    refused.insert(libc::SYS_openat, truncates_without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    refused.insert(libc::SYS_open, truncates_without_writing(1)?);
    // The supervisor's filter does not match the x32 numbers of its calls, so those are refused here.
    refused.extend(supervisor::guarded_calls().map(|call| (call | X32, Vec::new())));
    apply(refused, libc::EACCES)?;
    apply(
        SyscallRules::from(HIDDEN_CALLS.map(|call| (call, Vec::new()))),
        libc::ENOSYS,
    )
}

/// Returns rules that match `O_TRUNC` without write access, which Landlock allows before Linux 6.2 although it empties
/// the file. `flags` is the index of the flags argument.
fn truncates_without_writing(flags: u8) -> KernelResult<Vec<SeccompRule>> {
    let mask = (libc::O_TRUNC | libc::O_ACCMODE) as u64;
    let modes = [libc::O_RDONLY, libc::O_ACCMODE];
    modes
        .into_iter()
        .map(|mode| when(flags, mask, libc::O_TRUNC | mode))
        .collect()
}

fn when(argument: u8, mask: u64, value: i32) -> KernelResult<SeccompRule> {
    let condition = SeccompCondition::new(argument, Dword, MaskedEq(mask), value as u64)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Makes each call that matches its rules fail with `error`. A call with no rules always does.
fn apply(mut rules: SyscallRules, error: i32) -> KernelResult {
    rules.extend(
        rules
            .clone()
            .into_iter()
            .map(|(call, rules)| (call | X32, rules)),
    );
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(error as u32),
        processor,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rustix::fs::{CWD, Mode, OFlags, ResolveFlags};

    use super::*;

    #[test]
    fn with_only_the_first_abi_a_readable_file_cannot_be_changed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("marks.csv");
        fs::write(&file, "marks").unwrap();
        let access = Access {
            readable: vec![folder.path().into()],
            writable: Vec::new(),
        };

        // Both kinds of confinement apply only to the calling thread, so the test uses a thread of its own.
        let try_everything = || {
            confine_files(&access, ABI::V1).unwrap();
            refuse_calls().unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), "marks");
            for mode in [
                OFlags::RDONLY,
                OFlags::WRONLY,
                OFlags::RDWR,
                OFlags::ACCMODE,
            ] {
                let flags = mode | OFlags::TRUNC;
                assert!(rustix::fs::open(&file, flags, Mode::empty()).is_err());
                assert!(
                    rustix::fs::openat2(CWD, &file, flags, Mode::empty(), ResolveFlags::empty())
                        .is_err()
                );
            }
            assert!(fs::remove_file(&file).is_err());
            assert!(fs::rename(&file, file.with_extension("old")).is_err());
        };
        std::thread::scope(|scope| scope.spawn(try_everything).join().unwrap());
        assert_eq!(fs::read_to_string(&file).unwrap(), "marks");
    }
}
