//! Works out who is playing from the recognised sentences of a transcript.
//!
//! The evidence is the opening questions with their answers, the turn headings and the scoreboard. For example,
//! `Player 2 Alphie, A computer Player` gives the name and kind of seat 2. Typed answers may be missing, since they are
//! not echoed when a program's input is piped.

use std::ops::Range;

use super::line_matcher::{LineMatcher, Phrase, Usage};
use super::words::words;
use crate::engine::limits;
use crate::engine::log::{PlayerSpec, check_name};
use crate::engine::rules::{ByKind, Field, PlayerKind, Role, Rules, Seat};

/// The most phrases that are read. Every player is named well within this many.
const PHRASES_READ: usize = 40 * limits::SEATS;

/// What the recognised sentences of a transcript say of each seat.
#[derive(Default)]
pub struct Roster {
    pub seats: Vec<SeenPlayer>,
    /// Whether lines that every seat has were recognised, so that no seat can have been missed.
    pub is_complete: bool,
    /// Whether play was seen to begin.
    pub has_begun: bool,
    /// Whether the transcript shows the answers that were typed.
    pub echoes: bool,
}

#[derive(Clone, Default)]
pub struct SeenPlayer {
    pub kind: Option<PlayerKind>,
    pub name: Option<String>,
    age: Option<i64>,
}

struct RosterReader<'a> {
    rules: &'a Rules,
    matcher: &'a LineMatcher,
    text: &'a str,
    roster: Roster,
    /// The seat whose kind was asked for last.
    asked: Option<Seat>,
    /// Whether that question has had no valid answer yet, so that the next such question is a second try at the same
    /// seat.
    is_waiting: bool,
    /// The answer to the question of how many play.
    count_typed: Option<usize>,
}

impl Roster {
    pub fn read(rules: &Rules, matcher: &LineMatcher, text: &str) -> Self {
        let mut reader = RosterReader {
            rules,
            matcher,
            text,
            roster: Self::default(),
            asked: None,
            is_waiting: false,
            count_typed: None,
        };
        // If the dialogue asks neither how many play nor their kinds, the rules decide who is seated.
        if !rules.asks(Role::AskKind) && !rules.asks(Role::AskSeats) {
            reader.seat_by_the_rules(rules.seat_count());
        }
        let mut at = 0;
        for _ in 0..PHRASES_READ {
            let Some(phrase) = matcher.next(text, at, None) else {
                break;
            };
            at = phrase.span.end;
            let Some(usage) = matcher.dialogue_usage(&phrase) else {
                reader.take_name(&matcher.usages(&phrase)[0], &phrase);
                continue;
            };
            let message = &rules.messages[usage.message];
            if message.is_closing() && reader.roster.has_begun
                || message.is_round_heading() && reader.has_met_everyone()
            {
                break;
            }
            at = reader.note_phrase(usage, &phrase);
        }
        if let (Some(count), false) = (reader.count_typed, reader.roster.is_complete) {
            reader.seat_by_the_rules(count);
            reader.roster.is_complete = true;
        }
        reader.roster
    }

    /// Returns the players that were seen. Computers get no name here, so that the rules name them.
    pub fn players(&self, rules: &Rules) -> Vec<PlayerSpec> {
        let player = |(seat, seen): (Seat, &SeenPlayer)| match seen.kind {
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

impl<'a> RosterReader<'a> {
    /// Whether play has begun, and every seat's kind and name are known.
    fn has_met_everyone(&self) -> bool {
        let Roster {
            seats,
            is_complete,
            has_begun,
            ..
        } = &self.roster;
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

    /// Gives the name in a phrase to the first human who has none. This applies only when typed answers are not echoed
    /// and the dialogue does not ask for kinds.
    fn take_name(&mut self, usage: &Usage, phrase: &Phrase) {
        if !self.rules.asks(Role::AskKind)
            && !self.roster.echoes
            && let Some(name) = usage.filling(Field::Name, phrase, self.rules, self.text)
            && let Some(seat) = self.nameless_human(name)
        {
            self.seen(seat).name = Some(name.to_owned());
        }
    }

    /// Records what a phrase says about the players, and returns the byte to read on from.
    fn note_phrase(&mut self, usage: &Usage, phrase: &Phrase) -> usize {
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
            && !self.roster.has_begun
        {
            return self.take_question(question, seat, phrase.span.end);
        }
        self.roster.has_begun |= message.is_round_heading() || message.is_turn_heading();
        self.roster.is_complete |= message.is_standings() && seat.is_some();
        let is_about_a_player =
            message.is_for_each_seat || message.is_turn_heading() && role != Some(Role::MissedTurn);
        if seat.is_none() && is_about_a_player {
            self.take_name(usage, phrase);
        }
        let seat = match (seat, kind, name) {
            (None, Some(PlayerKind::Human), Some(name)) => self.nameless_human(name),
            _ => seat,
        };
        if is_about_a_player && let Some(seat) = seat {
            self.is_waiting = false;
            let seen = self.seen(seat);
            seen.kind = seen.kind.or(kind);
            seen.name = seen.name.take().or(name.map(str::to_owned));
        }
        phrase.span.end
    }

    /// Records the answer to an opening question whose prompt ends at `end`, and returns the byte to read on from.
    fn take_question(&mut self, question: Role, seat: Option<Seat>, end: usize) -> usize {
        let (answer, answer_end) = self.answer_after(question, end);
        match question {
            Role::AskSeats => {
                self.take_seat_count(answer);
                end
            }
            Role::AskKind => {
                let is_valid = self.take_kind_answer(seat, answer);
                if is_valid { answer_end } else { end }
            }
            Role::AskName => {
                let is_on_its_line = !self.text[end..answer_end].contains('\n');
                let is_valid = self.take_name_answer(seat, answer, is_on_its_line);
                if is_valid { answer_end } else { end }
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

    fn take_seat_count(&mut self, answer: &str) {
        self.count_typed = answer
            .parse()
            .ok()
            .filter(|count| self.rules.allowed_seats.contains(count));
        if let Some(count) = self.count_typed
            && !self.rules.asks(Role::AskKind)
        {
            self.seat_by_the_rules(count);
            self.roster.is_complete = true;
            self.roster.echoes = true;
        }
    }

    /// Records the text after `ask_kind`, and returns whether it was taken as a kind.
    fn take_kind_answer(&mut self, seat: Option<Seat>, answer: &str) -> bool {
        let count = self.roster.seats.len() + usize::from(!self.is_waiting);
        let Some(seat) = seat.or(Seat::numbered(count as i64, limits::SEATS)) else {
            return false;
        };
        let kind = self.rules.words.kind_typed(answer);
        self.asked = Some(seat);
        self.is_waiting = self.roster.echoes && kind.is_none();
        self.roster.echoes |= kind.is_some();
        self.roster.is_complete = true;
        self.seen(seat).kind = kind;
        kind.is_some()
    }

    /// Records the text after `ask_name`, and returns whether it was taken as a name.
    fn take_name_answer(&mut self, seat: Option<Seat>, answer: &str, is_on_its_line: bool) -> bool {
        let Some(seat) = seat.or(self.nameless_human("")).or(self.asked) else {
            return false;
        };
        if !self.rules.asks(Role::AskKind) {
            // If the answer is not echoed, the rest of the prompt's line is empty or holds the next sentence.
            self.roster.echoes |= is_on_its_line
                && !answer.is_empty()
                && self.matcher.next(answer, 0, None).is_none();
            let mut seats = self.rules.by_seat.iter();
            self.roster.is_complete |= seats.all(|seat| seat.kind == Some(PlayerKind::Human));
        }
        let name = if self.roster.echoes {
            check_name(answer).ok()
        } else {
            None
        };
        self.is_waiting = false;
        *self.seen(seat) = SeenPlayer {
            kind: Some(PlayerKind::Human),
            name: name.map(str::to_owned),
            age: None,
        };
        name.is_some()
    }

    /// Returns the rest of a prompt's line, or the next line if that is empty, and the byte at which that text ends.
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

    /// Returns the first human with no name, unless a player already has `name`.
    fn nameless_human(&self, name: &str) -> Option<Seat> {
        let seats = &self.roster.seats;
        let is_it = |known: &String| {
            words(known)
                .map(|word| word.text)
                .eq(words(name).map(|word| word.text))
        };
        let is_taken = seats
            .iter()
            .any(|seen| seen.name.as_ref().is_some_and(is_it));
        if is_taken && !name.is_empty() {
            return None;
        }
        let is_nameless =
            |seen: &SeenPlayer| seen.kind == Some(PlayerKind::Human) && seen.name.is_none();
        seats.iter().position(is_nameless).map(Seat::at)
    }

    /// Returns what is known of a seat, first adding it and any earlier seats to the roster if they are new.
    fn seen(&mut self, seat: Seat) -> &mut SeenPlayer {
        let seats = &mut self.roster.seats;
        for new in Seat::all(seat.index() + 1).skip(seats.len()) {
            let fixed_name = self
                .rules
                .by_seat
                .get(new.index())
                .and_then(|seat| seat.name.as_ref());
            seats.push(SeenPlayer {
                kind: self.rules.fixed_kind(new),
                name: fixed_name.map(|name| name.name.clone()),
                age: None,
            });
        }
        &mut seats[seat]
    }
}

/// Widens a name to take in adjoining brackets or quotes, which matching by words leaves out.
fn with_its_marks(text: &str, name: Range<usize>) -> &str {
    let is_mark = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && !".,:;!?".contains(c);
    let start = text[..name.start].trim_end_matches(is_mark).len();
    &text[start..text.len() - text[name.end..].trim_start_matches(is_mark).len()]
}
