//! Turns a transcript's lines into claims, without playing the game.
//!
//! A claim in the rules' own words is sure: its placeholders say what they mean. Anything else is
//! text, and what its words seem to say is unsure.

mod cast;
mod fitting;
mod headings;
mod pattern;
mod patterns;
mod phrase;
mod roles;
mod scan;
mod set_up;
mod shell;

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use pattern::key;
pub use patterns::Patterns;
pub use phrase::{Phrase, prompt_for};

use super::{Known, Mistake};
use crate::engine::error::Result;
use crate::engine::rules::{Field, Flow, MessageId, PlayerKind, Rules, Seat, Seats};
use crate::engine::transcript::Cast;

/// The [`Patterns::likeness`] at which other words are taken for a message.
pub const VERY_LIKE: f64 = 0.5;
/// More than any path looks ahead, and few enough that memory stays flat.
const PHRASES_KEPT: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// One of the frame's messages, or of the script's, in the rules' words.
    Flow(Flow),
    Said(MessageId),
    /// A turn's heading in other words than the rules'.
    OwnTurn,
    /// One of a run of lines that give each seat in turn, in other words than the rules'.
    OwnRow,
    /// An offer to play again.
    Again,
    /// A shell's complaint about a command that the program ran.
    ShellError,
    Text,
}

/// One message, or one line of anything else.
#[derive(Clone, Debug)]
pub struct Claim {
    pub span: Range<usize>,
    /// Where it ends with what was typed after it.
    pub end: usize,
    pub line: u32,
    pub role: Role,
    /// Who it is about, if it says.
    pub seat: Option<Seat>,
    /// The kind of player that its wording is for, if not for both.
    pub kind: Option<PlayerKind>,
}

/// A transcript as claims.
pub struct Page<'a> {
    pub rules: &'a Rules,
    pub patterns: &'a Patterns,
    pub text: &'a str,
    pub claims: Vec<Claim>,
    /// Whether typed answers show.
    pub echoes: bool,
    /// The players as the transcript shows them, and what is wrong with them.
    pub cast: Cast,
    pub seating_mistakes: Vec<Mistake>,
    /// The words of each span that has been asked for. Many paths ask for the same few.
    phrases: RefCell<FxHashMap<Range<usize>, Rc<Phrase>>>,
}

impl Role {
    pub fn message(self) -> Option<MessageId> {
        match self {
            Self::Flow(flow) => Some(flow.id()),
            Self::Said(message) => Some(message),
            _ => None,
        }
    }

    pub fn is_sure(self) -> bool {
        self.message().is_some()
    }

    /// Whether it is words that might be anything.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::OwnRow)
    }

    pub fn is(self, wanted: fn(Flow) -> bool) -> bool {
        matches!(self, Self::Flow(flow) if wanted(flow))
    }

    /// The message that it stands for, in the rules' words or the student's.
    pub fn stands_for(self) -> Option<MessageId> {
        match self {
            Self::OwnTurn => Some(Flow::Turn.id()),
            Self::OwnRow => Some(Flow::Row.id()),
            _ => self.message(),
        }
    }

    /// Whether it shows that a turn is being taken.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Flow(Flow::Turn) | Self::Said(_))
    }
}

impl<'a> Page<'a> {
    pub fn read(
        rules: &'a Rules,
        patterns: &'a Patterns,
        text: &'a str,
        known: &Known,
    ) -> Result<Self> {
        let (claims, echoes) = scan::scan(rules, patterns, text)?;
        let mut page = Self {
            rules,
            patterns,
            text,
            claims,
            echoes,
            cast: Cast::default(),
            seating_mistakes: Vec::new(),
            phrases: RefCell::default(),
        };
        shell::trim(&mut page);
        match known.cast {
            Some(cast) => page.cast = cast.clone(),
            None => cast::read(&mut page, known),
        }
        roles::settle(&mut page);
        headings::mark(&mut page);
        Ok(page)
    }

    pub fn text_of(&self, claim: &Claim) -> &'a str {
        &self.text[claim.span.clone()]
    }

    pub fn answer(&self, claim: &Claim) -> &'a str {
        self.text[claim.span.end..claim.end].trim()
    }

    /// The claims from byte `at` on. What is left of one that `at` cuts is only text.
    pub fn from(&self, at: usize) -> impl Iterator<Item = Claim> + Clone {
        let first = self.claims.partition_point(|claim| claim.end <= at);
        self.claims[first..].iter().filter_map(move |claim| {
            if claim.span.start >= at || self.text[claim.span.start..at].trim().is_empty() {
                return Some(claim.clone());
            }
            let rest = Claim {
                span: at..claim.end,
                role: Role::Text,
                seat: None,
                ..claim.clone()
            };
            (!self.text_of(&rest).trim().is_empty()).then_some(rest)
        })
    }

    /// Where the last claim of some kind ends.
    pub fn end_of(&self, wanted: fn(Role) -> bool) -> usize {
        self.claims
            .iter()
            .rfind(|claim| wanted(claim.role))
            .map_or(0, |claim| claim.end)
    }

    /// Whether every seat's turns are headed, in any words.
    pub fn has_headings(&self) -> bool {
        let is_heading = |claim: &&Claim| claim.role.stands_for() == Some(Flow::Turn.id());
        let headings = self.claims.iter().filter(is_heading);
        let headed: Seats = headings.filter_map(|claim| claim.seat).collect();
        headed.len() == self.rules.seat_count()
    }

    /// What stands for each placeholder of `message`, if the claim is in one of its wordings.
    pub fn fillings(&self, claim: &Claim, message: MessageId) -> Option<Vec<(usize, &'a str)>> {
        claim.role.message()?;
        self.patterns.fillings(message, self.text_of(claim))
    }

    /// What stands for a field of the claim's own message.
    pub fn field(&self, claim: &Claim, field: Field) -> Option<&'a str> {
        let id = claim.role.message()?;
        let wanted = self.rules.messages[id]
            .placeholders
            .iter()
            .position(|it| it.field == field)?;
        let filling = self
            .fillings(claim, id)?
            .into_iter()
            .find(|&(place, _)| place == wanted);
        filling.map(|(_, text)| text)
    }

    pub fn phrase(&self, claims: &[Claim]) -> Rc<Phrase> {
        if let [claim] = claims {
            return self.phrase_of(claim);
        }
        let mut phrase = Phrase::default();
        for claim in claims {
            phrase.add(self.text_of(claim), &self.cast);
        }
        Rc::new(phrase)
    }

    pub fn phrase_of(&self, claim: &Claim) -> Rc<Phrase> {
        self.phrase_at(claim.span.clone())
    }

    fn phrase_at(&self, span: Range<usize>) -> Rc<Phrase> {
        let mut phrases = self.phrases.borrow_mut();
        if phrases.len() == PHRASES_KEPT {
            phrases.clear();
        }
        let read = |span: &Range<usize>| {
            let mut phrase = Phrase::default();
            phrase.add(&self.text[span.clone()], &self.cast);
            Rc::new(phrase)
        };
        phrases.entry(span).or_insert_with_key(read).clone()
    }

    /// The seats that some words name, as `Timmy` or else as `Player 1`.
    pub fn seats_named(&self, phrase: &Phrase) -> Seats {
        if !phrase.names().is_empty() {
            return phrase.names();
        }
        let numbers = phrase.numbers_after(&self.patterns.seat_cues);
        numbers
            .filter_map(|number| Seat::numbered(number, self.rules.seat_count()))
            .collect()
    }

    /// Whether a claim announces the end of the game, in any words.
    pub fn announces_end(&self, claim: &Claim) -> bool {
        if claim.role != Role::Text {
            return claim.role.is(Flow::is_ending);
        }
        let phrase = self.phrase_of(claim);
        let cues = &self.patterns.cues;
        phrase.has(&cues.win)
            || phrase.length(cues).is_some()
            || self.patterns.likeness(&phrase, Flow::Cry.id()) >= VERY_LIKE
    }
}

/// The text with spaces in place of each line that holds one of `phrases`.
pub fn without_ignored_lines<'a>(text: &'a str, phrases: &[String]) -> Cow<'a, str> {
    if phrases.is_empty() {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let lower = line.to_lowercase();
        if phrases.iter().any(|phrase| lower.contains(phrase)) {
            kept.extend(
                line.bytes()
                    .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
            );
        } else {
            kept.push_str(line);
        }
    }
    kept.into()
}
