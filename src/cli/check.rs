//! `check`.

use std::path::Path;

use rayon::prelude::*;

use crate::check::{Checker, Known, Reading, to_log};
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

pub fn check(args: &args::Check) -> Result<Verdict> {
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
    // A mistake in the scripts is said once, and not for each transcript.
    Checker::new(&rules, args.level)?;

    let one = |checker: &mut Result<Checker>, path: &Path| {
        let checker = checker.as_mut().map_err(|error| error.clone())?;
        let reading = checker.check(&disk::read_transcript(path)?, Known::default())?;
        args.save_log
            .iter()
            .try_for_each(|log| save(&reading, checker, &choice, log))?;
        Ok(reading.findings)
    };
    let reports: Vec<_> = threads::together(args.jobs.count().min(args.transcripts.len()), || {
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

fn save(reading: &Reading, checker: &Checker, choice: &RulesChoice, path: &Path) -> Result<()> {
    const SHOWN: usize = 12;
    if reading.turns.is_empty() {
        output::note(&format!(
            "no spins were found, so {} was not written",
            path.display()
        ));
        return Ok(());
    }
    let (text, guesses) = to_log(reading, &checker.game, &choice.seen_from(path, &Disk))?;
    save::create(path, &text)?;
    let more = (guesses.len() > SHOWN).then(|| format!("{} more", guesses.len() - SHOWN));
    let lines = list(
        guesses.iter().take(SHOWN).map(usize::to_string).chain(more),
        "and",
    );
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
