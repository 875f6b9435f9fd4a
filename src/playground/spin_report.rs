//! Describes the latest spin for the page: who spun which face, and what came of it.

use serde::Serialize;
use tsify::Tsify;

use crate::check::mentions;
use crate::engine::rules::{FaceId, Seat};
use crate::engine::state::{State, Value};
use crate::engine::transcript::{Line, LineRenderer, Lineup, Position};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpinReport {
    /// How many spins there have been.
    number: usize,
    player: String,
    face: String,
    /// The face's index among the faces that can come up. It is `None` if the log holds a face that cannot.
    wedge: Option<usize>,
    /// The script's draws, such as two dice, as far as its lines have shown them.
    dice: Vec<String>,
    /// The script's lines, apart from any that would call a computer "you".
    lines: Vec<String>,
    changes: Vec<ScoreChange>,
    /// Whether the spin's effect is still waiting for an answer.
    is_unfinished: bool,
}

#[derive(Serialize, Tsify)]
struct ScoreChange {
    player: String,
    before: i32,
    after: i32,
}

/// What has been seen since a spin began.
pub struct SpinSoFar {
    pub before: State,
    pub face: FaceId,
    pub draws: Vec<Value>,
    pub lines: Vec<Line>,
}

impl SpinSoFar {
    pub fn report(&self, renderer: LineRenderer, at: &Position) -> SpinReport {
        let LineRenderer { rules, lineup } = renderer;
        let script_lines = Vec::from_iter(
            self.lines
                .iter()
                .filter(|line| line.is_from_script() && line.answer.is_none()),
        );
        let change = |seat: Seat| ScoreChange {
            player: lineup[seat].name.clone(),
            before: self.before.basket(seat),
            after: at.state.basket(seat),
        };
        let changes = rules
            .seats()
            .map(change)
            .filter(|change| change.before != change.after);
        let to_read_out = script_lines
            .iter()
            .filter(|line| suits_its_player(lineup, line));
        SpinReport {
            number: at.spins,
            player: lineup[self.before.seat()].name.clone(),
            face: rules.faces[self.face].name.clone(),
            wedge: rules.live_faces().position(|live| live == self.face),
            dice: self.dice_shown(&script_lines),
            lines: to_read_out
                .map(|line| line.text.trim().to_owned())
                .collect(),
            changes: changes.collect(),
            is_unfinished: at.state.question().is_some(),
        }
    }

    /// Returns all of the draws if one line shows them all in order. Otherwise it returns none, since some may be
    /// secret.
    fn dice_shown(&self, script_lines: &[&Line]) -> Vec<String> {
        let dice = Vec::from_iter(self.draws.iter().map(Value::to_string));
        let shows_all = |line: &&Line| {
            let values = Vec::from_iter(line.values.iter().map(Value::to_string));
            let mut words = values.iter().flat_map(|value| value.split_whitespace());
            dice.iter().all(|die| words.any(|word| word == die))
        };
        if script_lines.iter().any(shows_all) {
            dice
        } else {
            Vec::new()
        }
    }
}

/// Whether a line can be shown as it is. The handout calls even a computer "you", which a child would take to mean
/// themselves.
fn suits_its_player(lineup: &Lineup, line: &Line) -> bool {
    lineup[line.seat].kind.is_human() || !mentions(&line.text, &["you", "your"])
}
