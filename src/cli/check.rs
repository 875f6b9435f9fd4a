//! The `check` command: finds the mistakes in transcripts that have no log.

use std::path::Path;

use rayon::prelude::*;

use crate::check::{CheckResult, Checker, KnownGame, to_log};
use crate::cli::load;
use crate::cli::report::Report;
use crate::cli::{args, output, report};
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::rules::RulesChoice;
use crate::engine::text::{counted, list};
use crate::engine::verdict::Verdict;
use crate::save;
use crate::{disk, threads};

pub fn check(args: &args::CheckArgs) -> Result<Verdict> {
    if let Some(log) = &args.save_log {
        if args.transcripts.len() > 1 {
            return Err(
                Error::new("--save-log goes with one transcript").help("check them one at a time")
            );
        }
        save::ensure_new(log)?;
    }
    let choice = args.game.overrides()?.choice();
    let rules = load(&choice)?;
    // Building a checker here reports a mistake in the scripts once, and not once for each transcript.
    Checker::new(&rules, args.level)?;

    let one = |checker: &mut Result<Checker>, path: &Path| {
        let checker = checker.as_mut().map_err(|error| error.clone())?;
        let result = checker.check(&disk::read_transcript(path)?, KnownGame::default())?;
        if let Some(log) = &args.save_log {
            save(&result, checker, &choice, log)?;
        }
        Ok(result.findings)
    };
    let reports: Vec<_> = threads::in_pool(args.jobs.count().min(args.transcripts.len()), || {
        let checker = || Checker::new(&rules, args.level);
        args.transcripts
            .par_iter()
            .map_init(checker, |checker, path| {
                Report::new(path.display(), one(checker, path))
            })
            .collect()
    })?;
    report::print("check", &reports, args.format)
}

/// Writes the spins that were read from a transcript as a new log, and says which faces had to be guessed.
fn save(result: &CheckResult, checker: &Checker, choice: &RulesChoice, path: &Path) -> Result<()> {
    const SHOWN: usize = 12;
    if result.turns.is_empty() {
        output::note(&format!(
            "no spins were found, so {} was not written",
            path.display()
        ));
        return Ok(());
    }
    let (text, guesses) = to_log(result, &checker.game, &choice.seen_from(path, &Disk))?;
    save::create(path, &text)?;
    let mut lines = Vec::from_iter(guesses.iter().take(SHOWN).map(usize::to_string));
    if guesses.len() > SHOWN {
        lines.push(format!("{} more", guesses.len() - SHOWN));
    }
    let lines = list(lines, "and");
    output::note(&match guesses.len() {
        0 => format!("wrote {}; every face was certain", path.display()),
        count => format!(
            "wrote {}; had to guess {}, marked in the log, at transcript line {lines}",
            path.display(),
            counted(count, "face", "faces")
        ),
    });
    Ok(())
}
