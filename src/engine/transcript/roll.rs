//! Reads from a transcript who is playing.

use std::ops::Range;

use super::phrasebook::{Phrase, Phrasebook, Usage};
use super::words::words;
use crate::engine::limits;
use crate::engine::log::{PlayerSpec, check_name};
use crate::engine::rules::{ByKind, Field, PlayerKind, Role, Rules, Seat};

/// Every player has been named well within this many sentences.
const PHRASES_READ: usize = 40 * limits::SEATS;

/// What the recognised sentences of a transcript say of each seat.
#[derive(Default)]
pub struct Roll {
    pub seats: Vec<Seen>,
    /// Whether lines that every seat has were recognised, so that no seat can have been missed.
    pub is_complete: bool,
    /// Whether play was seen to begin.
    pub has_begun: bool,
    /// Whether typed answers show.
    pub echoes: bool,
}

#[derive(Clone, Default)]
pub struct Seen {
    pub kind: Option<PlayerKind>,
    pub name: Option<String>,
    age: Option<i64>,
}

struct Reader<'a> {
    rules: &'a Rules,
    book: &'a Phrasebook,
    text: &'a str,
    roll: Roll,
    /// The seat that the set-up has reached.
    asked: Option<Seat>,
    /// Whether its kind has been asked for and not yet given, so that asking again is a second try.
    is_waiting: bool,
    /// The answer to the question of how many play.
    count_typed: Option<usize>,
}

impl Roll {
    pub fn read(rules: &Rules, book: &Phrasebook, text: &str) -> Self {
        let mut reader = Reader {
            rules,
            book,
            text,
            roll: Self::default(),
            asked: None,
            is_waiting: false,
            count_typed: None,
        };
        // Where no seat is asked its kind, the rules say who sits down.
        if !rules.asks(Role::AskKind) && !rules.asks(Role::AskSeats) {
            reader.seat_by_the_rules(rules.seat_count());
        }
        let mut at = 0;
        for _ in 0..PHRASES_READ {
            let Some(phrase) = book.next(text, at, None) else {
                break;
            };
            at = phrase.span.end;
            let Some(usage) = book.dialogue_usage(&phrase) else {
                reader.take_name(&book.usages(&phrase)[0], &phrase);
                continue;
            };
            let message = &rules.messages[usage.message];
            if message.is_closing() && reader.roll.has_begun
                || message.is_round_heading() && reader.has_met_everyone()
            {
                break;
            }
            at = reader.take(usage, &phrase);
        }
        if let (Some(count), false) = (reader.count_typed, reader.roll.is_complete) {
            reader.seat_by_the_rules(count);
            reader.roll.is_complete = true;
        }
        reader.roll
    }

    /// Computers are left for the rules to name.
    pub fn players(&self, rules: &Rules) -> Vec<PlayerSpec> {
        let player = |(seat, seen): (Seat, &Seen)| match seen.kind {
            Some(PlayerKind::Human) if rules.asks(Role::AskName) => {
                PlayerSpec::human(seen.name.as_deref().unwrap_or("?"), seen.age)
            }
            Some(PlayerKind::Human) => PlayerSpec {
                kind: PlayerKind::Human,
                age: seen.age,
                ..PlayerSpec::default()
            },
            _ => PlayerSpec::usual(rules, seat),
        };
        Seat::all(self.seats.len())
            .zip(&self.seats)
            .map(player)
            .collect()
    }
}

impl<'a> Reader<'a> {
    /// Whether a round has been played, and it left no seat in doubt.
    fn has_met_everyone(&self) -> bool {
        let Roll {
            seats,
            is_complete,
            has_begun,
            ..
        } = &self.roll;
        *is_complete
            && *has_begun
            && seats
                .iter()
                .all(|seen| seen.kind.is_some() && seen.name.is_some())
    }

    fn seat_by_the_rules(&mut self, count: usize) {
        for seat in Seat::all(count) {
            self.seen(seat);
        }
    }

    /// Where typed answers do not show, the first line that names a player tells a human's name.
    fn take_name(&mut self, usage: &Usage, phrase: &Phrase) {
        if !self.rules.asks(Role::AskKind)
            && !self.roll.echoes
            && let Some(name) = usage.filling(Field::Name, phrase, self.rules, self.text)
            && let Some(seat) = self.nameless_human(name)
        {
            self.seen(seat).name = Some(name.to_owned());
        }
    }

    /// Notes what a phrase says, and tells where to read on from.
    fn take(&mut self, usage: &Usage, phrase: &Phrase) -> usize {
        let (message, role) = (&self.rules.messages[usage.message], Role::of(usage.message));
        let filling = |field| usage.filling(field, phrase, self.rules, self.text);
        let number = filling(Field::Seat).and_then(|seat| seat.parse().ok());
        let seat = number.and_then(|number| Seat::numbered(number, limits::SEATS));
        let name = usage
            .span(Field::Name, phrase, self.rules)
            .map(|span| with_its_marks(self.text, span));
        let named_kind = filling(Field::Kind).and_then(|kind| self.rules.words.kind_typed(kind));
        let kind = named_kind.or(match usage.kinds {
            _ if role == Some(Role::BeforeSpin) => Some(PlayerKind::Human),
            ByKind {
                human: true,
                computer: false,
            } => Some(PlayerKind::Human),
            ByKind {
                human: false,
                computer: true,
            } => Some(PlayerKind::Computer),
            _ => None,
        });

        if let Some(question) = role.filter(|role| role.is_question())
            && usage.is_prompt
            && !self.roll.has_begun
        {
            return self.take_question(question, seat, phrase.span.end);
        }
        self.roll.has_begun |= message.is_round_heading() || message.is_turn_heading();
        self.roll.is_complete |= message.is_standings() && seat.is_some();
        let is_about_a_player =
            message.is_for_each_seat || message.is_turn_heading() && role != Some(Role::MissedTurn);
        if seat.is_none() && is_about_a_player {
            self.take_name(usage, phrase);
        }
        let seat = seat.or_else(|| {
            self.nameless_human(name?)
                .filter(|_| kind == Some(PlayerKind::Human))
        });
        if let Some(seat) = seat.filter(|_| is_about_a_player) {
            self.is_waiting = false;
            let seen = self.seen(seat);
            seen.kind = seen.kind.or(kind);
            seen.name = seen.name.take().or(name.map(str::to_owned));
        }
        phrase.span.end
    }

    fn take_question(&mut self, question: Role, seat: Option<Seat>, end: usize) -> usize {
        let (answer, answer_end) = self.answer_after(question, end);
        match question {
            Role::AskSeats => {
                self.count_typed = answer
                    .parse()
                    .ok()
                    .filter(|count| self.rules.allowed_seats.contains(count));
                if let Some(count) = self.count_typed
                    && !self.rules.asks(Role::AskKind)
                {
                    self.seat_by_the_rules(count);
                    self.roll.is_complete = true;
                    self.roll.echoes = true;
                }
                end
            }
            Role::AskKind => {
                let count = self.roll.seats.len() + usize::from(!self.is_waiting);
                let Some(seat) = seat.or(Seat::numbered(count as i64, limits::SEATS)) else {
                    return end;
                };
                let kind = self.rules.words.kind_typed(answer);
                self.asked = Some(seat);
                self.is_waiting = self.roll.echoes && kind.is_none();
                self.roll.echoes |= kind.is_some();
                self.roll.is_complete = true;
                self.seen(seat).kind = kind;
                if kind.is_some() { answer_end } else { end }
            }
            Role::AskName => {
                let Some(seat) = seat.or(self.nameless_human("")).or(self.asked) else {
                    return end;
                };
                // An answer that does not show leaves the rest of the line empty, or gives it to the next sentence.
                let is_on_its_line = !self.text[end..answer_end].contains('\n');
                self.roll.echoes |= !self.rules.asks(Role::AskKind)
                    && is_on_its_line
                    && !answer.is_empty()
                    && self.book.next(answer, 0, None).is_none();
                self.roll.is_complete |= !self.rules.asks(Role::AskKind)
                    && !self
                        .rules
                        .by_seat
                        .iter()
                        .any(|seat| seat.kind != Some(PlayerKind::Human));
                let name = check_name(answer).ok().filter(|_| self.roll.echoes);
                self.is_waiting = false;
                *self.seen(seat) = Seen {
                    kind: Some(PlayerKind::Human),
                    name: name.map(str::to_owned),
                    age: None,
                };
                if name.is_some() { answer_end } else { end }
            }
            Role::AskAge => {
                if let Some(seat) = seat.or(self.asked) {
                    self.seen(seat).age = answer.parse().ok();
                }
                end
            }
            _ => end,
        }
    }

    /// What stands after a prompt on its line, or alone on the next, and where that ends.
    fn answer_after(&self, question: Role, prompt_end: usize) -> (&'a str, usize) {
        let wording = self.rules.messages[question.id()].wording(PlayerKind::Computer);
        let rest = &self.text[prompt_end..];
        let closing = wording.map_or("", |wording| wording.closing_marks());
        let rest = rest.trim_start_matches(' ').strip_prefix(closing);
        let rest = rest.unwrap_or_else(|| {
            self.text[prompt_end..].trim_start_matches([' ', ':', '?', ')', '>'])
        });
        let rest = rest.trim_start_matches(' ');
        let rest = rest.strip_prefix('\n').unwrap_or(rest);
        let line = rest.lines().next().unwrap_or_default();
        (line.trim(), self.text.len() - rest.len() + line.len())
    }

    /// The first human with no name, unless somebody already has this one.
    fn nameless_human(&self, name: &str) -> Option<Seat> {
        let seats = &self.roll.seats;
        let is_it = |known: &String| {
            words(known)
                .map(|word| word.text)
                .eq(words(name).map(|word| word.text))
        };
        let is_taken = seats
            .iter()
            .any(|seen| seen.name.as_ref().is_some_and(is_it));
        let is_nameless = |seen: &Seen| seen.kind == Some(PlayerKind::Human) && seen.name.is_none();
        seats
            .iter()
            .position(is_nameless)
            .map(Seat::at)
            .filter(|_| name.is_empty() || !is_taken)
    }

    fn seen(&mut self, seat: Seat) -> &mut Seen {
        let seats = &mut self.roll.seats;
        for new in Seat::all(seat.index() + 1).skip(seats.len()) {
            let fixed_name = self
                .rules
                .by_seat
                .get(new.index())
                .and_then(|seat| seat.name.as_ref());
            seats.push(Seen {
                kind: self.rules.fixed_kind(new),
                name: fixed_name.map(|name| name.name.clone()),
                age: None,
            });
        }
        &mut seats[seat]
    }
}

/// A name with any brackets or quotes of its own, which are no part of its words.
fn with_its_marks(text: &str, name: Range<usize>) -> &str {
    let is_mark = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && !".,:;!?".contains(c);
    let start = text[..name.start].trim_end_matches(is_mark).len();
    &text[start..text.len() - text[name.end..].trim_start_matches(is_mark).len()]
}
