//! Answers a program's prompts: by their words where those are known, and otherwise in the order that they are due.

use std::collections::VecDeque;

use super::offers::offers;
use crate::analysis::cover::{PlannedAnswer, Table};
use crate::analysis::explore::Survey;
use crate::check::{Checker, mentions};
use crate::engine::rules::{ByKind, MessageId, Role};
use crate::engine::transcript::{Cast, Line, Narrator, Phrase, clean};
use crate::grader::program::{Event, Responder};

/// A prompt is within this much of the end of what was printed, and a menu within this many lines.
const PROMPT_BYTES: usize = 2_000;
const MENU_LINES: usize = 4;

/// `cin >> word` swallows blank lines for ever, so after this many silent reads a letter is typed.
const SILENT_READS_BEFORE_A_LETTER: usize = 2;
const MOST_SILENT_READS: usize = 20;

/// What is to be typed in one run, besides who is playing.
#[derive(Clone, Default)]
pub struct AnswerPlan {
    /// For the script's questions, and for any of the dialogue's that are to get an unusual answer.
    pub answers: Vec<PlannedAnswer>,
    /// Whether a question beyond those stops the run. Otherwise it gets any answer that it is known to offer.
    pub is_complete: bool,
}

/// What came of the typing in one run.
#[derive(Default)]
pub struct Typed {
    /// The players as the program was told them. A name that it never waited for is empty.
    pub cast: Cast,
    /// How many pairs of answers its question about a seat might take. With none, it never asked.
    pub offers: usize,
    /// Whether a prompt of the opening was in words that we do not know.
    pub had_to_guess: bool,
    /// Whether the last prompt was in such words, so that our answer may not have suited it.
    pub guessed_last: bool,
    /// Whether a planned word was typed at a prompt in the program's own words, which did not offer that word.
    pub may_have_misanswered: bool,
    /// How many events and questions there had been when it was told to play another game.
    pub accepted_another_game: Option<(usize, usize)>,
    /// Whether it asked about a seat again.
    pub was_refused: bool,
    pub kept_reading: bool,
    /// Whether a pause needed ENTER twice, or a letter.
    pub extra_enter: bool,
    pub letter: bool,
    /// How many events there had been when it was first refused another game.
    pub declined_at: Option<usize>,
    /// Each of the script's questions that it asked, with how many tokens it had taken by then.
    pub questions: Vec<(MessageId, usize)>,
    /// A bad answer that it did not ask for again.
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
    /// The answers that mean each kind, and the question's words without its numbers.
    kind_question: Option<(ByKind<String>, String)>,
    last_kind_prompt: Option<String>,
    /// The last prompt and the tokens taken before it.
    last_prompt: (String, usize),
    last_name: Option<String>,
    silent_reads: usize,
    typed: Typed,
}

/// What a program has printed since its last answer.
struct Prompt<'a> {
    lines: &'a [&'a str],
    /// The last of those.
    text: &'a str,
    /// The message that it is recognised as.
    message: Option<MessageId>,
    tokens_taken: usize,
}

impl<'a> PromptResponder<'a> {
    /// `offer` says which of the [`offers`] to answer with.
    pub fn new(
        checker: &'a Checker,
        survey: &'a Survey,
        table: &Table,
        plan: &'a AnswerPlan,
        offer: usize,
    ) -> Self {
        let mut due = Narrator {
            rules: &table.rules,
            cast: &table.cast,
        }
        .opening();
        due.retain(|line| line.role().is_some_and(Role::is_question));
        Self {
            checker,
            survey,
            planned: plan.answers.iter().collect(),
            is_plan_complete: plan.is_complete,
            due,
            offer,
            kind_question: None,
            last_kind_prompt: None,
            last_prompt: Default::default(),
            last_name: None,
            silent_reads: 0,
            typed: Typed {
                cast: table.cast.clone(),
                ..Typed::default()
            },
        }
    }

    pub fn into_typed(mut self) -> Typed {
        for unasked in self
            .due
            .iter()
            .filter(|line| line.role() == Some(Role::AskName))
        {
            self.typed.cast.0[unasked.seat.index()].name.clear();
        }
        self.typed
    }

    fn phrases(&self, line: &str) -> Vec<Phrase> {
        let names = Vec::from_iter(self.typed.cast.0.iter().map(|player| player.name.clone()));
        self.checker.book.all(line, 0, Some(&names)).collect()
    }

    fn recognise(&self, prompt: &str) -> Option<MessageId> {
        let phrase = self.phrases(prompt).pop()?;
        let usage = self
            .checker
            .book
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
                    || prompt.message.is_some_and(|it| it != bad.question) =>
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

    /// Whether the question about a seat has come back at once, number and all.
    fn is_asked_again(&self, prompt: &Prompt) -> bool {
        prompt.text.contains(|c: char| c.is_ascii_digit())
            && self.last_kind_prompt.as_deref() == Some(prompt.text)
    }

    /// The question that a prompt in the program's own words stands for. `None` is a pause.
    fn guess(&mut self, prompt: &Prompt) -> Option<MessageId> {
        let rules = &self.checker.game.rules;
        let cues = &self.checker.listening.cues;
        let is_opening = if rules.asks(Role::AskKind) {
            self.is_due(Role::AskKind)
        } else {
            !self.due.is_empty()
        };
        self.typed.had_to_guess |= is_opening;

        // "Press r to roll" is no pause if ENTER only brings it back.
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
                .book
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
            None => self
                .due
                .first()
                .map(|line| line.message)
                .or_else(|| self.repeated_question(is_repeated)),
        }
    }

    /// A prompt that ENTER only brings back is some question of the script's, though none is due.
    fn repeated_question(&self, is_repeated: bool) -> Option<MessageId> {
        self.survey
            .answers
            .keys()
            .next()
            .copied()
            .filter(|_| is_repeated)
    }

    fn role_by_cues(&self, prompt: &str) -> Option<Role> {
        let rules = &self.checker.game.rules;
        let cues = &self.checker.listening.cues;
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

    /// The next planned answer, if it is for this question.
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

    /// Past the plan it takes each known answer in turn, so that one that is refused is soon followed by one that is not.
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
            self.checker.listening.cues.decline.first().cloned()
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
            // It may ask what the rules do not. To ask again what they do is to refuse our answer.
            (Role::AskName, None) => Some("Guest".to_owned()),
            (Role::AskAge, None) => Some(self.checker.game.rules.words.default_age.to_string()),
            (Role::AskSeats, None) if !self.checker.game.rules.asks(Role::AskSeats) => {
                Some(self.typed.cast.0.len().to_string())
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
                &self.checker.listening.cues,
                &question,
            );
            self.typed.offers = offers.len();
            self.kind_question = Some((
                offers.into_iter().nth(self.offer)?,
                without_numbers(prompt.text),
            ));
        }
        Some(self.kind_question.as_ref()?.0[self.typed.cast[line.seat].kind].clone())
    }

    /// It reads again without having printed anything.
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
    fn answer(&mut self, events: &[Event]) -> Option<String> {
        let since = events
            .iter()
            .rposition(|event| matches!(event, Event::Typed(_)))
            .map_or(0, |last| last + 1);
        let printed = String::from_iter(events[since..].iter().filter_map(Event::printed));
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
