//! Confines this process and all that it starts: Landlock for files, and seccomp for what Landlock leaves.

use std::collections::BTreeMap;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::MaskedEq;
use seccompiler::{BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule};

use super::launcher::Limits;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An older kernel enforces as much of this as it knows.
const WANTED: ABI = ABI::V6;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty"];

const REFUSED_CALLS: [i64; 18] = [
    // The network and other programs' sockets. A ring can make sockets too.
    libc::SYS_socket,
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
    // Changes to a file by its name that Landlock does not see, or not before Linux 6.2.
    libc::SYS_truncate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fchownat,
    SYS_FCHMODAT2,
];
/// It has this number on every processor, but is too new for `libc` to name on all.
const SYS_FCHMODAT2: i64 = 452;
/// On x86-64 every call has a second number, with this bit set.
const X32: i64 = 0x4000_0000;
const SOCKET_TYPE_BITS: u64 = 0xf;

pub fn confine(limits: &Limits) -> Outcome {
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
    confine_files(limits)?;
    refuse_calls()
}

fn confine_files(limits: &Limits) -> Outcome {
    let everything = AccessFs::from_all(WANTED);
    let ruleset = Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(WANTED))?;
    let status = ruleset
        .create()?
        .add_rules(path_beneath_rules(
            &limits.readable,
            AccessFs::from_read(WANTED),
        ))?
        .add_rules(path_beneath_rules(&limits.writable, everything))?
        .add_rules(path_beneath_rules(DEVICES, everything))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("this kernel has no Landlock".into());
    }
    Ok(())
}

fn refuse_calls() -> Outcome {
    let when = |argument: u8, mask: u64, value: u64| -> Outcome<Vec<SeccompRule>> {
        Ok(vec![SeccompRule::new(vec![SeccompCondition::new(
            argument,
            Dword,
            MaskedEq(mask),
            value,
        )?])?])
    };
    // A linker has to make its output executable, so only a mode that would lock a file's owner out is refused.
    let locks_out = |argument| when(argument, libc::S_IRUSR.into(), 0);
    let mut rules = BTreeMap::from(REFUSED_CALLS.map(|call| (call, Vec::new())));
    rules.insert(libc::SYS_fchmodat, locks_out(2)?);
    // One of a pair of datagram sockets can still send to any address.
    rules.insert(
        libc::SYS_socketpair,
        when(1, SOCKET_TYPE_BITS, libc::SOCK_DGRAM as u64)?,
    );
    #[cfg(target_arch = "x86_64")]
    rules.extend([
        (libc::SYS_chmod, locks_out(1)?),
        (libc::SYS_chown, Vec::new()),
        (libc::SYS_lchown, Vec::new()),
    ]);
    rules.extend(
        rules
            .clone()
            .into_iter()
            .map(|(call, rules)| (call | X32, rules)),
    );

    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        refusal,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
