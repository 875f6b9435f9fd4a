//! Answers a program's prompts: by their words where those are known, and otherwise in the narrator's order.

use super::Table;
use super::offers::offers;
use crate::analysis::explore::Survey;
use crate::check::{Checker, mentions};
use crate::engine::rules::{ByKind, Flow, MessageId};
use crate::engine::transcript::{Cast, Line, Narrator, clean};
use crate::grader::program::{Event, Responder};

/// A prompt is within this much of the end of what was printed, and a menu within this many lines.
const PROMPT_BYTES: usize = 2_000;
const MENU_LINES: usize = 4;
/// `cin >> word` swallows blank lines for ever, so after this many silent reads a letter is typed.
const SILENT_READS_BEFORE_A_LETTER: usize = 2;
const MOST_SILENT_READS: usize = 20;

/// What came of the typing in one run.
#[derive(Default)]
pub struct Typed {
    /// The players as the program was told them. A name that it never waited for is empty.
    pub cast: Cast,
    /// How many pairs of answers its question about a seat might take. With none, it never asked.
    pub offers: usize,
    /// Whether a prompt of the set-up was in words that we do not know.
    pub had_to_guess: bool,
    /// Whether it asked about a seat again.
    pub was_refused: bool,
    pub kept_reading: bool,
    pub lines: usize,
    /// Whether a pause needed ENTER twice, or a letter.
    pub extra_enter: bool,
    pub letter: bool,
    /// How many events there had been when it was first refused another game.
    pub declined_at: Option<usize>,
}

pub struct Sitter<'a> {
    checker: &'a Checker,
    survey: &'a Survey,
    answers: &'a [String],
    answers_given: usize,
    /// The set-up's questions that have not been asked.
    due: Vec<Line>,
    offer: usize,
    /// The answers that mean each kind, and the question's words without its numbers.
    kind_question: Option<(ByKind<String>, String)>,
    last_kind_prompt: Option<String>,
    last_name: Option<String>,
    silent_reads: usize,
    typed: Typed,
}

impl<'a> Sitter<'a> {
    /// `offer` says which of the [`offers`] to answer with.
    pub fn new(
        checker: &'a Checker,
        survey: &'a Survey,
        table: &Table,
        answers: &'a [String],
        offer: usize,
    ) -> Self {
        let mut due = Narrator {
            rules: &checker.game.rules,
            cast: &table.cast,
        }
        .seating();
        due.retain(|line| line.flow().is_some_and(Flow::is_question));
        let typed = Typed {
            cast: table.cast.clone(),
            ..Typed::default()
        };
        Self {
            checker,
            survey,
            answers,
            answers_given: 0,
            due,
            offer,
            kind_question: None,
            last_kind_prompt: None,
            last_name: None,
            silent_reads: 0,
            typed,
        }
    }

    pub fn into_typed(mut self) -> Typed {
        for unasked in self
            .due
            .iter()
            .filter(|line| line.flow() == Some(Flow::AskName))
        {
            self.typed.cast.0[unasked.seat.index()].name.clear();
        }
        self.typed
    }

    /// `lines` are those that it has printed since the last answer, and the last is its prompt.
    fn answer_prompt(&mut self, lines: &[&str], events: usize) -> Option<String> {
        let prompt = *lines.last()?;
        let menu = &lines[lines.len().saturating_sub(MENU_LINES)..].join("\n");
        let Checker {
            book, listening, ..
        } = self.checker;
        let names = Vec::from_iter(self.typed.cast.0.iter().map(|player| player.name.clone()));
        let last = book.all(prompt, 0, Some(&names)).last();
        let asked = last
            .and_then(|phrase| book.usages(&phrase).iter().find(|usage| usage.is_prompt))
            .map(|usage| usage.message);
        if let Some(question) = asked.filter(|&message| Flow::of(message).is_none()) {
            return self.option(question);
        }

        let is_seating = self.is_kind_due();
        let is_ending = |phrase| {
            book.frame_usage(&phrase)
                .is_some_and(|(flow, _)| flow.is_ending())
        };
        let has_ended = || {
            lines
                .iter()
                .any(|line| book.all(line, 0, Some(&names)).any(is_ending))
        };
        if asked.is_none()
            && !is_seating
            && (mentions(prompt, &listening.cues.again) || has_ended())
        {
            let is_first = self.typed.declined_at.is_none();
            self.typed.declined_at.get_or_insert(events);
            return listening.cues.decline.first().filter(|_| is_first).cloned();
        }
        let known = asked
            .and_then(Flow::of)
            .or_else(|| self.flow_by_cues(prompt));
        self.typed.had_to_guess |= asked.is_none() && is_seating;
        if self.is_asked_again(lines) {
            self.typed.was_refused = true;
            return None;
        }
        let flow = known.or_else(|| self.due.first()?.flow());
        let line = self
            .due
            .iter()
            .position(|line| line.flow() == flow)
            .map(|place| self.due.remove(place));
        match (flow, line) {
            (Some(Flow::AskKind), Some(line)) => {
                self.kind(&line, prompt, if asked.is_some() { prompt } else { menu })
            }
            (Some(Flow::AskKind), None) => {
                self.typed.was_refused = true;
                None
            }
            (Some(Flow::AskName), Some(line)) => {
                self.last_name.clone_from(&line.answer);
                line.answer
            }
            (_, Some(line)) => line.answer,
            // It may ask what the rules do not.
            (Some(Flow::AskSeats), None) => Some(names.len().to_string()),
            (Some(Flow::AskAge), None) => {
                Some(self.checker.game.rules.dialogue.default_age.to_string())
            }
            (Some(Flow::AskName), None) => Some("Guest".to_owned()),
            _ => Some(String::new()),
        }
    }

    /// Whether the question about a seat has come back at once, number and all.
    fn is_asked_again(&self, lines: &[&str]) -> bool {
        let has_number = |prompt: &&String| prompt.contains(|c: char| c.is_ascii_digit());
        self.last_kind_prompt
            .as_ref()
            .filter(has_number)
            .map(String::as_str)
            == lines.last().copied()
    }

    fn is_kind_due(&self) -> bool {
        self.due
            .iter()
            .any(|line| line.flow() == Some(Flow::AskKind))
    }

    fn flow_by_cues(&self, prompt: &str) -> Option<Flow> {
        let cues = &self.checker.listening.cues;
        let is_first = self.kind_question.is_none();
        let is_like_kind = self
            .kind_question
            .as_ref()
            .is_some_and(|(_, words)| *words == without_numbers(prompt));
        [
            (is_like_kind && self.is_kind_due(), Flow::AskKind),
            (
                mentions(prompt, &cues.pause) && !mentions(prompt, &self.kind_words()),
                Flow::BeforeSpin,
            ),
            (is_first && mentions(prompt, &cues.seats), Flow::AskSeats),
            (!is_first && mentions(prompt, &cues.name), Flow::AskName),
            (mentions(prompt, &cues.age), Flow::AskAge),
        ]
        .into_iter()
        .find_map(|(fits, flow)| fits.then_some(flow))
    }

    /// What shows that a prompt wants a kind, as long as one is due.
    fn kind_words(&self) -> Vec<&String> {
        let kinds = &self.checker.game.rules.dialogue.kinds;
        Vec::from_iter(
            [&kinds.human, &kinds.computer]
                .into_iter()
                .filter(|_| self.kind_question.is_none()),
        )
    }

    fn kind(&mut self, line: &Line, prompt: &str, question: &str) -> Option<String> {
        self.last_kind_prompt = Some(prompt.to_owned());
        if self.kind_question.is_none() {
            let offers = offers(
                &self.checker.game.rules,
                &self.checker.listening.cues,
                question,
            );
            self.typed.offers = offers.len();
            self.kind_question =
                Some((offers.into_iter().nth(self.offer)?, without_numbers(prompt)));
        }
        Some(self.kind_question.as_ref()?.0[self.typed.cast[line.seat].kind].clone())
    }

    /// The next planned answer. Past those it takes each known one in turn, so that one that is refused is soon
    /// followed by one that is not.
    fn option(&mut self, question: MessageId) -> Option<String> {
        self.answers_given += 1;
        let known = self.survey.answers.get(&question);
        let spare = known.and_then(|known| known.iter().nth(self.answers_given % known.len()));
        self.answers.get(self.answers_given - 1).or(spare).cloned()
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

impl Responder for Sitter<'_> {
    fn answer(&mut self, events: &[Event]) -> Option<String> {
        self.typed.lines += 1;
        let since = events
            .iter()
            .rposition(|event| matches!(event, Event::Typed(_)))
            .map_or(0, |last| last + 1);
        let printed = String::from_iter(events[since..].iter().map(|event| match event {
            Event::Printed(text) => text.as_str(),
            _ => "",
        }));
        let printed = clean(
            &printed[printed.floor_char_boundary(printed.len().saturating_sub(PROMPT_BYTES))..],
        );
        let lines = Vec::from_iter(
            printed
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty()),
        );
        if lines.is_empty() {
            return self.answer_silence();
        }
        self.typed.extra_enter |= std::mem::take(&mut self.silent_reads) == 1;
        self.last_name = None;
        self.answer_prompt(&lines, events.len())
    }
}

fn without_numbers(prompt: &str) -> String {
    prompt.replace(|c: char| c.is_ascii_digit(), "")
}
