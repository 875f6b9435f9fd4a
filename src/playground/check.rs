//! Checks a student's transcript, alone or against a log.

use serde::Serialize;
use tsify::Tsify;

use super::{Problem, RuleSet};
use crate::check::{CheckOptions, Checker, KnownGame};
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::play::Overrides;
use crate::engine::rules::Rules;
use crate::engine::transcript::{Capture, Level};
use crate::engine::verdict::Finding;
use crate::engine::verify::{self, LogAndTranscript, Side};
use crate::library::within_limit;

/// A line that starts with one of these is source code, in C++, Java or Python.
const SOURCE_OPENINGS: [&str; 5] = ["#include", "import ", "public class ", "def ", "int main("];

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    /// The name of the rules that the transcript was checked against.
    rules: String,
    findings: Vec<Finding>,
    /// Why the log seems to be wrong. The transcript was then checked without it.
    log_problem: Option<Problem>,
    /// With a log: each stretch of lines in which the transcript and the replay differ.
    diff: Option<Vec<Vec<DiffLine>>>,
}

#[derive(Serialize, Tsify)]
struct DiffLine {
    side: Side,
    line: Option<usize>,
    text: String,
}

/// Checks a transcript against `log`, or on its own if `log` is blank.
pub fn check(set: &RuleSet, transcript: &str, log: &str) -> Result<Checked> {
    within_limit("transcript", transcript, limits::TRANSCRIPT_BYTES)?;
    refuse_source_code(transcript)?;
    if !log.trim().is_empty() {
        return against_log(set, transcript.as_bytes(), log);
    }
    let rules = set.load(&set.choice())?;
    let mut checker = Checker::new(&rules, Some(level(&rules)?))?;
    let result = checker.check(transcript.as_bytes(), KnownGame::default())?;
    Ok(Checked {
        rules: set.name.clone(),
        findings: result.findings,
        log_problem: None,
        diff: None,
    })
}

fn refuse_source_code(text: &str) -> Result<()> {
    let is_source = |line: &str| {
        SOURCE_OPENINGS
            .iter()
            .any(|opening| line.starts_with(opening))
    };
    if text.lines().any(is_source) {
        let help = "run it, play one whole game, and paste what your program printed";
        return Err(Error::new("this is a program's source code").help(help));
    }
    Ok(())
}

fn against_log(set: &RuleSet, transcript: &[u8], log: &str) -> Result<Checked> {
    let (mut log, mut game) = set.open_log(log)?;
    verify::seat_as_shown(&mut log, transcript, &mut game)?;
    let level = level(&game.rules)?;
    let pair = LogAndTranscript {
        log: &log,
        overrides: &Overrides::default(),
        transcript,
    };
    let verified = pair.verify(&mut game, level)?;

    let mut replayed = String::new();
    let mut replay = pair.replay(&mut game)?;
    replay.run(&mut replayed)?;

    let mut findings = Vec::new();
    let mut log_problem = None;
    if let Some(mismatch) = verified.mismatch {
        // Free messages may differ from the replay's, so a difference is not yet a mistake.
        let mut checker = Checker::new(replay.rules(), Some(level))?;
        // If the log seems wrong it is ignored, since a correct program would fail against it.
        let known = match &mismatch.log_error {
            Some(doubt) => {
                log_problem = Some(Problem::new(doubt, Some(set)));
                KnownGame::default()
            }
            None => KnownGame::from(&replay),
        };
        findings.extend(checker.check(transcript, known)?.findings);
    }
    findings.extend(verified.notes);
    Ok(Checked {
        rules: log.rules.name.clone(),
        findings,
        log_problem,
        diff: Some(diff(&Capture::new(transcript, level).text, &replayed)),
    })
}

/// Returns the rules' matching level, but at most `Lines`, since a browser's text box does not preserve exact bytes.
fn level(rules: &Rules) -> Result<Level> {
    Ok(match CheckOptions::read(rules)?.level {
        Level::Bytes => Level::Lines,
        looser => looser,
    })
}

/// Returns the stretches of lines that differ. It leaves out what the verdict ignores: blank lines, and whatever a
/// terminal showed before and after the game.
fn diff(transcript: &str, replay: &str) -> Vec<Vec<DiffLine>> {
    let has_text = |line: &&str| !line.trim().is_empty();
    let numbered = Vec::from_iter(
        (1..)
            .zip(transcript.lines())
            .filter(|(_, line)| has_text(line)),
    );
    let theirs = Vec::from_iter(numbered.iter().map(|&(_, line)| line.trim_end()));
    let ours = Vec::from_iter(replay.lines().filter(has_text).map(str::trim_end));

    let game = game_within(&theirs, &ours);
    let [theirs, ours] = [theirs[game.clone()].join("\n"), ours.join("\n")];
    let line = |change: &verify::LineChange| DiffLine {
        side: change.side,
        line: change.line.map(|line| numbered[game.start + line - 1].0),
        text: change.text.to_owned(),
    };
    let stretches = verify::changes(&theirs, &ours);
    Vec::from_iter(stretches.iter().map(|it| it.iter().map(line).collect()))
}

/// Returns the range of `theirs` that runs from the replay's first line to its last. If either line is not found,
/// nothing is cut on that side.
fn game_within(theirs: &[&str], replay: &[&str]) -> std::ops::Range<usize> {
    let start = theirs
        .iter()
        .rposition(|line| Some(line) == replay.first())
        .unwrap_or(0);
    let last = theirs[start..]
        .iter()
        .rposition(|line| Some(line) == replay.last());
    start..last.map_or(theirs.len(), |last| start + last + 1)
}
