//! Carries out the marker's own `--build` and `--run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::language::{Project, has_stem};
use super::{Workspace, names};
use crate::engine::error::Result;
use crate::grader::intake::{is_document, needs_a_person};
use crate::grader::program::Invocation;

/// Returns a shell command for the marker's `--build`. Students' file names reach the shell only as arguments.
pub fn shell(command: &str, sources: &[PathBuf]) -> Invocation {
    let command = command
        .replace("\"{}\"", "{}")
        .replace("'{}'", "{}")
        .replace("{}", "\"$@\"");
    let mut shell = Invocation::new(["sh", "-c", &command, "sh"]);
    shell.words.extend(sources.iter().map(OsString::from));
    shell
}

/// Returns the executable that `--build` made, or else whatever `{}` is to stand for in `run`. `before` lists the
/// executables that were there before the build.
pub fn product(
    run: Option<&[String]>,
    workspace: &Workspace,
    project: &Project,
    before: &[PathBuf],
) -> Result<PathBuf> {
    if run.is_some_and(|words| words.iter().all(|word| !word.contains("{}"))) {
        return Ok(project.folder.clone());
    }
    let mut made = workspace.executables();
    made.retain(|path| !before.contains(path));
    match &made[..] {
        [one] => Ok(project.folder.join(one)),
        [] if run.is_some() => script(project),
        [] => Err(needs_a_person("the build made no program")
            .help("say how to start it, as in `--run ./game`")),
        _ => Err(needs_a_person(&format!("the build made {}", names(&made)))
            .help("say which to start, as in `--run ./game`")),
    }
}

/// Returns the file to start when there is nothing to compile, or the project's folder if no one file stands out.
pub fn script(project: &Project) -> Result<PathBuf> {
    let code = Vec::from_iter(project.files.iter().filter(|path| !is_document(path)));
    let mains = Vec::from_iter(code.iter().filter(|path| has_stem(path, "main")).copied());
    match (&code[..], &mains[..]) {
        ([], _) => Err(needs_a_person("there is no source")),
        ([one], _) | (_, [one]) => Ok(project.folder.join(one).components().collect()),
        _ => Ok(project.folder.clone()),
    }
}

/// Returns the words of the command that starts `program`.
pub fn start(run: Option<&[String]>, program: &Path, project: &Project) -> Vec<OsString> {
    match run {
        Some(words) => words
            .iter()
            .map(|word| fill(word, program, &project.folder))
            .collect(),
        None => vec![program.into()],
    }
}

/// Expands one word of `--run`. The program's path replaces `{}` within that one argument, and no shell sees it.
fn fill(word: &str, program: &Path, folder: &Path) -> OsString {
    // A wrapper's path is relative to the marker's working folder, unless the submission has a file of that name.
    if !word.contains("{}") && !folder.join(word).exists() && Path::new(word).is_file() {
        return std::path::absolute(word).map_or_else(|_| word.into(), OsString::from);
    }
    Vec::from_iter(word.split("{}").map(OsString::from)).join(program.as_os_str())
}
