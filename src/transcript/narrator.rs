//! The order of the dialogue: which lines surround each step of the game.

use super::{Cast, Line};
use crate::rules::{Flow, Rules};
use crate::state::{Ending, Event, Phase, Said, State, Value};

/// A state, and the round that a transcript has reached.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub state: State,
    pub round: usize,
}

impl Position {
    pub fn start(rules: &Rules) -> Self {
        Self {
            state: State::start(rules),
            round: 0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub rules: &'a Rules,
    pub cast: &'a Cast,
}

impl Narrator<'_> {
    pub fn line(self, flow: Flow, seat: usize, at: &Position) -> Option<Line> {
        let slots = self.rules.messages[flow.id()].slots.iter();
        let values = slots
            .map(|slot| Value::of_field(self.rules, slot.field, seat, |cell| at.state.cells[cell]))
            .collect();
        Line::new(
            self.rules,
            self.cast,
            at.round,
            &Said {
                message: flow.id(),
                seat,
                values,
            },
        )
    }

    /// The welcome, and every seat's questions with their answers.
    pub fn set_up(self, at: &Position) -> Vec<Line> {
        let mut lines = Vec::from_iter(self.line(Flow::Welcome, 0, at));
        for (seat, player) in self.cast.0.iter().enumerate() {
            let ask = |flow, answer: &dyn std::fmt::Display| {
                self.line(flow, seat, at).map(|line| line.answered(answer))
            };
            lines.extend(ask(Flow::AskKind, &self.rules.words.key(player.human)));
            lines.extend(ask(Flow::AskName, &player.name).filter(|_| player.human));
            lines.extend(
                ask(Flow::AskAge, &player.age).filter(|_| player.human && self.rules.ask_age),
            );
            lines.extend(self.line(Flow::Seated, seat, at));
        }
        lines
    }

    /// Starts the next round: the standings after the last one, if any, and a heading.
    pub fn open_round(self, at: &mut Position) -> Vec<Line> {
        let mut lines = if at.round == 0 {
            Vec::new()
        } else {
            self.standings(at)
        };
        at.round += 1;
        lines.extend(self.line(Flow::Round, 0, at));
        lines
    }

    /// What comes before the input that the game is waiting for. A human's prompt comes last, with
    /// an empty answer.
    pub fn lead_in(self, at: &Position) -> Vec<Line> {
        let seat = at.state.seat;
        let heading = matches!(at.state.phase, Phase::Turn)
            .then(|| self.line(Flow::Turn, seat, at))
            .flatten();
        let prompt = match &at.state.phase {
            Phase::Turn | Phase::Again if self.cast.0[seat].human => {
                self.line(Flow::BeforeSpin, seat, at)
            }
            Phase::Asking(pending) if self.cast.0[pending.question.seat].human => {
                self.said(&pending.prompt, at)
            }
            _ => None,
        };
        heading
            .into_iter()
            .chain(prompt.map(|prompt| prompt.answered("")))
            .collect()
    }

    pub fn told(self, events: &[Event], at: &Position) -> Vec<Line> {
        events
            .iter()
            .filter_map(|event| {
                if let Event::Said(said) = event {
                    self.said(said, at)
                } else {
                    None
                }
            })
            .collect()
    }

    fn said(self, said: &Said, at: &Position) -> Option<Line> {
        Line::new(self.rules, self.cast, at.round, said)
    }

    /// What follows a step in `seat`'s turn, up to the next lead-in.
    pub fn aftermath(self, seat: usize, at: &mut Position) -> Vec<Line> {
        if matches!(at.state.phase, Phase::Again | Phase::Asking(_)) {
            return Vec::new();
        }
        let mut lines = Vec::from_iter(self.line(Flow::AfterTurn, seat, at));
        if let Some(ending) = at.state.ending() {
            let (hero, result) = match ending {
                Ending::Winner(winner) => (winner, Flow::Won),
                Ending::AllWin => (seat, Flow::AllWon),
                Ending::AllLose => (seat, Flow::AllLost),
            };
            lines.extend(
                self.line(Flow::Cry, hero, at)
                    .filter(|_| ending != Ending::AllLose),
            );
            lines.extend((0..self.rules.final_standings).flat_map(|_| self.standings(at)));
            lines.extend(self.line(result, hero, at));
        } else if at.state.opens_round() {
            lines.extend(self.open_round(at));
        }
        lines
    }

    fn standings(self, at: &Position) -> Vec<Line> {
        let rows = (0..self.rules.seats).filter_map(|seat| self.line(Flow::Row, seat, at));
        let pause = self
            .line(Flow::AfterStandings, 0, at)
            .map(|line| line.answered(""));
        self.line(Flow::Standings, 0, at)
            .into_iter()
            .chain(rows)
            .chain(pause)
            .collect()
    }
}
