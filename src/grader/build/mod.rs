//! Turns a submission into a program that can be started, in a scratch folder.

mod cpp;
mod custom;
mod diagnose;
mod java;
mod language;
mod python;
mod workspace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use diagnose::machines_fault;

use crate::engine::error::Result;
use crate::engine::text::list;
use crate::engine::verdict::Finding;
use crate::grader::grading::Grading;
use crate::grader::intake::{self, Submission, needs_a_person};
use crate::grader::program::confine::Sandbox;
use crate::grader::program::{Exit, FinishedCommand, Invocation, Program};
use language::{Language, Project, has_extension};
use workspace::Workspace;

/// A submission's language is the first of these that it has a source for, so a helper script cannot hide a C++
/// program.
const LANGUAGES: [&dyn Language; 3] = [&cpp::Cpp, &java::Java, &python::Python];

/// The index of C++ in `LANGUAGES`. Its library also serves any native program, such as another language's interpreter.
const CPP: usize = 0;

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
    libraries: [OnceLock<Result<Workspace>>; LANGUAGES.len()],
    tool_checks: [OnceLock<Result<()>>; LANGUAGES.len()],
}

pub enum Built<'a> {
    /// The program, with a note of any compiler warnings.
    Ready(Box<Program<'a>>, Option<Finding>),
    Failed(Finding),
}

/// How one submission becomes a program.
enum BuildMethod<'a> {
    /// The submission is an executable already.
    Prebuilt,
    /// It is built in its language's default way.
    Standard,
    /// It is built by this command from `--build`.
    Custom(&'a str),
    /// It is started by `--run`, with nothing to compile.
    Interpreted,
}

/// Returns the commands that a build or a run may need to start.
pub fn tools() -> impl Iterator<Item = String> {
    LANGUAGES
        .iter()
        .flat_map(|language| language.tools())
        .map(|&tool| tool.to_owned())
}

impl<'a> Toolchain<'a> {
    pub fn new(options: &'a BuildOptions, grading: &'a Grading) -> Self {
        Self {
            options,
            grading,
            libraries: Default::default(),
            tool_checks: Default::default(),
        }
    }

    /// Builds a submission. `staged` is called with the folder of the student's files before anything is added to it.
    pub fn build(
        &'a self,
        submission: &Submission,
        staged: impl FnOnce(&Path),
    ) -> Result<Built<'a>> {
        let workspace = Workspace::of_submission(submission)?;
        staged(&workspace.folder);
        intake::overlay(self.options.with.as_deref(), &workspace.folder)?;
        let (language, project) = find_project(&workspace);

        let method = self.method(submission, language, &project);
        let command = match method {
            BuildMethod::Prebuilt | BuildMethod::Interpreted => None,
            BuildMethod::Custom(_) if project.files.is_empty() => {
                return Err(needs_a_person("there is no source"));
            }
            BuildMethod::Custom(command) => Some(custom::shell(command, &project.sources)),
            BuildMethod::Standard if language == CPP => {
                Some(LANGUAGES[CPP].compile(&project, self.grading)?)
            }
            BuildMethod::Standard => {
                self.check_tools(language)?;
                Some(LANGUAGES[language].compile(&project, self.grading)?)
            }
        };
        let executables_before = workspace.executables();
        let mut warnings = None;
        if let Some(command) = command {
            let built = self.compile(language, &command, &workspace)?;
            if built.exit != Exit::Status(0) {
                if let BuildMethod::Standard = method {
                    self.check_tools(language)?;
                }
                return diagnose::failed_build(&built, submission, &workspace).map(Built::Failed);
            }
            warnings = diagnose::warnings(&built.output);
        }
        let run = self.options.run.as_deref();
        let words = match method {
            BuildMethod::Standard if language != CPP => LANGUAGES[language].start(&project)?,
            BuildMethod::Standard => custom::start(run, &project.output, &project),
            BuildMethod::Prebuilt => {
                let name = Path::new(&submission.input).file_name().unwrap_or_default();
                custom::start(run, &project.folder.join(name), &project)
            }
            BuildMethod::Interpreted => custom::start(run, &custom::script(&project)?, &project),
            BuildMethod::Custom(_) => custom::start(
                run,
                &custom::product(run, &workspace, &project, &executables_before)?,
                &project,
            ),
        };
        Ok(Built::Ready(
            self.program(language, words, workspace),
            warnings,
        ))
    }

    fn method(
        &self,
        submission: &Submission,
        language: usize,
        project: &Project,
    ) -> BuildMethod<'a> {
        // `java Game.java` would compile it again for each run.
        let is_java = project
            .sources
            .iter()
            .any(|source| has_extension(source, "java"));
        match (&self.options.build, &self.options.run) {
            _ if submission.is_program => BuildMethod::Prebuilt,
            // In a class that mixes languages, a command that is to make an executable is meant for the C++.
            (_, None) if language != CPP => BuildMethod::Standard,
            (Some(command), _) => BuildMethod::Custom(command),
            (None, Some(_)) if !is_java && (language != CPP || project.sources.is_empty()) => {
                BuildMethod::Interpreted
            }
            (None, _) => BuildMethod::Standard,
        }
    }

    fn check_tools(&self, language: usize) -> Result<()> {
        let check = || LANGUAGES[language].check_tools(self.grading, &self.options.sandbox);
        self.tool_checks[language].get_or_init(check).clone()
    }

    fn library(&self, language: usize) -> Result<&Path, String> {
        let build = || LANGUAGES[language].build_library(self.grading, &self.options.sandbox);
        match self.libraries[language].get_or_init(build) {
            Ok(workspace) => Ok(&workspace.folder),
            Err(error) => Err(error.cause().to_owned()),
        }
    }

    /// Runs a build command. C++ that fails with our `<random>` header is tried again without it, so that our header is
    /// never the cause of a failed build.
    fn compile(
        &self,
        language: usize,
        command: &Invocation,
        workspace: &Workspace,
    ) -> Result<FinishedCommand> {
        if language == CPP
            && let Ok(library) = self.library(CPP)
        {
            let built = workspace.run(
                &cpp::with_header(command.clone(), library),
                &self.options.sandbox,
            )?;
            if !matches!(built.exit, Exit::Status(1..)) {
                return Ok(built);
            }
        }
        workspace.run(command, &self.options.sandbox)
    }

    fn program(
        &'a self,
        language: usize,
        words: Vec<OsString>,
        workspace: Workspace,
    ) -> Box<Program<'a>> {
        let plain = cpp::with_sanitizer_options(Invocation::new(words));
        let steered = self
            .library(language)
            .and_then(|library| LANGUAGES[language].steered(plain.clone(), library));
        Box::new(Program::new(
            plain,
            steered,
            workspace.folder,
            workspace.scratch,
            &self.options.sandbox,
        ))
    }
}

/// Returns the index in `LANGUAGES` of a workspace's language, and its files as a project in that language.
fn find_project(workspace: &Workspace) -> (usize, Project) {
    let files = workspace.files();
    let language = LANGUAGES
        .iter()
        .position(|it| files.iter().any(|file| it.is_source(file)))
        .unwrap_or(CPP);
    let sources = Vec::from_iter(
        files
            .iter()
            .filter(|file| LANGUAGES[language].is_source(file))
            .cloned(),
    );
    let project = Project {
        folder: workspace.folder.clone(),
        files,
        sources,
        output: workspace.scratch.path().join("program"),
    };
    (language, project)
}

/// Lists the first few of `paths`, for a message.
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
