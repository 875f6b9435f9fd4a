//! A scratch folder with files in it, in which confined commands are run.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::engine::error::Result;
use crate::engine::host;
use crate::grader::intake::{self, Submission};
use crate::grader::program::confine::{Refusals, Sandbox};
use crate::grader::program::{FinishedCommand, Invocation, Launch, Scratch, run_to_end};
use crate::save;

pub struct Workspace {
    pub scratch: Scratch,
    /// Where the files are, within `scratch`.
    pub folder: PathBuf,
    /// What the sandbox has kept the commands from doing.
    pub refusals: Refusals,
}

impl Workspace {
    pub fn of_submission(submission: &Submission) -> Result<Self> {
        let scratch = Scratch::new()?;
        let folder = intake::stage(submission, &scratch.path().join("work"))?;
        Ok(Self {
            scratch,
            folder,
            refusals: Refusals::default(),
        })
    }

    /// Creates a workspace from pairs of a file's name and its text.
    pub fn with_files(files: &[(&str, &str)]) -> Result<Self> {
        let scratch = Scratch::new()?;
        for (name, text) in files {
            let path = scratch.path().join(name);
            save::make_folder(host::folder(&path))?;
            fs::write(&path, text).map_err(|cause| save::cannot_write(&path, &cause))?;
        }
        Ok(Self {
            folder: scratch.path().to_owned(),
            scratch,
            refusals: Refusals::default(),
        })
    }

    pub fn run(&self, invocation: &Invocation, sandbox: &Sandbox) -> Result<FinishedCommand> {
        let launch = Launch {
            invocation,
            folder: &self.folder,
            home: self.scratch.path(),
            sandbox,
            refusals: &self.refusals,
        };
        let finished = run_to_end(&launch)?;
        // Where the sandbox cannot inspect a system call, it refuses every `chmod`, even the linker's own.
        if self.refusals.may_be_incomplete() {
            self.make_programs_executable();
        }
        Ok(finished)
    }

    /// Returns the relative path of each file. Each starts with `./`, so that no name can pass for an option.
    pub fn files(&self) -> Vec<PathBuf> {
        let relative =
            |path: PathBuf| Some(Path::new(".").join(path.strip_prefix(&self.folder).ok()?));
        files_in(&self.folder).filter_map(relative).collect()
    }

    pub fn executables(&self) -> Vec<PathBuf> {
        let is_executable = |path: &PathBuf| {
            self.folder
                .join(path)
                .metadata()
                .is_ok_and(|it| it.permissions().mode() & 0o100 != 0)
        };
        self.files().into_iter().filter(is_executable).collect()
    }

    /// Gives each linked program and library the mode that the linker would have given it.
    fn make_programs_executable(&self) {
        for path in files_in(self.scratch.path()).filter(|path| is_linked_program(path)) {
            _ = fs::set_permissions(path, Permissions::from_mode(0o755));
        }
    }
}

/// Returns the files under `folder`, but not the sources and programs with which CMake tests the compiler.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "CMakeFiles");
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}

fn is_linked_program(path: &Path) -> bool {
    // An ELF file has 16 bytes of identification, and then its type. Every supported machine has the low byte first.
    const TYPE_OFFSET: usize = 16;
    const OBJECT_FILE: u8 = 1;
    let mut header = [0; TYPE_OFFSET + 1];
    let is_read = File::open(path)
        .and_then(|mut file| file.read_exact(&mut header))
        .is_ok();
    is_read && matches!(header, [0x7f, b'E', b'L', b'F', .., kind] if kind != OBJECT_FILE)
}
