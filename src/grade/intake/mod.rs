//! Takes in students' files: which belong to whom, and a scratch copy of each student's.

mod class;
mod stage;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

pub use class::class;
pub use stage::stage;

use crate::base::error::{Error, Result};
use crate::base::file;
use crate::verdict::Mark;

pub struct Submission {
    pub input: String,
    /// Whose it is. There are no points yet.
    pub mark: Mark,
    /// Whether it is one executable, to be run as it is.
    pub is_program: bool,
    files: Result<Vec<File>>,
    /// Whether its files may have had `-1` added to their names.
    is_renamed: bool,
}

struct File {
    /// As the student gave it, so it may try to leave its folder.
    name: PathBuf,
    origin: Origin,
}

enum Origin {
    Disk(PathBuf),
    /// An entry of the class's download.
    Zip(Arc<Path>, usize),
}

impl Submission {
    /// One student's file or folder.
    pub fn new(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = if path.is_dir() {
            real.file_name()
        } else {
            path.file_stem()
        };
        let mark = Mark {
            student: name.unwrap_or_default().to_string_lossy().into_owned(),
            ..Mark::default()
        };
        let is_executable = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
        let is_program = path.is_file() && is_executable && !is_source(path) && !is_archive(path);
        Self {
            input: path.display().to_string(),
            mark,
            is_program,
            files: files_at(path),
            is_renamed: false,
        }
    }
}

pub fn needs_a_person(why: &str) -> Error {
    Error::new(format!("needs a person: {why}"))
        .help("look at the submission, then grade the right files by themselves")
}

fn files_at(path: &Path) -> Result<Vec<File>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in entries
        .filter_entry(|entry| entry.depth() == 0 || !is_clutter(Path::new(entry.file_name())))
    {
        let entry = entry.map_err(|error| unreadable(path, error))?;
        // A link may lead anywhere, so only one that was named on the command line is followed.
        if entry.file_type().is_file() || entry.depth() == 0 && entry.path().is_file() {
            let name = entry
                .path()
                .strip_prefix(path)
                .ok()
                .filter(|_| entry.depth() > 0)
                .unwrap_or(Path::new(entry.file_name()));
            files.push(File {
                name: name.to_owned(),
                origin: Origin::Disk(entry.path().to_owned()),
            });
        }
    }
    Ok(files)
}

fn unreadable(path: &Path, error: walkdir::Error) -> Error {
    let path = error.path().unwrap_or(path).to_owned();
    error.into_io_error().map_or_else(
        || Error::new("a folder contains itself"),
        |cause| file::cannot_read(&path, &cause),
    )
}

pub fn is_source(path: &Path) -> bool {
    file::has_extension(path, &["cpp", "cc", "cxx", "c++"])
        || path.extension().is_some_and(|extension| extension == "C")
}

pub fn is_document(path: &Path) -> bool {
    file::has_extension(
        path,
        &[
            "txt", "md", "pdf", "html", "csv", "xlsx", "docx", "png", "jpg", "json", "xml", "yml",
            "yaml",
        ],
    ) || path
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("readme"))
}

fn is_archive(path: &Path) -> bool {
    file::has_extension(path, &["zip", "tar", "tgz"])
        || path.to_string_lossy().to_lowercase().ends_with(".tar.gz")
}

/// What systems and editors leave beside a student's work.
fn is_clutter(path: &Path) -> bool {
    let is_junk = |name: &str| {
        name.starts_with('.') && name != "." && name != ".."
            || ["__MACOSX", "CMakeFiles", "__pycache__"].contains(&name)
    };
    path.iter().any(|name| is_junk(&name.to_string_lossy()))
        || file::has_extension(path, &["o", "obj", "exe", "gch", "pch", "pdb", "dsym"])
}

/// An archive's name for a file, which Windows may have written with backslashes.
fn entry_name(raw: &[u8]) -> PathBuf {
    file::decode(raw.to_vec()).replace('\\', "/").into()
}
