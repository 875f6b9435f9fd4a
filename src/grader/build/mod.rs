//! Turns a submission into a program that can be started, in a scratch folder.

mod cpp;
mod diagnose;
mod workspace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use diagnose::machines_fault;

use crate::engine::error::Result;
use crate::engine::text::list;
use crate::engine::verdict::Finding;
use crate::grader::grading::Grading;
use crate::grader::intake::{self, Submission, is_source, needs_a_person};
use crate::grader::program::confine::Sandbox;
use crate::grader::program::{Exit, Finished, Invocation, Program};
use workspace::Workspace;

/// What the command line says about building and starting.
pub struct BuildOptions {
    pub build: Option<String>,
    pub with: Option<PathBuf>,
    /// The words of `--run`.
    pub run: Option<Vec<String>>,
    pub sandbox: Sandbox,
}

/// What every student's build and runs share. Each part is made when it is first needed.
pub struct Toolchain<'a> {
    options: &'a BuildOptions,
    grading: &'a Grading,
    library: OnceLock<Result<Workspace>>,
    compiler_check: OnceLock<Result<()>>,
}

pub enum Built<'a> {
    /// With a note of any warnings.
    Ready(Box<Program<'a>>, Option<Finding>),
    Failed(Finding),
}

impl<'a> Toolchain<'a> {
    pub fn new(options: &'a BuildOptions, grading: &'a Grading) -> Self {
        Self {
            options,
            grading,
            library: OnceLock::new(),
            compiler_check: OnceLock::new(),
        }
    }

    fn library(&self) -> Result<&Path, String> {
        match self
            .library
            .get_or_init(|| cpp::build_library(self.grading, &self.options.sandbox))
        {
            Ok(workspace) => Ok(&workspace.folder),
            Err(error) => Err(error.cause().to_owned()),
        }
    }

    /// `staged` is shown the student's files before anything is built among them.
    pub fn build(
        &'a self,
        submission: &Submission,
        staged: impl FnOnce(&Path),
    ) -> Result<Built<'a>> {
        let workspace = Workspace::of_submission(submission)?;
        staged(&workspace.folder);
        intake::overlay(self.options.with.as_deref(), &workspace.folder)?;
        let files = workspace.files();
        let sources = Vec::from_iter(files.iter().filter(|path| is_source(path)).cloned());

        let compiled = workspace.scratch.path().join("program");
        let command = match &self.options.build {
            _ if submission.is_program => {
                let name = Path::new(&submission.input).file_name().unwrap_or_default();
                return Ok(Built::Ready(
                    self.program(&workspace.folder.join(name), workspace),
                    None,
                ));
            }
            Some(_) if files.is_empty() => return Err(needs_a_person("there is no source")),
            Some(command) => shell(command, &sources),
            None if self.options.run.is_some() && sources.is_empty() => {
                return Ok(Built::Ready(
                    self.program(&script(&workspace.folder, &files)?, workspace),
                    None,
                ));
            }
            None => cpp::compile(
                self.grading,
                cpp::compiler_arguments(&workspace.folder, &files, &sources)?,
                &compiled,
            ),
        };

        let executables_before = workspace.executables();
        let built = self.compile(command, &workspace)?;
        if built.exit != Exit::Status(0) {
            if self.options.build.is_none() {
                self.compiler_check
                    .get_or_init(|| cpp::check_compiler(self.grading, &self.options.sandbox))
                    .clone()?;
            }
            return diagnose::failed_build(&built, submission, &workspace).map(Built::Failed);
        }
        let program = match &self.options.run {
            _ if self.options.build.is_none() => compiled,
            Some(words) if words.iter().all(|word| !word.contains("{}")) => {
                workspace.folder.clone()
            }
            _ => self.product(&workspace, &files, &executables_before)?,
        };
        Ok(Built::Ready(
            self.program(&program, workspace),
            diagnose::warnings(&built.output),
        ))
    }

    /// A build that fails with our header is tried again without, so that only the student's code can fail it.
    fn compile(&self, command: Invocation, workspace: &Workspace) -> Result<Finished> {
        if let Ok(library) = self.library() {
            let built = workspace.run(
                &cpp::with_header(command.clone(), library),
                &self.options.sandbox,
            )?;
            if !matches!(built.exit, Exit::Status(1..)) {
                return Ok(built);
            }
        }
        workspace.run(&command, &self.options.sandbox)
    }

    /// The executable that `--build` made.
    fn product(
        &self,
        workspace: &Workspace,
        files: &[PathBuf],
        before: &[PathBuf],
    ) -> Result<PathBuf> {
        let mut made = workspace.executables();
        made.retain(|path| !before.contains(path));
        match &made[..] {
            [one] => Ok(workspace.folder.join(one)),
            [] if self.options.run.is_some() => script(&workspace.folder, files),
            [] => Err(needs_a_person("the build made no program")
                .help("say how to start it, as in `--run ./game`")),
            _ => Err(needs_a_person(&format!("the build made {}", names(&made)))
                .help("say which to start, as in `--run ./game`")),
        }
    }

    fn program(&'a self, path: &Path, workspace: Workspace) -> Box<Program<'a>> {
        let words = match &self.options.run {
            Some(words) => words
                .iter()
                .map(|word| fill(word, path, &workspace.folder))
                .collect(),
            None => vec![path.into()],
        };
        let plain = cpp::plain(words);
        let steered = self
            .library()
            .map(|library| cpp::steered(plain.clone(), library.to_owned()));
        Box::new(Program::new(
            plain,
            steered,
            workspace.folder,
            workspace.scratch,
            &self.options.sandbox,
        ))
    }
}

/// One word of `--run`. The program's path is always one argument: it replaces `{}`, and no shell sees it.
fn fill(word: &str, program: &Path, folder: &Path) -> OsString {
    // A wrapper is named from where the command was typed, unless the submission has its own.
    if !word.contains("{}") && !folder.join(word).exists() && Path::new(word).is_file() {
        return std::path::absolute(word).map_or_else(|_| word.into(), OsString::from);
    }
    Vec::from_iter(word.split("{}").map(OsString::from)).join(program.as_os_str())
}

/// The instructor's command goes to a shell. Students' file names reach it only as arguments.
fn shell(command: &str, sources: &[PathBuf]) -> Invocation {
    let command = command
        .replace("\"{}\"", "{}")
        .replace("'{}'", "{}")
        .replace("{}", "\"$@\"");
    let mut shell = Invocation::new(["sh", "-c", &command, "sh"]);
    shell.words.extend(sources.iter().map(OsString::from));
    shell
}

/// The file to hand to `--run` when there is nothing to compile.
fn script(folder: &Path, files: &[PathBuf]) -> Result<PathBuf> {
    let code = Vec::from_iter(files.iter().filter(|path| !intake::is_document(path)));
    let is_main = |path: &&PathBuf| {
        path.file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
    };
    let mains = Vec::from_iter(code.iter().copied().filter(is_main));
    match (&code[..], &mains[..]) {
        ([], _) => Err(needs_a_person("there is no source")),
        ([one], _) | (_, [one]) => Ok(folder.join(one)),
        _ => Ok(folder.to_owned()),
    }
}

/// A few of the student's files, for a message.
fn names(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 6;
    list(
        paths
            .iter()
            .take(MOST_NAMED)
            .map(|path| path.strip_prefix(".").unwrap_or(path).display()),
        "and",
    )
}
