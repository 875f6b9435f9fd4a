//! Turns the steps of a game into its printed lines, by following the rules' dialogue at each moment.

use super::{Line, Lineup};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{Field, Item, MessageId, Moment, Role, Rules, Seat};
use crate::engine::state::{Cell, Cells, Ending, Event, Input, Order, Phase, Said, State, Value};
use crate::engine::text::list;

/// A state with the counts that a transcript can print: rounds, turns and spins.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub state: State,
    pub round: usize,
    /// How many turns have begun. One that a player misses does not count.
    pub turn: usize,
    pub spins: usize,
}

impl Position {
    /// Returns the position before the game, while the players are being seated.
    pub fn seating(rules: &Rules) -> Self {
        Self::at_start(State {
            cells: Cells::start(rules),
            order: Order::default(),
            phase: Phase::Turn,
        })
    }

    pub fn at_start(state: State) -> Self {
        Self {
            state,
            round: 0,
            turn: 0,
            spins: 0,
        }
    }

    /// Applies one input, and returns the step's events. The round is not counted until the events are rendered as
    /// lines.
    pub fn step(&mut self, game: &mut Game, input: Input) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        let begins_turn = self.state.is_at_turn_start();
        game.step(&mut self.state, input, &mut events)?;
        self.turn += usize::from(begins_turn);
        self.spins += usize::from(input.face().is_some());
        Ok(events)
    }
}

#[derive(Clone, Copy)]
pub struct LineRenderer<'a> {
    pub rules: &'a Rules,
    pub lineup: &'a Lineup,
}

impl LineRenderer<'_> {
    /// Renders one of the dialogue's messages, with the lineup's answer if it is a question. Returns `None` if the
    /// message is not printed.
    pub fn line(self, message: MessageId, seat: Seat, at: &Position) -> Option<Line> {
        let message = self.message_for(message, seat, at.state.ending())?;
        let placeholders = self.rules.messages[message].placeholders.iter();
        let values = placeholders
            .map(|it| self.value(it.field, it.about.seat(seat), &at.state))
            .collect();
        let line = Line::new(
            self.rules,
            self.lineup,
            at,
            &Said {
                message,
                seat,
                values,
            },
        )?;
        let (player, words) = (&self.lineup[seat], &self.rules.words);
        Some(match Role::of(message) {
            Some(Role::AskStart) => line.answered(&words.yes),
            Some(Role::AskSeats) => line.answered(self.rules.seat_count()),
            Some(Role::AskKind) => line.answered(&words.keys[player.kind]),
            Some(Role::AskName) => line.answered(&player.name),
            Some(Role::AskAge) => line.answered(player.age),
            Some(Role::AskAgain) => line.answered(&words.no),
            _ => line,
        })
    }

    /// Returns the message to print, if any, for a name in a dialogue list, given the seat and how the game ended.
    fn message_for(
        self,
        listed: MessageId,
        seat: Seat,
        ending: Option<Ending>,
    ) -> Option<MessageId> {
        let is_human = self.lineup[seat].kind.is_human();
        let fixed = &self.rules.by_seat[seat];
        let is_printed = match Role::of(listed) {
            Some(Role::AskKind) => fixed.kind.is_none(),
            Some(Role::AskName) => is_human && fixed.name.is_none(),
            Some(Role::AskAge | Role::BeforeSpin) => is_human,
            Some(Role::Cry) => ending != Some(Ending::AllLose),
            Some(Role::Won) => return ending.map(|ending| result_of(ending).id()),
            Some(role) if role.is_result() => ending.map(result_of) == Some(role),
            _ => true,
        };
        is_printed.then_some(listed)
    }

    /// Returns a field's value, if it is one that the state decides.
    fn value(self, field: Field, seat: Seat, state: &State) -> Option<Value> {
        let number = match field {
            Field::Basket | Field::Picture => state.basket(seat),
            Field::Tree => self.rules.tree(seat, state.basket(seat)),
            Field::Counter(counter) => state.cells[Cell::counter(self.rules, counter, seat)],
            Field::Winners => {
                let winners = state.ending()?.winners(self.rules.seat_count());
                return Some(Value::Word(list(
                    winners.iter().map(|seat| &self.lineup[seat].name),
                    "and",
                )));
            }
            _ => return None,
        };
        Some(Value::Number(number.into()))
    }

    /// Adds the lines of one moment's list. Those outside `each_seat` are about `seat`.
    fn add_moment(self, moment: Moment, seat: Seat, at: &Position, lines: &mut Vec<Line>) {
        for item in &self.rules.dialogue[moment] {
            match item {
                Item::Message(message) => lines.extend(self.line(*message, seat, at)),
                Item::EachSeat(messages) => {
                    for seat in self.rules.seats() {
                        lines.extend(
                            messages
                                .iter()
                                .filter_map(|&message| self.line(message, seat, at)),
                        );
                    }
                }
            }
        }
    }

    /// Returns the lines that come before the game, with the players' answers.
    pub fn opening(self) -> Vec<Line> {
        let mut lines = Vec::new();
        self.add_moment(
            Moment::Opening,
            Seat::FIRST,
            &Position::seating(self.rules),
            &mut lines,
        );
        lines
    }

    /// Returns the lines that come before the input that the game is waiting for. A human's prompt comes last, with an
    /// empty answer.
    pub fn lines_before_input(self, at: &Position) -> Vec<Line> {
        let seat = at.state.seat();
        let mut lines = Vec::new();
        if at.state.is_at_turn_start() {
            let begun = &Position {
                turn: at.turn + 1,
                ..at.clone()
            };
            self.add_moment(Moment::TurnStart, seat, begun, &mut lines);
            if at.state.phase == Phase::Turn {
                self.add_moment(Moment::BeforeSpin, seat, begun, &mut lines);
            }
        } else if at.state.phase == Phase::Again {
            self.add_moment(Moment::BeforeSpin, seat, at, &mut lines);
        } else if let Phase::Asking(pending) = &at.state.phase
            && let Some(prompt) = &pending.prompt
            && self.lineup[prompt.seat].kind.is_human()
        {
            lines.extend(
                Line::new(self.rules, self.lineup, at, prompt).map(|prompt| prompt.answered("")),
            );
        }
        lines
    }

    /// Returns the lines that come before `input`, with a human's answer filled in.
    pub fn lines_before(self, at: &Position, input: Input) -> Vec<Line> {
        let lines = self.lines_before_input(at);
        match (input, at.state.question()) {
            (Input::Answer(option), Some(question)) => lines
                .into_iter()
                .map(|prompt| prompt.answered(&question.options[option]))
                .collect(),
            _ => lines,
        }
    }

    /// Returns what a question prints after an invalid answer, if the rules give it a `retry`.
    pub fn retry(self, question: &Line) -> Option<Line> {
        let wording = self.rules.messages[question.message].retry.as_ref()?;
        Some(Line {
            text: question.worded(self.rules, self.lineup, wording),
            answer: None,
            ..question.clone()
        })
    }

    /// Renders the events of the step that led to `at` as lines, and advances `at.round` for each round that begins.
    pub fn render_events(self, events: &[Event], at: &mut Position) -> Vec<Line> {
        let mut lines = Vec::new();
        for event in events {
            match *event {
                Event::Said(ref said) => lines.extend(Line::new(self.rules, self.lineup, at, said)),
                Event::Trace(_) => {}
                Event::TurnEnded(seat) => self.add_moment(Moment::TurnEnd, seat, at, &mut lines),
                Event::TurnMissed(seat) => lines.extend(self.line(Role::MissedTurn.id(), seat, at)),
                Event::RoundBegan => {
                    if at.round > 0 {
                        self.add_moment(Moment::RoundEnd, Seat::FIRST, at, &mut lines);
                    }
                    at.round += 1;
                    self.add_moment(Moment::RoundStart, at.state.order.first, at, &mut lines);
                }
                Event::GameEnded(Ending::Won { announcer, .. }) => {
                    self.add_moment(Moment::Ending, announcer, at, &mut lines)
                }
                Event::GameEnded(_) => {
                    self.add_moment(Moment::Ending, at.state.seat(), at, &mut lines)
                }
            }
        }
        lines
    }
}

fn result_of(ending: Ending) -> Role {
    match ending {
        Ending::Won { winners, .. } if winners.len() > 1 => Role::SharedWin,
        Ending::Won { .. } => Role::Won,
        Ending::AllWin => Role::AllWon,
        Ending::AllLose => Role::AllLost,
    }
}
