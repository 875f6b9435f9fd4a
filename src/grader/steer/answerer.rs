//! Answers a program's prompts as they come: by their words where it can, else by their order.

use super::Table;
use super::offers::offers;
use crate::analysis::explore::Survey;
use crate::check::{Patterns, Phrase, prompt_for};
use crate::engine::rules::{ByKind, Flow, MessageId, Rules};
use crate::engine::transcript::{Player, clean};

/// A prompt is within this much of the end of what was printed, and a menu within this many lines.
const PROMPT_BYTES: usize = 2_000;
const MENU_LINES: usize = 4;
/// `cin >> word` swallows blank lines for ever, so after this many silent reads a letter is typed.
const SILENT_READS_BEFORE_A_LETTER: usize = 2;
const MOST_SILENT_READS: usize = 20;
/// An offer to play again is declined in lower case, then in upper case, and then given up on.
const REFUSALS: usize = 2;

/// What was typed in one run.
#[derive(Default)]
pub struct Typed {
    pub lines: usize,
    pub names: Vec<String>,
    /// How many pairs of answers the question about a seat might take.
    pub offers: usize,
    /// Whether it asked about a seat again.
    pub was_refused: bool,
    /// Whether a prompt in the set-up was in words that we do not know at all.
    pub had_to_guess: bool,
    /// Whether a pause needed ENTER twice, or a letter.
    pub extra_enter: bool,
    pub letter: bool,
}

pub struct Answerer<'a> {
    rules: &'a Rules,
    patterns: &'a Patterns,
    survey: &'a Survey,
    table: &'a Table,
    offer: usize,
    keys: Option<ByKind<String>>,
    seated: usize,
    /// The set-up questions that the last seat still has coming, last first.
    owed: Vec<Flow>,
    last_prompt: String,
    silent_reads: usize,
    answers_given: usize,
    refusals: usize,
    pub typed: Typed,
}

impl<'a> Answerer<'a> {
    pub fn new(
        rules: &'a Rules,
        patterns: &'a Patterns,
        survey: &'a Survey,
        table: &'a Table,
        offer: usize,
    ) -> Self {
        Self {
            rules,
            patterns,
            survey,
            table,
            offer,
            keys: None,
            seated: 0,
            owed: Vec::new(),
            last_prompt: String::new(),
            silent_reads: 0,
            answers_given: 0,
            refusals: 0,
            typed: Typed::default(),
        }
    }

    /// The line to type, given what was printed since the last one. `None` when typing gets nowhere.
    pub fn answer(&mut self, printed: &[u8]) -> Option<String> {
        self.typed.lines += 1;
        let printed = clean(&String::from_utf8_lossy(
            &printed[printed.len().saturating_sub(PROMPT_BYTES)..],
        ));
        let lines: Vec<&str> = printed
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let Some(&prompt) = lines.last() else {
            return self.answer_silence();
        };
        self.typed.extra_enter |= self.silent_reads == 1;
        self.silent_reads = 0;
        let is_repeat = std::mem::replace(&mut self.last_prompt, prompt.to_owned()) == prompt;

        let asked = self.recognise(prompt);
        let is_seating = self.seated < self.table.kinds.len();
        let phrase = Phrase::of(prompt);
        let cues = &self.patterns.cues;
        if self.seated == 0 && phrase.has(&cues.seats) && !phrase.has(&cues.pause) && !is_repeat {
            return Some(self.table.kinds.len().to_string());
        }
        if phrase.has(&cues.again) && asked != Some(Flow::AskKind.id()) && !is_seating {
            return self.decline();
        }
        if let Some(question) = asked.filter(|message| self.survey.answers.contains_key(message)) {
            return self.option(question);
        }
        let menu = lines[lines.len().saturating_sub(MENU_LINES)..].join("\n");
        let in_order = self
            .owed
            .last()
            .copied()
            .or(is_seating.then_some(Flow::AskKind));
        self.typed.had_to_guess |= asked.is_none() && in_order.is_some();
        match asked.and_then(Flow::of).or(in_order) {
            Some(Flow::AskKind) => {
                // A question that does not number its seat is the same for each.
                let is_refusal =
                    is_repeat && asked.is_some() && self.patterns.numbers_a_seat(&phrase);
                self.kind(if asked.is_some() { prompt } else { &menu }, is_refusal)
            }
            Some(Flow::AskName) => Some(self.name()),
            Some(Flow::AskAge) => {
                self.owed.clear();
                Some(
                    self.last_human()
                        .map_or(self.rules.dialogue.default_age, |player| player.age)
                        .to_string(),
                )
            }
            _ => {
                self.owed.clear();
                Some(String::new())
            }
        }
    }

    /// It reads again without having printed anything.
    fn answer_silence(&mut self) -> Option<String> {
        self.silent_reads += 1;
        // `cin.ignore()` after `getline` swallows an answer, which is then wanted again.
        if let (Some(name), 1) = (self.typed.names.last(), self.silent_reads)
            && self.recognise(&self.last_prompt) == Some(Flow::AskName.id())
        {
            return Some(name.clone());
        }
        if self.silent_reads < SILENT_READS_BEFORE_A_LETTER {
            return Some(String::new());
        }
        self.typed.letter = true;
        (self.silent_reads <= MOST_SILENT_READS).then(|| "x".to_owned())
    }

    /// A skipped pause leaves earlier prompts on the line, so its end is tried too.
    fn recognise(&self, line: &str) -> Option<MessageId> {
        let last = line
            .trim_end_matches([':', ' '])
            .rfind(": ")
            .map_or(line, |colon| &line[colon + 2..]);
        let exact = self
            .patterns
            .prompt(line)
            .or_else(|| self.patterns.prompt(last));
        let is_seating = self.seated < self.table.kinds.len();
        let likely = || match prompt_for(self.rules, &self.patterns.cues, last)
            .or_else(|| prompt_for(self.rules, &self.patterns.cues, line))?
        {
            // "Name of human player 2?" speaks of a kind, and so does a computer's heading.
            Flow::AskKind if !is_seating && Phrase::of(line).has(&self.patterns.cues.pause) => {
                Some(Flow::BeforeSpin)
            }
            flow => Some(flow),
        };
        exact.or_else(|| likely().map(Flow::id))
    }

    fn kind(&mut self, question: &str, is_repeat: bool) -> Option<String> {
        if self.keys.is_none() {
            let offers = offers(self.rules, &self.patterns.cues, question);
            self.typed.offers = offers.len();
            self.keys = offers.into_iter().nth(self.offer);
        }
        let Some(&kind) = self.table.kinds.get(self.seated).filter(|_| !is_repeat) else {
            self.typed.was_refused = true;
            return None;
        };
        self.seated += 1;
        self.owed.clear();
        if kind.is_human() {
            self.owed
                .extend(self.rules.dialogue.ask_age.then_some(Flow::AskAge));
            self.owed.push(Flow::AskName);
        }
        Some(self.keys.as_ref()?[kind].clone())
    }

    fn humans(&self) -> impl Iterator<Item = &'a Player> + use<'a> {
        self.table
            .cast
            .0
            .iter()
            .filter(|player| player.kind.is_human())
    }

    fn last_human(&self) -> Option<&'a Player> {
        self.humans().nth(self.typed.names.len().checked_sub(1)?)
    }

    fn name(&mut self) -> String {
        self.owed.retain(|&flow| flow != Flow::AskName);
        let given = self.typed.names.len();
        let spare = crate::analysis::cover::NAMES[given % crate::analysis::cover::NAMES.len()];
        let name = self
            .humans()
            .nth(given)
            .map_or(spare, |player| &player.name)
            .to_owned();
        self.typed.names.push(name.clone());
        name
    }

    fn decline(&mut self) -> Option<String> {
        self.refusals += 1;
        let no = self
            .patterns
            .cues
            .decline
            .first()
            .filter(|_| self.refusals <= REFUSALS)?;
        Some(if self.refusals == 1 {
            no.clone()
        } else {
            no.to_uppercase()
        })
    }

    /// The next planned answer. Past those it takes each known one in turn, so that one that is
    /// refused is soon followed by one that is not.
    fn option(&mut self, question: MessageId) -> Option<String> {
        self.answers_given += 1;
        let known = self.survey.answers.get(&question)?;
        let planned = self.table.answers.get(self.answers_given - 1);
        planned
            .or(known.iter().nth(self.answers_given % known.len()))
            .cloned()
    }
}
