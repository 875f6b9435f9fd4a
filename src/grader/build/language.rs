//! The interface of a programming language: how to recognise, build, start and steer a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Workspace;
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::text::decode;
use crate::grader::grading::Grading;
use crate::grader::program::confine::{Sandbox, find_program};
use crate::grader::program::{Exit, Invocation, tail};

pub trait Language: Sync {
    fn is_source(&self, path: &Path) -> bool;

    /// Returns the commands that the language needs on this machine, apart from `grading.compiler`.
    fn tools(&self) -> &'static [&'static str];

    /// Returns an error if this machine cannot build even a correct program.
    fn check_tools(&self, grading: &Grading, sandbox: &Sandbox) -> Result<()>;

    fn compile(&self, project: &Project, grading: &Grading) -> Result<Invocation>;

    /// Returns the command that starts what `compile` made.
    fn start(&self, project: &Project) -> Result<Vec<OsString>>;

    /// Makes the steering library: the code that we load into a program, to choose its random numbers.
    fn build_library(&self, grading: &Grading, sandbox: &Sandbox) -> Result<Workspace>;

    /// Returns `plain` changed to load the steering library, or why that cannot be done.
    fn steered(&self, plain: Invocation, library: &Path) -> Result<Invocation, String>;
}

/// One student's files.
pub struct Project {
    pub folder: PathBuf,
    /// All the files, relative to `folder`.
    pub files: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
    /// Where a build is to put what it makes.
    pub output: PathBuf,
}

impl Project {
    pub fn read(&self, file: &Path) -> String {
        decode(&std::fs::read(self.folder.join(file)).unwrap_or_default())
    }
}

pub fn has_stem(path: &Path, stem: &str) -> bool {
    path.file_stem()
        .is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    disk::has_extension(path, &[extension])
}

/// Returns an error if any of `tools` is missing. `package` is what to install, such as "a JDK".
pub fn require_tools(tools: &[&str], package: &str) -> Result<()> {
    match tools
        .iter()
        .find(|tool| find_program(Path::new(tool), Path::new(".")).is_none())
    {
        Some(tool) => Err(Error::new(format!("this machine has no `{tool}`"))
            .help(format!("install {package}, and grade again"))),
        None => Ok(()),
    }
}

/// Writes a library's files, and builds it with `command`.
pub fn compile_library(
    files: &[(&str, &str)],
    command: &Invocation,
    sandbox: &Sandbox,
) -> Result<Workspace> {
    let workspace = Workspace::with_files(files)?;
    let built = workspace.run(command, sandbox)?;
    if built.exit != Exit::Status(0) {
        return Err(Error::new(format!(
            "the library that chooses its random numbers does not build: {}",
            tail(&built.output, 1)
        )));
    }
    Ok(workspace)
}
