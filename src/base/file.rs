//! Reads and decodes users' files, and writes files without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::{Error, Result, Source};
use super::{limits, text};

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The folder that a file's relative paths start from.
pub fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|wanted| found.eq_ignore_ascii_case(wanted))
    })
}

pub fn is_same(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// The bytes of a file or of standard input. `what` names the kind of file, as in "a log".
pub fn read(path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
    let too_large = || {
        Error::new(format!(
            "{} is too large: {what} may be {} at most",
            path.display(),
            limits::size(limit)
        ))
        .help("check that this is the file you meant")
    };
    let mut bytes = Vec::new();
    let reader: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(|cause| cannot_read(path, &cause))?;
        match file.metadata().map_or(0, |metadata| metadata.len()) {
            size if size > limit as u64 => return Err(too_large()),
            size => bytes.reserve(size as usize + 1),
        }
        Box::new(file)
    };
    reader
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| cannot_read(path, &cause))?;
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// A file that a person wrote, as text with plain line ends.
pub fn read_source(path: &Path, what: &str, limit: usize) -> Result<Arc<Source>> {
    source(&path.display().to_string(), read(path, what, limit)?)
}

pub fn source(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>> {
    let mut text = decode(bytes);
    if text.contains('\0') {
        let help = "save it as plain text; from a spreadsheet, as CSV";
        return Err(Error::new(format!("{name} is not a text file")).help(help));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(Source::new(name, text))
}

/// Decodes by the byte-order mark; with none, as UTF-16 or UTF-8 if it is that, else as Windows-1252.
pub fn decode(bytes: Vec<u8>) -> String {
    let encoding = match (Encoding::for_bom(&bytes), bytes.as_slice()) {
        (Some((encoding, _)), _) => Some(encoding),
        (None, [1..=127, 0, 1..=127, 0, ..]) => Some(UTF_16LE),
        (None, [0, 1..=127, 0, 1..=127, ..]) => Some(UTF_16BE),
        (None, _) => None,
    };
    match encoding {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|bad| WINDOWS_1252.decode(bad.as_bytes()).0.into_owned()),
    }
}

pub fn cannot_read(path: &Path, cause: &io::Error) -> Error {
    let help = match cause.kind() {
        ErrorKind::NotFound => similar_file(path)
            .map_or("check the name and the folder".to_owned(), |found| {
                format!("did you mean {}?", found.display())
            }),
        _ if path.is_dir() && fs::read_dir(path).is_ok() => "name a file in that folder".to_owned(),
        _ => "check the file's permissions".to_owned(),
    };
    Error::new(format!("cannot read {}: {}", path.display(), reason(cause))).help(help)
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

/// The words for a failure, without its error number. The commonest has the same ones on every system.
pub fn reason(cause: &io::Error) -> String {
    let words = if cause.kind() == ErrorKind::NotFound {
        "no such file or directory"
    } else {
        &cause.to_string()
    };
    words
        .split(" (os error")
        .next()
        .unwrap_or_default()
        .trim_end_matches('.')
        .to_lowercase()
}

fn similar_file(path: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder(path)).ok()?.take(1_000);
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect();
    names.sort();
    text::nearest(
        path.file_name()?.to_str()?,
        names.iter().map(String::as_str),
    )
    .map(|name| path.with_file_name(name))
}

/// Refuses early a path that [`create`] would refuse after the user has done some work.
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
    // It is written in place, so that being killed leaves no stray draft beside it.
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

fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft =
        tempfile::Builder::new().make_in(folder(path), |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
