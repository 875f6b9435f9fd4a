//! Stands in for `grader` on systems that have no Unix terminal to run a program on.

use std::path::Path;

use super::args;
use super::engine::verify::{Job, find::Found};
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::Rules;
use crate::engine::verdict::Verdict;

fn needs_unix() -> Result<Verdict> {
    Err(
        Error::new("running and marking programs needs a Unix terminal").help(
            "use WSL, or copy your program's output into a file and run `cherryo check FILE`",
        ),
    )
}

pub fn grade(_: &args::GradeArgs) -> Result<Verdict> {
    needs_unix()
}

pub fn marks(_: &args::MarksArgs) -> Result<Verdict> {
    needs_unix()
}

pub fn replay(_: &Path, _: &args::BuildArgs, _: &Replay) -> Result<Verdict> {
    needs_unix()
}

pub fn verify(
    _: &Path,
    _: &args::VerifyArgs,
    _: &Rules,
    _: &Job,
    _: Vec<Found>,
) -> Result<Verdict> {
    needs_unix()
}
