//! A line-by-line diff of a transcript and a replay.

use serde::Serialize;
use similar::{Algorithm, ChangeTag};

/// How many unchanged lines are shown on each side of a change.
const CONTEXT: usize = 2;
/// The most lines that are compared, from the first difference on. A diff can take quadratic time, and by this point
/// the two games have nothing in common.
const MOST_LINES: usize = 2_000;

#[derive(Serialize)]
pub struct LineChange<'a> {
    pub side: Side,
    /// Its number in the transcript, if it is there.
    pub line: Option<usize>,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "playground", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Transcript,
    Replay,
}

/// Returns the hunks of a patience diff: each run of changes, with the lines around it.
pub fn changes<'a>(transcript: &'a str, replay: &'a str) -> Vec<Vec<LineChange<'a>>> {
    let lines = |text: &'a str| text.lines().map(str::trim_end);
    let same = lines(transcript)
        .zip(lines(replay))
        .take_while(|(a, b)| a == b)
        .count();
    let skipped = same.saturating_sub(CONTEXT);
    let [old, new] =
        [transcript, replay].map(|text| Vec::from_iter(lines(text).skip(skipped).take(MOST_LINES)));

    let steps = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
    let change = |change: similar::Change<&'a str>| LineChange {
        side: match change.tag() {
            ChangeTag::Equal => Side::Both,
            ChangeTag::Delete => Side::Transcript,
            ChangeTag::Insert => Side::Replay,
        },
        line: change.old_index().map(|index| skipped + index + 1),
        text: change.value(),
    };
    let stretch = |steps: Vec<similar::DiffOp>| {
        steps
            .iter()
            .flat_map(|step| step.iter_changes(&old, &new))
            .map(change)
            .collect()
    };
    similar::group_diff_ops(steps, CONTEXT)
        .into_iter()
        .map(stretch)
        .collect()
}
