//! Lines up the likeliest game with the transcript.
//!
//! It replays that game's inputs to get the lines that the rules print, and records where each line was recognised in
//! the transcript, if it was. For each spin it also works out which faces fit: a bird and a dog that both take 2
//! cherries cannot be told apart if the line that names the face was not recognised.

use crate::engine::verdict::{Code, Finding};
use std::ops::Range;

use super::Extent;
use super::faults::Findings;
use super::hypothesis::TrailStep;
use super::parsed::ParsedTranscript;
use super::tracker::Tracked;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces, Seat};
use crate::engine::state::{Event, Input, State};
use crate::engine::text::quote;
use crate::engine::transcript::{Line, LineRenderer, Lineup, Position};

/// The lines and spins of the likeliest game, with their places in the transcript.
pub struct Alignment {
    pub lines: Vec<AlignedLine>,
    /// How many of the first lines belong to the set-up, which seats the players.
    pub seating: usize,
    pub turns: Vec<Turn>,
    pub inputs: Vec<Input>,
    pub extent: Extent,
}

pub struct AlignedLine {
    pub line: Line,
    /// The transcript's bytes from the first of the line's sentences that was recognised to the last.
    pub matched: Option<Range<usize>>,
    /// Whether the line has a finding already.
    pub is_faulted: bool,
    /// Whether the line's first sentence was recognised.
    has_first_sentence: bool,
    gives_a_total: bool,
}

/// One spin, as it was read from the transcript.
#[derive(Clone, Debug)]
pub struct Turn {
    pub seat: Seat,
    /// The number of the transcript's line to cite for this spin.
    pub line: usize,

    /// The faces that would have led to the same state.
    pub same_effect: Faces,
    /// The faces that would have led to the same state, and also printed the same lines.
    pub same_words: Faces,
    /// Whether the first sentence was recognised of every line that the script printed for this spin.
    pub is_recognised: bool,
    /// Whether a recognised total, or the end of the game, confirms the basket that this spin left.
    pub is_confirmed: bool,
    /// The index in `Alignment::lines` of the first line after the spin.
    first_line: usize,
}

impl Turn {
    /// Returns the faces that this spin could have been.
    pub fn faces(&self) -> Faces {
        if self.is_recognised {
            self.same_words
        } else {
            self.same_effect
        }
    }
}

impl Alignment {
    /// Replays the tracked game, aligns its lines with the transcript, and adds the tracker's faults to `findings`.
    pub fn new(
        game: &mut Game,
        lineup: &Lineup,
        parsed: &ParsedTranscript,
        tracked: Tracked,
        findings: &mut Findings,
    ) -> Result<Self> {
        let rules = game.rules.clone();
        let renderer = LineRenderer {
            rules: &rules,
            lineup,
        };
        let inputs = Vec::from_iter(tracked.steps.iter().filter_map(|step| match step {
            TrailStep::Input(input) => Some(*input),
            TrailStep::Matched { .. } => None,
        }));
        let mut lines = renderer.opening();
        let seating = lines.len();
        let mut events = Vec::new();
        let mut at = Position::at_start(game.start(&mut events)?);
        lines.extend(renderer.render_events(&events, &mut at));
        let mut turns = Vec::new();
        for &input in &inputs {
            lines.extend(renderer.lines_before(&at, input));
            if let Input::Spin(face) = input {
                turns.push(turn(game, &at.state, face, lines.len())?);
            }
            let events = at.step(game, input)?;
            lines.extend(renderer.render_events(&events, &mut at));
        }
        let played = lines.len();
        lines.extend(renderer.lines_before_input(&at));

        let unmatched = |line| AlignedLine {
            line,
            matched: None,
            is_faulted: false,
            has_first_sentence: false,
            gives_a_total: false,
        };
        let mut alignment = Self {
            lines: lines.into_iter().map(unmatched).collect(),
            seating,
            turns,
            inputs,
            extent: tracked.extent,
        };
        alignment.record_matches(tracked, parsed, findings);
        alignment.confirm_turns(parsed);
        alignment.drop_unreached_lines(played);
        Ok(alignment)
    }

    /// Returns the byte at which the last recognised line before `lines[index]` ends, or 0 if there is none.
    pub fn recognised_up_to(&self, index: usize) -> usize {
        let mut earlier = self.lines[..index].iter().rev();
        let last_match = earlier.find_map(|aligned| aligned.matched.as_ref());
        last_match.map_or(0, |span| span.end)
    }

    /// Records where each line was recognised, and adds the tracker's faults to `findings`.
    fn record_matches(
        &mut self,
        tracked: Tracked,
        parsed: &ParsedTranscript,
        findings: &mut Findings,
    ) {
        let mut broken_rule = tracked.broken_rule;
        for step in tracked.steps {
            let Some(fault) = self.record_match(step, parsed) else {
                continue;
            };
            // A wrong count leads to a wrong total, and the two are one mistake. So where a rule was broken, the wrong
            // facts are not reported as well, and its help points to the first of them.
            match (&mut broken_rule, fault.line) {
                (Some(broken), Some(line)) if fault.code.starts_with(Code::WRONG_FACT_FAMILY) => {
                    let found = quote(fault.found.as_deref().unwrap_or_default().trim());
                    broken
                        .help
                        .get_or_insert(format!("line {line}, {found}, is already wrong"));
                }
                _ => findings.add(fault),
            }
        }
        if let Some(finding) = broken_rule {
            findings.add(finding);
        }
    }

    /// Drops the lines after the point at which tracking stopped. `played` counts the lines that the inputs led to.
    fn drop_unreached_lines(&mut self, played: usize) {
        let matched = self
            .lines
            .iter()
            .rposition(|aligned| aligned.matched.is_some())
            .map_or(self.seating, |last| last + 1);
        self.lines.truncate(match self.extent {
            Extent::GameEnd | Extent::InputsEnd => matched.max(played),
            _ => matched,
        });
    }

    /// Records where a step's sentence was recognised. Returns any fault that was found in that sentence.
    fn record_match(&mut self, step: TrailStep, parsed: &ParsedTranscript) -> Option<Finding> {
        let TrailStep::Matched {
            line,
            phrase,
            sentence,
            gives_a_total,
            fault,
        } = step
        else {
            return None;
        };
        let aligned = &mut self.lines[self.seating + line];
        let span = &parsed.phrases[phrase].span;
        aligned.matched.get_or_insert(span.clone()).end = span.end;
        aligned.has_first_sentence |= sentence == 0;
        aligned.gives_a_total |= gives_a_total;
        aligned.is_faulted |= fault.is_some();
        fault.map(|finding| *finding)
    }

    /// Fills in each turn's `is_recognised`, `is_confirmed` and `line`, working back from the last turn.
    fn confirm_turns(&mut self, parsed: &ParsedTranscript) {
        let mut next_turns = vec![
            self.lines.len();
            self.turns
                .iter()
                .map(|turn| turn.seat.index() + 1)
                .max()
                .unwrap_or(0)
        ];
        let mut next = self.lines.len();
        let mut cited = parsed.text.trim_end().len();
        for turn in self.turns.iter_mut().rev() {
            let is_last = next == self.lines.len();
            let seats_next_turn = &mut next_turns[turn.seat.index()];
            let own = &self.lines[turn.first_line..next];
            let later = &self.lines[turn.first_line..*seats_next_turn];
            next = turn.first_line;
            *seats_next_turn = turn.first_line;
            turn.is_recognised = own
                .iter()
                .filter(|aligned| aligned.line.is_from_script())
                .all(|aligned| aligned.has_first_sentence);
            turn.is_confirmed = later
                .iter()
                .any(|aligned| aligned.gives_a_total && aligned.line.seat == turn.seat)
                || is_last && self.extent == Extent::GameEnd;
            cited = own
                .iter()
                .find_map(|aligned| aligned.matched.as_ref())
                .map_or(cited, |span| span.start);
            turn.line = parsed.line_at(cited);
        }
    }
}

/// Describes a spin of `face` from `state`, by comparing its result with that of every other face.
fn turn(game: &mut Game, state: &State, face: FaceId, first_line: usize) -> Result<Turn> {
    let rules = game.rules.clone();
    let mut outcome = |face| -> Result<(State, Vec<Event>)> {
        let (mut next, mut events) = (state.clone(), Vec::new());
        game.step(&mut next, Input::Spin(face), &mut events)?;
        Ok((next, events))
    };
    let spun = outcome(face)?;
    let (mut same_effect, mut same_words) = (Faces::from(face), Faces::from(face));
    for other in rules.live_faces() {
        let (next, events) = outcome(other)?;
        if next == spun.0 {
            same_effect = same_effect | other.into();
            if events == spun.1 {
                same_words = same_words | other.into();
            }
        }
    }
    let seat = state.seat();
    Ok(Turn {
        seat,
        line: 0,

        same_effect,
        same_words,
        is_recognised: false,
        is_confirmed: false,
        first_line,
    })
}
