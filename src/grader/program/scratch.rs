//! A temporary folder that is removed whatever a program has done to it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::disk;
use crate::engine::error::{Error, Result};

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        // Confinement compares real paths.
        let parent = std::env::temp_dir().canonicalize();
        let folder = parent.and_then(|parent| {
            tempfile::Builder::new()
                .prefix("cherryo-")
                .tempdir_in(parent)
        });
        folder.map(Self).map_err(|cause| {
            Error::new(format!(
                "cannot make a scratch folder: {}",
                disk::reason(&cause)
            ))
            .help("set TMPDIR to a folder that you may write to")
        })
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        unlock(self.path());
    }
}

/// Makes a folder and its subfolders writable, since a read-only folder cannot be emptied. Links are not followed.
fn unlock(folder: &Path) {
    _ = fs::set_permissions(folder, Permissions::from_mode(0o700));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}
