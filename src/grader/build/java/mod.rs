//! Java: how a submission is compiled, and how its random numbers are chosen.
//!
//! Starting a virtual machine is slow, so `Runner.java` starts one and loads the student's classes afresh for each
//! run. As they are loaded, `Rewriter.java` points their uses of `Random` and its kin at `Dice.java`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::language::{Language, Project, compile_library, has_extension, has_stem, require_tools};
use super::{Workspace, names};
use crate::engine::error::Result;
use crate::grader::grading::Grading;
use crate::grader::intake::needs_a_person;
use crate::grader::program::Invocation;
use crate::grader::program::confine::Sandbox;

const JAVA: &str = "java";
const JAVAC: &str = "javac";

/// These make a short run start sooner. Without the first, a virtual machine writes to /tmp, which confinement refuses.
const MACHINE_OPTIONS: [&str; 3] = [
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
];

/// The constant-pool entries for the name and the signature of `main`, each with its tag and length in front.
const MARKS_OF_MAIN: [&[u8]; 2] = [b"\x01\x00\x04main", b"\x01\x00\x16([Ljava/lang/String;)V"];

const LIBRARY: [(&str, &str); 5] = [
    ("Runner.java", include_str!("Runner.java")),
    ("Rewriter.java", include_str!("Rewriter.java")),
    ("Dice.java", include_str!("Dice.java")),
    ("Hooks.java", include_str!("Hooks.java")),
    ("Channel.java", include_str!("Channel.java")),
];

pub struct Java;

impl Language for Java {
    fn is_source(&self, path: &Path) -> bool {
        has_extension(path, "java")
    }

    fn tools(&self) -> &'static [&'static str] {
        &[JAVAC, JAVA]
    }

    fn check_tools(&self, _: &Grading, _: &Sandbox) -> Result<()> {
        require_tools(self.tools(), "a JDK")
    }

    fn compile(&self, project: &Project, _: &Grading) -> Result<Invocation> {
        Ok(javac(
            &project.output,
            project
                .sources
                .iter()
                .map(|source| named_for_its_class(project, source)),
        ))
    }

    fn start(&self, project: &Project) -> Result<Vec<OsString>> {
        let mut words = Vec::from_iter([JAVA].iter().chain(&MACHINE_OPTIONS).map(OsString::from));
        words.extend([
            "-cp".into(),
            project.output.clone().into(),
            main_class(&project.output)?.into(),
        ]);
        Ok(words)
    }

    fn build_library(&self, _: &Grading, sandbox: &Sandbox) -> Result<Workspace> {
        compile_library(
            &LIBRARY,
            &javac(Path::new("."), LIBRARY.iter().map(|(name, _)| name.into())),
            sandbox,
        )
    }

    /// `java OPTIONS -cp PATH Main` becomes `java OPTIONS -cp LIBRARY cherryo.Runner PATH Main`.
    fn steered(&self, mut plain: Invocation, library: &Path) -> Result<Invocation, String> {
        let mut words = plain.words.into_iter();
        let java = words
            .next()
            .filter(|first| Path::new(first).ends_with(JAVA));
        let mut steered = vec![java.ok_or("a Java program has to be started by `java` itself")?];
        steered.extend(MACHINE_OPTIONS.map(OsString::from));
        let mut class_path = OsString::from(".");
        let main = loop {
            let word = words
                .next()
                .ok_or("the command that starts it names no class")?;
            match word.to_string_lossy().as_ref() {
                "-cp" | "-classpath" | "--class-path" => {
                    class_path = words.next().unwrap_or_default()
                }
                "-jar" => {
                    class_path = words.next().unwrap_or_default();
                    break word;
                }
                option if option.starts_with('-') => steered.push(word),
                _ => break word,
            }
        };
        steered.extend([
            "-cp".into(),
            library.into(),
            "cherryo.Runner".into(),
            class_path,
            main,
        ]);
        plain.words = steered.into_iter().chain(words).collect();
        plain.library = Some(library.to_owned());
        Ok(plain)
    }
}

/// Returns the command that compiles `sources`. Inline string concatenation saves each run from generating that code.
fn javac(output: &Path, sources: impl Iterator<Item = PathBuf>) -> Invocation {
    let mut command = Invocation::new([
        JAVAC,
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-XDstringConcat=inline",
        "-d",
    ]);
    command.words.push(output.into());
    command
        .words
        .extend(MACHINE_OPTIONS.map(|option| format!("-J{option}").into()));
    command.words.extend(sources.map(OsString::from));
    command
}

/// Renames a source after its public class if need be, and returns its path. A course system may have renamed the file,
/// and `javac` insists that the names match.
fn named_for_its_class(project: &Project, source: &Path) -> PathBuf {
    let code = project.read(source);
    let declaration = code
        .lines()
        .find(|line| line.starts_with("public ") && line.contains("class "));
    let class = declaration.and_then(|line| {
        line.split("class ")
            .nth(1)?
            .trim()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
    });
    if let Some(class) = class {
        let wanted = source.with_file_name(format!("{class}.java"));
        let to = project.folder.join(&wanted);
        if !to.exists() && std::fs::rename(project.folder.join(source), to).is_ok() {
            return wanted;
        }
    }
    source.to_owned()
}

fn main_class(classes: &Path) -> Result<String> {
    let has_main = |path: &PathBuf| {
        let bytes = std::fs::read(classes.join(path)).unwrap_or_default();
        MARKS_OF_MAIN
            .iter()
            .all(|mark| bytes.windows(mark.len()).any(|window| window == *mark))
    };
    let files = WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let mut mains = Vec::from_iter(
        files
            .filter_map(|file| Some(file.path().strip_prefix(classes).ok()?.to_owned()))
            .filter(has_main),
    );
    if mains.iter().any(|path| has_stem(path, "main")) {
        mains.retain(|path| has_stem(path, "main"));
    }
    match &mains[..] {
        [one] => {
            Ok(Vec::from_iter(one.with_extension("").iter().map(OsStr::to_string_lossy)).join("."))
        }
        [] => Err(needs_a_person("no class has a `main`")),
        _ => Err(needs_a_person(&format!(
            "{} each have a `main`",
            names(&mains)
        ))),
    }
}
