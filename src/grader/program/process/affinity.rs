//! Keeps a thread and the programs that it starts on one core.
//!
//! The thread and its program take turns thousands of times a second, and waking the other on an idle core costs more
//! than the turn itself.

/// Pins this thread, number `worker` of `workers`, to its own core, if there is exactly one core for each worker. With
/// spare cores it does not, since several gradings at once would then all crowd onto the first few.
#[cfg(target_os = "linux")]
pub fn keep_to_one_core(worker: usize, workers: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let Ok(allowed) = sched_getaffinity(None) else {
        return;
    };
    let is_allowed = |&core: &usize| allowed.is_set(core);
    let cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(is_allowed).collect();
    if cores.len() == workers {
        let mut own = CpuSet::new();
        own.set(cores[worker]);
        _ = sched_setaffinity(None, &own);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn keep_to_one_core(_worker: usize, _workers: usize) {}
