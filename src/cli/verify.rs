//! `verify`.

use super::{args, report};
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::verdict::Verdict;
use crate::verify::{self, Verify};

pub fn verify(args: &args::Verify) -> Result<Verdict> {
    let (overrides, flags) = (args.game.overrides()?, args.game.flags());
    if args.update && args.transcript.is_none() && !flags.is_empty() {
        let cause = "--update under other rules or players would spoil each log's own transcript";
        return Err(Error::new(cause).help("name a file for it with --transcript"));
    }
    if args.update && args.transcript.as_deref().is_some_and(file::is_stdin) {
        return Err(Error::new("--update cannot write to standard input")
            .help("print a transcript with `cherryo replay`"));
    }
    let logs = verify::logs(&args.paths);
    if args.transcript.is_some() && logs.len() > 1 {
        return Err(Error::new(format!(
            "--transcript goes with one log, not {}",
            logs.len()
        ))
        .help("verify them one at a time"));
    }
    let job = Verify {
        overrides: &overrides,
        flags,
        level: args.level,
        transcript: args.transcript.as_deref(),
        update: args.update,
    };
    report::print("verify", &job.all(logs, args.jobs.count())?, args.format)
}
