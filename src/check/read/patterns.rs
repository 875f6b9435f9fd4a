//! Recognises the rules' messages in text.
//!
//! Recognising loosely and judging strictly is what tells a slip in the wording from a wrong fact.

use super::attempt::Attempt;
use super::pattern::{Atom, Pattern, key};
use super::words::Words;
use crate::rules::{Field, Flow, MessageId, Part, Rules, Template};

/// The [`Patterns::likeness`] at which other words are taken for a message.
pub const VERY_LIKE: f64 = 0.5;

pub struct Patterns {
    /// Those with the most letters first.
    all: Vec<Pattern>,
    /// The words of each message, for each wording.
    words: Vec<Vec<Words>>,
    glyphs: [String; 2],
    /// The words that come before a seat's number.
    pub seat_cues: Vec<String>,
}

impl Patterns {
    pub fn new(rules: &Rules) -> Self {
        let glyphs = [rules.words.in_basket.clone(), rules.words.on_tree.clone()];
        let mut patterns = Self {
            all: Vec::new(),
            words: Vec::new(),
            glyphs,
            seat_cues: Vec::new(),
        };
        for (id, message) in rules.messages.iter().enumerate() {
            let mut wordings = [true, false]
                .map(|human| (message.wording(human), Some(human)))
                .to_vec();
            if wordings[0].0 == wordings[1].0 {
                wordings = vec![(wordings[0].0, None)];
            }
            wordings.extend(message.accept.iter().map(|wording| (Some(wording), None)));
            patterns.words.push(Vec::new());
            for (wording, human) in wordings
                .into_iter()
                .filter_map(|(wording, human)| Some((wording?, human)))
            {
                patterns.add(rules, id, wording, human);
            }
        }
        patterns
            .all
            .retain(|pattern| !pattern.atoms.is_empty() || !pattern.tail.is_empty());
        patterns
            .all
            .sort_by_key(|pattern| std::cmp::Reverse(pattern.letters));
        patterns.all.truncate(u16::MAX.into());
        patterns
    }

    fn add(&mut self, rules: &Rules, id: MessageId, wording: &Template, human: Option<bool>) {
        let message = &rules.messages[id];
        let text = |at: usize| {
            if let Some(Part::Text(text)) = wording.0.get(at) {
                text.as_str()
            } else {
                ""
            }
        };
        let marks = |text: &str| text.replace(char::is_whitespace, "");
        let trailing = |text: &str| {
            marks(
                text.rsplit(char::is_alphanumeric)
                    .next()
                    .unwrap_or_default(),
            )
        };
        let mut atoms = Vec::new();
        for (at, part) in wording.0.iter().enumerate() {
            match part {
                Part::Text(text) if key(text).is_empty() => {}
                Part::Text(text) => atoms.push(Atom::Letters(vec![key(text)])),
                Part::Plural(_, forms) => {
                    atoms.push(Atom::Letters(forms.iter().map(|form| key(form)).collect()))
                }
                Part::Slot(slot) => {
                    let (field, before) = (message.slots[*slot].field, text(at.wrapping_sub(1)));
                    let after = marks(
                        text(at + 1)
                            .split(char::is_alphanumeric)
                            .next()
                            .unwrap_or_default(),
                    );
                    atoms.push(Atom::Slot {
                        slot: *slot,
                        field,
                        before: trailing(before),
                        after,
                    });
                    let cue = Words::of(before).plain().last().map(str::to_owned);
                    self.seat_cues.extend(
                        cue.filter(|cue| field == Field::Seat && !self.seat_cues.contains(cue)),
                    );
                }
            }
        }
        let (all_text, last): (String, _) = (
            (0..wording.0.len()).map(text).collect(),
            text(wording.0.len() - 1),
        );
        let is_prompt = match Flow::of(id) {
            Some(flow) => {
                flow.is_question() || matches!(flow, Flow::BeforeSpin | Flow::AfterStandings)
            }
            None => {
                last.ends_with([' ', '?', ':', '>'])
                    || rules.scripts.iter().any(|script| {
                        script
                            .text
                            .contains(&format!("choose(\"{}\"", message.name))
                    })
            }
        };
        self.words[id].push(Words::of(&all_text));
        self.all.push(Pattern {
            message: id,
            human,
            is_prompt,
            letters: key(&all_text).len(),
            atoms,
            tail: trailing(last),
        });
    }

    pub fn get(&self, pattern: u16) -> &Pattern {
        &self.all[usize::from(pattern)]
    }

    /// How like one of a message's wordings some words are, from 0 to 1.
    pub fn likeness(&self, words: &Words, message: MessageId) -> f64 {
        self.words[message]
            .iter()
            .map(|wording| words.likeness(wording))
            .fold(0.0, f64::max)
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words
            .iter()
            .flatten()
            .any(|words| words.plain().any(|known| known == word))
    }

    /// The fullest pattern that fits from `start`, and where it ends. Any but a prompt must end where `may_end` allows.
    pub fn find(
        &self,
        text: &str,
        start: usize,
        wanted: impl Fn(&Pattern) -> bool,
        may_end: &dyn Fn(usize) -> bool,
    ) -> Option<(u16, usize)> {
        let first = text[start..]
            .chars()
            .take_while(|&c| c != '\n')
            .find(|c| c.is_alphanumeric())
            .and_then(|c| c.to_lowercase().next());
        (0..)
            .zip(&self.all)
            .filter(|(_, pattern)| pattern.may_start(first) && wanted(pattern))
            .find_map(|(number, pattern)| {
                let mut attempt = Attempt::new(pattern, &self.glyphs, text, may_end);
                attempt.fit(0, start).map(|end| (number, end))
            })
    }

    /// What stands in each slot, if all of `text` is a wording of `message`.
    pub fn slots<'t>(&self, message: MessageId, text: &'t str) -> Option<Vec<(usize, &'t str)>> {
        self.all
            .iter()
            .filter(|pattern| pattern.message == message)
            .find_map(|pattern| {
                let may_end = &|end: usize| !text[end..].contains(char::is_alphanumeric);
                let mut attempt = Attempt::new(pattern, &self.glyphs, text, may_end);
                attempt.fit(0, 0).filter(|&end| may_end(end))?;
                Some(
                    attempt
                        .slots
                        .into_iter()
                        .rev()
                        .filter_map(|(atom, span)| pattern.atoms[atom].filling(text, span))
                        .collect(),
                )
            })
    }
}
