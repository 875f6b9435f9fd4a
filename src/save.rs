//! Writes files so that a failed write leaves no partial file behind.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::disk::reason;
use crate::engine::error::{Error, Result};
use crate::engine::host::folder;

/// The prefix of a draft: a temporary file that is renamed over its target once it is complete.
const DRAFT: &str = ".cherryo-draft-";

/// Takes an exclusive lock on a file or folder, which lasts until `file` is closed.
pub fn lock(file: &File, path: &Path) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let cause = format!("another cherryo is writing {}", path.display());
            Err(Error::new(cause).help("wait until it has finished, or stop it"))
        }
        // Some network drives have no locks, and must still be usable.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(()),
    }
}

/// Removes the drafts that a killed process left behind. The caller must be the only writer of the folder.
pub fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Fails if `path` exists or its folder does not. Commands call this first, so that `create` does not refuse the path
/// after the work is done.
pub fn ensure_new(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(_) => Err(cannot_write(
            path,
            &io::Error::new(ErrorKind::AlreadyExists, "it already exists"),
        )),
        Err(_) => folder(path)
            .metadata()
            .map(drop)
            .map_err(|cause| cannot_write(path, &cause)),
    }
}

/// Writes a new file whole, or not at all. It never overwrites.
pub fn create(path: &Path, text: &str) -> Result<()> {
    ensure_new(path)?;
    // The file is written in place, so that a killed process leaves no stray draft beside it.
    let mut file = File::create_new(path).map_err(|cause| cannot_write(path, &cause))?;
    file.write_all(text.as_bytes())
        .and_then(|()| file.sync_all())
        .map_err(|cause| {
            _ = fs::remove_file(path);
            cannot_write(path, &cause)
        })
}

/// Writes all of these new files, or none.
pub fn create_all(files: &[(PathBuf, String)]) -> Result<()> {
    for (path, _) in files {
        ensure_new(path)?;
    }
    for (index, (path, text)) in files.iter().enumerate() {
        if let Err(error) = create(path, text) {
            files[..index]
                .iter()
                .for_each(|(written, _)| _ = fs::remove_file(written));
            return Err(error);
        }
    }
    Ok(())
}

/// Replaces or creates a file in one step, so that a failure leaves the old one whole.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let written = draft(&target, text.as_ref()).and_then(|draft| {
        if let Ok(old) = target.metadata() {
            if !old.is_file() || old.permissions().readonly() {
                return Err(io::Error::other("it is read-only, or not a plain file"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft.persist(&target)?)
    });
    written
        .map(drop)
        .map_err(|cause| cannot_write(path, &cause))
}

/// Writes `bytes` to a temporary file in the folder of `path`.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .make_in(folder(path), |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let help = match cause.kind() {
        ErrorKind::AlreadyExists => "choose another name, or move that file away",
        ErrorKind::NotFound => "create its folder first",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space and try again"
        }
        _ => "choose a place that you may write to",
    };
    Error::new(format!(
        "cannot write {}: {}",
        path.display(),
        reason(cause)
    ))
    .help(help)
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| cannot_write(path, &cause))
}
