//! Recognises the rules' sentences in a transcript.
//!
//! Case, spacing and punctuation are ignored, but every word must be there, and the sentence must be
//! whole. So what a recognised sentence states is a fact, and anything else is only text.

use std::ops::Range;

use smallvec::SmallVec;

use super::pattern::{Hole, Sentence, Slot, sentences};
use super::words::{Word, word_from, words};
use crate::engine::rules::{About, ByKind, Field, MessageId, PlayerKind, Role, Rules, When};
use crate::engine::text::same_word;

/// A pattern with fewer words of its own than this would fit too much if its holes took any text.
const TELLING_WORDS: usize = 2;
/// The most words that a hole takes, unless they are a known name.
const LONGEST_FILLING: usize = 24;

pub struct Phrasebook {
    patterns: Vec<Pattern>,
    faces: Vec<String>,
    kinds: Vec<String>,
    glyphs: String,
}

struct Pattern {
    slots: Vec<Slot>,
    own_words: usize,
    usages: Vec<Usage>,
}

/// One place in the rules' messages where a pattern stands.
pub struct Usage {
    pub message: MessageId,
    pub when: When,
    /// Whose wording it is in.
    pub kinds: ByKind<bool>,
    /// Its place among the wording's sentences.
    pub sentence: usize,
    /// Whether an answer is typed after it.
    pub is_prompt: bool,
    /// The message's placeholder for each hole.
    pub placeholders: Vec<usize>,
}

/// A sentence that was recognised.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub pattern: usize,
    /// From its first word to its last.
    pub span: Range<usize>,
    /// What stands in each hole.
    pub fillings: SmallVec<[Range<usize>; 4]>,
}

/// One attempt to fit patterns to a text.
struct Fitting<'a> {
    book: &'a Phrasebook,
    text: &'a str,
    /// `None` while the players are not yet known.
    names: Option<&'a [String]>,
    fillings: SmallVec<[Range<usize>; 4]>,
}

impl Phrasebook {
    /// `questions` names the script's messages that are prompts.
    pub fn new(rules: &Rules, questions: &[String]) -> Self {
        let vocabulary = &rules.words;
        let mut book = Self {
            patterns: Vec::new(),
            faces: rules.faces.iter().map(|face| face.name.clone()).collect(),
            kinds: PlayerKind::BOTH
                .map(|kind| vocabulary.kinds[kind].clone())
                .to_vec(),
            glyphs: format!("{}{}", vocabulary.in_basket, vocabulary.on_tree),
        };
        for id in rules.message_ids() {
            let message = &rules.messages[id];
            if message.when == When::Never {
                continue;
            }
            let is_prompt = message.pauses
                || Role::of(id).is_some_and(Role::is_question)
                || message.has(Field::Options)
                || message.is_scripts()
                    && questions.iter().any(|name| same_word(name, &message.name));
            for kind in PlayerKind::BOTH {
                let prompts = message
                    .wording(kind)
                    .into_iter()
                    .chain(&message.accept)
                    .map(|wording| (wording, is_prompt));
                for (wording, is_prompt) in
                    prompts.chain(message.retry.iter().map(|wording| (wording, false)))
                {
                    for split in sentences(message, wording) {
                        let count = split.len();
                        for (place, sentence) in split.into_iter().enumerate() {
                            book.add(
                                (id, message.when),
                                kind,
                                place,
                                is_prompt && place + 1 == count,
                                sentence,
                            );
                        }
                    }
                }
            }
        }
        book
    }

    /// Sentences with the same words share one pattern, whatever their placeholders are.
    fn add(
        &mut self,
        (message, when): (MessageId, When),
        kind: PlayerKind,
        place: usize,
        is_prompt: bool,
        sentence: Sentence,
    ) {
        let is_alike =
            |(a, b): (&Slot, &Slot)| a == b || matches!((a, b), (Slot::Hole(_), Slot::Hole(_)));
        let has_same_words = |pattern: &Pattern| {
            pattern.slots.len() == sentence.slots.len()
                && pattern.slots.iter().zip(&sentence.slots).all(is_alike)
        };
        let index = self
            .patterns
            .iter()
            .position(has_same_words)
            .unwrap_or_else(|| {
                let own_words = sentence.slots.len() - sentence.placeholders.len();
                self.patterns.push(Pattern {
                    slots: sentence.slots.clone(),
                    own_words,
                    usages: Vec::new(),
                });
                self.patterns.len() - 1
            });
        let pattern = &mut self.patterns[index];
        for (slot, other) in pattern.slots.iter_mut().zip(&sentence.slots) {
            if slot != other {
                *slot = Slot::Hole(Hole::Anything);
            }
        }
        let is_same = |usage: &&mut Usage| {
            (usage.message, usage.sentence, &usage.placeholders)
                == (message, place, &sentence.placeholders)
        };
        let kinds = ByKind::new(kind.is_human(), !kind.is_human());
        match pattern.usages.iter_mut().find(is_same) {
            Some(usage) => {
                usage.kinds = ByKind::new(
                    usage.kinds.human || kinds.human,
                    usage.kinds.computer || kinds.computer,
                )
            }
            None => pattern.usages.push(Usage {
                message,
                when,
                kinds,
                sentence: place,
                is_prompt,
                placeholders: sentence.placeholders,
            }),
        }
    }

    pub fn usages(&self, phrase: &Phrase) -> &[Usage] {
        &self.patterns[phrase.pattern].usages
    }

    /// How a phrase stands in one of the dialogue's messages, if it does.
    pub fn dialogue_usage(&self, phrase: &Phrase) -> Option<&Usage> {
        self.usages(phrase)
            .iter()
            .find(|usage| usage.when != When::Script)
    }

    /// The first sentence that starts at or after byte `from`. `names` are the players', if they are known.
    pub fn next(&self, text: &str, from: usize, names: Option<&[String]>) -> Option<Phrase> {
        let mut fitting = Fitting {
            book: self,
            text,
            names,
            fillings: SmallVec::new(),
        };
        let mut word = word_from(text, from)?;
        loop {
            if let Some(phrase) = fitting.longest_at(&word) {
                return Some(phrase);
            }
            word = word_from(text, word.span.end)?;
            while !word.opens_sentence {
                word = word_from(text, word.span.end)?;
            }
        }
    }

    /// Every sentence from byte `from` on.
    pub fn all<'a>(
        &'a self,
        text: &'a str,
        from: usize,
        names: Option<&'a [String]>,
    ) -> impl Iterator<Item = Phrase> + 'a {
        std::iter::successors(self.next(text, from, names), move |last| {
            self.next(text, last.span.end, names)
        })
    }
}

impl Usage {
    /// What a phrase has in place of a field of this message.
    pub fn filling<'a>(
        &self,
        field: Field,
        phrase: &Phrase,
        rules: &Rules,
        text: &'a str,
    ) -> Option<&'a str> {
        Some(&text[self.span(field, phrase, rules)?])
    }

    pub(super) fn span(
        &self,
        field: Field,
        phrase: &Phrase,
        rules: &Rules,
    ) -> Option<Range<usize>> {
        let placeholders = &rules.messages[self.message].placeholders;
        let hole = self.placeholders.iter().position(|&index| {
            placeholders[index].field == field && placeholders[index].about == About::Speaker
        })?;
        Some(phrase.fillings[hole].clone())
    }
}

impl Fitting<'_> {
    /// Of the patterns that fit from this word on, the one with most words of its own, and then most holes.
    fn longest_at(&mut self, first: &Word) -> Option<Phrase> {
        let mut best: Option<((usize, usize), Phrase)> = None;
        let second = word_from(self.text, first.span.end);
        for (index, pattern) in self.book.patterns.iter().enumerate() {
            let differs = |slot: &Slot, word: Option<&Word>| matches!(slot, Slot::Word(due) if word.is_none_or(|word| !same_word(due, word.text)));
            let is_hopeless = match &pattern.slots[..] {
                [one @ Slot::Word(_), two, ..] => {
                    differs(one, Some(first)) || differs(two, second.as_ref())
                }
                slots => differs(&slots[0], Some(first)),
            };
            if is_hopeless
                || best
                    .as_ref()
                    .is_some_and(|(size, _)| *size >= (pattern.own_words, pattern.slots.len()))
            {
                continue;
            }
            self.fillings.clear();
            let end = self.fit(pattern, &pattern.slots, first.span.start);
            if let Some(end) = end.filter(|&end| end > first.span.start) {
                let phrase = Phrase {
                    pattern: index,
                    span: first.span.start..end,
                    fillings: self.fillings.clone(),
                };
                best = Some(((pattern.own_words, pattern.slots.len()), phrase));
            }
        }
        best.map(|(_, phrase)| phrase)
    }

    /// Where `slots` end, if they fit the text from byte `at` up to the end of a sentence.
    fn fit(&mut self, pattern: &Pattern, slots: &[Slot], at: usize) -> Option<usize> {
        let next = word_from(self.text, at);
        match slots {
            [] => {
                let is_prompt = pattern.usages.iter().any(|usage| usage.is_prompt);
                (is_prompt || next.is_none_or(|word| word.opens_sentence)).then_some(at)
            }
            [Slot::Word(_)] if self.may_stop_short(pattern, at, next.as_ref()) => Some(at),
            [Slot::Word(due), rest @ ..] => {
                let word = next
                    .filter(|word| same_word(due, word.text) || self.is_singular(word, due, at))?;
                self.fit(pattern, rest, word.span.end)
            }
            [Slot::Hole(hole), rest @ ..] => {
                let start = next.map_or(at, |word| word.span.start);
                let mut ends = self.ends_of(*hole, pattern, at);
                // After a player's name, one word of its own is enough to tell a line such as `Ann rolls: L . C`.
                if rest.is_empty()
                    && *hole == Hole::Anything
                    && pattern.own_words > 0
                    && pattern.slots[0] == Slot::Hole(Hole::Name)
                {
                    ends.push(
                        self.text[at..]
                            .find('\n')
                            .map_or(self.text.len(), |end| at + end),
                    );
                }
                ends.into_iter().find_map(|end| {
                    self.fillings.push(start.min(end)..end);
                    let fitted = self.fit(pattern, rest, end);
                    if fitted.is_none() {
                        self.fillings.pop();
                    }
                    fitted
                })
            }
        }
    }

    /// Whether the sentence ends at a number and leaves out its unit, as `You now have 3.` does.
    fn may_stop_short(&self, pattern: &Pattern, at: usize, next: Option<&Word>) -> bool {
        let follows_a_number = matches!(pattern.slots[..], [.., Slot::Hole(Hole::Number), _]);
        let is_closed = self.text[at..].starts_with(['.', '!', '\n']);
        follows_a_number
            && is_closed
            && pattern.own_words > TELLING_WORDS + 1
            && next.is_none_or(|word| word.opens_sentence)
    }

    /// Whether it is `cherry` after a 1, where the rules print `1 cherries`.
    fn is_singular(&self, word: &Word, due: &str, at: usize) -> bool {
        let follows_one = self
            .fillings
            .last()
            .is_some_and(|last| last.end == at && &self.text[last.clone()] == "1");
        follows_one && is_singular_of(word.text, due)
    }

    /// Each place at which a hole that starts at `at` could end, the likeliest first.
    fn ends_of(&self, hole: Hole, pattern: &Pattern, at: usize) -> SmallVec<[usize; 4]> {
        let among = |known: &[String]| {
            SmallVec::from_iter(known.iter().filter_map(|known| self.end_of(known, at)))
        };
        let number = word_from(self.text, at)
            .filter(|word| word.text.ends_with(|c: char| c.is_ascii_digit()));
        match hole {
            Hole::Number => number.map(|word| word.span.end).into_iter().collect(),
            Hole::Face => among(&self.book.faces),
            Hole::Kind => among(&self.book.kinds),
            Hole::Picture => [self.end_of_picture(at)].into_iter().collect(),
            Hole::Name | Hole::Anything => {
                let mut ends = among(self.names.unwrap_or_default());
                if pattern.own_words >= TELLING_WORDS
                    || self.names.is_none() && pattern.own_words > 0
                {
                    ends.extend(self.ends_in_line(at).take(LONGEST_FILLING));
                } else if hole == Hole::Anything {
                    ends.extend(number.map(|word| word.span.end));
                }
                ends
            }
        }
    }

    /// Where the words of `known` end, if they come next.
    fn end_of(&self, known: &str, at: usize) -> Option<usize> {
        words(known).try_fold(at, |at, due| {
            let word = word_from(self.text, at).filter(|word| same_word(word.text, due.text))?;
            Some(word.span.end)
        })
    }

    /// The ends of the next words, up to the end of this line or sentence.
    fn ends_in_line(&self, at: usize) -> impl Iterator<Item = usize> {
        let after = |word: &Word| {
            let next = word_from(self.text, word.span.end)?;
            let gap = &self.text[word.span.end..next.span.start];
            (!gap.contains(['\n', '!', '?']) && !gap.contains(". ")).then_some(next)
        };
        let first =
            word_from(self.text, at).filter(|word| !self.text[at..word.span.start].contains('\n'));
        std::iter::successors(first, after).map(|word| word.span.end)
    }

    /// A picture drawn with the wrong letter is still a picture.
    fn end_of_picture(&self, mut at: usize) -> usize {
        while let Some(word) = word_from(self.text, at) {
            let is_ours = word.text.chars().all(|c| self.book.glyphs.contains(c));
            let is_one_letter = word.text.chars().all(|c| word.text.starts_with(c));
            if !is_ours && (word.opens_line || !is_one_letter) {
                break;
            }
            at = word.span.end;
        }
        at
    }
}

/// Whether two words differ only as `cherry` and `cherries` do.
pub fn is_singular_of(one: &str, many: &str) -> bool {
    const LONGEST_ENDING: usize = 3;
    let stem = one
        .bytes()
        .zip(many.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    one.len() < many.len()
        && stem + 1 >= one.len()
        && stem + LONGEST_ENDING >= many.len()
        && stem > 1
}
