//! The order of the dialogue: which lines surround each step of the game.

use super::{Cast, Line};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{Field, Flow, Rules, Seat, StandingsAt};
use crate::engine::state::{Cell, Cells, Ending, Event, Input, Order, Phase, Said, State, Value};
use crate::engine::text::list;

/// A state, and how far a transcript has counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub state: State,
    pub round: usize,
    pub spins: usize,
}

impl Position {
    /// Before the game, while the players are being seated.
    pub fn seating(rules: &Rules) -> Self {
        let state = State {
            cells: Cells::start(rules),
            order: Order::default(),
            phase: Phase::Turn,
        };
        Self::at_start(state)
    }

    pub fn at_start(state: State) -> Self {
        Self {
            state,
            round: 0,
            spins: 0,
        }
    }

    /// Takes a step, and gives its events for [`Narrator::tell`].
    pub fn step(&mut self, game: &mut Game, input: Input) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        game.step(&mut self.state, input, &mut events)?;
        self.spins += usize::from(input.face().is_some());
        Ok(events)
    }
}

#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub rules: &'a Rules,
    pub cast: &'a Cast,
}

impl Narrator<'_> {
    /// One of the frame's lines, unless the rules print nothing for it.
    pub fn line(self, flow: Flow, seat: Seat, at: &Position) -> Option<Line> {
        let placeholders = self.rules.messages[flow.id()].placeholders.iter();
        let values = placeholders
            .map(|placeholder| self.value(placeholder.field, seat, &at.state))
            .collect();
        let line = self.said(
            &Said {
                message: flow.id(),
                seat,
                values,
            },
            at,
        )?;
        Some(if flow.is_pause() {
            line.answered("")
        } else {
            line
        })
    }

    /// What a field holds, if it is one that the state decides.
    fn value(self, field: Field, seat: Seat, state: &State) -> Option<Value> {
        let number = match field {
            Field::Basket | Field::Picture => state.basket(seat),
            Field::Tree => self.rules.cherries(seat) - state.basket(seat),
            Field::Counter(counter) => state.cells[Cell::counter(self.rules, counter, seat)],
            Field::Winners => {
                let winners = state.ending()?.winners(self.rules.seat_count());
                return Some(Value::Word(list(
                    winners.iter().map(|seat| &self.cast[seat].name),
                    "and",
                )));
            }
            _ => return None,
        };
        Some(Value::Number(number.into()))
    }

    fn said(self, said: &Said, at: &Position) -> Option<Line> {
        Line::new(self.rules, self.cast, at, said)
    }

    /// The welcome, every seat's questions with their answers, and any pause before play.
    pub fn seating(self) -> Vec<Line> {
        let at = &Position::seating(self.rules);
        let mut lines = Vec::from_iter(self.line(Flow::Welcome, Seat::FIRST, at));
        let ask_seats = self.line(Flow::AskSeats, Seat::FIRST, at);
        lines.extend(ask_seats.map(|line| line.answered(self.rules.seat_count())));
        for (seat, player) in self.cast.iter() {
            let mut ask = |flow, answer: &str| {
                lines.extend(self.line(flow, seat, at).map(|line| line.answered(answer)))
            };
            ask(Flow::AskKind, &self.rules.dialogue.keys[player.kind]);
            if player.kind.is_human() {
                ask(Flow::AskName, &player.name);
            }
            if player.kind.is_human() && self.rules.dialogue.ask_age {
                ask(Flow::AskAge, &player.age.to_string());
            }
            lines.extend(self.line(Flow::Seated, seat, at));
        }
        lines.extend(self.line(Flow::BeforePlay, Seat::FIRST, at));
        lines
    }

    /// What comes before the input that the game is waiting for. A human's prompt comes last, with
    /// an empty answer.
    pub fn lead_in(self, at: &Position) -> Vec<Line> {
        let seat = at.state.seat();
        let mut lines = Vec::new();
        if at.state.phase == Phase::Turn {
            lines.extend(self.line(Flow::Turn, seat, at));
        }
        match &at.state.phase {
            Phase::Turn | Phase::Again if self.cast[seat].kind.is_human() => {
                lines.extend(self.line(Flow::BeforeSpin, seat, at));
            }
            Phase::Asking(pending) => {
                let to_human = pending
                    .prompt
                    .as_ref()
                    .filter(|prompt| self.cast[prompt.seat].kind.is_human());
                let prompt = to_human.and_then(|prompt| self.said(prompt, at));
                lines.extend(prompt.map(|prompt| prompt.answered("")));
            }
            _ => {}
        }
        lines
    }

    /// The same, with a human's answer filled in.
    pub fn lead_in_to(self, at: &Position, input: Input) -> Vec<Line> {
        let lines = self.lead_in(at);
        match (input, at.state.question()) {
            (Input::Answer(option), Some(question)) => {
                let answered = |prompt: Line| prompt.answered(&question.options[option]);
                lines.into_iter().map(answered).collect()
            }
            _ => lines,
        }
    }

    /// The lines for the events of the step that led to `at`. It counts the rounds that begin.
    pub fn tell(self, events: &[Event], at: &mut Position) -> Vec<Line> {
        let mut lines = Vec::new();
        for event in events {
            match event {
                Event::Said(said) => lines.extend(self.said(said, at)),
                Event::Trace(_) => {}
                Event::TurnEnded(seat) => lines.extend(self.line(Flow::AfterTurn, *seat, at)),
                Event::TurnMissed(seat) => lines.extend(self.line(Flow::MissedTurn, *seat, at)),
                Event::RoundBegan => self.begin_round(at, &mut lines),
                Event::GameEnded(ending) => self.end_game(*ending, at, &mut lines),
            }
        }
        lines
    }

    fn begin_round(self, at: &mut Position, lines: &mut Vec<Line>) {
        let when = self.rules.dialogue.standings_at;
        if when == StandingsAt::RoundEnd && at.round > 0 {
            self.standings(at, lines);
        }
        at.round += 1;
        if when == StandingsAt::BeforeHeading {
            self.standings(at, lines);
        }
        lines.extend(self.line(Flow::Round, at.state.order.first, at));
        if when == StandingsAt::AfterHeading {
            self.standings(at, lines);
        }
    }

    fn end_game(self, ending: Ending, at: &Position, lines: &mut Vec<Line>) {
        let (speaker, result) = match ending {
            Ending::Won { crier, winners } if winners.len() > 1 => (crier, Flow::SharedWin),
            Ending::Won { crier, .. } => (crier, Flow::Won),
            Ending::AllWin => (at.state.seat(), Flow::AllWon),
            Ending::AllLose => (at.state.seat(), Flow::AllLost),
        };
        if ending != Ending::AllLose {
            lines.extend(self.line(Flow::Cry, speaker, at));
        }
        for _ in 0..self.rules.dialogue.final_standings {
            self.standings(at, lines);
        }
        lines.extend(self.line(result, speaker, at));
    }

    fn standings(self, at: &Position, lines: &mut Vec<Line>) {
        lines.extend(self.line(Flow::Standings, Seat::FIRST, at));
        lines.extend(
            self.rules
                .seats()
                .filter_map(|seat| self.line(Flow::Row, seat, at)),
        );
        lines.extend(self.line(Flow::AfterStandings, Seat::FIRST, at));
    }
}
