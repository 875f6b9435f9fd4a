//! A game that is planned as a test of a program: its inputs, and what the rules say that they lead to.

use std::ops::Range;
use std::sync::Arc;

use super::{Die, Table};
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::{Game, Strategy};
use crate::engine::log::{self, BadAnswer};
use crate::engine::rules::{FaceId, MessageId, Moment, Role, RulesChoice, Seat};
use crate::engine::state::{Asked, Cells, Event, Input, Phase, State, Value};
use crate::engine::transcript::{Line, LineRenderer, Position};

/// A game that takes this many steps with nothing to choose may never stop by itself.
const MOST_FORCED_STEPS: usize = 1_000;

/// A game so far. It always stands at a choice or at its end, since steps that leave no choice are taken at once.
#[derive(Clone)]
pub struct PlannedGame {
    pub table: Arc<Table>,
    pub state: State,
    pub inputs: Vec<Input>,
    /// The inputs for which there was an alternative, or which a human had to type.
    pub choices: Vec<Choice>,
    pub spins: Vec<PlannedSpin>,
    /// The spins and the script's draws that take a random number.
    pub draws: Vec<PlannedDraw>,
    /// Each message that the script has printed, with the seat that it is about.
    pub said: Vec<(MessageId, Seat)>,
    pub bad_answers: Vec<BadAnswer>,
    /// Whether the player answers no when asked to start. That answer is then the last of `bad_answers`.
    pub is_declined: bool,
    /// How many choices came before the first that a computer was free to make in another way.
    pub first_free_choice: Option<usize>,
    /// What the humans type at the script's questions, each with the number of inputs before it.
    answers: Vec<(usize, PlannedAnswer)>,
    round: usize,
    has_printed_since_draw: bool,
}

/// A spin or an answer. An answer is stored by value, since its index among the options may differ once the game has
/// been shortened.
#[derive(Clone, PartialEq)]
pub enum Choice {
    Spin(FaceId),
    Answer(Value),
}

#[derive(Clone, Copy)]
pub struct PlannedSpin {
    pub seat: Seat,
    pub round: usize,
    /// The basket of the player who spins, before the spin.
    pub before: i32,
    pub face: FaceId,
    /// The last message that the script prints for this spin, which identifies the branch that the effect took.
    pub message: Option<MessageId>,
    choices_before: usize,
}

#[derive(Clone)]
pub struct PlannedDraw {
    pub die: Die,
    pub outcome: Input,
    pub seat: Seat,
    /// Whether nothing is printed between the last draw and this one, as when two dice are rolled.
    pub joins_last: bool,
    /// A hash of which counters differ from their starting values. It distinguishes the stages of a game, such as a
    /// first roll in craps from a roll for the point.
    pub stage: u64,
    inputs_before: usize,
}

#[derive(Clone)]
pub struct PlannedAnswer {
    pub question: MessageId,
    pub seat: Seat,
    pub text: String,
    /// `None` where a program's draws cannot be counted.
    pub draws_before: Option<usize>,
    pub is_bad: bool,
}

impl Choice {
    /// Returns the input that makes this choice, if `state` offers it.
    pub fn input_in(&self, state: &State) -> Option<Input> {
        match self {
            Self::Spin(face) => Some(Input::Spin(*face)).filter(|&spin| state.awaits(spin)),
            Self::Answer(value) => state
                .question()?
                .options
                .iter()
                .position(|option| option == value)
                .map(Input::Answer),
        }
    }
}

impl PlannedGame {
    /// Starts a game at `table`, and sets `game` to the table's number of seats.
    pub fn start(game: &mut Game, table: &Arc<Table>) -> Result<Self> {
        Self::of_inputs(game, table, &[])
    }

    pub fn of_inputs(game: &mut Game, table: &Arc<Table>, inputs: &[Input]) -> Result<Self> {
        game.set_seats(table.seat_count())?;
        let mut planned = Self::from_state(table, game.start(&mut Vec::new())?, 1);
        for &input in inputs {
            planned.push(game, input)?;
        }
        planned.take_forced_steps(game)?;
        Ok(planned)
    }

    /// Plays `choices` until they run out or the game ends. Returns `None` if one of them is not on offer.
    pub fn of_choices(
        game: &mut Game,
        table: &Arc<Table>,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Result<Option<Self>> {
        let mut planned = Self::start(game, table)?;
        for choice in choices {
            if planned.is_over() {
                break;
            }
            match choice.input_in(&planned.state) {
                Some(input) if planned.options(game)?.contains(&input) => {
                    planned.play(game, input)?
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(planned))
    }

    pub fn of_faces(
        game: &mut Game,
        table: &Arc<Table>,
        faces: impl IntoIterator<Item = FaceId>,
    ) -> Result<Option<Self>> {
        Self::of_choices(game, table, faces.into_iter().map(Choice::Spin))
    }

    pub(super) fn from_state(table: &Arc<Table>, state: State, round: usize) -> Self {
        Self {
            table: table.clone(),
            state,
            inputs: Vec::new(),
            choices: Vec::new(),
            spins: Vec::new(),
            draws: Vec::new(),
            said: Vec::new(),
            bad_answers: Vec::new(),
            is_declined: false,
            first_free_choice: None,
            answers: Vec::new(),
            round,
            has_printed_since_draw: true,
        }
    }

    pub fn is_over(&self) -> bool {
        self.state.ending().is_some() || self.is_declined
    }

    pub fn faces(&self) -> impl Iterator<Item = FaceId> {
        self.spins.iter().map(|spin| spin.face)
    }

    /// Returns the inputs that may come next. A computer answers only as its strategy would, as a program must.
    pub fn options(&self, game: &mut Game) -> Result<Vec<Input>> {
        if let Some(seat) = self.choosing_computer()
            && let Strategy::Written(strategy) = game.seat_strategies[seat]
        {
            let picks = game.advise(&self.state, strategy, &mut Vec::new())?;
            return Ok(picks.iter().copied().map(Input::Answer).collect());
        }
        Ok(game.inputs(&self.state))
    }

    pub fn choosing_computer(&self) -> Option<Seat> {
        let seat = self.state.question()?.chooser()?;
        (!self.table.lineup[seat].kind.is_human()).then_some(seat)
    }

    /// Returns the message with which a human is being asked something, and that human's seat.
    pub fn prompt(&self) -> Option<(MessageId, Seat)> {
        match self.state.question()?.asked {
            _ if self.is_declined => None,
            Asked::Player { seat, prompt } if self.table.lineup[seat].kind.is_human() => {
                Some((prompt, seat))
            }
            _ => None,
        }
    }

    /// Returns the die that is about to be drawn, if any.
    pub fn next_die(&self) -> Option<Die> {
        match self.state.question() {
            _ if self.is_over() => None,
            Some(question) if question.chooser().is_some() => None,
            Some(question) => Some(Die::Script(question.clone())),
            None => Some(Die::Spinner),
        }
    }

    /// Whether another draw comes before anything is printed.
    pub fn is_between_draws(&self) -> bool {
        !self.has_printed_since_draw && self.next_die().is_some()
    }

    pub fn play(&mut self, game: &mut Game, input: Input) -> Result<()> {
        self.push(game, input)?;
        self.take_forced_steps(game)
    }

    /// Returns where an input would lead, as a game that records only that step and any forced steps after it. This is
    /// cheaper than copying the whole game.
    pub fn ahead(&self, game: &mut Game, input: Input) -> Result<Self> {
        let mut next = Self::from_state(&self.table, self.state.clone(), self.round);
        next.play(game, input)?;
        Ok(next)
    }

    /// Returns this game cut down to its first `count` choices.
    pub fn first_choices(&self, game: &mut Game, count: usize) -> Result<Self> {
        let mut shorter = Self::start(game, &self.table)?;
        for choice in self.choices.iter().take(count) {
            if let Some(input) = choice.input_in(&shorter.state) {
                shorter.play(game, input)?;
            }
        }
        shorter.bad_answers.clone_from(&self.bad_answers);
        shorter
            .bad_answers
            .retain(|bad| bad.inputs_before <= shorter.inputs.len());
        Ok(shorter)
    }

    /// Returns this game as it stood just before the draw at `index`.
    pub fn before_draw(&self, game: &mut Game, index: usize) -> Result<Self> {
        let inputs = &self.inputs[..self.draws[index].inputs_before];
        Self::of_inputs(game, &self.table, inputs)
    }

    /// Returns this game cut down to its first `count` spins, with their answers.
    pub fn first_spins(&self, game: &mut Game, count: usize) -> Result<Self> {
        self.first_choices(game, self.choices_before(count))
    }

    /// Replays the game without some spins and their answers. Returns `None` if that removes no choice, or if a later
    /// choice is then not on offer.
    pub fn without(&self, game: &mut Game, spins: Range<usize>) -> Result<Option<Self>> {
        let mut choices = self.choices.clone();
        if choices
            .drain(self.choices_before(spins.start)..self.choices_before(spins.end))
            .count()
            == 0
        {
            return Ok(None);
        }
        Self::of_choices(game, &self.table, choices)
    }

    fn choices_before(&self, spin: usize) -> usize {
        self.spins
            .get(spin)
            .map_or(self.choices.len(), |spin| spin.choices_before)
    }

    /// Returns all that is typed, apart from the usual answers to the dialogue's own questions.
    pub fn answers(&self) -> Vec<PlannedAnswer> {
        let unusual = |bad: &BadAnswer| PlannedAnswer {
            question: bad.question,
            seat: bad.seat,
            text: bad.typed.clone(),
            draws_before: Some(
                self.draws
                    .partition_point(|draw| draw.inputs_before < bad.inputs_before),
            ),
            is_bad: !(self.is_declined && self.bad_answers.last() == Some(bad)),
        };
        let mut all = Vec::from_iter(
            self.bad_answers
                .iter()
                .map(|bad| (bad.inputs_before, unusual(bad))),
        );
        all.extend(self.answers.iter().cloned());
        // The sort is stable, so a bad answer stays in front of the good one.
        all.sort_by_key(|&(inputs_before, _)| inputs_before);
        all.into_iter().map(|(_, answer)| answer).collect()
    }

    /// Returns what a correct program prints, up to where it waits for the next choice. Bad answers are left out.
    pub fn lines(&self, game: &mut Game) -> Result<Vec<Line>> {
        game.set_seats(self.table.seat_count())?;
        let renderer = LineRenderer {
            rules: &self.table.rules,
            lineup: &self.table.lineup,
        };
        let mut lines = renderer.opening();
        let mut events = Vec::new();
        let mut position = Position::at_start(game.start(&mut events)?);
        if self.is_declined {
            lines.truncate(
                lines
                    .iter()
                    .position(|line| line.role() == Some(Role::AskStart))
                    .map_or(0, |place| place + 1),
            );
            lines.extend(renderer.line(Role::Declined.id(), Seat::FIRST, &position));
            return Ok(lines);
        }
        lines.extend(renderer.render_events(&events, &mut position));
        for &input in &self.inputs {
            lines.extend(renderer.lines_before(&position, input));
            let events = position.step(game, input)?;
            lines.extend(renderer.render_events(&events, &mut position));
        }
        lines.extend(renderer.lines_before_input(&position));
        Ok(lines)
    }

    /// Returns each bad answer that a correct program complains of, with the complaint.
    pub fn complaints(&self, game: &mut Game) -> Result<Vec<(&str, Line)>> {
        let renderer = LineRenderer {
            rules: &self.table.rules,
            lineup: &self.table.lineup,
        };
        let mut complaints = Vec::new();
        for bad in &self.bad_answers[..self.bad_answers.len() - usize::from(self.is_declined)] {
            let lines = Self::of_inputs(game, &self.table, &self.inputs[..bad.inputs_before])?
                .lines(game)?;
            let prompt = lines.iter().rfind(|line| line.message == bad.question);
            if let Some(complaint) = prompt.and_then(|prompt| renderer.retry(prompt)) {
                complaints.push((bad.typed.as_str(), complaint));
            }
        }
        Ok(complaints)
    }

    /// Returns the text of the game's log, which names the rules as `choice` does.
    pub fn log(&self, game: &mut Game, choice: &RulesChoice) -> Result<String> {
        game.set_seats(self.table.seat_count())?;
        let inputs = if self.is_declined {
            &[]
        } else {
            &self.inputs[..]
        };
        log::whole(choice, &self.table.players, game, inputs, &self.bad_answers)
    }

    fn take_forced_steps(&mut self, game: &mut Game) -> Result<()> {
        for _ in 0..MOST_FORCED_STEPS {
            let Some(input) = self.forced_input(game)? else {
                break;
            };
            self.push(game, input)?;
        }
        Ok(())
    }

    /// Returns the only possible input, if there is just one. A human is asked even then, so that is never forced.
    fn forced_input(&self, game: &mut Game) -> Result<Option<Input>> {
        if self.prompt().is_some() {
            return Ok(None);
        }
        // Nearly every step is a spin, so this is answered without making a list.
        if matches!(self.state.phase, Phase::Turn | Phase::Again) {
            let mut faces = game.rules.live_faces();
            return Ok(match (faces.next(), faces.next()) {
                (Some(only), None) => Some(Input::Spin(only)),
                _ => None,
            });
        }
        Ok(match self.options(game)?[..] {
            [only] => Some(only),
            _ => None,
        })
    }

    fn push(&mut self, game: &mut Game, input: Input) -> Result<()> {
        if let Input::Spin(face) = input {
            let seat = self.state.seat();
            let before = self.state.basket(seat);
            self.spins.push(PlannedSpin {
                seat,
                round: self.round,
                before,
                face,
                message: None,
                choices_before: self.choices.len(),
            });
        }
        if self.forced_input(game)? != Some(input) {
            self.note_choice(input);
        }
        let mut events = Vec::new();
        game.step(&mut self.state, input, &mut events)?;
        self.inputs.push(input);
        self.has_printed_since_draw |= events.iter().any(|event| self.may_print(event));
        for event in events {
            match event {
                Event::Said(said) => self.note_message(said.message, said.seat),
                Event::TurnMissed(seat) => self.said.push((Role::MissedTurn.id(), seat)),
                Event::RoundBegan => self.round += 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether an event may print a line. A turn may well end without one, as in a race that prints once a round.
    fn may_print(&self, event: &Event) -> bool {
        let Table { rules, lineup, .. } = &*self.table;
        let moments: &[Moment] = match event {
            Event::Said(said) => {
                return rules.messages[said.message]
                    .wording(lineup[said.seat].kind)
                    .is_some();
            }
            Event::TurnMissed(_) | Event::GameEnded(_) => return true,
            Event::Trace(_) => &[],
            Event::TurnEnded(_) => &[Moment::TurnEnd, Moment::TurnStart, Moment::BeforeSpin],
            Event::RoundBegan => &[Moment::RoundEnd, Moment::RoundStart],
        };
        moments
            .iter()
            .any(|&moment| !rules.dialogue[moment].is_empty())
    }

    fn note_message(&mut self, message: MessageId, seat: Seat) {
        self.said.push((message, seat));
        if let Some(spin) = self.spins.last_mut() {
            spin.message = Some(message);
        }
    }

    fn note_choice(&mut self, input: Input) {
        let choice = match (input, self.state.question()) {
            (Input::Spin(face), _) => Choice::Spin(face),
            (Input::Answer(option), Some(question)) => {
                Choice::Answer(question.options[option].clone())
            }
            _ => return,
        };
        let inputs_before = self.inputs.len();
        if let Some(die) = self.next_die() {
            let joins_last = !self.has_printed_since_draw;
            let start = Cells::start(&self.table.rules);
            let counters = self
                .state
                .cells
                .values()
                .iter()
                .zip(start.values())
                .skip(self.table.seat_count());
            let stage = counters.fold(0, |stage, (now, start)| fingerprint((stage, now == start)));
            self.draws.push(PlannedDraw {
                die,
                outcome: input,
                seat: self.state.seat(),
                joins_last,
                stage,
                inputs_before,
            });
            self.has_printed_since_draw = false;
        } else if let (Some((question, seat)), Choice::Answer(value)) = (self.prompt(), &choice) {
            let draws_before = Some(self.draws.len());
            self.answers.push((
                inputs_before,
                PlannedAnswer {
                    question,
                    seat,
                    text: value.to_string(),
                    draws_before,
                    is_bad: false,
                },
            ));
            self.has_printed_since_draw = true;
        } else {
            self.first_free_choice.get_or_insert(self.choices.len());
        }
        self.choices.push(choice);
    }
}
