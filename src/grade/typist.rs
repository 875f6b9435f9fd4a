//! Answers a program's prompts as they come: by their words where it can, else by their order.

use super::survey::Survey;
use crate::check::{Patterns, Words, prompt_for};
use crate::rules::{Flow, MessageId, Rules};
use crate::transcript::clean;

/// One word each, since `cin >> name` would split two.
const NAMES: [&str; 8] = [
    "Timmy", "Sally", "Maya", "Omar", "Ines", "Kenji", "Lena", "Yusuf",
];
/// How many reads in a row may print nothing.
const SILENT_READS: usize = 20;

pub struct Typist<'a> {
    rules: &'a Rules,
    patterns: &'a Patterns,
    survey: &'a Survey,
    /// Which seats to give to humans.
    humans: &'a [bool],
    seated: usize,
    named: usize,
    /// The set-up questions that the last seat still has coming, last first.
    owed: Vec<Flow>,
    last_prompt: String,
    silent: usize,
    tries: usize,
    refusals: usize,
    /// Whether a pause has needed more than ENTER.
    pub typed_letter: bool,
}

impl<'a> Typist<'a> {
    pub fn new(
        rules: &'a Rules,
        patterns: &'a Patterns,
        survey: &'a Survey,
        humans: &'a [bool],
    ) -> Self {
        let (owed, last_prompt) = Default::default();
        Self {
            rules,
            patterns,
            survey,
            humans,
            seated: 0,
            named: 0,
            owed,
            last_prompt,
            silent: 0,
            tries: 0,
            refusals: 0,
            typed_letter: false,
        }
    }

    /// The line to type, given what was printed since the last one. `None` when typing gets nowhere.
    pub fn answer(&mut self, printed: &[u8]) -> Option<String> {
        let printed = clean(&String::from_utf8_lossy(
            &printed[printed.len().saturating_sub(2_000)..],
        ));
        let prompt = printed
            .lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty())
            .unwrap_or_default();
        self.silent = if prompt.is_empty() {
            self.silent + 1
        } else {
            0
        };
        let is_repeat = std::mem::replace(&mut self.last_prompt, prompt.to_owned()) == prompt;
        let (words, cues) = (Words::of(prompt), &self.rules.grading.cues);
        if self.seated == 0 && words.has(&cues.seats) && !words.has(&cues.pause) && !is_repeat {
            return Some(self.humans.len().to_string());
        }
        if words.has(&cues.again) {
            self.refusals += 1;
            return (self.refusals < 3).then(|| ["n", "N"][self.refusals - 1].to_owned());
        }

        let in_set_up = self.seated < self.humans.len() || !self.owed.is_empty();
        let asked = self.recognise(prompt).filter(|_| self.silent == 0);
        let in_order = || {
            self.owed
                .last()
                .copied()
                .or(in_set_up.then_some(Flow::AskKind))
        };
        let flow = match asked {
            Some(message) if self.survey.answers.contains_key(&message) => {
                return self.option(message);
            }
            Some(message) => Flow::of(message),
            None => in_order(),
        };
        Some(match flow {
            Some(Flow::AskKind) => self.kind(is_repeat && prompt.contains(char::is_numeric)),
            Some(Flow::AskName) => {
                self.owed.retain(|&flow| flow != Flow::AskName);
                self.named += 1;
                NAMES[(self.named - 1) % NAMES.len()].to_owned()
            }
            Some(Flow::AskAge) => {
                self.owed.clear();
                self.rules.default_age.to_string()
            }
            _ if self.silent > SILENT_READS => return None,
            // `cin >> word` swallows blank lines for ever.
            _ if self.silent >= 2 => {
                self.typed_letter = true;
                "x".to_owned()
            }
            _ => String::new(),
        })
    }

    /// A skipped pause leaves earlier prompts on the line, so its end is tried first.
    fn recognise(&self, line: &str) -> Option<MessageId> {
        let last = line
            .trim_end_matches([':', ' '])
            .rfind(": ")
            .map_or(line, |colon| &line[colon + 2..]);
        let exact = |text: &str| {
            let found = self
                .patterns
                .find(text, 0, |pattern| pattern.is_prompt, &|end| {
                    end == text.len()
                });
            found
                .filter(|&(_, end)| end == text.len())
                .map(|(pattern, _)| self.patterns.get(pattern).message)
        };
        exact(line).or_else(|| exact(last)).or_else(|| {
            prompt_for(self.rules, last)
                .or_else(|| prompt_for(self.rules, line))
                .map(Flow::id)
        })
    }

    /// A program that refuses the key is offered it in lower case, then spelt out.
    fn kind(&mut self, refused: bool) -> String {
        (self.seated, self.tries) = if refused {
            (self.seated, self.tries + 1)
        } else {
            (self.seated + 1, 0)
        };
        let (words, human) = (
            &self.rules.words,
            self.humans.get(self.seated.saturating_sub(1)) == Some(&true),
        );
        self.owed = [
            (Flow::AskAge, human && self.rules.ask_age),
            (Flow::AskName, human),
        ]
        .into_iter()
        .filter_map(|(flow, due)| due.then_some(flow))
        .collect();
        [
            words.key(human).to_owned(),
            words.key(human).to_lowercase(),
            words.kind(human).to_owned(),
        ][self.tries % 3]
            .clone()
    }

    /// Takes each known answer in turn, so one that is refused is soon followed by one that is not.
    fn option(&mut self, question: MessageId) -> Option<String> {
        self.tries += 1;
        let answers = self.survey.answers.get(&question)?;
        answers.iter().nth(self.tries % answers.len()).cloned()
    }
}
