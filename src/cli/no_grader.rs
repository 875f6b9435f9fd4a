//! Stands in for `program` on systems that have no Unix terminal to run one on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args;
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::Rules;
use crate::engine::verdict::{Report, Verdict};
use crate::engine::verify::Verify;

pub fn needs_unix() -> Error {
    Error::new("running and marking programs needs a Unix terminal")
        .help("use WSL, or copy your program's output into a file and run `cherryo check FILE`")
}

pub fn replay(_: &Path, _: &args::Build, _: &Arc<Rules>, _: &Replay) -> Result<Verdict> {
    Err(needs_unix())
}

pub fn verify(
    _: &Path,
    _: &args::Verify,
    _: &Rules,
    _: &Verify,
    _: Vec<Result<PathBuf, Report>>,
) -> Result<Verdict> {
    Err(needs_unix())
}
