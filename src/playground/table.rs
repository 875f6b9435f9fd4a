//! A game at one step of its log, as the page draws it.

use std::collections::VecDeque;

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use crate::engine::error::Result;
use crate::engine::game::Spinner;
use crate::engine::log::Entry;
use crate::engine::play::{Audience, Overrides, Replay};
use crate::engine::rules::{FaceId, Seat};
use crate::engine::state::{Input, State, Value};
use crate::engine::transcript::{Cast, Line, Narrator, Position};

/// The page shows only the end of a long transcript. The download has all of it.
const LINES_SHOWN: usize = 200;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    wedges: Vec<Wedge>,
    seats: Vec<SeatView>,
    round: usize,
    /// How many spins and answers have been played, and how many the log has.
    /// Draws are not counted, since their number can give a secret away.
    step: usize,
    steps: usize,
    /// How many inputs of every kind have been played, and how many had been before a person's last one.
    inputs: usize,
    undo_to: Option<usize>,
    last_spin: Option<LastSpin>,
    next: Next,
    lines: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct Wedge {
    name: String,
    share: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct SeatView {
    name: String,
    is_human: bool,
    basket: i32,
    tree: i32,
    is_next: bool,
    has_won: bool,
}

#[derive(Serialize, Tsify)]
struct LastSpin {
    /// How many spins there have been.
    number: usize,
    player: String,
    face: String,
    /// A log may hold a face that is not on the spinner.
    wedge: Option<usize>,
    /// What the script has said of it.
    lines: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Next {
    /// A person spins.
    Spin {
        player: String,
    },
    /// A person chooses.
    Question {
        player: String,
        prompt: String,
        options: Vec<String>,
    },
    ComputerSpin,
    /// A computer's answer, or a draw.
    Automatic,
    Over {
        lines: Vec<String>,
    },
}

/// Follows a replay up to one step.
#[derive(Default)]
struct Onlooker {
    last_step: usize,
    steps: usize,
    /// Who made each input up to there. Nobody makes a draw.
    actors: Vec<Option<Seat>>,
    last_spin: Option<(Seat, FaceId)>,
    lines: VecDeque<Line>,
    lines_since_spin: usize,
    /// Where the game stood at that step, once the replay has gone past it.
    stopped_at: Option<Position>,
    notes: Vec<String>,
}

impl Audience for Onlooker {
    fn line(&mut self, line: &Line) -> Result<()> {
        if self.stopped_at.is_none() {
            self.lines.push_back(line.clone());
            self.lines_since_spin += 1;
        }
        if self.lines.len() > LINES_SHOWN {
            self.lines.pop_front();
        }
        Ok(())
    }

    fn note(&mut self, note: &str) {
        if self.notes.len() < LINES_SHOWN {
            self.notes.push(note.to_owned());
        }
    }

    fn before_input(&mut self, at: &Position, input: Input, _: Option<&Entry>) {
        self.steps += usize::from(actor(&at.state).is_some());
        if self.steps > self.last_step {
            self.stopped_at.get_or_insert_with(|| at.clone());
            return;
        }
        self.actors.push(actor(&at.state));
        if let Input::Spin(face) = input {
            self.last_spin = Some((at.state.seat(), face));
            self.lines_since_spin = 0;
        }
    }
}

impl Onlooker {
    fn since_spin(&self, is_wanted: impl Fn(&Line) -> bool) -> Vec<String> {
        let earlier = self.lines.len().saturating_sub(self.lines_since_spin);
        let wanted = self.lines.range(earlier..).filter(|line| is_wanted(line));
        wanted.map(|line| line.text.clone()).collect()
    }

    /// With no person at the table, any seat's last input counts.
    fn undo_to(&self, cast: &Cast) -> Option<usize> {
        let has_people = cast.iter().any(|(_, player)| player.kind.is_human());
        let counts = |seat: Seat| cast[seat].kind.is_human() || !has_people;
        self.actors.iter().rposition(|it| it.is_some_and(counts))
    }
}

/// With no `step`, the game as its log leaves it.
pub fn table(set: &RuleSet, log: &str, step: Option<usize>) -> Result<Table> {
    let (log, mut game) = set.open_log(log)?;
    let mut onlooker = Onlooker {
        last_step: step.unwrap_or(usize::MAX),
        ..Onlooker::default()
    };
    let mut replay = Replay::new(&mut game, &log, &Overrides::default())?;
    replay.run(&mut onlooker)?;
    onlooker.notes.extend(replay.leftovers());

    let at = onlooker.stopped_at.as_ref().unwrap_or(replay.position());
    let rules = replay.rules();
    let cast = replay.cast();
    let spinner = Spinner::new(rules);
    let wedge = |(&face, share): (&FaceId, f64)| Wedge {
        name: rules.faces[face].name.clone(),
        share,
    };
    let last_spin = |(seat, face): (Seat, FaceId)| LastSpin {
        number: at.spins,
        player: cast[seat].name.clone(),
        face: rules.faces[face].name.clone(),
        wedge: spinner.faces.iter().position(|&live| live == face),
        lines: onlooker.since_spin(|line| line.is_scripts() && line.answer.is_none()),
    };
    let narrator = Narrator { rules, cast };
    Ok(Table {
        wedges: Vec::from_iter(spinner.faces.iter().zip(spinner.chances()).map(wedge)),
        seats: seats(narrator, &at.state),
        round: at.round,
        step: onlooker.steps.min(onlooker.last_step),
        steps: onlooker.steps,
        inputs: onlooker.actors.len(),
        undo_to: onlooker.undo_to(cast),
        last_spin: onlooker.last_spin.map(last_spin),
        next: next(narrator, at, &onlooker),
        lines: onlooker.lines.iter().map(Line::to_string).collect(),
        notes: onlooker.notes.clone(),
    })
}

/// Who makes the input that a state is waiting for.
fn actor(state: &State) -> Option<Seat> {
    match state.question() {
        Some(question) => question.chooser(),
        None => (state.ending().is_none() && !state.awaits(Input::StartTurn)).then(|| state.seat()),
    }
}

fn seats(Narrator { rules, cast }: Narrator, state: &State) -> Vec<SeatView> {
    let winners = state.ending().map(|it| it.winners(rules.seat_count()));
    let view = |seat: Seat| SeatView {
        name: cast[seat].name.clone(),
        is_human: cast[seat].kind.is_human(),
        basket: state.basket(seat),
        tree: rules.tree(seat, state.basket(seat)),
        is_next: actor(state) == Some(seat),
        has_won: winners.is_some_and(|winners| winners.has(seat)),
    };
    rules.seats().map(view).collect()
}

fn next(narrator: Narrator, at: &Position, onlooker: &Onlooker) -> Next {
    if at.state.ending().is_some() {
        let is_last_word = |line: &Line| {
            narrator.rules.messages[line.message].is_closing() && line.answer.is_none()
        };
        let lines = onlooker.since_spin(is_last_word);
        return Next::Over { lines };
    }
    let cast = narrator.cast;
    let Some(seat) = actor(&at.state).filter(|&seat| cast[seat].kind.is_human()) else {
        return match at.state.question() {
            Some(_) => Next::Automatic,
            None => Next::ComputerSpin,
        };
    };
    let player = cast[seat].name.clone();
    let Some(question) = at.state.question() else {
        return Next::Spin { player };
    };
    let label = |option: &Value| match option {
        Value::Player(seat) => format!("{seat} {}", cast[*seat].name),
        other => other.to_string(),
    };
    let prompt = narrator.lead_in(at).pop();
    Next::Question {
        player,
        prompt: prompt.map_or_else(|| question.name.clone(), |prompt| prompt.text),
        options: question.options.iter().map(label).collect(),
    }
}
