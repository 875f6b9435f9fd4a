//! What the command's tests share: a temporary folder to run `cherryo` in, and assertions on its output.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_cherryo");

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn repo_text(path: &str) -> String {
    fs::read_to_string(repo(path)).unwrap()
}

/// Returns a Python program for the assignment. It is correct unless `changes`, which is put at its top, sets variables
/// that alter it.
pub fn stand_in(changes: &str) -> String {
    format!("{changes}\n{}", repo_text("tests/students/stand_in.py"))
}

pub fn files_in(folder: &str) -> Vec<String> {
    let mut files: Vec<_> = fs::read_dir(repo(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path().display().to_string())
        .collect();
    assert!(!files.is_empty());
    files.sort();
    files
}

/// A temporary folder in which a test writes files and runs commands. It is deleted when dropped.
pub struct TestDir(tempfile::TempDir);

/// The exit status and output of a finished command.
#[derive(Debug)]
pub struct Ran {
    arguments: String,
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl TestDir {
    /// Creates an empty folder. Its name has a space and an accent, so that every test exercises such a path.
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("café test ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let dir = Self::new();
        files.iter().for_each(|(name, text)| dir.write(name, text));
        dir
    }

    /// Copies files from the repository into the top of the folder.
    pub fn copy(self, paths: &[&str]) -> Self {
        paths.iter().for_each(|path| {
            self.write(
                path.rsplit('/').next().unwrap(),
                fs::read(repo(path)).unwrap(),
            )
        });
        self
    }

    /// Creates a copy of one folder of `tests/fixtures`.
    pub fn fixtures(folder: &str) -> Self {
        Self::of_folder(&format!("tests/fixtures/{folder}"))
    }

    /// Creates a copy of one folder of the repository.
    pub fn of_folder(folder: &str) -> Self {
        let (dir, root) = (Self::new(), repo(folder));
        for file in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
            if file.file_type().is_file() {
                let name = file.path().strip_prefix(&root).unwrap();
                dir.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
            }
        }
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Builds a `cherryo` command that runs in this folder. `arguments` is split as a shell would split it.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// Builds the command without setting any environment variables, since a snapshot would record them.
    pub fn bare(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path());
        command
    }

    fn program(&self, program: &str) -> Command {
        let path = std::env::var_os("PATH").unwrap();
        let path = [Path::new(BINARY).parent().unwrap().to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&path));
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("PATH", std::env::join_paths(path).unwrap())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Ran {
        finish(self.command(arguments), input)
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let mut command = self.program("sh");
        command.args(["-c", script]);
        finish(command, "")
    }

    /// Writes an executable shell script.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

/// Runs a command with `input` on its stdin, and asserts that it did not panic.
pub fn finish(mut command: Command, input: &str) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    let arguments: Vec<_> = command
        .get_args()
        .map(|word| word.to_string_lossy())
        .collect();
    Ran {
        arguments: arguments.join(" "),
        code: output.status.code().unwrap_or(-1),
        out,
        err,
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}{}", self.out, self.err);
        self
    }

    /// Asserts that stdout or stderr contains `text` in the command's own words. Echoed input proves nothing, so `text`
    /// may not be in the arguments, and an excerpt of a file does not count. Nor does the end of a longer number.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            !self.arguments.contains(text),
            "{text:?} is in the arguments"
        );
        let is_excerpt = |line: &&str| {
            line.split_once(" | ")
                .is_some_and(|(number, _)| number.trim().parse::<u32>().is_ok())
        };
        let all = format!("{}{}", self.out, self.err);
        let said: String = all
            .split_inclusive('\n')
            .filter(|line| !is_excerpt(line))
            .collect();
        let is_digit = |c: char| c.is_ascii_digit();
        let is_whole = |(at, _): (usize, &str)| {
            !(text.starts_with(is_digit) && said[..at].ends_with(is_digit))
        };
        assert!(
            said.match_indices(text).any(is_whole),
            "no {text:?} in:\n{all}"
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "{text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn results(&self) -> Vec<Value> {
        let json: Value = serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"));
        json["results"].as_array().unwrap().clone()
    }
}

/// Returns the kinds of a result's findings, without notes.
pub fn kinds(result: &Value) -> Vec<&str> {
    let kinds = result["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap());
    kinds.filter(|kind| *kind != "note").collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
