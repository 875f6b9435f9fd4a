//! What a script call says and asks.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use super::call_result::CallResult;
use super::draft::{Draft, Purpose};
use crate::engine::error::{Error, Result};
use crate::engine::fingerprint::fingerprint;
use crate::engine::limits;
use crate::engine::rules::{About, Field, MessageId, Part, PlayerKind, Rules, Seat};
use crate::engine::state::{Answers, Asked, Cell, Event, Question, Said, Trigger, Value};
use crate::engine::text::{list, quote, suggest};

/// The last few traces explain a failure best.
const TRACES_IN_AN_ERROR: usize = 10;

enum Output {
    Said(Said),
    Trace(String),
}

#[derive(Default)]
pub struct Speech {
    /// The answers that are already known, and how many of them have been used.
    answers: Answers,
    answers_used: usize,
    output: Vec<Output>,
    question: Option<Question>,
    prompt: Option<Said>,
    /// Stands for the place of the draw that is about to be made, and the script's variables there.
    pub waypoint: Option<u64>,
    /// A mistake that lies in the YAML, so that the script's line would mislead.
    pub yaml_error: Option<Error>,
    /// Whether what is legal but very likely a mistake is an error, as it is for `lint`.
    pub is_strict: bool,
}

impl Speech {
    pub fn new(answers: Answers) -> Self {
        Self {
            answers,
            ..Self::default()
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Whether the next question will be a new one.
    pub fn is_at_its_last_answer(&self) -> bool {
        self.answers_used == self.answers.len()
    }

    pub fn trace(&mut self, text: String) -> Result<()> {
        self.emit(Output::Trace(text))
    }

    /// Reports something that is legal but very likely a mistake.
    pub fn doubt(&self, cause: &str, help: &str) -> Result<()> {
        if self.is_strict {
            Err(Error::new(cause).help(help))
        } else {
            Ok(())
        }
    }

    fn emit(&mut self, output: Output) -> Result<()> {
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

    /// Adds the latest traces to an error.
    pub fn explain(&self, mut error: Error) -> Error {
        for output in &self.output[self.output.len().saturating_sub(TRACES_IN_AN_ERROR)..] {
            if let Output::Trace(trace) = output {
                error = error.note(format!("trace: {trace}"));
            }
        }
        error
    }

    pub fn finish(&mut self, rules: &Rules) -> CallResult {
        let mut screen = String::new();
        for output in &self.output {
            if let Output::Said(said) = output {
                show(rules, said, &mut screen);
            }
        }
        let mut prompt = String::new();
        self.prompt
            .iter()
            .for_each(|said| show(rules, said, &mut prompt));

        let event = |output| match output {
            Output::Said(said) => Event::Said(Arc::new(said)),
            Output::Trace(trace) => Event::Trace(trace.into()),
        };
        CallResult {
            screen: fingerprint(screen),
            prompt_screen: fingerprint(prompt),
            events: self.output.drain(..).map(event).collect(),
            question: self.question.take().map(Arc::new),
            prompt: self.prompt.take().map(Arc::new),
            ..CallResult::default()
        }
    }
}

/// Writes as much of a line as tells it from another. What the script did not fill in follows from whose line it is.
fn show(rules: &Rules, said: &Said, screen: &mut String) {
    let message = &rules.messages[said.message];
    let Some(wording) = message
        .wording(PlayerKind::Computer)
        .or(message.wording(PlayerKind::Human))
    else {
        return;
    };
    for part in &wording.0 {
        match part {
            Part::Text(text) => screen.push_str(text),
            Part::Plural { of, one, .. } if said.values[*of] == Some(Value::Number(1)) => {
                screen.push_str(one)
            }
            Part::Plural { many, .. } => screen.push_str(many),
            Part::Placeholder(index, _) => {
                _ = write!(
                    screen,
                    "{}",
                    said.values[*index]
                        .as_ref()
                        .unwrap_or(&Value::Player(said.seat))
                )
            }
        }
    }
    screen.push('\n');
}

impl Draft {
    pub fn say(&mut self, seat: Seat, name: &str, given: &[(String, Value)]) -> Result<()> {
        self.may_act("say")?;
        let said = self.compose(seat, self.message(name)?, given)?;
        self.speech.emit(Output::Said(said))
    }

    /// The option taken, or `None` when the question is new and the script must stop.
    pub fn choose(&mut self, seat: Seat, name: &str, options: Vec<Value>) -> Result<Option<Value>> {
        self.may_act("choose")?;
        let prompt = self.message(name)?;
        let (options, _) = distinct(options)?;
        let message = &self.rules.messages[prompt];
        if options.is_empty() {
            return Err(Error::new(format!("`{name}` has no options"))
                .help("test `is_empty()` before `choose`"));
        }
        if options.len() > 1 && message.wording(PlayerKind::Human).is_none() {
            let cause = format!("the question `{name}` is `null`");
            return Err(Error::new(cause).help("write its prompt under `messages`"));
        }
        if let Some(taken) = self.known_answer(&options)? {
            return Ok(Some(taken));
        }
        let listed = [("options".to_owned(), Value::Word(list(&options, "or")))];
        self.speech.prompt = Some(self.compose(seat, prompt, &listed)?);
        let name = &self.rules.messages[prompt].name;
        self.speech.question = Some(Question::new(name, Asked::Player { seat, prompt }, options));
        Ok(None)
    }

    /// The option drawn, or `None` when the draw is new and the script must stop.
    pub fn draw(&mut self, name: &str, options: Vec<Value>) -> Result<Option<Value>> {
        self.may_act("draw")?;
        let (options, lots) = distinct(options)?;
        if options.is_empty() {
            let cause = format!("the draw {} has nothing to draw from", quote(name));
            return Err(Error::new(cause).help("test `is_empty()` before `draw`"));
        }
        let drawn = self.known_answer(&options)?;
        match drawn {
            None => {
                self.speech.question = Some(Question::new(name, Asked::Chance { lots }, options))
            }
            Some(_) => self.speech.waypoint = None,
        }
        Ok(drawn)
    }

    /// The lone option, or the one that an earlier run of this call was given.
    fn known_answer(&mut self, options: &[Value]) -> Result<Option<Value>> {
        if let [only] = options {
            return Ok(Some(only.clone()));
        }
        if self.ending.is_some() {
            return Err(Error::new("this question comes after the game's end")
                .help("`return` once the game is over"));
        }
        let speech = &mut self.speech;
        if speech.answers_used == limits::SCRIPT_QUESTIONS {
            let cause = format!(
                "one spin may ask {} questions at most",
                limits::SCRIPT_QUESTIONS
            );
            return Err(Error::new(cause).help("look for a loop that never ends"));
        }
        let answer = speech.answers.get(speech.answers_used);
        speech.answers_used += 1;
        Ok(answer.and_then(|&place| options.get(usize::from(place)).cloned()))
    }

    fn message(&self, name: &str) -> Result<MessageId> {
        self.rules.message(name).ok_or_else(|| {
            let scripts = self
                .rules
                .message_ids()
                .filter(|&id| self.rules.messages[id].is_scripts());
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
            let seat = placeholder.about.seat(seat);
            if placeholder.about == About::Speaker
                && let Some((_, value)) = given.iter().find(|(name, _)| *name == placeholder.name)
            {
                values.push(Some(value.clone()));
                continue;
            }
            values.push(match (placeholder.field, self.purpose) {
                (Field::Face, Purpose::Action(Trigger::Spin(face))) => {
                    Some(Value::Word(rules.faces[face].name.clone()))
                }
                (Field::Amount, Purpose::Action(Trigger::Spin(face))) => {
                    Some(Value::Number(rules.faces[face].amount))
                }
                (Field::Basket | Field::Picture, _) => {
                    Some(Value::Number(self.read(Cell::basket(seat))))
                }
                (Field::Tree, _) => Some(Value::Number(self.tree(seat))),
                (Field::Counter(id), _) => {
                    Some(Value::Number(self.read(Cell::counter(&rules, id, seat))))
                }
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
                    let ours = Field::NAMED.iter().map(|&(name, _)| name);
                    let ours = ours
                        .filter(|name| !["options", "winners", &placeholder.name].contains(name));
                    let known = given.iter().map(|(name, _)| name.as_str()).chain(ours);
                    let cause = format!(
                        "nothing fills the placeholder {{{}}} in `{}`",
                        placeholder.name, message.name
                    );
                    let error = message
                        .place
                        .error(cause)
                        .help(suggest(&placeholder.name, known));
                    return Err(self.speech.yaml_error.insert(error).clone());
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

/// The options without repeats, and the place among them of each that was given.
fn distinct(options: Vec<Value>) -> Result<(Vec<Value>, Vec<usize>)> {
    let mut distinct = Vec::new();
    let mut places = Vec::new();
    let mut place_of_spelling = HashMap::new();
    for option in options {
        let spelling = option.to_string().to_lowercase();
        let place = *place_of_spelling.entry(spelling).or_insert(distinct.len());
        places.push(place);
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
    Ok((distinct, places))
}
