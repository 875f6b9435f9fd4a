//! Text in a student's own words, and the facts that the rules' cues find in it.

use smallvec::SmallVec;

use super::key;
use crate::check::Cues;
use crate::engine::rules::{ByKind, Faces, Flow, PlayerKind, Rules, Seats};
use crate::engine::text::same_word;
use crate::engine::transcript::{Cast, is_minus};

/// Enough for any message, and a bound on the work that one line can cause.
const LONGEST: usize = 2_000;
/// How many words may stand between a cue and its number or name, as in "rounds played: 5".
const REACH: usize = 2;
/// What may follow a face's name in a word for it.
const ENDINGS: [&str; 3] = ["", "s", "ed"];

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Word(String),
    Number(i64),
    /// A name, which several seats may share.
    Name(Seats),
    /// The end of a clause.
    Stop,
}

#[derive(Clone, Default)]
pub struct Phrase(Vec<Token>);

impl Phrase {
    pub fn of(text: &str) -> Self {
        let mut phrase = Self::default();
        phrase.add(text, &Cast::default());
        phrase
    }

    pub fn add(&mut self, text: &str, cast: &Cast) {
        let text = &text[..text.floor_char_boundary(LONGEST)];
        let mut at = 0;
        while at < text.len() {
            let (token, length) = next_token(text, at, cast);
            self.0.extend(token);
            at += length;
        }
        self.0.push(Token::Stop);
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|token| match token {
            Token::Word(word) => Some(word.as_str()),
            _ => None,
        })
    }

    pub fn names(&self) -> Seats {
        self.0.iter().fold(Seats::NONE, |all, token| match token {
            Token::Name(seats) => all | *seats,
            _ => all,
        })
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.placed_numbers().map(|(_, number)| number)
    }

    fn placed_numbers(&self) -> impl DoubleEndedIterator<Item = (usize, i64)> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(at, token)| match token {
                Token::Number(number) => Some((at, *number)),
                _ => None,
            })
    }

    /// The faces that it names in words, as `spill` or `spilled` does.
    pub fn faces(&self, rules: &Rules) -> Faces {
        let is_form_of = |word: &str, name: &str| {
            let mut stems = ENDINGS
                .iter()
                .filter_map(|ending| word.strip_suffix(ending));
            stems.any(|stem| same_word(stem, name))
        };
        let is_named = |name: &str| self.words().any(|word| is_form_of(word, name));
        rules
            .live_faces()
            .filter(|&face| is_named(&rules.faces[face].name))
            .collect()
    }

    /// The same without the words for the kinds of player.
    pub fn without(&self, kinds: &ByKind<String>) -> Self {
        let is_kind =
            |word: &str| same_word(word, &kinds.human) || same_word(word, &kinds.computer);
        let is_kept = |token: &&Token| !matches!(token, Token::Word(word) if is_kind(word));
        Self(self.0.iter().filter(is_kept).cloned().collect())
    }

    /// The length of the longest of `cues` that ends just before token `end`.
    fn cue_before(&self, end: usize, cues: &[String]) -> Option<usize> {
        let length = |cue: &String| {
            let mut before = self.0.get(..end)?.iter().rev();
            let mut words = cue.rsplit(' ');
            let fits = words
                .all(|word| matches!(before.next(), Some(Token::Word(found)) if found == word));
            fits.then(|| cue.split(' ').count())
        };
        cues.iter().filter_map(length).max()
    }

    /// Whether one of `cues` ends shortly before token `at`, in the same clause.
    fn follows_cue(&self, at: usize, cues: &[String]) -> bool {
        let only_words_from = |end: usize| {
            self.0[end..at]
                .iter()
                .all(|token| matches!(token, Token::Word(_)))
        };
        (at.saturating_sub(REACH)..=at)
            .any(|end| self.cue_before(end, cues).is_some() && only_words_from(end))
    }

    pub fn has(&self, cues: &[String]) -> bool {
        (1..=self.0.len()).any(|end| self.cue_before(end, cues).is_some())
    }

    pub fn numbers_after(&self, cues: &[String]) -> impl Iterator<Item = i64> {
        let cued = self
            .placed_numbers()
            .filter(|&(at, _)| self.cue_before(at, cues).is_some());
        cued.map(|(_, number)| number)
    }

    /// Its numbers, without those that one of `labels` marks, as in "basket 8, tree 2".
    pub fn numbers_without(&self, labels: &[String]) -> Vec<i64> {
        // In "2 on the tree | 8 in the basket" a label belongs to the number before it.
        let last = self.0.iter().rfind(|token| **token != Token::Stop);
        let labels_lead = matches!(last, Some(Token::Number(_)));
        let is_labelled = |at: usize| labels_lead && self.cue_before(at, labels).is_some();
        let kept = self.placed_numbers().filter(|&(at, _)| !is_labelled(at));
        kept.map(|(_, number)| number).collect()
    }

    /// The last number that one of `cues` gives as the basket, and not as the tree's or a hazard's.
    pub fn total(&self, cues: &[String], rules: &Rules, all: &Cues) -> Option<i64> {
        let is_word = |token: &&Token| matches!(token, Token::Word(_));
        let is_total = |&(at, _): &(usize, i64)| {
            let Some(length) = self.cue_before(at, cues) else {
                return false;
            };
            let clause_start = at - self.0[..at].iter().rev().take_while(is_word).count();
            let clause_end = at + 1 + self.0[at + 1..].iter().take_while(is_word).count();
            let subject = self.0[clause_start..at - length].last();
            let is_a_hazards =
                matches!(subject, Some(Token::Word(word)) if rules.face(word).is_some());
            let is_denied = (clause_start + 1..=clause_end)
                .any(|end| self.cue_before(end, &all.not_total).is_some());
            !is_a_hazards && !is_denied
        };
        self.placed_numbers()
            .rfind(is_total)
            .map(|(_, number)| number)
    }

    /// The length that it gives the game, as in "after 5 rounds".
    pub fn length(&self, cues: &Cues) -> Option<i64> {
        let mut numbers = self.placed_numbers();
        numbers
            .find(|&(at, _)| self.cue_before(at + 2, &cues.rounds).is_some())
            .map(|(_, number)| number)
    }

    /// The number of rounds that it claims, in any form.
    pub fn rounds(&self, cues: &Cues) -> Option<i64> {
        let after_cue = self
            .placed_numbers()
            .find(|&(at, _)| self.follows_cue(at, &cues.rounds));
        self.length(cues).or(after_cue.map(|(_, number)| number))
    }

    /// Whom it calls the winner, as in "Ann wins" or "the winner is Ann".
    pub fn winners(&self, cues: &Cues) -> Seats {
        let mut winners = Seats::NONE;
        for (at, token) in self.0.iter().enumerate() {
            let is_subject = self.cue_before(at + 2, &cues.win).is_some();
            if let Token::Name(seats) = token
                && (is_subject || self.follows_cue(at, &cues.win))
            {
                winners |= *seats;
            }
        }
        winners
    }

    fn distinct_words(&self) -> SmallVec<[&str; 16]> {
        let mut words: SmallVec<_> = self.words().collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    /// Dice's coefficient of the two sets of words: 0 for none shared, 1 for all.
    pub fn likeness(&self, other: &Self) -> f64 {
        let mine = self.distinct_words();
        let theirs = other.distinct_words();
        let shared = mine.iter().filter(|word| theirs.contains(word)).count();
        match mine.len() + theirs.len() {
            0 => 1.0,
            all => 2.0 * shared as f64 / all as f64,
        }
    }
}

/// The token that starts at byte `at`, if one does, and how many bytes to move on.
fn next_token(text: &str, at: usize, cast: &Cast) -> (Option<Token>, usize) {
    let rest = &text[at..];
    let names = cast.0.iter().map(|player| player.name.as_str());
    if let Some(name) = names
        .filter(|name| starts_with_word(rest, name))
        .max_by_key(|name| name.len())
    {
        let seats = cast
            .iter()
            .filter(|(_, player)| player.name == name)
            .map(|(seat, _)| seat);
        return (Some(Token::Name(seats.collect())), name.len());
    }
    let first = rest.chars().next().unwrap_or(' ');
    if first.is_ascii_digit() || is_minus(text, at) {
        let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        return (
            Some(Token::Number(rest[..length].parse().unwrap_or(i64::MAX))),
            length,
        );
    }
    if first.is_alphabetic() {
        let length = rest
            .find(|c: char| !c.is_alphabetic() && c != '\'')
            .unwrap_or(rest.len());
        return (
            Some(Token::Word(
                rest[..length].trim_end_matches('\'').to_lowercase(),
            )),
            length,
        );
    }
    (
        ".!?,;\n".contains(first).then_some(Token::Stop),
        first.len_utf8(),
    )
}

fn starts_with_word(text: &str, word: &str) -> bool {
    !word.is_empty()
        && text
            .strip_prefix(word)
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Whether `name` stands in `text` as whole words.
pub fn mentions(text: &str, name: &str) -> bool {
    let is_whole = |at: usize| {
        !text[..at].ends_with(char::is_alphanumeric) && starts_with_word(&text[at..], name)
    };
    text.match_indices(name).any(|(at, _)| is_whole(at))
}

pub fn speaks_of_kinds(rules: &Rules, text: &str) -> bool {
    let letters = key(text);
    PlayerKind::BOTH
        .iter()
        .any(|&kind| letters.contains(&key(&rules.dialogue.kinds[kind])))
}

/// What a prompt in other words asks for. Any pause counts as the one before a spin.
pub fn prompt_for(rules: &Rules, cues: &Cues, text: &str) -> Option<Flow> {
    let phrase = Phrase::of(text);
    let letters = key(text);
    let has_key = |kind| {
        phrase
            .words()
            .any(|word| same_word(word, &rules.dialogue.keys[kind]))
    };
    let has_word = |kind| letters.contains(&key(&rules.dialogue.kinds[kind]));
    let offers_both =
        PlayerKind::BOTH.into_iter().all(has_word) || PlayerKind::BOTH.into_iter().all(has_key);
    let is_yes_or_no = speaks_of_kinds(rules, text)
        && (phrase.has(&cues.agree) || text.contains('?') && !phrase.has(&cues.name));

    if offers_both || is_yes_or_no {
        Some(Flow::AskKind)
    } else if phrase.has(&cues.name) {
        Some(Flow::AskName)
    } else if phrase.has(&cues.age) {
        Some(Flow::AskAge)
    } else {
        phrase.has(&cues.pause).then_some(Flow::BeforeSpin)
    }
}
