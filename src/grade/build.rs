//! Turns a submission into a program that can be started, in a scratch folder.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use walkdir::WalkDir;

use super::compile::{self, names};
use super::intake::{self, Submission, is_source, needs_a_person};
use super::process::{self, Exit, Launch};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::counted;
use crate::rules::{Grading, Kind};
use crate::transcript::clean;
use crate::verdict::Finding;

/// What the command line says about building and starting.
pub struct Recipe {
    pub build: Option<String>,
    pub with: Option<PathBuf>,
    /// The words of `--run`.
    pub run: Option<Vec<String>>,
}

pub struct Program {
    pub words: Vec<OsString>,
    pub folder: PathBuf,
}

pub enum Built {
    /// With a note of any warnings.
    Ready(Program, Option<Finding>),
    Failed(Finding),
}

impl Recipe {
    pub fn build(
        &self,
        submission: &Submission,
        scratch: &Path,
        grading: &Grading,
    ) -> Result<Built> {
        let folder = intake::stage(submission, &scratch.join("work"), self.with.as_deref())?;
        let files = files_in(&folder);
        if submission.is_program {
            let name = Path::new(&submission.input).file_name().unwrap_or_default();
            return Ok(Built::Ready(self.program(&folder.join(name), folder), None));
        }
        let sources: Vec<PathBuf> = files
            .iter()
            .filter(|path| is_source(path))
            .cloned()
            .collect();
        let compiled = scratch.join("program");
        let words = match (&self.build, &self.run) {
            (Some(_), _) if files.is_empty() => return Err(needs_a_person("there is no source")),
            (Some(command), _) => shell(command, &sources),
            (None, Some(_)) if sources.is_empty() => {
                return Ok(Built::Ready(
                    self.program(&script(&folder, &files)?, folder),
                    None,
                ));
            }
            (None, _) => compile::command(&folder, &files, &sources, &compiled, grading)?,
        };

        let (patience, deadline) = (limits::BUILD_TIME, Instant::now() + limits::BUILD_TIME);
        let before = executables(&folder);
        let run = process::run(
            &Launch {
                words: &words,
                folder: &folder,
                clock: None,
                patience,
                deadline,
            },
            None,
        )?;
        let output = clean(&String::from_utf8_lossy(&run.output));
        let excerpt = |word: &str| {
            let from = output
                .lines()
                .position(|line| line.contains(word))
                .unwrap_or(0);
            Some(
                output
                    .lines()
                    .skip(from)
                    .take(8)
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        };
        match run.exit {
            Exit::Status(0) => {}
            Exit::Hung | Exit::OutOfTime => {
                return Err(needs_a_person(&format!(
                    "the build took over {} s",
                    patience.as_secs()
                )));
            }
            Exit::Status(126 | 127) => {
                return Err(Error::new(format!(
                    "cannot run --build: {}",
                    process::tail(&output, 1)
                ))
                .help("check the command"));
            }
            _ => {
                return Ok(Built::Failed(Finding {
                    output: excerpt("error"),
                    ..Finding::new(Kind::Run, "the program does not build")
                }));
            }
        }
        let warnings = Some(output.matches("warning:").count())
            .filter(|&count| count > 0)
            .map(|count| Finding {
                output: excerpt("warning:"),
                ..Finding::new(
                    Kind::Note,
                    format!(
                        "the compiler gave {}",
                        counted(count, "warning", "warnings")
                    ),
                )
            });
        let program = match &self.run {
            _ if self.build.is_none() => compiled,
            Some(words) if words.iter().all(|word| !word.contains("{}")) => folder.clone(),
            _ => self.product(&folder, &files, &before)?,
        };
        Ok(Built::Ready(self.program(&program, folder), warnings))
    }

    /// The executable that `--build` made.
    fn product(&self, folder: &Path, files: &[PathBuf], before: &[PathBuf]) -> Result<PathBuf> {
        let made: Vec<_> = executables(folder)
            .into_iter()
            .filter(|path| !before.contains(path))
            .collect();
        match &made[..] {
            [one] => Ok(folder.join(one)),
            [] if self.run.is_some() => script(folder, files),
            [] => Err(needs_a_person("the build made no program")
                .help("say how to start it, as in `--run ./game`")),
            _ => Err(needs_a_person(&format!("the build made {}", names(&made)))
                .help("say which to start, as in `--run ./game`")),
        }
    }

    /// A path is always one argument: it replaces `{}` within a word, and no shell sees it.
    fn program(&self, path: &Path, folder: PathBuf) -> Program {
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
        let words = self.run.as_ref().map_or_else(
            || vec![path.into()],
            |words| words.iter().map(fill).collect(),
        );
        Program { words, folder }
    }
}

/// Each starts with `./`, so that no name can pass for an option.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "CMakeFiles");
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
            .is_ok_and(|metadata| metadata.permissions().mode() & 0o100 != 0)
    };
    files_in(folder).into_iter().filter(is_executable).collect()
}

/// The instructor's command goes to a shell. Students' file names reach it only as arguments.
fn shell(command: &str, sources: &[PathBuf]) -> Vec<OsString> {
    let command = command
        .replace("\"{}\"", "{}")
        .replace("'{}'", "{}")
        .replace("{}", "\"$@\"");
    ["sh", "-c", &command, "sh"]
        .map(OsString::from)
        .into_iter()
        .chain(sources.iter().map(OsString::from))
        .collect()
}

/// The file to hand to `--run` when there is nothing to compile.
fn script(folder: &Path, files: &[PathBuf]) -> Result<PathBuf> {
    let code: Vec<PathBuf> = files
        .iter()
        .filter(|path| !intake::is_document(path))
        .cloned()
        .collect();
    let mains: Vec<&PathBuf> = code
        .iter()
        .filter(|path| {
            path.file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
        })
        .collect();
    match (&code[..], &mains[..]) {
        ([], _) => Err(needs_a_person("there is no source")),
        ([one], _) | (_, &[one]) => Ok(folder.join(one)),
        _ => Ok(folder.to_owned()),
    }
}
