//! Answers a program's prompts: by their wording where it is recognised, and otherwise in the order that they are due.
//!
//! The *opening* is the questions before the first turn, such as each seat's kind (human or computer) and name. A *cue*
//! is a phrase that hints at what a prompt in the student's own words wants.

use std::collections::VecDeque;

use super::offers::offers;
use crate::analysis::cover::{PlannedAnswer, Table};
use crate::analysis::explore::Survey;
use crate::check::{Checker, mentions};
use crate::engine::rules::{ByKind, MessageId, Role};
use crate::engine::transcript::{Line, LineRenderer, Lineup, Phrase, clean};
use crate::grader::program::{Responder, RunEvent};

/// A prompt is looked for in this many bytes at the end of the output, and a menu in this many lines.
const PROMPT_BYTES: usize = 2_000;
const MENU_LINES: usize = 4;

/// A *silent read* is one with no output since the last answer. `cin >> word` skips blank lines for ever, so after this
/// many silent reads a letter is typed.
const SILENT_READS_BEFORE_A_LETTER: usize = 2;
const MOST_SILENT_READS: usize = 20;

/// What is to be typed in one run, besides who is playing.
#[derive(Clone, Default)]
pub struct AnswerPlan {
    /// The answers to the script's questions, and to any question of the dialogue that is to get an unusual answer.
    pub answers: Vec<PlannedAnswer>,
    /// Whether a question beyond `answers` stops the run. Otherwise it gets any answer that it is known to offer.
    pub stops_when_out_of_answers: bool,
}

/// What was learnt while answering the prompts of one run.
#[derive(Default)]
pub struct TypingRecord {
    /// The players as they were entered. A name that the program never asked for is empty.
    pub lineup: Lineup,
    /// How many pairs of answers might suit the program's "human or computer?" question, or 0 if it never asked.
    pub offers: usize,
    /// Whether a prompt of the opening was in words that we do not know.
    pub had_to_guess: bool,
    /// Whether the last prompt was not recognised, so that our answer may not have suited it.
    pub guessed_last: bool,
    /// Whether a planned word was typed at a prompt in the program's own words, which did not offer that word.
    pub may_have_misanswered: bool,
    /// How many events and questions there had been when we said yes to another game.
    pub accepted_another_game: Option<(usize, usize)>,
    /// Whether the program repeated a question of the opening, which means that it refused our answer.
    pub was_refused: bool,
    /// Whether the run was stopped because the program kept reading without printing.
    pub kept_reading: bool,
    /// Whether a pause needed ENTER twice, or a letter.
    pub extra_enter: bool,
    pub letter: bool,
    /// How many events there had been when we first declined another game.
    pub declined_at: Option<usize>,
    /// Each of the script's questions that the program asked, with how many tokens it had taken by then.
    pub questions: Vec<(MessageId, usize)>,
    /// An invalid answer that the program accepted, since it did not ask the question again.
    pub accepted: Option<PlannedAnswer>,
}

pub struct PromptResponder<'a> {
    checker: &'a Checker,
    survey: &'a Survey,
    planned: VecDeque<&'a PlannedAnswer>,
    is_plan_complete: bool,
    /// The opening's questions that have not been asked.
    due: Vec<Line>,
    offer: usize,
    /// The answers that mean "human" and "computer", and the text of that question without its digits.
    kind_question: Option<(ByKind<String>, String)>,
    last_kind_prompt: Option<String>,
    /// The last prompt and the tokens taken before it.
    last_prompt: (String, usize),
    last_name: Option<String>,
    silent_reads: usize,
    typed: TypingRecord,
}

/// What a program has printed since its last answer.
struct Prompt<'a> {
    lines: &'a [&'a str],
    /// The last of `lines`.
    text: &'a str,
    /// The message of the rules that `text` is recognised as.
    message: Option<MessageId>,
    tokens_taken: usize,
}

impl<'a> PromptResponder<'a> {
    /// `offer` is the index, among the pairs from `offers`, of the answers to give for "human" and "computer".
    pub fn new(
        checker: &'a Checker,
        survey: &'a Survey,
        table: &Table,
        plan: &'a AnswerPlan,
        offer: usize,
    ) -> Self {
        let mut due = LineRenderer {
            rules: &table.rules,
            lineup: &table.lineup,
        }
        .opening();
        due.retain(|line| line.role().is_some_and(Role::is_question));
        Self {
            checker,
            survey,
            planned: plan.answers.iter().collect(),
            is_plan_complete: plan.stops_when_out_of_answers,
            due,
            offer,
            kind_question: None,
            last_kind_prompt: None,
            last_prompt: Default::default(),
            last_name: None,
            silent_reads: 0,
            typed: TypingRecord {
                lineup: table.lineup.clone(),
                ..TypingRecord::default()
            },
        }
    }

    pub fn into_typed(mut self) -> TypingRecord {
        for unasked in self
            .due
            .iter()
            .filter(|line| line.role() == Some(Role::AskName))
        {
            self.typed.lineup.0[unasked.seat.index()].name.clear();
        }
        self.typed
    }

    fn phrases(&self, line: &str) -> Vec<Phrase> {
        let names = Vec::from_iter(self.typed.lineup.0.iter().map(|player| player.name.clone()));
        self.checker.matcher.all(line, 0, Some(&names)).collect()
    }

    fn recognise(&self, prompt: &str) -> Option<MessageId> {
        let phrase = self.phrases(prompt).pop()?;
        let usage = self
            .checker
            .matcher
            .usages(&phrase)
            .iter()
            .find(|usage| usage.is_prompt)?;
        Some(usage.message)
    }

    fn answer_prompt(&mut self, prompt: &Prompt, events: usize) -> Option<String> {
        self.typed.guessed_last = prompt.message.is_none();
        // A bad answer counts as accepted until its question comes again.
        let question = match &self.typed.accepted {
            Some(bad)
                if prompt.tokens_taken != self.last_prompt.1
                    || prompt.message.is_some_and(|it| it != bad.question)
                    || self.is_for_another_player(prompt) =>
            {
                return None;
            }
            Some(_) => self.typed.accepted.take().map(|bad| bad.question),
            None if self.is_asked_again(prompt) => {
                self.typed.was_refused = true;
                return None;
            }
            None => prompt.message.or_else(|| self.guess(prompt)),
        };
        let Some(question) = question.filter(|&it| !self.checker.game.rules.messages[it].pauses)
        else {
            return Some(String::new());
        };
        match Role::of(question) {
            None => self.answer_script(question, prompt),
            Some(role) if let Some(answer) = self.take_planned(question) => {
                if role == Role::AskAgain && self.typed.accepted.is_none() {
                    self.typed.accepted_another_game = Some((events, self.typed.questions.len()));
                }
                Some(answer)
            }
            Some(Role::AskAgain) => self.decline_another_game(events),
            Some(role) => self.answer_opening(role, prompt),
        }
    }

    /// Whether the prompt is the last prompt's question with another name or number in it.
    fn is_for_another_player(&self, prompt: &Prompt) -> bool {
        let fillings = |text: &str| {
            let phrase = self.phrases(text).pop()?;
            Some(Vec::from_iter(
                phrase
                    .fillings
                    .iter()
                    .map(|span| text[span.clone()].to_owned()),
            ))
        };
        let last = &self.last_prompt.0;
        prompt.message.is_some()
            && prompt.message == self.recognise(last)
            && fillings(prompt.text) != fillings(last)
    }

    /// Whether the prompt repeats the last "human or computer?" question exactly, with the same seat number.
    fn is_asked_again(&self, prompt: &Prompt) -> bool {
        prompt.text.contains(|c: char| c.is_ascii_digit())
            && self.last_kind_prompt.as_deref() == Some(prompt.text)
    }

    /// Guesses which question a prompt in the program's own words stands for. Returns `None` for a pause.
    fn guess(&mut self, prompt: &Prompt) -> Option<MessageId> {
        let rules = &self.checker.game.rules;
        let cues = &self.checker.options.cues;
        let is_opening = if rules.asks(Role::AskKind) {
            self.is_due(Role::AskKind)
        } else {
            !self.due.is_empty()
        };
        self.typed.had_to_guess |= is_opening;

        // A prompt such as "Press r to roll" is not a pause if pressing ENTER only repeats it.
        let is_repeated = self.last_prompt == (prompt.text.to_owned(), prompt.tokens_taken);
        if let Some(next) = self.planned.front()
            && self.due.is_empty()
            && Role::of(next.question).is_none()
            && next
                .draws_before
                .is_none_or(|draws| draws == prompt.tokens_taken)
            && (is_repeated || !mentions(prompt.text, &cues.pause))
        {
            return Some(next.question);
        }
        let is_closing = |phrase: &Phrase| {
            self.checker
                .matcher
                .dialogue_usage(phrase)
                .is_some_and(|usage| rules.messages[usage.message].is_closing())
        };
        let has_ended = || {
            prompt
                .lines
                .iter()
                .any(|line| self.phrases(line).iter().any(is_closing))
        };
        if !is_opening && (mentions(prompt.text, &cues.again) || has_ended()) {
            return Some(Role::AskAgain.id());
        }
        match self.role_by_cues(prompt.text) {
            Some(Role::BeforeSpin) => None,
            Some(role) => Some(role.id()),
            None => match self.due.first() {
                Some(line) => Some(line.message),
                // A prompt that repeats after ENTER must be one of the script's questions, although none is due.
                None if is_repeated => self.survey.answers.keys().next().copied(),
                None => None,
            },
        }
    }

    fn role_by_cues(&self, prompt: &str) -> Option<Role> {
        let rules = &self.checker.game.rules;
        let cues = &self.checker.options.cues;
        let kinds = [&rules.words.kinds.human, &rules.words.kinds.computer];
        let awaits_first_kind = self.kind_question.is_none() && self.is_due(Role::AskKind);
        let is_like_kind = self
            .kind_question
            .as_ref()
            .is_some_and(|(_, words)| *words == without_numbers(prompt));
        if is_like_kind && self.is_due(Role::AskKind) {
            Some(Role::AskKind)
        } else if mentions(prompt, &cues.pause) && !(awaits_first_kind && mentions(prompt, &kinds))
        {
            Some(Role::BeforeSpin)
        } else if (awaits_first_kind || self.is_due(Role::AskSeats))
            && mentions(prompt, &cues.seats)
        {
            Some(Role::AskSeats)
        } else if !awaits_first_kind && mentions(prompt, &cues.name) {
            Some(Role::AskName)
        } else {
            mentions(prompt, &cues.age).then_some(Role::AskAge)
        }
    }

    fn is_due(&self, question: Role) -> bool {
        self.due.iter().any(|line| line.role() == Some(question))
    }

    /// Takes the next planned answer, if it is for this question.
    fn take_planned(&mut self, question: MessageId) -> Option<String> {
        let due_seat = self
            .due
            .iter()
            .find(|line| line.message == question)
            .map(|line| line.seat);
        let planned = self.planned.pop_front_if(|next| {
            next.question == question && due_seat.is_none_or(|seat| seat == next.seat)
        })?;
        if planned.is_bad {
            self.typed.accepted = Some(planned.clone());
        }
        Some(planned.text.clone())
    }

    /// Answers one of the script's questions. Beyond an incomplete plan, the known answers are used in rotation, so
    /// that a refused answer is soon followed by one that is accepted.
    fn answer_script(&mut self, question: MessageId, prompt: &Prompt) -> Option<String> {
        self.typed.questions.push((question, prompt.tokens_taken));
        let planned = self.take_planned(question);
        if let (Some(answer), None, None) = (&planned, prompt.message, &self.typed.accepted) {
            self.typed.may_have_misanswered |=
                answer.parse::<i64>().is_err() && !mentions(prompt.text, &[answer]);
        }
        if planned.is_some() || self.is_plan_complete {
            return planned;
        }
        let known = self.survey.answers.get(&question)?;
        known
            .iter()
            .nth(self.typed.questions.len() % known.len())
            .cloned()
    }

    fn decline_another_game(&mut self, events: usize) -> Option<String> {
        if self.typed.declined_at.is_some() {
            return None;
        }
        self.typed.declined_at = Some(events);
        let rules = &self.checker.game.rules;
        if rules.asks(Role::AskAgain) {
            Some(rules.words.no.clone())
        } else {
            self.checker.options.cues.decline.first().cloned()
        }
    }

    fn answer_opening(&mut self, question: Role, prompt: &Prompt) -> Option<String> {
        let place = self
            .due
            .iter()
            .position(|line| line.role() == Some(question));
        let line = place.map(|place| self.due.remove(place));
        match (question, line) {
            (Role::AskKind, Some(line)) => self.answer_kind(&line, prompt),
            (Role::AskName, Some(line)) => {
                self.last_name.clone_from(&line.answer);
                line.answer
            }
            (_, Some(line)) => line.answer,
            // A program may ask a question that the rules lack, and gets a stock answer. If it asks about the seats or
            // the start when that is not due, it is taken to have refused our answer.
            (Role::AskName, None) => Some("Guest".to_owned()),
            (Role::AskAge, None) => Some(self.checker.game.rules.words.default_age.to_string()),
            (Role::AskSeats, None) if !self.checker.game.rules.asks(Role::AskSeats) => {
                Some(self.typed.lineup.0.len().to_string())
            }
            (Role::AskKind | Role::AskSeats | Role::AskStart, None) => {
                self.typed.was_refused = true;
                None
            }
            _ => Some(String::new()),
        }
    }

    fn answer_kind(&mut self, line: &Line, prompt: &Prompt) -> Option<String> {
        self.last_kind_prompt = Some(prompt.text.to_owned());
        if self.kind_question.is_none() {
            let menu_lines = if prompt.message.is_some() {
                1
            } else {
                MENU_LINES
            };
            let question = prompt.lines[prompt.lines.len().saturating_sub(menu_lines)..].join("\n");
            let offers = offers(
                &self.checker.game.rules,
                &self.checker.options.cues,
                &question,
            );
            self.typed.offers = offers.len();
            self.kind_question = Some((
                offers.into_iter().nth(self.offer)?,
                without_numbers(prompt.text),
            ));
        }
        Some(self.kind_question.as_ref()?.0[self.typed.lineup[line.seat].kind].clone())
    }

    /// Answers a program that reads again without having printed anything.
    fn answer_silence(&mut self) -> Option<String> {
        self.silent_reads += 1;
        // `cin.ignore()` after `getline` swallows an answer, which is then wanted again.
        if let Some(name) = self.last_name.take() {
            return Some(name);
        }
        if self.silent_reads < SILENT_READS_BEFORE_A_LETTER {
            return Some(String::new());
        }
        self.typed.letter = true;
        self.typed.kept_reading = self.silent_reads > MOST_SILENT_READS;
        (!self.typed.kept_reading).then(|| "x".to_owned())
    }
}

impl Responder for PromptResponder<'_> {
    fn answer(&mut self, events: &[RunEvent]) -> Option<String> {
        let since = events
            .iter()
            .rposition(|event| matches!(event, RunEvent::Typed(_)))
            .map_or(0, |last| last + 1);
        let printed = String::from_iter(events[since..].iter().filter_map(RunEvent::printed));
        let printed = clean(
            &printed[printed.floor_char_boundary(printed.len().saturating_sub(PROMPT_BYTES))..],
        );
        let lines = Vec::from_iter(
            printed
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty()),
        );
        let text = match lines.last() {
            Some(text) => text,
            // Some programs refuse a bad answer by only reading again.
            None if self.typed.accepted.is_some() => "",
            None => return self.answer_silence(),
        };
        self.typed.extra_enter |= self.silent_reads == 1;
        self.silent_reads = 0;
        self.last_name = None;

        let tokens_taken = events.iter().filter(|event| event.took_token()).count();
        let prompt = Prompt {
            lines: &lines,
            text,
            message: self.recognise(text),
            tokens_taken,
        };
        let answer = self.answer_prompt(&prompt, events.len());
        self.last_prompt = (text.to_owned(), tokens_taken);
        answer
    }
}

fn without_numbers(prompt: &str) -> String {
    prompt.replace(|c: char| c.is_ascii_digit(), "")
}
