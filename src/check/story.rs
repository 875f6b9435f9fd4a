//! The likeliest game as the narrator would tell it, with where each of its lines was recognised.

use crate::engine::verdict::{Code, Finding};
use std::ops::Range;

use super::Extent;
use super::faults::Findings;
use super::follow::Followed;
use super::page::Page;
use super::path::Step;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces, Seat};
use crate::engine::state::{Event, Input, State};
use crate::engine::transcript::{Cast, Line, Narrator, Position};

pub struct Story {
    pub lines: Vec<Told>,
    /// How many of them seat the players.
    pub seating: usize,
    pub turns: Vec<Turn>,
    pub inputs: Vec<Input>,
    pub extent: Extent,
}

pub struct Told {
    pub line: Line,
    /// From the first of its sentences that was recognised to the last.
    pub heard: Option<Range<usize>>,
    /// Whether it has a finding already.
    pub is_faulted: bool,
    opens_as_due: bool,
    gives_a_total: bool,
}

/// One spin, as it was read.
#[derive(Clone, Debug)]
pub struct Turn {
    pub seat: Seat,
    pub line: usize,

    /// The faces that would have done the same, and those that would also have been told in the same words.
    pub same_effect: Faces,
    pub same_words: Faces,
    /// Whether its own lines were all recognised.
    pub is_recognised: bool,
    /// Whether a recognised line, or the end of the game, bears out the basket that it left.
    pub is_confirmed: bool,
    first_line: usize,
}

impl Turn {
    /// The faces that it could have been.
    pub fn faces(&self) -> Faces {
        if self.is_recognised {
            self.same_words
        } else {
            self.same_effect
        }
    }
}

impl Story {
    pub fn tell(
        game: &mut Game,
        cast: &Cast,
        page: &Page,
        followed: Followed,
        findings: &mut Findings,
    ) -> Result<Self> {
        let rules = game.rules.clone();
        let narrator = Narrator {
            rules: &rules,
            cast,
        };
        let inputs = Vec::from_iter(followed.steps.iter().filter_map(|step| match step {
            Step::Input(input) => Some(*input),
            Step::Heard { .. } => None,
        }));
        let mut lines = narrator.opening();
        let seating = lines.len();
        let mut events = Vec::new();
        let mut at = Position::at_start(game.start(&mut events)?);
        lines.extend(narrator.tell(&events, &mut at));
        let mut turns = Vec::new();
        for &input in &inputs {
            lines.extend(narrator.lead_in_to(&at, input));
            if let Input::Spin(face) = input {
                turns.push(turn(game, &at.state, face, lines.len())?);
            }
            let events = at.step(game, input)?;
            lines.extend(narrator.tell(&events, &mut at));
        }
        let played = lines.len();
        lines.extend(narrator.lead_in(&at));

        let unheard = |line| Told {
            line,
            heard: None,
            is_faulted: false,
            opens_as_due: false,
            gives_a_total: false,
        };
        let mut story = Self {
            lines: lines.into_iter().map(unheard).collect(),
            seating,
            turns,
            inputs,
            extent: followed.extent,
        };
        let mut faults = Vec::from_iter(
            followed
                .steps
                .into_iter()
                .filter_map(|step| story.note(step, page)),
        );
        // A wrong count leads to a wrong total, and that is the one mistake.
        faults.retain(|fault| {
            followed.broken_rule.is_none() || !fault.code.starts_with(Code::WRONG_FACT)
        });
        faults
            .into_iter()
            .chain(followed.broken_rule)
            .for_each(|finding| findings.add(finding));
        story.confirm_turns(page);

        // Nothing is due after the point at which the reading stopped.
        let heard = story
            .lines
            .iter()
            .rposition(|told| told.heard.is_some())
            .map_or(seating, |last| last + 1);
        story.lines.truncate(match story.extent {
            Extent::GameEnd | Extent::InputsEnd => heard.max(played),
            _ => heard,
        });
        Ok(story)
    }

    /// Gives any fault that was found in what was heard.
    fn note(&mut self, step: Step, page: &Page) -> Option<Finding> {
        let Step::Heard {
            line,
            phrase,
            sentence,
            gives_a_total,
            fault,
        } = step
        else {
            return None;
        };
        let told = &mut self.lines[self.seating + line];
        let span = &page.phrases[phrase].span;
        told.heard.get_or_insert(span.clone()).end = span.end;
        told.opens_as_due |= sentence == 0;
        told.gives_a_total |= gives_a_total;
        told.is_faulted |= fault.is_some();
        fault.map(|finding| *finding)
    }

    fn confirm_turns(&mut self, page: &Page) {
        let mut next_turns = vec![
            self.lines.len();
            self.turns
                .iter()
                .map(|turn| turn.seat.index() + 1)
                .max()
                .unwrap_or(0)
        ];
        let mut next = self.lines.len();
        let mut cited = page.text.trim_end().len();
        for turn in self.turns.iter_mut().rev() {
            let is_last = next == self.lines.len();
            let own = &self.lines[turn.first_line..std::mem::replace(&mut next, turn.first_line)];
            let later = &self.lines[turn.first_line
                ..std::mem::replace(&mut next_turns[turn.seat.index()], turn.first_line)];
            turn.is_recognised = own
                .iter()
                .filter(|told| told.line.is_scripts())
                .all(|told| told.opens_as_due);
            turn.is_confirmed = later
                .iter()
                .any(|told| told.gives_a_total && told.line.seat == turn.seat)
                || is_last && self.extent == Extent::GameEnd;
            cited = own
                .iter()
                .find_map(|told| told.heard.as_ref())
                .map_or(cited, |span| span.start);
            turn.line = page.line_at(cited);
        }
    }
}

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
