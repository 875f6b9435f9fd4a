//! Recognises the sentences of the rules' messages in a transcript.
//!
//! Each sentence becomes a pattern of fixed words and holes. `You now have {basket} cherries.` gives the words
//! `You now have`, a hole for a number, and the word `cherries`. A match in a transcript is a phrase, and the text in
//! each hole is a filling. Holes are matched by backtracking.
//!
//! Case, spacing and punctuation are ignored, but the words must be there and must make up a whole sentence. So the
//! fillings of a phrase can be trusted as what the program stated.

use std::ops::Range;

use smallvec::SmallVec;

use super::pattern::{Hole, Sentence, Slot, sentences};
use super::words::{Word, end_of_words, word_from};
use crate::engine::rules::{About, ByKind, Field, MessageId, PlayerKind, Role, Rules, When};
use crate::engine::text::same_word;

/// A pattern needs this many fixed words before its holes may take arbitrary text. With fewer it would match too much.
const DISTINCTIVE_WORDS: usize = 2;
/// The most words that a hole takes, unless they are a known name.
const LONGEST_FILLING: usize = 24;

pub struct LineMatcher {
    patterns: Vec<Pattern>,
    faces: Vec<String>,
    kinds: Vec<String>,
    glyphs: String,
}

struct Pattern {
    slots: Vec<Slot>,
    /// How many of the slots are fixed words.
    own_words: usize,
    usages: Vec<Usage>,
}

/// One use of a pattern in the rules' messages. Several messages may share a sentence, and so a pattern.
pub struct Usage {
    pub message: MessageId,
    pub when: When,
    /// The kinds of player whose wording has the sentence.
    pub kinds: ByKind<bool>,
    /// The sentence's index within the wording.
    pub sentence: usize,
    /// Whether an answer is typed after it.
    pub is_prompt: bool,
    /// For each hole, the index of the message's placeholder.
    pub placeholders: Vec<usize>,
}

/// A sentence that was recognised.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub pattern: usize,
    /// The bytes from the phrase's first word to its last.
    pub span: Range<usize>,
    /// The bytes that fill each hole.
    pub fillings: SmallVec<[Range<usize>; 4]>,
}

/// The working state of one search for a phrase.
struct MatchAttempt<'a> {
    matcher: &'a LineMatcher,
    text: &'a str,
    /// `None` while the players are not yet known.
    names: Option<&'a [String]>,
    fillings: SmallVec<[Range<usize>; 4]>,
}

impl LineMatcher {
    /// Builds the patterns for every message that may be printed. `questions` names the script's messages that are
    /// prompts.
    pub fn new(rules: &Rules, questions: &[String]) -> Self {
        let vocabulary = &rules.words;
        let mut matcher = Self {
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
                || message.is_from_script()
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
                            matcher.add(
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
        matcher
    }

    /// Adds a sentence. Sentences with the same words share one pattern, and a hole whose type differs between them
    /// takes anything.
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

    /// Whether `test` holds for every use of the phrase. Several messages may share a sentence.
    pub fn is_always(&self, phrase: &Phrase, test: impl Fn(&Usage) -> bool) -> bool {
        self.usages(phrase).iter().all(test)
    }

    /// Whether only scripts print the phrase, so that it tells of a spin or a move.
    pub fn is_from_script(&self, phrase: &Phrase) -> bool {
        self.dialogue_usage(phrase).is_none()
    }

    /// Returns the phrase's first use in a message of the dialogue, or `None` if only scripts print it.
    pub fn dialogue_usage(&self, phrase: &Phrase) -> Option<&Usage> {
        self.usages(phrase)
            .iter()
            .find(|usage| usage.when != When::Script)
    }

    /// Returns the first phrase that starts at or after byte `from`. `names` are the players' names, if they are known.
    pub fn next(&self, text: &str, from: usize, names: Option<&[String]>) -> Option<Phrase> {
        let mut attempt = MatchAttempt {
            matcher: self,
            text,
            names,
            fillings: SmallVec::new(),
        };
        let mut word = word_from(text, from)?;
        loop {
            if let Some(phrase) = attempt.longest_at(&word) {
                return Some(phrase);
            }
            word = word_from(text, word.span.end)?;
            while !word.opens_sentence {
                word = word_from(text, word.span.end)?;
            }
        }
    }

    /// Returns every phrase from byte `from` on.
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
    /// Returns the text that a phrase has in place of one of this message's fields, such as the round's number.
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
            placeholders[index].field == field && placeholders[index].about == About::Subject
        })?;
        Some(phrase.fillings[hole].clone())
    }
}

impl MatchAttempt<'_> {
    /// Returns the best match that starts at this word: the pattern with the most fixed words, and then the most holes.
    fn longest_at(&mut self, first: &Word) -> Option<Phrase> {
        let mut best: Option<((usize, usize), Phrase)> = None;
        let second = word_from(self.text, first.span.end);
        for (index, pattern) in self.matcher.patterns.iter().enumerate() {
            let differs = |slot: &Slot, word: Option<&Word>| match slot {
                Slot::Word(expected) => word.is_none_or(|word| !same_word(expected, word.text)),
                Slot::Hole(_) => false,
            };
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

    /// Matches `slots` against the text from byte `at`, and returns where they end. Unless the pattern is a prompt,
    /// they must end where a sentence does.
    fn fit(&mut self, pattern: &Pattern, slots: &[Slot], at: usize) -> Option<usize> {
        let next = word_from(self.text, at);
        match slots {
            [] => {
                let is_prompt = pattern.usages.iter().any(|usage| usage.is_prompt);
                (is_prompt || next.is_none_or(|word| word.opens_sentence)).then_some(at)
            }
            [Slot::Word(_)] if self.may_stop_short(pattern, at, next.as_ref()) => Some(at),
            [Slot::Word(expected), rest @ ..] => {
                let word = next.filter(|word| {
                    same_word(expected, word.text) || self.is_singular(word, expected, at)
                })?;
                self.fit(pattern, rest, word.span.end)
            }
            [Slot::Hole(hole), rest @ ..] => {
                let start = next.as_ref().map_or(at, |word| word.span.start);
                let mut ends = self.ends_of(*hole, pattern, at, next.as_ref());
                // In a line such as `Ann rolls: L . C`, a name and one fixed word identify the sentence, so the last
                // hole may take the rest of the line.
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
            && pattern.own_words > DISTINCTIVE_WORDS + 1
            && next.is_none_or(|word| word.opens_sentence)
    }

    /// Whether `word` follows a 1 and is the singular of `expected`, as in `1 cherry` where the rules print
    /// `1 cherries`.
    fn is_singular(&self, word: &Word, expected: &str, at: usize) -> bool {
        let follows_one = self
            .fillings
            .last()
            .is_some_and(|last| last.end == at && &self.text[last.clone()] == "1");
        follows_one && is_singular_of(word.text, expected)
    }

    /// Returns each byte at which a hole that starts at `at` could end, the likeliest first.
    fn ends_of(
        &self,
        hole: Hole,
        pattern: &Pattern,
        at: usize,
        next: Option<&Word>,
    ) -> SmallVec<[usize; 8]> {
        let among = |known: &[String]| {
            SmallVec::from_iter(
                known
                    .iter()
                    .filter_map(|known| self.end_of(known, at, next)),
            )
        };
        let number = next.filter(|word| word.text.ends_with(|c: char| c.is_ascii_digit()));
        match hole {
            Hole::Number => number.map(|word| word.span.end).into_iter().collect(),
            Hole::Face => among(&self.matcher.faces),
            Hole::Kind => among(&self.matcher.kinds),
            Hole::Picture => [self.end_of_picture(at)].into_iter().collect(),
            Hole::Name | Hole::Anything => {
                let mut ends = among(self.names.unwrap_or_default());
                if pattern.own_words >= DISTINCTIVE_WORDS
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

    /// Returns where the words of `known` end, if they come next. `next` is the first word after `at`.
    fn end_of(&self, known: &str, at: usize, next: Option<&Word>) -> Option<usize> {
        // A name may be all punctuation, or empty where a program never waited for it.
        if !known.contains(char::is_alphanumeric) {
            return Some(at);
        }
        end_of_words(self.text, next?, known)
    }

    /// Returns the end of each word from `at` to the end of this line or sentence.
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

    /// Returns where a picture that starts at `at` ends. A picture drawn with the wrong letter is accepted too.
    fn end_of_picture(&self, mut at: usize) -> usize {
        while let Some(word) = word_from(self.text, at) {
            let is_ours = word.text.chars().all(|c| self.matcher.glyphs.contains(c));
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
