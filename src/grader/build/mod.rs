//! Turns a submission into a program that can be started, in a scratch folder.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::compile::{self, names};
use super::confine::Confinement;
use super::helper::Helper;
use super::process::{self, Launch};
use super::scratch::Scratch;
use super::{Exit, Program, diagnose};
use crate::engine::error::Result;
use crate::engine::text::counted;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::grading::Grading;
use crate::grader::intake::{self, Submission, is_source, needs_a_person};

/// How much of the compiler's output a finding quotes.
const QUOTED_LINES: usize = 8;

/// What the command line says about building and starting.
pub struct Recipe {
    pub build: Option<String>,
    pub with: Option<PathBuf>,
    /// The words of `--run`.
    pub run: Option<Vec<String>>,
    pub confinement: Confinement,
}

/// What every student's build and runs share.
pub struct Toolchain<'a> {
    recipe: &'a Recipe,
    grading: &'a Grading,
    helper: OnceLock<Result<Helper>>,
}

pub enum Built<'a> {
    /// With a note of any warnings.
    Ready(Box<Program<'a>>, Option<Finding>),
    Failed(Finding),
}

impl<'a> Toolchain<'a> {
    pub fn new(recipe: &'a Recipe, grading: &'a Grading) -> Self {
        Self {
            recipe,
            grading,
            helper: OnceLock::new(),
        }
    }

    fn helper(&self) -> Result<&Helper, String> {
        let helper = self
            .helper
            .get_or_init(|| Helper::build(&self.grading.compiler, &self.recipe.confinement));
        helper.as_ref().map_err(|error| error.cause().to_owned())
    }

    /// `staged` is shown the student's files before anything is built among them.
    pub fn build(
        &'a self,
        submission: &Submission,
        staged: impl FnOnce(&Path),
    ) -> Result<Built<'a>> {
        let scratch = Scratch::new()?;
        let folder = intake::stage(submission, &scratch.path().join("work"))?;
        staged(&folder);
        intake::overlay(self.recipe.with.as_deref(), &folder)?;
        let files = files_in(&folder);
        let sources: Vec<PathBuf> = files
            .iter()
            .filter(|path| is_source(path))
            .cloned()
            .collect();
        let compiled = scratch.path().join("program");

        let command = match &self.recipe.build {
            _ if submission.is_program => {
                let name = Path::new(&submission.input).file_name().unwrap_or_default();
                return Ok(Built::Ready(
                    self.executable(&folder.join(name), folder, scratch),
                    None,
                ));
            }
            Some(_) if files.is_empty() => return Err(needs_a_person("there is no source")),
            Some(command) => shell(command, &sources),
            None if self.recipe.run.is_some() && sources.is_empty() => {
                return Ok(Built::Ready(
                    self.executable(&script(&folder, &files)?, folder, scratch),
                    None,
                ));
            }
            None => compile::command(&folder, &files, &sources, &compiled, self.grading)?,
        };
        let executables_before = executables(&folder);
        let (exit, output) = self.compile(&command, &folder, scratch.path())?;
        if exit != Exit::Status(0) {
            if submission.may_be_partial && output.contains("undefined reference") {
                return Err(needs_a_person(
                    "this file is not a whole program, and the download does not say which others go with it",
                ));
            }
            return failure(exit, &output, &files).map(Built::Failed);
        }
        let program = match &self.recipe.run {
            _ if self.recipe.build.is_none() => compiled,
            Some(words) if words.iter().all(|word| !word.contains("{}")) => folder.clone(),
            _ => self.product(&folder, &files, &executables_before)?,
        };
        Ok(Built::Ready(
            self.executable(&program, folder, scratch),
            warnings(&output),
        ))
    }

    /// A build that fails with our header is tried again without, so that only the student's code can fail it.
    fn compile(&self, words: &[OsString], folder: &Path, home: &Path) -> Result<(Exit, String)> {
        let plain = Launch {
            words,
            folder,
            home,
            helper: None,
            confinement: &self.recipe.confinement,
            variables: Vec::new(),
        };
        if let Ok(helper) = self.helper() {
            let built = process::job(&Launch {
                helper: Some(helper.folder()),
                variables: helper.build_variables(),
                ..plain
            })?;
            if !matches!(built.0, Exit::Status(1..)) {
                return Ok(built);
            }
        }
        process::job(&plain)
    }

    /// The executable that `--build` made.
    fn product(&self, folder: &Path, files: &[PathBuf], before: &[PathBuf]) -> Result<PathBuf> {
        let made: Vec<_> = executables(folder)
            .into_iter()
            .filter(|path| !before.contains(path))
            .collect();
        match &made[..] {
            [one] => Ok(folder.join(one)),
            [] if self.recipe.run.is_some() => script(folder, files),
            [] => Err(needs_a_person("the build made no program")
                .help("say how to start it, as in `--run ./game`")),
            _ => Err(needs_a_person(&format!("the build made {}", names(&made)))
                .help("say which to start, as in `--run ./game`")),
        }
    }

    /// A path is always one argument: it replaces `{}` within a word, and no shell sees it.
    fn executable(&'a self, path: &Path, folder: PathBuf, scratch: Scratch) -> Box<Program<'a>> {
        let fill = |word: &String| {
            // A wrapper is named from where the command was typed, unless the submission has its own.
            if !word.contains("{}") && !folder.join(word).exists() && Path::new(word).is_file() {
                return std::path::absolute(word).map_or_else(|_| word.into(), OsString::from);
            }
            word.split("{}")
                .map(OsString::from)
                .collect::<Vec<_>>()
                .join(path.as_os_str())
        };
        let words = match &self.recipe.run {
            Some(words) => words.iter().map(fill).collect(),
            None => vec![path.into()],
        };
        Box::new(Program {
            words,
            folder,
            scratch,
            confinement: &self.recipe.confinement,
            helper: self.helper(),
            server: None,
            runs: 0,
            has_hung: false,
        })
    }
}

fn failure(exit: Exit, output: &str, files: &[PathBuf]) -> Result<Finding> {
    if let Some(excuse) = diagnose::excuse(exit, output, files) {
        return Err(excuse);
    }
    let finding = Finding::new(
        FindingKind::Run,
        Code::BuildFails,
        "the program does not build",
    );
    Ok(Finding {
        output: Some(excerpt(output, "error")),
        ..finding
    })
}

fn warnings(output: &str) -> Option<Finding> {
    let count = Some(output.matches("warning:").count()).filter(|&count| count > 0)?;
    let note = Finding::note(
        Code::CompilerWarning,
        format!(
            "the compiler gave {}",
            counted(count, "warning", "warnings")
        ),
    );
    Some(Finding {
        output: Some(excerpt(output, "warning:")),
        ..note
    })
}

/// A few lines, from the first that holds `word`.
fn excerpt(output: &str, word: &str) -> String {
    let first = output
        .lines()
        .position(|line| line.contains(word))
        .unwrap_or(0);
    output
        .lines()
        .skip(first)
        .take(QUOTED_LINES)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Each starts with `./`, so that no name can pass for an option.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "CMakeFiles");
    let files = entries
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .filter_map(|entry| Some(Path::new(".").join(entry.path().strip_prefix(folder).ok()?)))
        .collect()
}

fn executables(folder: &Path) -> Vec<PathBuf> {
    let is_executable = |path: &PathBuf| {
        folder
            .join(path)
            .metadata()
            .is_ok_and(|it| it.permissions().mode() & 0o100 != 0)
    };
    files_in(folder).into_iter().filter(is_executable).collect()
}

/// The instructor's command goes to a shell. Students' file names reach it only as arguments.
fn shell(command: &str, sources: &[PathBuf]) -> Vec<OsString> {
    let command = command
        .replace("\"{}\"", "{}")
        .replace("'{}'", "{}")
        .replace("{}", "\"$@\"");
    let mut words = ["sh", "-c", &command, "sh"].map(OsString::from).to_vec();
    words.extend(sources.iter().map(OsString::from));
    words
}

/// The file to hand to `--run` when there is nothing to compile.
fn script(folder: &Path, files: &[PathBuf]) -> Result<PathBuf> {
    let code: Vec<&PathBuf> = files
        .iter()
        .filter(|path| !intake::is_document(path))
        .collect();
    let is_main = |path: &&PathBuf| {
        path.file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
    };
    let mains: Vec<&PathBuf> = code.iter().copied().filter(is_main).collect();
    match (&code[..], &mains[..]) {
        ([], _) => Err(needs_a_person("there is no source")),
        ([one], _) | (_, [one]) => Ok(folder.join(one)),
        _ => Ok(folder.to_owned()),
    }
}
