//! Checks a student's transcript, alone or against a log.

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use crate::check::{Checker, Known, Listening};
use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::play::Overrides;
use crate::engine::rules::Rules;
use crate::engine::transcript::{Capture, Level};
use crate::engine::verdict::{Code, Finding};
use crate::engine::verify::{self, Pair, Side};
use crate::library::within_limit;

#[derive(Serialize, Tsify)]
pub struct Checked {
    /// The name of the rules that it was held to.
    rules: String,
    findings: Vec<Finding>,
    /// With a log: each stretch of lines in which the transcript and the replay differ.
    diff: Option<Vec<Vec<DiffLine>>>,
}

#[derive(Serialize, Tsify)]
struct DiffLine {
    side: Side,
    line: Option<usize>,
    text: String,
}

/// `log` may be blank.
pub fn check(set: &RuleSet, transcript: &str, log: &str) -> Result<Checked> {
    within_limit("transcript", transcript, limits::TRANSCRIPT_BYTES)?;
    if !log.trim().is_empty() {
        return against_log(set, transcript.as_bytes(), log);
    }
    let rules = set.load(&set.choice())?;
    let mut checker = Checker::new(&rules, Some(level(&rules)?))?;
    let reading = checker.check(transcript.as_bytes(), Known::default())?;
    Ok(Checked {
        rules: set.name.clone(),
        findings: reading.findings,
        diff: None,
    })
}

fn against_log(set: &RuleSet, transcript: &[u8], log: &str) -> Result<Checked> {
    let (mut log, mut game) = set.open_log(log)?;
    verify::seat_as_shown(&mut log, transcript, &mut game)?;
    let level = level(&game.rules)?;
    let pair = Pair {
        log: &log,
        overrides: &Overrides::default(),
        transcript,
    };
    let verified = pair.verify(&mut game, level)?;

    let mut replayed = String::new();
    let mut replay = pair.replay(&mut game)?;
    replay.run(&mut replayed)?;

    let mut findings = Vec::new();
    if let Some(mismatch) = verified.mismatch {
        // Free messages may differ from the replay's, so a difference is not yet a mistake.
        let mut checker = Checker::new(replay.rules(), Some(level))?;
        // Held to a log that is in doubt, a right program would be accused.
        let known = match &mismatch.against_the_log {
            Some(doubt) => {
                findings.push(Finding::note(Code::Replayed, doubt));
                Known::default()
            }
            None => Known::from(&replay),
        };
        findings.extend(checker.check(transcript, known)?.findings);
    }
    findings.extend(verified.notes);
    Ok(Checked {
        rules: log.rules.name.clone(),
        findings,
        diff: Some(diff(&Capture::new(transcript, level).text, &replayed)),
    })
}

/// A text box keeps lines, and not bytes.
fn level(rules: &Rules) -> Result<Level> {
    Ok(match Listening::read(rules)?.level {
        Level::Bytes => Level::Lines,
        looser => looser,
    })
}

fn diff(transcript: &str, replay: &str) -> Vec<Vec<DiffLine>> {
    let line = |change: &verify::Change| DiffLine {
        side: change.side,
        line: change.line,
        text: change.text.to_owned(),
    };
    let stretches = verify::changes(transcript, replay);
    Vec::from_iter(stretches.iter().map(|it| it.iter().map(line).collect()))
}
