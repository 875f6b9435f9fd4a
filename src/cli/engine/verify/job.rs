//! Verifies each log of a batch: against its transcript, against a program, or by writing its transcript afresh.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::find::{self, Found};
use crate::check::{CheckOptions, Checker, KnownGame};
use crate::cli::engine::games::GameCache;
use crate::cli::report::Report;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::log::Log;
use crate::engine::play::{LineSink, Overrides, Replay};
use crate::engine::text::{argument, saved_like};
use crate::engine::transcript::{Level, Line};
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::engine::verify::{self, LogAndTranscript, Mismatch, Verified};
use crate::{disk, save, threads};

/// The options of one `verify` run, which apply to every log.
#[derive(Clone)]
pub struct Job<'a> {
    pub overrides: &'a Overrides,
    /// The same overrides as they were typed, for the commands that findings suggest.
    pub flags: String,
    pub level: Option<Level>,
    /// The transcript that the user named. Otherwise each `NAME.yaml` is paired with `NAME.txt`.
    pub transcript: Option<&'a Path>,
    pub mode: Mode<'a>,
}

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// The transcript must match the replay.
    Exact,
    /// Free messages may have any words.
    Free,
    /// The replay is written as the new transcript.
    Update,
    /// The output under test is a program's.
    Program(&'a ProgramTest<'a>),
}

/// Plays a log's game through a program, given the log's path and its replay.
pub type ProgramTest<'a> = dyn Fn(&Path, &Replay) -> Result<Vec<Finding>> + Sync + 'a;

/// A log with its players seated, and its transcript if it has one yet.
pub struct Case<'a> {
    path: &'a Path,
    log: Log,
    game: &'a mut Game,
    transcript_path: PathBuf,
    pub transcript: Option<Vec<u8>>,
}

/// A replay's transcript, and its notes of any answer that it skipped or supplied.
#[derive(Default)]
struct CollectedLines {
    text: String,
    notes: Vec<String>,
}

impl LineSink for CollectedLines {
    fn line(&mut self, line: &Line) -> Result<()> {
        self.text.line(line)
    }

    fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }
}

impl Job<'_> {
    /// Verifies every log, on up to `jobs` threads.
    pub fn all(&self, logs: Vec<Found>, jobs: usize) -> Result<Vec<Report>> {
        let report = |games: &mut GameCache, log: Found| match log {
            Ok(path) => Report::new(path.display(), self.one(&path, games)),
            Err((path, error)) => Report::new(path.display(), Err(error)),
        };
        threads::in_pool(jobs.min(logs.len()), || {
            logs.into_par_iter()
                .map_init(GameCache::default, report)
                .collect()
        })
    }

    fn one(&self, path: &Path, games: &mut GameCache) -> Result<Vec<Finding>> {
        let mut case = self.open(path, games)?;
        match self.mode {
            Mode::Exact | Mode::Free => self.compare(&mut case),
            Mode::Update => self.update(&mut case),
            Mode::Program(test) => {
                // The program is compared with the replay, so any transcript must first agree with the replay.
                if case.transcript.is_some() && !self.is_variant() {
                    let findings = self.compare(&mut case)?;
                    if !findings.iter().all(Finding::is_note) {
                        return Ok(findings);
                    }
                }
                test(path, &self.replay(&mut case, &mut ())?)
            }
        }
    }

    /// Reads a log and its transcript. If neither the log nor the options name the players, they are read from the
    /// transcript.
    pub fn open<'a>(&self, path: &'a Path, games: &'a mut GameCache) -> Result<Case<'a>> {
        find::refuse_transcript(path, self.overrides)?;
        let mut log = disk::read_log(path)?;
        let transcript_path = self
            .transcript
            .map_or_else(|| find::transcript_beside(path), Path::to_owned);
        let is_paired = self.transcript.is_some() || find::is_yaml(path);
        if !is_paired && !matches!(self.mode, Mode::Program(_)) {
            let cause = format!(
                "{} is not NAME.yaml, so it has no NAME.txt to pair with",
                path.display()
            );
            return Err(Error::new(cause).help(format!(
                "name its transcript after it: `cherryo verify {} EXPECTED.txt`",
                argument(path.display())
            )));
        }
        let is_stdin_twice = disk::is_stdin(path) && disk::is_stdin(&transcript_path);
        if self.transcript.is_some() && (disk::is_same(path, &transcript_path) || is_stdin_twice) {
            return Err(
                Error::new(format!("{} cannot be its own transcript", path.display()))
                    .help("name another file"),
            );
        }
        let must_exist = self.transcript.is_some() && !matches!(self.mode, Mode::Update);
        let has_transcript = must_exist || is_paired && disk::exists(&transcript_path);
        let transcript = if has_transcript {
            Some(disk::read_transcript(&transcript_path)?)
        } else {
            None
        };

        if let Some(transcript) = &transcript
            && log.players.is_empty()
            && self.overrides.players.is_empty()
        {
            let choice = self.overrides.choice_for(&log);
            if let Some(players) = verify::players_in(transcript, games.get(&choice)?, &choice) {
                log.rules.seats = Some(players.len());
                log.players = players;
            }
        }
        let game = games.get(&self.overrides.choice_for(&log))?;
        Ok(Case {
            path,
            log,
            game,
            transcript_path,
            transcript,
        })
    }

    /// Whether each log is played under other rules or players than its own transcript was made with.
    pub fn is_variant(&self) -> bool {
        self.transcript.is_none() && !self.flags.is_empty()
    }

    /// Replays the case's log. Entries that do not fit the game are tolerated only if there is a transcript, which can
    /// confirm that the log was read correctly.
    pub fn replay<'a>(&self, case: &'a mut Case, sink: &mut dyn LineSink) -> Result<Replay<'a>> {
        let mut replay = Replay::new(case.game, &case.log, self.overrides)?;
        if case.transcript.is_some() {
            replay = replay.tolerant();
        }
        replay.run(sink)?;
        Ok(replay)
    }

    fn compare(&self, case: &mut Case) -> Result<Vec<Finding>> {
        let Some(transcript) = &case.transcript else {
            self.replay(case, &mut ())?;
            let message = format!("there is no transcript {}", case.transcript_path.display());
            let named = if self.flags.is_empty() {
                ""
            } else {
                " --transcript NEW.txt"
            };
            let help = format!(
                "to write it: cherryo verify {}{}{named} --update",
                argument(case.path.display()),
                self.flags
            );
            return Ok(vec![
                Finding::new(FindingKind::Run, Code::NO_TRANSCRIPT, message).help(help),
            ]);
        };
        let level = match (self.level, self.mode) {
            (Some(level), _) => level,
            (None, Mode::Program(_)) => CheckOptions::read(&case.game.rules)?.level,
            (None, _) => Level::Lines,
        };
        let pair = LogAndTranscript {
            log: &case.log,
            overrides: self.overrides,
            transcript,
        };
        let verified = pair.verify(case.game, level)?;
        let mut findings = match (verified.mismatch, self.mode) {
            (None, _) => Vec::new(),
            (Some(mismatch), Mode::Exact) => self.explain(mismatch, case.path),
            (Some(_), _) => {
                let mut checker = Checker::new(&case.game.rules, Some(level))?;
                let mut replay = pair.replay(case.game)?;
                replay.run(&mut ())?;
                checker
                    .check(transcript, KnownGame::from(&replay))?
                    .findings
            }
        };
        for finding in findings.iter_mut().filter(|finding| !finding.is_note()) {
            finding.file = Some(case.transcript_path.display().to_string());
        }
        findings.extend(verified.notes);
        Ok(findings)
    }

    /// Turns a mismatch into a finding with a suggested next step, plus a note if the game's ending changed.
    fn explain(&self, mismatch: Mismatch, log: &Path) -> Vec<Finding> {
        // `--update` is suggested only for a log's own transcript under its own rules. Any other transcript is evidence
        // that should not be overwritten.
        let is_own_copy = self.transcript.is_none() && self.flags.is_empty();
        let accept = format!(
            "if the replay is right: cherryo verify {} --update",
            argument(log.display())
        );
        let looser = mismatch
            .passing_level
            .map(|name| format!("this passes with `--match {name}`; or, "));
        let look_again = "if the transcript is right, check the log's spins and the rules that it is played under".to_owned();
        let next_step = match &mismatch.log_error {
            Some(doubt) => doubt.summary(),
            None if is_own_copy => accept,
            None => look_again,
        };
        let help = looser.unwrap_or_default() + next_step.as_str();
        let ending = mismatch
            .endings
            .change()
            .map(|change| Finding::note(Code::ENDING, change));
        [mismatch.finding.help(help)]
            .into_iter()
            .chain(ending)
            .collect()
    }

    /// Writes the replay as the log's transcript, unless the log cannot be replayed or the transcript already passes.
    ///
    /// The log is never changed, so a spin that the game no longer reaches is still there.
    pub fn update(&self, case: &mut Case) -> Result<Vec<Finding>> {
        let mut collected = CollectedLines::default();
        let mut replay = Replay::new(case.game, &case.log, self.overrides)?;
        replay.run(&mut collected)?;

        let finish = replay.finish();
        let leftovers = replay.leftovers();
        let old = case.transcript.as_deref();
        let path = &case.transcript_path;
        if find::is_yaml(path) || old.is_some_and(|old| Log::is_log(old, &case.game.rules)) {
            let cause = format!(
                "{} looks like a log, so it will not be overwritten",
                path.display()
            );
            return Err(Error::new(cause).help("name another file with --transcript"));
        }
        let pair = old.map(|transcript| LogAndTranscript {
            log: &case.log,
            overrides: self.overrides,
            transcript,
        });
        let level = self.level.unwrap_or(Level::Lines);
        let change = match pair.map(|pair| pair.verify(case.game, level)).transpose()? {
            Some(Verified {
                mismatch: Some(mismatch),
                ..
            }) => mismatch.endings.change(),
            Some(_) => return Ok(Vec::new()),
            None => None,
        };
        // The new file copies the old file's line ends and encoding, except at the level `bytes`, where only the
        // replay's own bytes pass.
        let model = if level == Level::Bytes {
            Default::default()
        } else {
            old.unwrap_or_default()
        };
        save::replace(path, saved_like(model, &collected.text))?;

        let ending = match change {
            Some(change) => change,
            None if old.is_some() => format!("the ending is the same: {finish}"),
            None => format!("the ending: {finish}"),
        };
        let mut notes = vec![
            Finding::note(Code::REPLAYED, format!("wrote {}", path.display())),
            Finding::note(Code::ENDING, ending),
        ];
        notes.extend(
            collected
                .notes
                .into_iter()
                .map(|note| Finding::note(Code::REPLAYED, note)),
        );
        if let Some(leftovers) = leftovers {
            let message = format!("{leftovers}, and still in the log");
            notes.push(Finding::note(Code::LEFTOVERS, message));
        }
        Ok(notes)
    }
}
