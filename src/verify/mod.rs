//! Compares each log's replay with its transcript.

mod compare;
mod find;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use find::logs;

use crate::base::error::{Error, Result};
use crate::base::text::argument;
use crate::base::{file, workers};
use crate::game::Game;
use crate::log::Log;
use crate::play::{Overrides, Replay};
use crate::rules::{Choice, Kind, Level};
use crate::transcript::read_capture;
use crate::verdict::{Finding, Report};
use compare::Comparison;

pub struct Verify<'a> {
    pub overrides: &'a Overrides,
    /// The same overrides as they were typed, for the commands that findings suggest.
    pub flags: String,
    pub level: Level,
    pub transcript: Option<&'a Path>,
    pub update: bool,
}

/// One thread's compiled rules, since most logs in a batch share theirs.
#[derive(Default)]
struct Games(HashMap<String, Game>);

impl Games {
    fn get(&mut self, choice: &Choice) -> Result<&mut Game> {
        const MOST: usize = 64;
        if self.0.len() == MOST {
            self.0.clear();
        }
        let sets: Vec<_> = choice
            .sets
            .iter()
            .map(|set| (set.spelling(), choice.script_in(set)))
            .collect();
        Ok(
            match self.0.entry(format!(
                "{:?}",
                (&choice.name, choice.path(), sets, choice.seats)
            )) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Game::new(&choice.load()?)?),
            },
        )
    }
}

impl Verify<'_> {
    pub fn all(&self, logs: Vec<Result<PathBuf, Report>>, jobs: usize) -> Result<Vec<Report>> {
        let report = |games: &mut Games, log: Result<PathBuf, Report>| match log {
            Ok(path) => Report::new(path.display(), self.one(&path, games)),
            Err(unreadable) => unreadable,
        };
        workers::together(jobs.min(logs.len()), || {
            logs.into_par_iter()
                .map_init(Games::default, report)
                .collect()
        })
    }

    fn one(&self, path: &Path, games: &mut Games) -> Result<Vec<Finding>> {
        let log = Log::read(path)?;
        let game = games.get(&self.overrides.choice_for(&log))?;
        let transcript = self.transcript_for(path)?;
        if self.update {
            return self.rewrite(&transcript, Replay::new(game, &log, self.overrides)?);
        }
        if !transcript.exists() && self.transcript.is_none() {
            Replay::new(game, &log, self.overrides)?;
            let finding = Finding::new(
                Kind::Run,
                format!("there is no transcript {}", transcript.display()),
            );
            return Ok(vec![finding.help(format!(
                "to write it: {}",
                self.update_command(path, &transcript)
            ))]);
        }

        let bytes = read_capture(&transcript)?;
        let mut compare = |level| -> Result<_> {
            let mut comparison = Comparison::new(level, &bytes);
            let mut replay = Replay::new(game, &log, self.overrides)?;
            replay.run(&mut comparison)?;
            let leftovers = replay.leftovers();
            Ok((comparison.finish(replay.cast()), leftovers))
        };
        let ((mismatch, notes), leftovers) = compare(self.level)?;
        let mut findings = Vec::new();
        if let Some(mismatch) = mismatch {
            let mut help = format!(
                "if the replay is right: {}",
                self.update_command(path, &transcript)
            );
            for (name, level) in Level::NAMED
                .into_iter()
                .filter(|&(_, level)| level > self.level)
            {
                if compare(level)?.0.0.is_none() {
                    help = format!("this passes with `--match {name}`; or, {help}");
                    break;
                }
            }
            findings.push(Finding {
                file: Some(transcript.display().to_string()),
                ..mismatch.help(help)
            });
        }
        findings.extend(leftovers.map(leftover_finding));
        findings.extend(notes.into_iter().map(|note| Finding::new(Kind::Note, note)));
        Ok(findings)
    }

    fn transcript_for(&self, log: &Path) -> Result<PathBuf> {
        let transcript = match self.transcript {
            Some(named) => named.to_owned(),
            None if find::is_yaml(log) => find::transcript_beside(log),
            None => {
                let cause = format!(
                    "{} is not NAME.yaml, so it has no NAME.txt to pair with",
                    log.display()
                );
                return Err(Error::new(cause).help("name its transcript with --transcript FILE"));
            }
        };
        if file::is_same(log, &transcript) || file::is_stdin(log) && file::is_stdin(&transcript) {
            return Err(
                Error::new(format!("{} cannot be its own transcript", log.display()))
                    .help("name another file"),
            );
        }
        Ok(transcript)
    }

    fn rewrite(&self, transcript: &Path, mut replay: Replay) -> Result<Vec<Finding>> {
        let mut text = String::new();
        replay.run(&mut text)?;
        if let Some(leftovers) = replay.leftovers() {
            return Ok(vec![leftover_finding(leftovers)]);
        }
        let old = transcript
            .exists()
            .then(|| read_capture(transcript))
            .transpose()?;
        if old.as_deref() == Some(text.as_bytes()) {
            return Ok(Vec::new());
        }
        if find::is_yaml(transcript) || old.is_some_and(|old| Log::is_one(old, replay.rules())) {
            let cause = format!(
                "{} looks like a log, so it will not be overwritten",
                transcript.display()
            );
            return Err(Error::new(cause).help("name another file with --transcript"));
        }
        file::replace(transcript, &text)?;
        Ok(vec![Finding::new(
            Kind::Note,
            format!("wrote {}", transcript.display()),
        )])
    }

    fn update_command(&self, log: &Path, transcript: &Path) -> String {
        let named = match self.transcript {
            Some(_) => format!(" --transcript {}", argument(transcript.display())),
            None if self.flags.is_empty() => String::new(),
            None => " --transcript NEW.txt".to_owned(),
        };
        format!(
            "cherryo verify {}{}{named} --update",
            argument(log.display()),
            self.flags
        )
    }
}

fn leftover_finding(leftovers: String) -> Finding {
    Finding::new(Kind::Rules, leftovers)
        .help("delete them, or look for a wrong spin earlier in the log")
}
