//! The messages, traces and questions of a script call: `say`, `trace`, `choose` and `draw`.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Strictness;
use super::call_result::CallResult;
use super::call_state::{CallKind, CallState};
use crate::engine::error::{Error, Result};

use crate::engine::limits;
use crate::engine::rules::{About, Field, Message, MessageId, PlayerKind, Seat};
use crate::engine::state::{Answers, Asked, Cell, Event, Question, Said, Trigger, Value};
use crate::engine::text::{list, quote, suggest};

/// An error quotes the traces among this many of the call's last outputs.
const TRACES_IN_AN_ERROR: usize = 10;

enum Emitted {
    Said(Said),
    Trace(String),
}

#[derive(Default)]
pub struct ScriptOutput {
    /// The answers that are already known, and how many of them have been used.
    answers: Answers,
    answers_used: usize,
    output: Vec<Emitted>,
    question: Option<Question>,
    prompt: Option<Said>,
    /// A hash of the place of the draw that is about to be made, and of the script's variables there.
    pub variables_at_draw: Option<u64>,
    /// An error in the rules' YAML that the script ran into. It is reported as it is, without the script's line.
    pub yaml_error: Option<Error>,
    pub strictness: Strictness,
}

impl ScriptOutput {
    pub fn new(answers: Answers) -> Self {
        Self {
            answers,
            ..Self::default()
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Whether every known answer has been used, so that the next question will be a new one.
    pub fn has_used_all_answers(&self) -> bool {
        self.answers_used == self.answers.len()
    }

    pub fn trace(&mut self, text: String) -> Result<()> {
        self.emit(Emitted::Trace(text))
    }

    /// Reports something that is legal but very likely a mistake. It is an error only in strict mode.
    pub fn fail_if_strict(&self, cause: &str, help: &str) -> Result<()> {
        if self.strictness == Strictness::Strict {
            Err(Error::new(cause).help(help))
        } else {
            Ok(())
        }
    }

    fn emit(&mut self, output: Emitted) -> Result<()> {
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

    /// Adds the latest traces to an error, as notes.
    pub fn add_traces_to(&self, mut error: Error) -> Error {
        for output in &self.output[self.output.len().saturating_sub(TRACES_IN_AN_ERROR)..] {
            if let Emitted::Trace(trace) = output {
                error = error.note(format!("trace: {trace}"));
            }
        }
        error
    }

    pub fn finish(&mut self) -> CallResult {
        let event = |output| match output {
            Emitted::Said(said) => Event::Said(Arc::new(said)),
            Emitted::Trace(trace) => Event::Trace(trace.into()),
        };
        if self.question.is_none() {
            self.variables_at_draw = None;
        }
        CallResult {
            variables_at_draw: self.variables_at_draw,
            events: self.output.drain(..).map(event).collect(),
            question: self.question.take().map(Arc::new),
            prompt: self.prompt.take().map(Arc::new),
            ..CallResult::default()
        }
    }
}

impl CallState {
    pub fn say(&mut self, seat: Seat, name: &str, given: &[(String, Value)]) -> Result<()> {
        self.may_act("say")?;
        let said = self.compose(seat, self.message(name)?, given)?;
        self.output.emit(Emitted::Said(said))
    }

    /// Returns the option chosen, or `None` when the question is new and the script must stop.
    pub fn choose(&mut self, seat: Seat, name: &str, options: Vec<Value>) -> Result<Option<Value>> {
        self.may_act("choose")?;
        let prompt = self.message(name)?;
        let (options, _) = distinct(options)?;
        let message = &self.rules.messages[prompt];
        if options.is_empty() {
            return Err(Error::new(format!("`{name}` has no options"))
                .help("test `is_empty()` before `choose`"));
        }
        // A question that complains of bad answers is asked even if only one answer is good, as a bet is with $1 left.
        if let ([only], None) = (&options[..], &message.retry) {
            return Ok(Some(only.clone()));
        }
        if message.wording(PlayerKind::Human).is_none() {
            let cause = format!("the question `{name}` is `null`");
            return Err(Error::new(cause).help("write its prompt under `messages`"));
        }
        if let Some(taken) = self.known_answer(&options)? {
            return Ok(Some(taken));
        }
        let listed = [("options".to_owned(), Value::Word(list(&options, "or")))];
        self.output.prompt = Some(self.compose(seat, prompt, &listed)?);
        let name = &self.rules.messages[prompt].name;
        self.output.question = Some(Question::new(name, Asked::Player { seat, prompt }, options));
        Ok(None)
    }

    /// Returns the option drawn, or `None` when the draw is new and the script must stop.
    pub fn draw(&mut self, name: &str, options: Vec<Value>) -> Result<Option<Value>> {
        self.may_act("draw")?;
        let (options, lots) = distinct(options)?;
        if options.is_empty() {
            let cause = format!("the draw {} has nothing to draw from", quote(name));
            return Err(Error::new(cause).help("test `is_empty()` before `draw`"));
        }
        let drawn = match &options[..] {
            [only] => Some(only.clone()),
            _ => self.known_answer(&options)?,
        };
        match drawn {
            None => {
                self.output.question = Some(Question::new(name, Asked::Chance { lots }, options))
            }
            Some(_) => self.output.variables_at_draw = None,
        }
        Ok(drawn)
    }

    /// Returns the next of the call's known answers, if any is left.
    fn known_answer(&mut self, options: &[Value]) -> Result<Option<Value>> {
        if self.ending.is_some() {
            return Err(Error::new("this question comes after the game's end")
                .help("`return` once the game is over"));
        }
        let output = &mut self.output;
        if output.answers_used == limits::SCRIPT_QUESTIONS {
            let cause = format!(
                "one spin may ask {} questions at most",
                limits::SCRIPT_QUESTIONS
            );
            return Err(Error::new(cause).help("look for a loop that never ends"));
        }
        let answer = output.answers.get(output.answers_used);
        output.answers_used += 1;
        Ok(answer.and_then(|&place| options.get(usize::from(place)).cloned()))
    }

    fn message(&self, name: &str) -> Result<MessageId> {
        self.rules.message(name).ok_or_else(|| {
            let scripts = self
                .rules
                .message_ids()
                .filter(|&id| self.rules.messages[id].is_from_script());
            let known = scripts.map(|id| self.rules.messages[id].name.as_str());
            Error::new(format!("unknown message {}", quote(name)))
                .note("each message and question needs its words under `messages`")
                .help(suggest(name, known))
        })
    }

    /// Fills a message's placeholders from `given`, and then from the face and the cells.
    fn compose(&mut self, seat: Seat, id: MessageId, given: &[(String, Value)]) -> Result<Said> {
        let rules = self.rules.clone();
        let message = &rules.messages[id];
        let mut values = Vec::new();
        for placeholder in &message.placeholders {
            self.prints_other_seats |= placeholder.about != About::Subject;
            let seat = placeholder.about.seat(seat);
            if placeholder.about == About::Subject
                && let Some((_, value)) = given.iter().find(|(name, _)| *name == placeholder.name)
            {
                values.push(Some(value.clone()));
                continue;
            }
            values.push(match (placeholder.field, self.kind) {
                (Field::Face, CallKind::Action(Trigger::Spin(face))) => {
                    Some(Value::Word(rules.faces[face].name.clone()))
                }
                (Field::Amount, CallKind::Action(Trigger::Spin(face))) => {
                    Some(Value::Number(rules.faces[face].amount))
                }
                (Field::Basket | Field::Picture, _) => {
                    Some(Value::Number(self.read(Cell::basket(seat))))
                }
                (Field::Tree, _) => Some(Value::Number(self.tree(seat))),
                (Field::Counter(id), _) => {
                    Some(Value::Number(self.read(Cell::counter(&rules, id, seat))))
                }
                // These are filled in later, when the line is worded.
                (
                    Field::Name
                    | Field::Seat
                    | Field::Kind
                    | Field::Age
                    | Field::Round
                    | Field::Cherries
                    | Field::Turn
                    | Field::Spins
                    | Field::Setting,
                    _,
                ) => None,
                _ => {
                    let error = unfilled_placeholder(message, &placeholder.name, given);
                    return Err(self.output.yaml_error.insert(error).clone());
                }
            });
        }
        Ok(Said {
            message: id,
            seat,
            values,
        })
    }
}

/// Returns the error for a placeholder that neither the script nor the state has a value for.
fn unfilled_placeholder(message: &Message, placeholder: &str, given: &[(String, Value)]) -> Error {
    let built_in = Field::NAMED.iter().map(|&(name, _)| name);
    let built_in = built_in.filter(|name| !["options", "winners", placeholder].contains(name));
    let known = given.iter().map(|(name, _)| name.as_str()).chain(built_in);
    let cause = format!(
        "nothing fills the placeholder {{{placeholder}}} in `{}`",
        message.name
    );
    message.place.error(cause).help(suggest(placeholder, known))
}

/// Returns the options without repeats, and for each original option its index in that shorter list.
fn distinct(options: Vec<Value>) -> Result<(Vec<Value>, Vec<usize>)> {
    let mut distinct = IndexSet::<Value, FxBuildHasher>::default();
    let mut places = Vec::with_capacity(options.len());
    for option in options {
        places.push(distinct.insert_full(option).0);
    }
    let distinct = Vec::from_iter(distinct);
    refuse_same_spelling(&distinct)?;
    Ok((distinct, places))
}

/// Refuses options that would be typed alike, such as `1` and `"1"`, or `"yes"` and `"Yes"`.
fn refuse_same_spelling(options: &[Value]) -> Result<()> {
    if options
        .iter()
        .all(|option| matches!(option, Value::Number(_)))
    {
        return Ok(());
    }
    let mut spellings = FxHashSet::default();
    for option in options {
        if !spellings.insert(option.to_string().to_lowercase()) {
            let cause = format!("two options are both typed as `{option}`");
            return Err(Error::new(cause).help("rename one"));
        }
    }
    Ok(())
}
