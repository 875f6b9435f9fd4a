//! Compares each log's replay with its transcript, or with what a program prints for it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::find;
use crate::check::{Checker, Extent, Known};
use crate::cli::report::Report;
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::log::Log;
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::{Rules, RulesChoice};
use crate::engine::state::Input;
use crate::engine::text::argument;
use crate::engine::transcript::Level;
use crate::engine::transcript::{Cast, Glyphs};
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::engine::verify::Comparison;
use crate::save;
use crate::{disk, threads};

/// Compiled rule sets that one thread keeps.
const KEPT_GAMES: usize = 64;

pub struct Verify<'a> {
    pub overrides: &'a Overrides,
    /// The same overrides as they were typed, for the commands that findings suggest.
    pub flags: String,
    pub level: Option<Level>,
    pub transcript: Option<&'a Path>,
    pub mode: Mode<'a>,
}

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Exact,
    /// Free messages may have any words.
    Free,
    Update,
    /// The output under test is a program's.
    Program(&'a ProgramTest<'a>),
}

/// Plays a log's game through a program, given the log, its rules and its replay.
pub type ProgramTest<'a> = dyn Fn(&Path, &Arc<Rules>, &Replay) -> Result<Vec<Finding>> + Sync + 'a;

/// One thread's compiled rules, since most logs in a batch share theirs.
#[derive(Default)]
struct Games(HashMap<String, Game>);

impl Games {
    fn get(&mut self, choice: &RulesChoice) -> Result<&mut Game> {
        if self.0.len() == KEPT_GAMES {
            self.0.clear();
        }
        Ok(match self.0.entry(choice.identity()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert({
                let rules = choice.load(&Disk)?;
                crate::library::check_grading(&rules)?;
                Game::new(&rules)?
            }),
        })
    }
}

impl Verify<'_> {
    pub fn all(&self, mut logs: Vec<Result<PathBuf, Report>>, jobs: usize) -> Result<Vec<Report>> {
        if let Mode::Update = self.mode {
            find::refuse_shared_transcripts(&mut logs);
        }
        let report = |games: &mut Games, log: Result<PathBuf, Report>| match log {
            Ok(path) => Report::new(path.display(), self.one(&path, games)),
            Err(unreadable) => unreadable,
        };
        threads::together(jobs.min(logs.len()), || {
            logs.into_par_iter()
                .map_init(Games::default, report)
                .collect()
        })
    }

    fn one(&self, path: &Path, games: &mut Games) -> Result<Vec<Finding>> {
        let log = disk::read_log(path)?;
        let choice = self.overrides.choice_for(&log);
        let game = games.get(&choice)?;
        match self.mode {
            Mode::Update => self.rewrite(
                &self.transcript_for(path)?,
                Replay::new(game, &log, self.overrides)?,
            ),
            Mode::Program(test) => {
                // The replay stands for the transcript, once they are known to agree.
                let is_paired = self.transcript.is_some()
                    || find::is_yaml(path)
                        && find::transcript_beside(path).exists()
                        && self.flags.is_empty();
                let findings = if is_paired {
                    self.against_transcript(path, &log, game)?
                } else {
                    Vec::new()
                };
                if !findings.iter().all(Finding::is_note) {
                    return Ok(findings);
                }
                let rules = game.rules.clone();
                let mut replay = Replay::new(game, &log, self.overrides)?;
                replay.run(&mut ())?;
                test(path, &rules, &replay)
            }
            Mode::Exact | Mode::Free => self.against_transcript(path, &log, game),
        }
    }

    fn against_transcript(&self, path: &Path, log: &Log, game: &mut Game) -> Result<Vec<Finding>> {
        let transcript = self.transcript_for(path)?;
        if !transcript.exists() && self.transcript.is_none() {
            Replay::new(game, log, self.overrides)?;
            let finding = Finding::new(
                FindingKind::Run,
                Code::NoTranscript,
                format!("there is no transcript {}", transcript.display()),
            );
            return Ok(vec![finding.help(format!(
                "to write it: {}",
                self.update_command(path, &transcript)
            ))]);
        }
        let bytes = disk::read_transcript(&transcript)?;
        let rules = game.rules.clone();
        let usual = if let Mode::Program(_) = self.mode {
            crate::check::Listening::read(&rules)?.level
        } else {
            Level::Lines
        };
        let level = self.level.unwrap_or(usual);

        let mut comparison = Comparison::new(level, Glyphs::of(&rules), &bytes);
        let mut replay = Replay::new(game, log, self.overrides)?;
        replay.run(&mut comparison)?;
        let leftovers = replay.leftovers().map(leftover_finding);
        let mut findings = match (comparison.finish(), self.mode) {
            (None, _) => Vec::new(),
            (Some(difference), Mode::Exact) => {
                let finding = difference.finding(&rules, replay.cast());
                let mut help = format!(
                    "if the replay is right: {}",
                    self.update_command(path, &transcript)
                );
                if let Some(name) = self.passing_level(level, log, game, &bytes)? {
                    help = format!("this passes with `--match {name}`; or, {help}");
                }
                vec![finding.help(help)]
            }
            (Some(_), _) => with_free_messages(
                &mut Checker::new(&rules, Some(level))?,
                replay.cast(),
                replay.inputs(),
                bytes,
            )?,
        };
        for finding in &mut findings {
            finding.file = Some(transcript.display().to_string());
        }
        findings.extend(leftovers);
        findings.extend(
            comparison
                .notes
                .into_iter()
                .map(|note| Finding::note(Code::Replayed, note)),
        );
        Ok(findings)
    }

    /// The name of the first looser level at which there is no difference.
    fn passing_level(
        &self,
        level: Level,
        log: &Log,
        game: &mut Game,
        bytes: &[u8],
    ) -> Result<Option<&'static str>> {
        for (name, level) in level.looser() {
            let mut comparison = Comparison::new(level, Glyphs::of(&game.rules), bytes);
            Replay::new(game, log, self.overrides)?.run(&mut comparison)?;
            if comparison.finish().is_none() {
                return Ok(Some(name));
            }
        }
        Ok(None)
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
        if disk::is_same(log, &transcript) || disk::is_stdin(log) && disk::is_stdin(&transcript) {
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
            .then(|| disk::read_transcript(transcript))
            .transpose()?;
        if old.as_deref() == Some(text.as_bytes()) {
            return Ok(Vec::new());
        }
        if find::is_yaml(transcript) || old.is_some_and(|old| Log::is_one(&old, replay.rules())) {
            let cause = format!(
                "{} looks like a log, so it will not be overwritten",
                transcript.display()
            );
            return Err(Error::new(cause).help("name another file with --transcript"));
        }
        save::replace(transcript, &text)?;
        Ok(vec![Finding::note(
            Code::Replayed,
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

fn with_free_messages(
    checker: &mut Checker,
    cast: &Cast,
    inputs: &[Input],
    bytes: Vec<u8>,
) -> Result<Vec<Finding>> {
    let text = checker.decode(bytes);
    let reading = checker.check(
        &text,
        &Known {
            cast: Some(cast),
            inputs: Some(inputs),
            ..Known::default()
        },
    )?;
    let mut findings = checker.findings(&reading);
    let unread = text[reading.read_to..].trim_start();
    if reading.extent == Extent::InputsEnd && !unread.is_empty() {
        let finding = Finding::new(
            FindingKind::Format,
            Code::ExtraLine,
            "the transcript goes on after the replay ends",
        );
        let line = 1 + text[..text.len() - unread.len()].matches('\n').count();
        findings.push(Finding {
            line: Some(line),
            found: unread.lines().next().map(str::to_owned),
            ..finding
        });
    }
    Ok(findings)
}

fn leftover_finding(leftovers: String) -> Finding {
    Finding::new(FindingKind::Rules, Code::Leftovers, leftovers)
        .help("delete them, or look for a wrong spin earlier in the log")
}
