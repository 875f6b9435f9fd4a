//! Recognises the rules' messages in text.
//!
//! Recognising loosely and judging strictly is what tells a slip in the wording from a wrong fact.

use super::fitting::Fitting;
use super::pattern::{Pattern, text_at};
use super::phrase::Phrase;
use crate::check::Cues;
use crate::engine::rules::{Field, Flow, Message, MessageId, Part, PlayerKind, Rules, Template};
use crate::engine::text::same_word;

pub struct Patterns {
    /// Those with the most letters first.
    all: Vec<Pattern>,
    /// The words of each message, for each of its wordings.
    words: Vec<Vec<Phrase>>,
    glyphs: [String; 2],
    /// The words that come before a seat's number.
    pub seat_cues: Vec<String>,
    pub cues: Cues,
}

impl Patterns {
    /// `questions` names the script's messages that are prompts.
    pub fn new(rules: &Rules, questions: &[String], cues: Cues) -> Self {
        let glyphs = [
            rules.dialogue.in_basket.clone(),
            rules.dialogue.on_tree.clone(),
        ];
        let mut patterns = Self {
            all: Vec::new(),
            words: Vec::new(),
            glyphs,
            seat_cues: Vec::new(),
            cues,
        };
        for id in rules.message_ids() {
            let message = &rules.messages[id];
            let is_prompt = match Flow::of(id) {
                Some(flow) => flow.is_question() || flow.is_pause(),
                None => {
                    message.has(Field::Options)
                        || questions.iter().any(|name| same_word(name, &message.name))
                }
            };
            let mut words = Vec::new();
            for (wording, kind) in wordings(message) {
                patterns
                    .all
                    .push(Pattern::new(id, message, wording, kind, is_prompt));
                patterns.note_seat_cues(message, wording);
                let text: String = (0..wording.0.len())
                    .map(|index| text_at(wording, index))
                    .collect();
                words.push(Phrase::of(&text));
            }
            patterns.words.push(words);
        }
        patterns
            .all
            .retain(|pattern| !pattern.atoms.is_empty() || !pattern.tail.is_empty());
        patterns
            .all
            .sort_by_key(|pattern| std::cmp::Reverse(pattern.letters));
        patterns
    }

    fn note_seat_cues(&mut self, message: &Message, wording: &Template) {
        for pair in wording.0.windows(2) {
            if let [Part::Text(before), Part::Placeholder(place, _)] = pair
                && message.placeholders[*place].field == Field::Seat
                && let Some(cue) = Phrase::of(before).words().last()
                && !self.seat_cues.iter().any(|known| known == cue)
            {
                self.seat_cues.push(cue.to_owned());
            }
        }
    }

    pub fn numbers_a_seat(&self, phrase: &Phrase) -> bool {
        phrase.numbers_after(&self.seat_cues).next().is_some()
    }

    /// Whether a message has words enough to be known by.
    pub fn is_sure(&self, message: MessageId) -> bool {
        self.all
            .iter()
            .all(|pattern| pattern.message != message || pattern.is_sure())
    }

    pub fn is_prompt(&self, message: MessageId) -> bool {
        self.all
            .iter()
            .any(|pattern| pattern.message == message && pattern.is_prompt)
    }

    /// How like one of a message's wordings a phrase is, from 0 to 1.
    pub fn likeness(&self, phrase: &Phrase, message: MessageId) -> f64 {
        let wordings = self.words[message.index()]
            .iter()
            .filter(|words| words.words().next().is_some());
        wordings
            .map(|wording| phrase.likeness(wording))
            .fold(0.0, f64::max)
    }

    /// The fullest pattern that fits from `start`, and where it ends. Any but a prompt must end
    /// where `may_end` allows.
    pub fn find(
        &self,
        text: &str,
        start: usize,
        wanted: impl Fn(&Pattern) -> bool,
        may_end: &dyn Fn(usize) -> bool,
    ) -> Option<(&Pattern, usize)> {
        let mut line = text[start..].chars().take_while(|&c| c != '\n');
        let first = line
            .find(|c| c.is_alphanumeric())
            .and_then(|c| c.to_lowercase().next());
        let mut candidates = self
            .all
            .iter()
            .filter(|pattern| pattern.may_start(first) && wanted(pattern));
        candidates.find_map(|pattern| {
            Some((
                pattern,
                Fitting::new(pattern, &self.glyphs, text, may_end).fit(0, start)?,
            ))
        })
    }

    /// The prompt that all of `text` is a wording of.
    pub fn prompt(&self, text: &str) -> Option<MessageId> {
        let (pattern, end) = self.find(text, 0, |pattern| pattern.is_prompt, &|end| {
            end == text.len()
        })?;
        (end == text.len()).then_some(pattern.message)
    }

    /// What stands for each placeholder, if all of `text` is a wording of `message`.
    pub fn fillings<'t>(&self, message: MessageId, text: &'t str) -> Option<Vec<(usize, &'t str)>> {
        let may_end = &|end: usize| !text[end..].contains(char::is_alphanumeric);
        self.all
            .iter()
            .filter(|pattern| pattern.message == message)
            .find_map(|pattern| {
                let mut fitting = Fitting::new(pattern, &self.glyphs, text, may_end);
                fitting.fit(0, 0).filter(|&end| may_end(end))?;
                let blanks = fitting.blanks.into_iter().rev();
                Some(
                    blanks
                        .filter_map(|(atom, span)| pattern.atoms[atom].filling(text, span))
                        .collect(),
                )
            })
    }
}

/// Each wording of a message, with the kind of player that it is for if not for both.
fn wordings(message: &Message) -> Vec<(&Template, Option<PlayerKind>)> {
    let is_shared = message.wording(PlayerKind::Human) == message.wording(PlayerKind::Computer);
    let kinds = if is_shared {
        &PlayerKind::BOTH[..1]
    } else {
        &PlayerKind::BOTH
    };
    let own = kinds
        .iter()
        .filter_map(|&kind| Some((message.wording(kind)?, (!is_shared).then_some(kind))));
    own.chain(message.accept.iter().map(|wording| (wording, None)))
        .collect()
}
