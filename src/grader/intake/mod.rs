//! Takes in students' files: works out which belong to whom, and copies each student's into a scratch folder.

mod canvas;
mod class;
mod files;
mod layout;
mod stage;
mod systems;

use crate::disk;
use crate::engine::limits;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use class::class;
pub use files::{is_cpp_source, is_document};
pub use stage::{overlay, stage};

use crate::engine::error::Error;
use crate::grader::student::Student;

pub struct Submission {
    pub input: String,
    pub student: Student,
    /// Whether the submission is one executable, to be run as it is.
    pub is_program: bool,
    /// Whether the submission is a loose file of a download, and so may be only part of someone's work.
    pub may_be_partial: bool,
    files: Vec<File>,
}

#[derive(Clone)]
struct File {
    /// The path as the student gave it, which may point outside the student's folder.
    name: PathBuf,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Disk(PathBuf),
    /// An entry of the class's zip: the zip's path, the entry's index, and its checksum.
    Zip(Arc<Path>, usize, u32),
    /// A folder, which shows that a student exists even if it is empty.
    Folder,
    Unreadable(Error),
}

impl Submission {
    /// Creates a submission from one student's file or folder.
    pub fn new(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let name = if path.is_dir() {
            real.file_name()
        } else {
            path.file_stem()
        };
        let is_executable = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
        Self {
            input: path.display().to_string(),
            student: Student {
                path: Some(real.display().to_string()),
                ..Student::named(&name.unwrap_or_default().to_string_lossy())
            },
            is_program: path.is_file()
                && is_executable
                && !files::is_source(path)
                && !files::is_archive(path),
            may_be_partial: false,
            files: files::on_disk(path),
        }
    }

    /// Feeds every file's name and content to `hasher`.
    pub fn hash_files(&self, hasher: &mut impl Hasher) {
        for File { name, origin } in &self.files {
            name.hash(hasher);
            match origin {
                Origin::Disk(path) => disk::read(path, "", limits::ARCHIVE_BYTES)
                    .ok()
                    .hash(hasher),
                Origin::Zip(_, _, checksum) => checksum.hash(hasher),
                Origin::Folder | Origin::Unreadable(_) => {}
            }
        }
    }
}

/// Makes an error with advice on marking a submission by hand. Any error in assessing one means that a person must
/// look.
pub fn needs_a_person(why: &str) -> Error {
    Error::new(why).help("look at the submission, then grade the right files by themselves")
}
