//! Describes a game at one step of its log, for the page to draw. A step is a spin or an answer, but not a draw.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use super::outline::has_trees;
use super::public_counters::PublicCounters;
use super::spin_report::{SpinReport, SpinSoFar};
use crate::engine::error::Result;
use crate::engine::log::LogEntry;
use crate::engine::play::{LineSink, Overrides, Replay};
use crate::engine::rules::{CounterId, FaceId, Rules, Scope, Seat};
use crate::engine::state::{Cell, Input, State, Value};
use crate::engine::transcript::{Line, LineRenderer, Lineup, Position};

/// The page shows only the end of a long transcript. The download has all of it.
const LINES_SHOWN: usize = 200;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    /// What this game calls a spin and a score.
    spin_word: String,
    score_word: String,
    has_trees: bool,
    wedges: Vec<Wedge>,
    seats: Vec<SeatView>,
    /// The counters that the players share.
    counters: Vec<CounterView>,
    round: usize,
    /// How many steps have been played. Draws are not counted, since their number can give a secret away.
    step: usize,
    /// How many steps the log has.
    steps: usize,
    /// How many inputs have been played, including draws.
    inputs: usize,
    /// How many inputs to keep in order to undo the last move by a person.
    undo_to: Option<usize>,
    last_spin: Option<SpinReport>,
    next: Next,
    lines: Vec<String>,
    notes: Vec<String>,
}

/// One face of the spinner as it is drawn. `share` is the chance of that face.
#[derive(Serialize, Tsify)]
struct Wedge {
    name: String,
    share: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct SeatView {
    name: String,
    score: i32,
    /// The score to reach, in a game that has one.
    target: Option<i32>,
    counters: Vec<CounterView>,
    /// The names of those who win with this player.
    partners: Vec<String>,
    is_next: bool,
    has_won: bool,
}

#[derive(Serialize, Tsify)]
struct CounterView {
    name: String,
    value: i32,
}

/// What the game is waiting for.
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
    /// A computer spins or answers, or something is drawn.
    Automatic,
    Over {
        rounds: usize,
    },
}

/// Collects what the view needs from a replay, up to `last_step`. Later steps are only counted.
struct StepRecorder {
    rules: Arc<Rules>,
    last_step: usize,
    steps: usize,
    /// The seat that made each input up to `last_step`, or `None` for an input that no player makes, such as a draw.
    actors: Vec<Option<Seat>>,
    /// The state before the latest input, and the lines that have followed it.
    latest: Option<(State, Vec<Line>)>,
    /// The round of the latest input. If a game ends at the end of a round, its position may already count the next
    /// round.
    last_round: usize,
    spin: Option<SpinSoFar>,
    counters: PublicCounters,
    lines: VecDeque<String>,
    /// The position at `last_step`, once the replay has gone past that step.
    stopped_at: Option<Position>,
    notes: Vec<String>,
}

impl StepRecorder {
    fn new(rules: &Arc<Rules>, last_step: usize) -> Self {
        Self {
            rules: rules.clone(),
            last_step,
            steps: 0,
            actors: Vec::new(),
            latest: None,
            last_round: 0,
            spin: None,
            counters: PublicCounters::default(),
            lines: VecDeque::new(),
            stopped_at: None,
            notes: Vec::new(),
        }
    }

    fn finish_input(&mut self, after: &State) {
        if let Some((before, lines)) = self.latest.take() {
            self.counters.follow(&self.rules, &before, after, &lines);
        }
    }

    /// Returns the index of the last input that a person made or, if all the players are computers, that any seat made.
    fn undo_to(&self, lineup: &Lineup) -> Option<usize> {
        let has_people = lineup.iter().any(|(_, player)| player.kind.is_human());
        let counts = |seat: Seat| lineup[seat].kind.is_human() || !has_people;
        self.actors.iter().rposition(|it| it.is_some_and(counts))
    }

    fn counters(&self, scope: Scope, seat: Seat, state: &State) -> Vec<CounterView> {
        let rules = &self.rules;
        let view = |id: CounterId| CounterView {
            name: rules.counters[id].name.clone(),
            value: state.cells[Cell::counter(rules, id, seat)],
        };
        let all = (0..rules.counters.len()).map(CounterId::at);
        let shown =
            all.filter(|&id| rules.counters[id].scope == scope && self.counters.includes(id));
        shown.map(view).collect()
    }

    fn seat_view(&self, lineup: &Lineup, seat: Seat, state: &State) -> SeatView {
        let rules = &self.rules;
        let winners = state.ending().map(|it| it.winners(rules.seat_count()));
        let partners = rules.by_seat[seat].team.without(seat);
        let has_target = has_trees(rules) || rules.is_users_own(&["cherries"]);
        SeatView {
            name: lineup[seat].name.clone(),
            score: state.basket(seat),
            target: has_target.then(|| rules.cherries(seat)),
            counters: self.counters(Scope::Player, seat, state),
            partners: partners
                .iter()
                .map(|partner| lineup[partner].name.clone())
                .collect(),
            is_next: actor(state) == Some(seat),
            has_won: winners.is_some_and(|winners| winners.has(seat)),
        }
    }
}

impl LineSink for StepRecorder {
    fn line(&mut self, line: &Line) -> Result<()> {
        if self.stopped_at.is_some() {
            return Ok(());
        }
        if self.lines.len() == LINES_SHOWN {
            self.lines.pop_front();
        }
        self.lines.push_back(line.to_string());
        if let Some((_, lines)) = &mut self.latest {
            lines.push(line.clone());
        }
        if let Some(spin) = &mut self.spin
            && spin.lines.len() < LINES_SHOWN
        {
            spin.lines.push(line.clone());
        }
        Ok(())
    }

    fn note(&mut self, note: &str) {
        if self.notes.len() < LINES_SHOWN {
            self.notes.push(note.to_owned());
        }
    }

    fn before_input(&mut self, at: &Position, input: Input, _: Option<&LogEntry>) {
        self.finish_input(&at.state);
        let actor = actor(&at.state);
        self.steps += usize::from(actor.is_some());
        if self.steps > self.last_step {
            self.stopped_at.get_or_insert_with(|| at.clone());
            return;
        }
        self.actors.push(actor);
        self.latest = Some((at.state.clone(), Vec::new()));
        self.last_round = at.round;
        match (input, at.state.question(), &mut self.spin) {
            (Input::Spin(face), ..) => {
                self.spin = Some(SpinSoFar {
                    before: at.state.clone(),
                    face,
                    draws: Vec::new(),
                    lines: Vec::new(),
                });
            }
            (Input::Answer(option), Some(question), Some(spin)) if actor.is_none() => {
                spin.draws.push(question.options[option].clone());
            }
            _ => {}
        }
    }
}

/// Describes the game after `step` steps, or at the end of its log if `step` is `None`.
pub fn game_view(set: &RuleSet, log: &str, step: Option<usize>) -> Result<GameView> {
    let (log, mut game) = set.open_log(log)?;
    let mut recorder = StepRecorder::new(&game.rules, step.unwrap_or(usize::MAX));
    let mut replay = Replay::new(&mut game, &log, &Overrides::default())?;
    replay.run(&mut recorder)?;
    recorder.finish_input(&replay.position().state);
    recorder.notes.extend(replay.leftovers());

    let at = recorder.stopped_at.as_ref().unwrap_or(replay.position());
    let rules = replay.rules();
    let lineup = replay.lineup();
    let renderer = LineRenderer { rules, lineup };
    let wedge = |face: FaceId| Wedge {
        name: rules.faces[face].name.clone(),
        share: rules.chance_of(face.into()),
    };
    Ok(GameView {
        spin_word: rules.words.spin.clone(),
        score_word: rules.words.score.clone(),
        has_trees: has_trees(rules),
        wedges: rules.live_faces().map(wedge).collect(),
        seats: rules
            .seats()
            .map(|seat| recorder.seat_view(lineup, seat, &at.state))
            .collect(),
        counters: recorder.counters(Scope::Shared, Seat::FIRST, &at.state),
        round: at.round,
        step: recorder.steps.min(recorder.last_step),
        steps: recorder.steps,
        inputs: recorder.actors.len(),
        undo_to: recorder.undo_to(lineup),
        last_spin: recorder.spin.as_ref().map(|spin| spin.report(renderer, at)),
        next: if at.state.ending().is_some() || replay.is_declined {
            Next::Over {
                rounds: recorder.last_round,
            }
        } else {
            next_move(renderer, at)
        },
        lines: recorder.lines.iter().cloned().collect(),
        notes: recorder.notes.clone(),
    })
}

/// Returns the seat that makes the next input, if a player makes it.
fn actor(state: &State) -> Option<Seat> {
    match state.question() {
        Some(question) => question.chooser(),
        None if state.ending().is_some() || state.awaits(Input::StartTurn) => None,
        None => Some(state.seat()),
    }
}

fn next_move(renderer: LineRenderer, at: &Position) -> Next {
    let lineup = renderer.lineup;
    let Some(seat) = actor(&at.state).filter(|&seat| lineup[seat].kind.is_human()) else {
        return Next::Automatic;
    };
    let player = lineup[seat].name.clone();
    let Some(question) = at.state.question() else {
        return Next::Spin { player };
    };
    let label = |option: &Value| match option {
        Value::Player(seat) => format!("{seat} {}", lineup[*seat].name),
        other => other.to_string(),
    };
    let prompt = renderer.lines_before_input(at).pop();
    Next::Question {
        player,
        prompt: prompt.map_or_else(|| question.name.clone(), |prompt| prompt.text),
        options: question.options.iter().map(label).collect(),
    }
}
