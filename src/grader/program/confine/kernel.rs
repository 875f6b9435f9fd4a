//! Confines this process and all that it starts: Landlock for files, and seccomp for what Landlock leaves.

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

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An older kernel enforces as much of this as it knows.
const WANTED: ABI = ABI::V6;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty"];

const REFUSED_CALLS: &[i64] = &[
    // The network and other programs' sockets. A ring can make sockets too.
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

/// These are said not to exist, so that libraries use the older calls whose arguments can be checked.
const HIDDEN_CALLS: [i64; 2] = [libc::SYS_openat2, SYS_FCHMODAT2];

// These have the same numbers on every processor, but are too new for `libc` to name on all.
const SYS_FCHMODAT2: i64 = 452;
const SYS_SETXATTRAT: i64 = 463;
const SYS_REMOVEXATTRAT: i64 = 466;
/// On x86-64 every call has a second number, with this bit set.
const X32: i64 = 0x4000_0000;
const SOCKET_TYPE_BITS: u64 = 0xf;

pub fn confine(access: &Access) -> Outcome {
    // Root would otherwise keep the power to go round what follows.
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

fn confine_files(access: &Access, abi: ABI) -> Outcome {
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

fn refuse_calls() -> Outcome {
    let mut refused = Rules::from_iter(REFUSED_CALLS.iter().map(|&call| (call, Vec::new())));
    // One of a pair of datagram sockets can still send to any address.
    refused.insert(
        libc::SYS_socketpair,
        vec![when(1, SOCKET_TYPE_BITS, libc::SOCK_DGRAM)?],
    );
    refused.insert(libc::SYS_openat, truncates_without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    refused.insert(libc::SYS_open, truncates_without_writing(1)?);
    // The supervisor sees only the first numbers of its calls.
    refused.extend(supervisor::guarded_calls().map(|call| (call | X32, Vec::new())));
    apply(refused, libc::EACCES)?;
    apply(
        Rules::from(HIDDEN_CALLS.map(|call| (call, Vec::new()))),
        libc::ENOSYS,
    )
}

/// Before Linux 6.2, Landlock lets `open` empty a file that it is not asked to write. `flags` is that argument's place.
fn truncates_without_writing(flags: u8) -> Outcome<Vec<SeccompRule>> {
    let mask = (libc::O_TRUNC | libc::O_ACCMODE) as u64;
    let modes = [libc::O_RDONLY, libc::O_ACCMODE];
    modes
        .into_iter()
        .map(|mode| when(flags, mask, libc::O_TRUNC | mode))
        .collect()
}

fn when(argument: u8, mask: u64, value: i32) -> Outcome<SeccompRule> {
    let condition = SeccompCondition::new(argument, Dword, MaskedEq(mask), value as u64)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Makes each call that matches its rules fail with `error`. A call with no rules always does.
fn apply(mut rules: Rules, error: i32) -> Outcome {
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

        // Both kinds of confinement hold for one thread.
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
