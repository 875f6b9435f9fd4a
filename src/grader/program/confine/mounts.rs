//! Detects file systems on which programs cannot run or be confined, so that one clear error replaces many failures.

use std::path::Path;

use rustix::fs::{StatVfsMountFlags, statfs, statvfs};

use crate::engine::error::{Error, Result};

/// What `statfs` calls the 9P file system, through which WSL shows Windows's drives.
const PLAN_9: u64 = 0x0102_1997;

pub fn check_executable(scratch: &Path) -> Result<()> {
    statvfs(scratch).map_or(Ok(()), |mount| check_flags(scratch, mount.f_flag))
}

pub fn check_confinable(path: &Path) -> Result<()> {
    statfs(path).map_or(Ok(()), |mount| check_type(path, mount.f_type as u64))
}

fn check_flags(scratch: &Path, flags: StatVfsMountFlags) -> Result<()> {
    if !flags.contains(StatVfsMountFlags::NOEXEC) {
        return Ok(());
    }
    let cause = format!(
        "{} is mounted `noexec`, so no program that is built there can run",
        scratch.display()
    );
    Err(Error::new(cause).help("set TMPDIR to another folder, such as a new one in your home"))
}

fn check_type(path: &Path, file_system: u64) -> Result<()> {
    if file_system != PLAN_9 {
        return Ok(());
    }
    let cause = format!(
        "{} is on a Windows drive, which WSL cannot open to a confined program",
        path.display()
    );
    Err(Error::new(cause).help("use a folder in Linux's own file system, such as one in your home"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mount_that_cannot_work_is_named_as_the_cause() {
        let path = Path::new("/mnt/c");
        assert!(
            check_flags(path, StatVfsMountFlags::NOEXEC)
                .unwrap_err()
                .cause()
                .contains("noexec")
        );
        assert!(
            check_type(path, PLAN_9)
                .unwrap_err()
                .cause()
                .contains("Windows drive")
        );
        assert!(check_flags(path, StatVfsMountFlags::NOSUID).is_ok());
        assert!(check_type(path, libc::TMPFS_MAGIC as u64).is_ok());
    }
}
