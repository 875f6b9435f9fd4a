//! Compares the facts in a recognised sentence with the facts in the line that the rules print.
//!
//! A *filling* is the text that stands in a placeholder. `You now have 5 cherries` has the filling `5` for `{basket}`.
//! It agrees with a line whose basket is 5, and differs from a line whose basket is 4.

use super::mentions;
use crate::engine::rules::{About, FaceId, Field, Message, Rules, Seat};
use crate::engine::state::Value;
use crate::engine::transcript::{Line, Lineup, Phrase, Position, Usage, words};

/// A recognised sentence, with the context that is needed to interpret it.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub rules: &'a Rules,
    pub lineup: &'a Lineup,
    pub text: &'a str,
    pub phrase: &'a Phrase,
    pub usages: &'a [Usage],
}

pub enum Agreement {
    Agrees,
    /// The sentence has the line's pattern, but its fillings show that it is not a version of that line.
    Unrelated,
    Differs(FactMismatch),
}

/// A name or number that is not what the rules print.
#[derive(Clone)]
pub struct FactMismatch {
    pub field: Field,

    /// Whose name or number it is.
    pub seat: Seat,
    pub due: Value,
    pub found: Value,
    /// Whether the game's state is then unknown, so that tracking must stop. A wrong basket is fatal, but a wrong round
    /// number is not.
    pub is_fatal: bool,
}

impl<'a> Statement<'a> {
    /// Returns each placeholder's index in the message, its field, and its filling.
    fn fillings(self, usage: &'a Usage) -> impl Iterator<Item = (usize, Field, &'a str)> + Clone {
        let placeholders = &self.rules.messages[usage.message].placeholders;
        let fillings = usage.placeholders.iter().zip(&self.phrase.fillings);
        fillings
            .map(move |(&index, span)| (index, placeholders[index].field, &self.text[span.clone()]))
    }

    /// Whether `is_meant` is true of every message that the sentence could be part of.
    pub fn is(self, is_meant: impl Fn(&Message) -> bool) -> bool {
        self.usages
            .iter()
            .all(|usage| is_meant(&self.rules.messages[usage.message]))
    }

    pub fn is_from_script(self) -> bool {
        self.is(Message::is_from_script)
    }

    /// Returns the filling that the sentence gives for a field, if any.
    pub fn states(self, wanted: Field) -> Option<&'a str> {
        let mut all = self.usages.iter().flat_map(|usage| self.fillings(usage));
        all.find(|&(_, field, _)| field == wanted)
            .map(|(_, _, filling)| filling)
    }

    pub fn gives_a_total(self) -> bool {
        self.states(Field::Basket)
            .or(self.states(Field::Tree))
            .is_some()
    }

    pub fn names_one_player(self) -> bool {
        self.states(Field::Name)
            .is_some_and(|name| self.player_named(name).is_some())
    }

    fn player_named(self, name: &str) -> Option<Seat> {
        self.lineup
            .iter()
            .find(|(_, player)| mentions(name, &[&player.name]) && mentions(&player.name, &[name]))
            .map(|(seat, _)| seat)
    }

    /// Whether the text from a placeholder onwards has all the words of `options`. A prompt need not end its sentence, so
    /// its last filling may be only the start of the list of options.
    fn goes_on_with(self, usage: &Usage, placeholder: usize, options: &str) -> bool {
        let mut fillings = usage.placeholders.iter().zip(&self.phrase.fillings);
        let start = fillings
            .find(|&(&index, _)| index == placeholder)
            .map_or(0, |(_, span)| span.start);
        let mut said = words(&self.text[start..]);
        words(options).all(|due| said.next().is_some_and(|word| word.text == due.text))
    }

    /// Whether a filling gives the value `due`. Punctuation counts in a value such as `L . C`, which would otherwise be
    /// the same as `L C .`.
    fn has_word(self, filling: &str, due: &str) -> bool {
        if due
            .split_whitespace()
            .all(|part| part.contains(char::is_alphanumeric))
        {
            return mentions(filling, &[due])
                && (words(due).count() == words(filling).count() || !due.contains(' '));
        }
        let rest = self.text[self.phrase.span.start..]
            .lines()
            .next()
            .unwrap_or_default();
        let squeezed = |text: &str| String::from_iter(text.split_whitespace());
        let texts = |text| words(text).map(|word| word.text);
        texts(filling).eq(texts(due)) && squeezed(rest).contains(&squeezed(due))
    }

    /// Compares the sentence with an expected line, and returns the most important difference. `face` is the last face
    /// spun.
    pub fn compare_with(self, line: &Line, usage: &'a Usage, face: Option<FaceId>) -> Agreement {
        let message = &self.rules.messages[line.message];
        let is_free = message.is_free[self.lineup[line.seat].kind];
        let mut differences = Vec::new();
        for (index, field, filling) in self.fillings(usage) {
            let due = &line.values[index];
            let found = match (due, field, filling.parse()) {
                (Value::Word(options), Field::Options, _)
                    if !self.goes_on_with(usage, index, options) =>
                {
                    return Agreement::Unrelated;
                }
                (_, Field::Picture | Field::Options | Field::Setting | Field::Winners, _) => {
                    continue;
                }
                // In free wording, a program may give the face's whole amount even though fewer cherries moved.
                (_, Field::Given, Ok(number))
                    if is_free
                        && face.is_some_and(|face| self.rules.faces[face].amount == number) =>
                {
                    continue;
                }
                // The rules' own wording may put a dash before a number, which then reads as a minus sign.
                (&Value::Number(due), _, Ok(number))
                    if Some(due) == i64::checked_neg(number)
                        && words(&line.text).any(|word| word.text == filling) =>
                {
                    continue;
                }
                (Value::Number(_), _, Ok(number)) => Value::Number(number),
                (Value::Player(seat), ..)
                    if filling.is_empty() || mentions(filling, &[&self.lineup[*seat].name]) =>
                {
                    continue;
                }
                (Value::Player(_), ..) => self
                    .player_named(filling)
                    .map_or(due.clone(), Value::Player),
                (Value::Word(word), ..) if self.has_word(filling, word) => continue,
                (Value::Word(_), Field::Face | Field::Kind, _) => Value::Word(filling.to_owned()),
                _ => return Agreement::Unrelated,
            };
            if found != *due {
                differences.push(FactMismatch {
                    field,
                    seat: message.placeholders[index].about.seat(line.seat),
                    due: due.clone(),
                    found,
                    is_fatal: is_fatal(message, index),
                });
            }
        }
        // A wrong player ranks first, since every other fact would then differ too.
        let rank = |it: &FactMismatch| {
            (
                !it.is_about_whose_line(),
                !it.is_fatal,
                it.field != Field::Basket,
            )
        };
        match differences.into_iter().min_by_key(rank) {
            None => Agreement::Agrees,
            Some(it) if it.is_about_whose_line() && message.is_standings() => Agreement::Unrelated,
            Some(difference) => Agreement::Differs(difference),
        }
    }

    /// Whether the sentence only repeats what is already true, as a reminder of the basket before a spin does.
    pub fn restates(self, at: &Position, subject: Seat) -> bool {
        let named = self
            .states(Field::Name)
            .and_then(|name| self.player_named(name));
        let numbered = self
            .states(Field::Seat)
            .and_then(|number| Seat::numbered(number.parse().ok()?, self.lineup.0.len()));
        let seat = numbered.or(named).unwrap_or(subject);
        let basket = at.state.basket(seat);
        let is_true = |(_, field, filling): (usize, Field, &str)| match field {
            Field::Basket => filling.parse() == Ok(basket),
            Field::Tree => filling.parse() == Ok(self.rules.tree(seat, basket)),
            Field::Round => at.round > 0 && filling.parse() == Ok(at.round),
            _ => matches!(
                field,
                Field::Name | Field::Seat | Field::Kind | Field::Picture
            ),
        };
        let states_a_number = self.gives_a_total() || self.is(Message::is_round_heading);
        let is_about_one_player = self.is(|message| {
            message
                .placeholders
                .iter()
                .all(|it| it.about == About::Subject)
        });
        states_a_number
            && is_about_one_player
            && self
                .usages
                .iter()
                .any(|usage| self.fillings(usage).all(is_true))
    }

    /// Whether the sentence could be part of a student's own words for a spin of `face`, as `You picked 0 cherries`
    /// could.
    pub fn fits_free_words(self, face: FaceId) -> bool {
        let fillings = self
            .phrase
            .fillings
            .iter()
            .map(|span| &self.text[span.clone()]);
        let mut named = fillings
            .clone()
            .filter_map(|filling| self.rules.face(filling));
        self.is_from_script()
            && !self.gives_a_total()
            && fillings.len() > 0
            && named.all(|named| named == face)
    }
}

/// Whether a wrong value for the message's placeholder at `index` leaves the game's state unknown.
fn is_fatal(message: &Message, index: usize) -> bool {
    let placeholder = &message.placeholders[index];
    match placeholder.field {
        // A name matters where it is the only sign of whose turn it is.
        Field::Name => {
            !message.has(Field::Seat)
                && !message.is_closing()
                && placeholder.about == About::Subject
        }
        Field::Kind | Field::Age | Field::Round | Field::Turn | Field::Spins | Field::Given => {
            false
        }
        _ => true,
    }
}

impl FactMismatch {
    /// Whether the mismatch shows that the sentence is about a different player.
    pub fn is_about_whose_line(&self) -> bool {
        self.field == Field::Seat || self.field == Field::Name && self.is_fatal
    }
}
