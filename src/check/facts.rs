//! Compares what a recognised sentence states with what the narrator would say.

use super::mentions;
use crate::engine::rules::{About, FaceId, Field, Message, Rules, Seat};
use crate::engine::state::Value;
use crate::engine::transcript::{Cast, Line, Phrase, Position, Usage, words};

/// A recognised sentence, with all that it takes to understand it.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub rules: &'a Rules,
    pub cast: &'a Cast,
    pub text: &'a str,
    pub phrase: &'a Phrase,
    pub usages: &'a [Usage],
}

pub enum Agreement {
    Agrees,
    /// It has the line's shape, but states nothing that could be held against it.
    Unrelated,
    Differs(Difference),
}

#[derive(Clone)]
pub struct Difference {
    pub field: Field,

    /// Whose name or number it is.
    pub seat: Seat,
    pub due: Value,
    pub found: Value,
    /// Whether the game is then in no state that we know. A wrong round number, say, changes nothing.
    pub is_fatal: bool,
}

impl<'a> Statement<'a> {
    /// Each field of the message, with its place among the placeholders and what stands for it.
    fn fillings(self, usage: &'a Usage) -> impl Iterator<Item = (usize, Field, &'a str)> + Clone {
        let placeholders = &self.rules.messages[usage.message].placeholders;
        let fillings = usage.placeholders.iter().zip(&self.phrase.fillings);
        fillings
            .map(move |(&index, span)| (index, placeholders[index].field, &self.text[span.clone()]))
    }

    /// Whether every message that it could be part of is of this sort.
    pub fn is(self, is_meant: impl Fn(&Message) -> bool) -> bool {
        self.usages
            .iter()
            .all(|usage| is_meant(&self.rules.messages[usage.message]))
    }

    pub fn is_scripts(self) -> bool {
        self.is(Message::is_scripts)
    }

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

    fn player_named(self, name: &str) -> Option<Seat> {
        self.cast
            .iter()
            .find(|(_, player)| mentions(name, &[&player.name]) && mentions(&player.name, &[name]))
            .map(|(seat, _)| seat)
    }

    /// A prompt need not end its sentence, so what fills its last hole may be only the start of the list.
    fn goes_on_with(self, filling: &str, options: &str) -> bool {
        let start = self
            .phrase
            .fillings
            .iter()
            .find(|span| &self.text[(*span).clone()] == filling)
            .map_or(0, |span| span.start);
        let mut said = words(&self.text[start..]);
        words(options).all(|due| said.next().is_some_and(|word| word.text == due.text))
    }

    /// Marks count in a value such as `L . C`, which would otherwise be the same as `L C .`.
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

    /// `face` is what was spun last.
    pub fn against(self, line: &Line, usage: &'a Usage, face: Option<FaceId>) -> Agreement {
        let message = &self.rules.messages[line.message];
        let is_free = message.is_free[self.cast[line.seat].kind];
        let mut differences = Vec::new();
        for (index, field, filling) in self.fillings(usage) {
            let due = &line.values[index];
            let found = match (due, field, filling.parse()) {
                (Value::Word(options), Field::Options, _)
                    if !self.goes_on_with(filling, options) =>
                {
                    return Agreement::Unrelated;
                }
                (_, Field::Picture | Field::Options | Field::Setting | Field::Winners, _) => {
                    continue;
                }
                // A hazard may claim its whole amount where fewer cherries moved.
                (_, Field::Given, Ok(number))
                    if is_free
                        && face.is_some_and(|face| self.rules.faces[face].amount == number) =>
                {
                    continue;
                }
                // The rules' own words may put a dash before a number.
                (&Value::Number(due), _, Ok(number))
                    if Some(due) == i64::checked_neg(number)
                        && words(&line.text).any(|word| word.text == filling) =>
                {
                    continue;
                }
                (Value::Number(_), _, Ok(number)) => Value::Number(number),
                (Value::Player(seat), ..)
                    if filling.is_empty() || mentions(filling, &[&self.cast[*seat].name]) =>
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
                let is_fatal = match field {
                    Field::Name => {
                        !message.has(Field::Seat)
                            && !message.is_closing()
                            && message.placeholders[index].about == About::Speaker
                    }
                    Field::Kind
                    | Field::Age
                    | Field::Round
                    | Field::Turn
                    | Field::Spins
                    | Field::Given => false,
                    _ => true,
                };

                differences.push(Difference {
                    field,
                    seat: message.placeholders[index].about.seat(line.seat),
                    due: due.clone(),
                    found,
                    is_fatal,
                });
            }
        }
        // Of another player, every other fact would differ too.
        let rank = |it: &Difference| {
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

    /// Whether it only says again what is so, as a reminder of the basket before a spin does.
    pub fn restates(self, at: &Position, speaker: Seat) -> bool {
        let named = self
            .states(Field::Name)
            .and_then(|name| self.player_named(name));
        let numbered = self
            .states(Field::Seat)
            .and_then(|number| Seat::numbered(number.parse().ok()?, self.cast.0.len()));
        let seat = numbered.or(named).unwrap_or(speaker);
        let basket = at.state.basket(seat);
        let is_so = |(_, field, filling): (usize, Field, &str)| match field {
            Field::Basket => filling.parse() == Ok(basket),
            Field::Tree => filling.parse() == Ok(self.rules.tree(seat, basket)),
            Field::Round => filling.parse() == Ok(at.round),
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
                .all(|it| it.about == About::Speaker)
        });
        states_a_number
            && is_about_one_player
            && self
                .usages
                .iter()
                .any(|usage| self.fillings(usage).all(is_so))
    }

    /// Whether it could be part of a student's own words for a spin of `face`, as `You picked 0 cherries` could.
    pub fn fits_free_words(self, face: FaceId) -> bool {
        let fillings = self
            .phrase
            .fillings
            .iter()
            .map(|span| &self.text[span.clone()]);
        let mut named = fillings
            .clone()
            .filter_map(|filling| self.rules.face(filling));
        self.is_scripts()
            && !self.gives_a_total()
            && fillings.len() > 0
            && named.all(|named| named == face)
    }
}

impl Difference {
    pub fn is_about_whose_line(&self) -> bool {
        self.field == Field::Seat || self.field == Field::Name && self.is_fatal
    }
}
