//! The scratch copy of the game that one script call works on, and the record of what the call read and did.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::outcome::{Outcome, Probe};
use crate::base::error::Error;
use crate::base::limits;
use crate::base::text::{list, quote, same_word, suggest};
use crate::rules::{FaceId, Field, Flow, MessageId, Rules};
use crate::state::{Answers, Cells, Ending, Event, Question, Said, Value};

pub enum Mode {
    Effect { face: FaceId, answers: Answers },
    EndTest,
    Strategy,
}

/// A script's misuse of the game. It has no place: the caller knows the line.
pub type Misuse<T> = Result<T, Error>;

pub struct Draft {
    pub rules: Arc<Rules>,
    mode: Mode,
    cells: Cells,
    probes: Vec<(Probe, i32)>,
    written: Vec<usize>,
    /// What was said, or traced.
    output: Vec<Result<Said, String>>,
    asked: usize,
    question: Option<(Question, Said)>,
    again: bool,
    ending: Option<Ending>,
    /// A mistake that lies in the YAML, so the script's line would mislead.
    fault: Option<Error>,
}

impl Draft {
    pub fn new(rules: &Arc<Rules>, cells: &[i32], mode: Mode) -> Self {
        Self {
            rules: rules.clone(),
            mode,
            cells: cells.into(),
            probes: Vec::new(),
            written: Vec::new(),
            output: Vec::new(),
            asked: 0,
            question: None,
            again: false,
            ending: None,
            fault: None,
        }
    }

    fn look(&mut self, cell: usize, probe: Probe) -> i32 {
        let seen = probe.see(&self.cells, self.rules.cherries);
        let known =
            |&(earlier, _): &(Probe, i32)| earlier == probe || earlier == Probe::Cell(cell as u16);
        if !self.written.contains(&cell) && !self.probes.iter().any(known) {
            self.probes.push((probe, seen));
        }
        seen
    }

    pub fn read(&mut self, cell: usize) -> i64 {
        self.look(cell, Probe::Cell(cell as u16)).into()
    }

    pub fn is_full(&mut self, seat: usize) -> bool {
        self.look(seat, Probe::Full(seat as u8)) == 1
    }

    /// The face being played, for an action that only an effect may take.
    fn effect(&self, action: &str) -> Misuse<FaceId> {
        let Mode::Effect { face, .. } = self.mode else {
            let cause = format!(
                "`{action}` cannot be used here: a strategy or the end test only reads the game"
            );
            return Err(Error::new(cause).help("move this into an effect"));
        };
        Ok(face)
    }

    fn write(&mut self, cell: usize, value: i64) {
        self.cells[cell] = value as i32;
        if !self.written.contains(&cell) {
            self.written.push(cell);
        }
    }

    /// Moves up to `count` cherries into a basket or out of it, and tells how many moved.
    pub fn shift(&mut self, seat: usize, count: i64, picking: bool) -> Misuse<i64> {
        let action = if picking { "pick" } else { "put_back" };
        self.effect(action)?;
        if count < 0 {
            let help = "`pick` fills a basket and `put_back` empties it; give either 0 or more";
            return Err(Error::new(format!("`{action}` was given {count} cherries")).help(help));
        }
        let basket = self.read(seat);
        let moved = count.min(if picking {
            i64::from(self.rules.cherries) - basket
        } else {
            basket
        });
        self.write(
            seat,
            if picking {
                basket + moved
            } else {
                basket - moved
            },
        );
        Ok(moved)
    }

    fn counter(&self, name: &str) -> Misuse<usize> {
        let names = || {
            self.rules
                .counters
                .iter()
                .map(|counter| counter.name.as_str())
        };
        let unknown =
            || Error::new(format!("unknown counter {}", quote(name))).help(suggest(name, names()));
        names()
            .position(|known| same_word(known, name))
            .ok_or_else(unknown)
    }

    pub fn count(&mut self, seat: usize, name: &str) -> Misuse<i64> {
        Ok(self.read(self.rules.counter_cell(self.counter(name)?, seat)))
    }

    pub fn set_count(&mut self, seat: usize, name: &str, value: i64) -> Misuse<()> {
        self.effect("set_count")?;
        let counter = self.counter(name)?;
        let range = &self.rules.counters[counter].range;
        if !i32::try_from(value).is_ok_and(|value| range.contains(&value)) {
            let cause = format!(
                "the counter `{name}` would be {value}, outside {} to {}",
                range.start(),
                range.end()
            );
            return Err(Error::new(cause).help("widen its `min` or `max`, or test its value first"));
        }
        self.write(self.rules.counter_cell(counter, seat), value);
        Ok(())
    }

    fn message(&self, name: &str) -> Misuse<MessageId> {
        let known = self.rules.messages[Flow::ALL.len()..]
            .iter()
            .map(|message| message.name.as_str());
        match self.rules.message(name) {
            Some(message) if Flow::of(message).is_none() => Ok(message),
            Some(_) => Err(Error::new(format!("the game prints `{name}` by itself"))
                .help("give your message another name")),
            None => Err(Error::new(format!("unknown message {}", quote(name)))
                .note("each message and question needs its words under `messages`")
                .help(suggest(name, known))),
        }
    }

    /// Fills a message's slots from `given`, then from the face and the cells.
    fn compose(
        &mut self,
        seat: usize,
        face: FaceId,
        name: &str,
        given: &[(String, Value)],
    ) -> Misuse<Said> {
        let (message, rules) = (self.message(name)?, self.rules.clone());
        let mut values = Vec::new();
        for slot in &rules.messages[message].slots {
            values.push(
                match (
                    given.iter().find(|(name, _)| *name == slot.name),
                    slot.field,
                ) {
                    (Some((_, value)), _) => Some(value.clone()),
                    (None, Field::Face) => Some(Value::Word(rules.faces[face].name.clone())),
                    (None, Field::Amount) => Some(Value::Number(rules.faces[face].amount)),
                    (None, Field::Given | Field::Options) => {
                        let named = Field::NAMED
                            .iter()
                            .map(|&(name, _)| name)
                            .filter(|name| *name != "options");
                        let help = suggest(
                            &slot.name,
                            given.iter().map(|(name, _)| name.as_str()).chain(named),
                        );
                        let cause = format!(
                            "nothing fills the placeholder {{{}}} in `{name}`",
                            slot.name
                        );
                        let fault = rules.messages[message].place.error(cause).help(help);
                        return Err(self.fault.insert(fault).clone());
                    }
                    (None, field) => {
                        Value::of_field(&rules, field, seat, |cell| self.read(cell) as i32)
                    }
                },
            );
        }
        Ok(Said {
            message,
            seat,
            values,
        })
    }

    pub fn say(&mut self, seat: usize, name: &str, given: &[(String, Value)]) -> Misuse<()> {
        let said = self.compose(seat, self.effect("say")?, name, given)?;
        self.emit(Ok(said))
    }

    pub fn trace(&mut self, text: String) -> Misuse<()> {
        self.emit(Err(text))
    }

    fn emit(&mut self, output: Result<Said, String>) -> Misuse<()> {
        if self.output.len() == limits::SCRIPT_MESSAGES {
            let cause = format!(
                "one call may print {} messages at most",
                limits::SCRIPT_MESSAGES
            );
            return Err(Error::new(cause).help("look for a loop that never ends"));
        }
        self.output.push(output);
        Ok(())
    }

    /// The option taken, or `None` when the question is new and the script must stop.
    pub fn choose(
        &mut self,
        seat: usize,
        name: &str,
        options: Vec<Value>,
    ) -> Misuse<Option<Value>> {
        let (face, message) = (self.effect("choose")?, self.message(name)?);
        let (mut distinct, mut typed) = (Vec::new(), HashMap::new());
        for option in options {
            let place = *typed
                .entry(option.to_string().to_lowercase())
                .or_insert(distinct.len());
            match distinct.get(place) {
                None => distinct.push(option),
                Some(known) if *known == option => {}
                Some(_) => {
                    return Err(
                        Error::new(format!("two options are both typed as `{option}`"))
                            .help("rename one"),
                    );
                }
            }
        }
        if distinct.is_empty() {
            return Err(Error::new(format!("`{name}` has no options"))
                .help("test `is_empty()` before `choose`"));
        }
        if distinct.len() == 1 {
            return Ok(distinct.pop());
        }
        if self.ending.is_some() {
            return Err(Error::new("this question comes after the game's end")
                .help("`return` once the game is over"));
        }
        if self.asked == limits::SCRIPT_QUESTIONS {
            let cause = format!(
                "one spin may ask {} questions at most",
                limits::SCRIPT_QUESTIONS
            );
            return Err(Error::new(cause).help("look for a loop that never ends"));
        }
        if self.rules.messages[message].wording(true).is_none() {
            return Err(Error::new(format!("the question `{name}` is `null`"))
                .help("write its prompt under `messages`"));
        }
        self.asked += 1;
        if let Mode::Effect { answers, .. } = &self.mode
            && let Some(&answer) = answers.get(self.asked - 1)
        {
            return Ok(distinct.into_iter().nth(answer.into()));
        }
        let prompt = self.compose(
            seat,
            face,
            name,
            &[("options".to_owned(), Value::Word(list(&distinct, "or")))],
        )?;
        self.question = Some((
            Question {
                message,
                seat,
                options: distinct,
            },
            prompt,
        ));
        Ok(None)
    }

    pub fn spin_again(&mut self) -> Misuse<()> {
        self.effect("spin_again")?;
        self.again = true;
        Ok(())
    }

    /// The first ending that a call gives is the one that stands.
    pub fn end(&mut self, ending: Ending) -> Misuse<()> {
        if matches!(self.mode, Mode::Strategy) {
            return Err(
                Error::new("a strategy cannot end the game").help("return one of the options")
            );
        }
        self.ending.get_or_insert(ending);
        Ok(())
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn take_fault(&mut self) -> Option<Error> {
        self.fault.take()
    }

    /// The last few traces, which explain a failure best.
    pub fn traces(&self) -> impl Iterator<Item = &String> {
        self.output[self.output.len().saturating_sub(10)..]
            .iter()
            .filter_map(|output| output.as_ref().err())
    }

    pub fn finish(&mut self, picks: Vec<usize>) -> (Outcome, Vec<(Probe, i32)>) {
        let event = |output: Result<Said, String>| match output {
            Ok(said) => Event::Said(Rc::new(said)),
            Err(trace) => Event::Trace(trace.into()),
        };
        let outcome = Outcome {
            writes: self
                .written
                .iter()
                .map(|&cell| (cell, self.cells[cell]))
                .collect(),
            events: self.output.drain(..).map(event).collect(),
            again: self.again,
            ending: self.ending,
            question: self
                .question
                .take()
                .map(|(question, prompt)| (Rc::new(question), Rc::new(prompt))),
            picks,
        };
        (outcome, std::mem::take(&mut self.probes))
    }
}
