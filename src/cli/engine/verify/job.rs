//! Verifies each log of a batch: against its transcript, against a program, or by writing its transcript afresh.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::find::{self, Found};
use crate::check::{Checker, Known, Listening};
use crate::cli::engine::games::Games;
use crate::cli::report::Report;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::log::Log;
use crate::engine::play::{Audience, Overrides, Replay};
use crate::engine::text::{argument, saved_like};
use crate::engine::transcript::{Level, Line};
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::engine::verify::{self, Mismatch, Pair, Verified};
use crate::{disk, save, threads};

#[derive(Clone)]
pub struct Job<'a> {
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
struct Told {
    text: String,
    notes: Vec<String>,
}

impl Audience for Told {
    fn line(&mut self, line: &Line) -> Result<()> {
        self.text.line(line)
    }

    fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }
}

impl Job<'_> {
    pub fn all(&self, logs: Vec<Found>, jobs: usize) -> Result<Vec<Report>> {
        let report = |games: &mut Games, log: Found| match log {
            Ok(path) => Report::new(path.display(), self.one(&path, games)),
            Err((path, error)) => Report::new(path.display(), Err(error)),
        };
        threads::together(jobs.min(logs.len()), || {
            logs.into_par_iter()
                .map_init(Games::default, report)
                .collect()
        })
    }

    fn one(&self, path: &Path, games: &mut Games) -> Result<Vec<Finding>> {
        let mut case = self.open(path, games)?;
        match self.mode {
            Mode::Exact | Mode::Free => self.compare(&mut case),
            Mode::Update => self.update(&mut case),
            Mode::Program(test) => {
                // The replay stands for the transcript, once they are known to agree.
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

    pub fn open<'a>(&self, path: &'a Path, games: &'a mut Games) -> Result<Case<'a>> {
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
        let transcript = has_transcript
            .then(|| disk::read_transcript(&transcript_path))
            .transpose()?;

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

    /// Only a transcript can show that a doubtful log was read rightly.
    pub fn replay<'a>(
        &self,
        case: &'a mut Case,
        audience: &mut dyn Audience,
    ) -> Result<Replay<'a>> {
        let mut replay = Replay::new(case.game, &case.log, self.overrides)?;
        if case.transcript.is_some() {
            replay = replay.tolerant();
        }
        replay.run(audience)?;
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
                Finding::new(FindingKind::Run, Code::NoTranscript, message).help(help),
            ]);
        };
        let level = match (self.level, self.mode) {
            (Some(level), _) => level,
            (None, Mode::Program(_)) => Listening::read(&case.game.rules)?.level,
            (None, _) => Level::Lines,
        };
        let pair = Pair {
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
                checker.check(transcript, Known::from(&replay))?.findings
            }
        };
        for finding in findings.iter_mut().filter(|finding| !finding.is_note()) {
            finding.file = Some(case.transcript_path.display().to_string());
        }
        findings.extend(verified.notes);
        Ok(findings)
    }

    fn explain(&self, mismatch: Mismatch, log: &Path) -> Vec<Finding> {
        // A transcript that was named, or that is held to other rules, is evidence and not a copy to refresh.
        let is_own_copy = self.transcript.is_none() && self.flags.is_empty();
        let accept = format!(
            "if the replay is right: cherryo verify {} --update",
            argument(log.display())
        );
        let looser = mismatch
            .passing_level
            .map(|name| format!("this passes with `--match {name}`; or, "));
        let look_again = "if the transcript is right, check the log's spins and the rules that it is played under".to_owned();
        let next_step =
            mismatch
                .against_the_log
                .unwrap_or(if is_own_copy { accept } else { look_again });
        let help = looser.unwrap_or_default() + next_step.as_str();
        let ending = mismatch
            .endings
            .change()
            .map(|change| Finding::note(Code::Ending, change));
        [mismatch.finding.help(help)]
            .into_iter()
            .chain(ending)
            .collect()
    }

    /// Writes what `replay` would print, unless it would refuse the log or the transcript passes as it is.
    ///
    /// The log is never changed, so a spin that the game no longer reaches is still there.
    pub fn update(&self, case: &mut Case) -> Result<Vec<Finding>> {
        let mut told = Told::default();
        let mut replay = Replay::new(case.game, &case.log, self.overrides)?;
        replay.run(&mut told)?;

        let finish = replay.finish();
        let leftovers = replay.leftovers();
        let old = case.transcript.as_deref();
        let path = &case.transcript_path;
        if find::is_yaml(path) || old.is_some_and(|old| Log::is_one(old, &case.game.rules)) {
            let cause = format!(
                "{} looks like a log, so it will not be overwritten",
                path.display()
            );
            return Err(Error::new(cause).help("name another file with --transcript"));
        }
        let pair = old.map(|transcript| Pair {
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
        // At the level `bytes`, only the replay's own bytes pass.
        let model = old.filter(|_| level != Level::Bytes).unwrap_or_default();
        save::replace(path, saved_like(model, &told.text))?;

        let ending = match change {
            Some(change) => change,
            None if old.is_some() => format!("the ending is the same: {finish}"),
            None => format!("the ending: {finish}"),
        };
        let mut notes = vec![
            Finding::note(Code::Replayed, format!("wrote {}", path.display())),
            Finding::note(Code::Ending, ending),
        ];
        notes.extend(
            told.notes
                .into_iter()
                .map(|note| Finding::note(Code::Replayed, note)),
        );
        notes.extend(
            leftovers
                .map(|it| Finding::note(Code::Leftovers, format!("{it}, and still in the log"))),
        );
        Ok(notes)
    }
}
