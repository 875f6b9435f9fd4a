//! C++: how a submission is compiled, and how its random numbers are chosen.
//!
//! `steering.c` is preloaded into the program, and replaces `rand` and similar functions. The engines of `<random>` are
//! compiled into the program itself, so the build is given a header, `random`, that routes them through that library.

mod sources;

use std::ffi::OsString;
use std::path::Path;

use super::Workspace;
use super::language::{Language, Project, compile_library};
use crate::engine::error::Result;
use crate::grader::grading::Grading;
use crate::grader::intake::is_cpp_source;
use crate::grader::program::confine::{Sandbox, launcher};
use crate::grader::program::{Exit, Invocation, tail};

const LIBRARY: &str = "libcherryo-steering.so";

/// `--as-needed` keeps the compiler's C++ library out of the student's program. `-O0` is needed because an optimiser
/// would trust the C library's claim that `read` and `poll` only write to their buffers.
const LIBRARY_FLAGS: &str = "-x c -O0 -shared -fPIC -w steering.c -Wl,--as-needed -ldl -o";

const TRIAL: &str = "#include <iostream>\nint main() { std::cout << 1; }\n";

/// These options let a sanitizer start after our preloaded library, make its reports crashes, and ignore leaks.
const ADDRESS_SANITIZER: &str = "verify_asan_link_order=0:abort_on_error=1:detect_leaks=0";
const UNDEFINED_SANITIZER: &str = "halt_on_error=1:abort_on_error=1";

pub struct Cpp;

impl Language for Cpp {
    fn is_source(&self, path: &Path) -> bool {
        is_cpp_source(path)
    }

    fn tools(&self) -> &'static [&'static str] {
        &[]
    }

    fn check_tools(&self, grading: &Grading, sandbox: &Sandbox) -> Result<()> {
        check_compiler(grading, sandbox)
    }

    fn compile(&self, project: &Project, grading: &Grading) -> Result<Invocation> {
        Ok(compile(
            grading,
            sources::compiler_arguments(project)?,
            &project.output,
        ))
    }

    fn start(&self, project: &Project) -> Result<Vec<OsString>> {
        Ok(vec![project.output.clone().into()])
    }

    /// Builds the library with the same compiler as the students' programs.
    fn build_library(&self, grading: &Grading, sandbox: &Sandbox) -> Result<Workspace> {
        let files = [
            ("include/random", include_str!("random")),
            ("steering.c", include_str!("steering.c")),
        ];
        let compiler = grading.compiler.iter().map(String::as_str);
        compile_library(
            &files,
            &Invocation::new(compiler.chain(LIBRARY_FLAGS.split(' ')).chain([LIBRARY])),
            sandbox,
        )
    }

    fn steered(&self, mut plain: Invocation, library: &Path) -> Result<Invocation, String> {
        // `LD_PRELOAD` cannot hold a path with a space in it.
        plain.prepend("LD_LIBRARY_PATH", library);
        plain.variables.push((launcher::PRELOAD, LIBRARY.into()));
        plain.library = Some(library.to_owned());
        Ok(plain)
    }
}

/// Builds a trivial program, to distinguish a broken compiler from a broken submission.
fn check_compiler(grading: &Grading, sandbox: &Sandbox) -> Result<()> {
    let workspace = Workspace::with_files(&[("trial.cpp", TRIAL)])?;
    let built = workspace.run(
        &compile(grading, vec!["trial.cpp".into()], Path::new("trial")),
        sandbox,
    )?;
    if built.exit == Exit::Status(0) {
        return Ok(());
    }
    let cause = format!(
        "`{}` cannot build even a one-line program",
        grading.compiler.join(" ")
    );
    let error = grading
        .compiler_place
        .error(cause)
        .note(tail(&built.output, 4));
    Err(match workspace.refusals.first() {
        Some(refusal) => error
            .note(refusal.cause())
            .help("name that file's folder with `--allow PATH`"),
        None => error.help("check `grading.compiler` and `grading.flags`"),
    })
}

fn compile(grading: &Grading, arguments: Vec<OsString>, program: &Path) -> Invocation {
    let mut command = Invocation::new(grading.compiler.iter().chain(&grading.flags));
    command.words.extend(arguments);
    command.words.extend(["-o".into(), program.into()]);
    command
}

/// Makes a build command find our `<random>` before the compiler's.
pub fn with_header(mut command: Invocation, library: &Path) -> Invocation {
    command.prepend("CPLUS_INCLUDE_PATH", library.join("include"));
    command.library = Some(library.to_owned());
    command
}

pub fn with_sanitizer_options(mut command: Invocation) -> Invocation {
    command.prepend("ASAN_OPTIONS", ADDRESS_SANITIZER);
    command.prepend("UBSAN_OPTIONS", UNDEFINED_SANITIZER);
    command
}
