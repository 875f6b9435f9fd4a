//! Python 3: which file to start, and how its random numbers are chosen.
//!
//! Python imports `sitecustomize.py` from its path before any program, so ours is put first on that path.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::language::{Language, Project, has_extension, has_stem, require_tools};
use super::{Workspace, names};
use crate::engine::error::Result;
use crate::grader::grading::Grading;
use crate::grader::intake::needs_a_person;
use crate::grader::program::Invocation;
use crate::grader::program::confine::Sandbox;

const PYTHON: &str = "python3";

pub struct Python;

impl Language for Python {
    fn is_source(&self, path: &Path) -> bool {
        has_extension(path, "py")
    }

    fn tools(&self) -> &'static [&'static str] {
        &[PYTHON]
    }

    fn check_tools(&self, _: &Grading, _: &Sandbox) -> Result<()> {
        require_tools(self.tools(), "Python 3")
    }

    /// Returns a command that only checks the syntax.
    fn compile(&self, project: &Project, _: &Grading) -> Result<Invocation> {
        let mut command = Invocation::new([PYTHON, "-I", "-m", "py_compile"]);
        command.words.push(main_file(project)?.into());
        Ok(command)
    }

    fn start(&self, project: &Project) -> Result<Vec<OsString>> {
        Ok(vec![PYTHON.into(), main_file(project)?.into()])
    }

    fn build_library(&self, _: &Grading, _: &Sandbox) -> Result<Workspace> {
        Workspace::with_files(&[("sitecustomize.py", include_str!("sitecustomize.py"))])
    }

    fn steered(&self, mut plain: Invocation, library: &Path) -> Result<Invocation, String> {
        plain.prepend("PYTHONPATH", library);
        // The library's folder is shared, and so cannot be written to.
        plain
            .variables
            .push(("PYTHONDONTWRITEBYTECODE", "1".into()));
        plain.library = Some(library.to_owned());
        Ok(plain)
    }
}

/// Returns `main.py`, or else the one file that is not a test and that no other file imports.
fn main_file(project: &Project) -> Result<PathBuf> {
    let is_test = |path: &PathBuf| {
        path.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with("test"))
    };
    let mut candidates = project.sources.clone();
    if candidates.iter().any(|path| has_stem(path, "main")) {
        candidates.retain(|path| has_stem(path, "main"));
    } else if candidates.len() > 1 {
        candidates.retain(|path| !is_test(path));
        let code = Vec::from_iter(candidates.iter().map(|path| project.read(path)));
        candidates.retain(|path| {
            !has_stem(path, "__init__") && !code.iter().any(|code| imports(code, path))
        });
    }
    match &candidates[..] {
        [one] => Ok(one.clone()),
        _ => Err(needs_a_person(&format!(
            "any of {} could be the program",
            names(&project.sources)
        ))),
    }
}

fn imports(code: &str, module: &Path) -> bool {
    let mut statements = code
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "));
    statements.any(|line| {
        line.split([' ', ',', '.'])
            .any(|word| has_stem(module, word))
    })
}
