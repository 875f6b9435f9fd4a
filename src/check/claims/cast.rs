//! Works out who is playing, from what was typed and from the first lines about each seat.

use super::phrase::mentions;
use super::set_up::{asks_for, kind_questions, set_up_length, typed_at};
use super::{Claim, Page, Role, key};
use crate::check::{Known, Mistake, Slip};
use crate::engine::rules::{Field, Flow, Naming, PlayerKind, Seat};
use crate::engine::transcript::Player;

/// Every seat has shown itself within this many claims, or within this many bytes of play.
const OPENING_CLAIMS: usize = 300;
const OPENING_BYTES: usize = 20_000;

/// The start of a transcript.
struct Opening<'p, 'a> {
    page: &'p Page<'a>,
    set_up: &'p [Claim],
    play: &'p [Claim],
    play_text: &'a str,
    /// Where each seat's part of the set-up starts, and what was typed there.
    kind_questions: Vec<(usize, &'a str)>,
    /// The number that the program gives its first seat.
    first_number: i64,
}

pub fn read(page: &mut Page, known: &Known) {
    let opening = Opening::new(page);
    let mut cast = crate::engine::transcript::Cast::default();
    let mut mistakes = Vec::from_iter(opening.wrong_seat_count());
    let typed_names = if known.kinds.is_empty() {
        opening.answers(Flow::AskName)
    } else {
        known.names.iter().map(String::as_str).collect()
    };
    let kinds = Vec::from_iter(page.rules.seats().map(|seat| opening.kind(seat, known)));
    let humans = kinds.iter().filter(|(kind, _)| kind.is_human()).count();
    // Once a name has been missed, it is a guess whose the others are.
    let has_every_name = typed_names.len() >= humans;
    let mut typed_names = typed_names.into_iter();
    let mut ages = opening.answers(Flow::AskAge).into_iter();

    for (seat, (kind, wrong_kind)) in page.rules.seats().zip(kinds) {
        let due = match kind {
            PlayerKind::Human => typed_names.next().map(str::to_owned),
            PlayerKind::Computer => Some(cast.next_computer_name(page.rules)),
        };
        let taken: Vec<&str> = cast.0.iter().map(|player| player.name.as_str()).collect();
        let name = opening.name(seat, kind, due.as_deref(), &taken);
        let age = kind.is_human().then(|| ages.next()?.parse().ok()).flatten();

        // With no sure line to show it, the name is only a guess.
        let shown = opening.seated(seat).or(opening.first_in_play(seat).next());
        let is_binding = match kind {
            PlayerKind::Human => has_every_name,
            PlayerKind::Computer => page.rules.dialogue.naming != Naming::Free,
        };
        let wrong_name = match due {
            _ if name.is_empty() && kind.is_human() => Some(Slip::SkippedInput),
            Some(due) if key(&due) != key(&name) && is_binding && shown.is_some() => {
                Some(Slip::Name { seat, due })
            }
            _ => None,
        };

        for slip in wrong_kind.into_iter().chain(wrong_name) {
            let found = shown.map(|claim| page.text_of(claim).to_owned());
            mistakes.push(Mistake {
                line: shown.map(|claim| claim.line as usize),
                found,
                ..Mistake::new(slip)
            });
        }
        cast.0.push(Player {
            name,
            kind,
            age: age.unwrap_or(page.rules.dialogue.default_age),
        });
    }
    page.cast = cast;
    page.seating_mistakes = mistakes;
}

impl<'p, 'a> Opening<'p, 'a> {
    fn new(page: &'p Page<'a>) -> Self {
        let claims = &page.claims[..page.claims.len().min(OPENING_CLAIMS)];
        let (set_up, play) = claims.split_at(set_up_length(page, claims));
        let play_text = play
            .first()
            .map_or("", |claim| &page.text[claim.span.start..]);

        let counts_from_zero = play
            .iter()
            .any(|claim| page.field(claim, Field::Seat) == Some("0"));
        let play_text = &play_text[..play_text.floor_char_boundary(OPENING_BYTES)];
        Self {
            page,
            set_up,
            play,
            play_text,
            kind_questions: kind_questions(page, set_up),
            first_number: i64::from(!counts_from_zero),
        }
    }

    /// The sure headings and rows that bear a seat's number.
    fn first_in_play(&self, seat: Seat) -> impl Iterator<Item = &'p Claim> {
        let number = self.number_of(seat);
        let is_about_a_seat =
            |claim: &&Claim| matches!(claim.role, Role::Flow(Flow::Turn | Flow::Row));
        let about = self.play.iter().filter(is_about_a_seat);
        about.filter(move |claim| self.page.field(claim, Field::Seat) == Some(&number))
    }

    /// The line that fills a seat, if every seat has a sure one or it lies in the seat's part.
    fn seated(&self, seat: Seat) -> Option<&'p Claim> {
        let is_seated = |claim: &&Claim| claim.role == Role::Flow(Flow::Seated);
        let after_first_question =
            &self.set_up[self.kind_questions.first().map_or(0, |&(first, _)| first)..];
        let all: Vec<&Claim> = after_first_question.iter().filter(is_seated).collect();
        if all.len() == self.page.rules.seat_count() {
            Some(all[seat])
        } else {
            // The parts are found by unsure words, so a line's own number outweighs them.
            let mut in_part = self.part(seat).iter().filter(is_seated);
            in_part.find(|claim| self.may_be_about(claim, seat))
        }
    }

    /// Whether a claim bears this seat's number, or none.
    fn may_be_about(&self, claim: &Claim, seat: Seat) -> bool {
        let borne = self.page.field(claim, Field::Seat);
        borne.is_none_or(|borne| borne == self.number_of(seat))
    }

    fn number_of(&self, seat: Seat) -> String {
        (seat.index() as i64 + self.first_number).to_string()
    }

    fn part(&self, seat: Seat) -> &'p [Claim] {
        let start_of = |index: usize| {
            self.kind_questions
                .get(index)
                .map_or(self.set_up.len(), |&(start, _)| start)
        };
        &self.set_up[start_of(seat.index())..start_of(seat.index() + 1)]
    }

    fn answers(&self, flow: Flow) -> Vec<&'a str> {
        let asked = self
            .set_up
            .iter()
            .filter(|claim| asks_for(self.page, claim) == Some(flow));
        let answers = asked.map(|claim| (claim, typed_at(self.page, claim)));
        // What follows a question in other words is an answer only if the game goes on to use it.
        let used = answers
            .filter(|&(claim, answer)| claim.role.is_sure() || mentions(self.play_text, answer));
        used.map(|(_, answer)| answer)
            .filter(|answer| !answer.is_empty())
            .collect()
    }

    fn wrong_seat_count(&self) -> Option<Mistake> {
        let numbers = self
            .play
            .iter()
            .filter_map(|claim| self.page.field(claim, Field::Seat)?.parse::<usize>().ok());
        let seats = numbers.max()? + 1 - self.first_number as usize;
        let is_wrong = seats == self.kind_questions.len() && seats != self.page.rules.seat_count();
        is_wrong.then(|| Mistake::new(Slip::SeatCount(seats)))
    }

    /// The kind of player at a seat. It is a mistake if every sure line says that it is not the one asked for.
    fn kind(&self, seat: Seat, known: &Known) -> (PlayerKind, Option<Slip>) {
        let dialogue = &self.page.rules.dialogue;
        let answer = self
            .kind_questions
            .get(seat.index())
            .map(|&(_, answer)| answer);
        let typed = known
            .kinds
            .get(seat.index())
            .copied()
            .or(answer.and_then(|answer| dialogue.kind_typed(answer)));

        let said_by = |claim: &Claim| {
            claim
                .kind
                .or_else(|| dialogue.kind_typed(self.page.field(claim, Field::Kind)?))
        };
        let shown: Vec<PlayerKind> = self
            .seated(seat)
            .into_iter()
            .chain(self.first_in_play(seat).take(2))
            .filter_map(said_by)
            .collect();
        match typed {
            Some(typed) if shown.len() > 1 && !shown.contains(&typed) => {
                let is_binding = answer == Some(&dialogue.keys[typed]);
                (
                    typed.other(),
                    is_binding.then_some(Slip::Kind { seat, typed }),
                )
            }
            Some(typed) => (typed, None),
            None if self
                .part(seat)
                .iter()
                .any(|claim| asks_for(self.page, claim) == Some(Flow::AskName))
                && shown.last() != Some(&PlayerKind::Computer) =>
            {
                (PlayerKind::Human, None)
            }
            None => (shown.last().copied().unwrap_or_default(), None),
        }
    }

    /// What the game calls a seat's player.
    fn name(&self, seat: Seat, kind: PlayerKind, due: Option<&str>, taken: &[&str]) -> String {
        let in_play = self.first_in_play(seat).next();
        let seated = self
            .seated(seat)
            .and_then(|claim| self.page.field(claim, Field::Name));
        let in_play_name = in_play.and_then(|claim| self.page.field(claim, Field::Name));
        if let Some(claim) = in_play.filter(|_| in_play_name.is_some()) {
            let mut said_earlier = due.into_iter().chain(seated);
            let confirmed = said_earlier.find(|name| {
                key(name) == key(in_play_name.unwrap_or_default())
                    || mentions(self.page.text_of(claim), name)
            });
            return confirmed.or(in_play_name).unwrap_or_default().to_owned();
        }
        let is_used = |name: &&str| mentions(self.play_text, name);
        let listed = self
            .page
            .rules
            .dialogue
            .computer_names
            .iter()
            .map(String::as_str);
        let listed = listed
            .filter(|name| !kind.is_human() && !taken.contains(name))
            .filter(is_used);
        let first_listed = listed.min_by_key(|name| self.page.text.find(name));
        let name = seated
            .filter(is_used)
            .filter(|name| due.is_none_or(|due| !mentions(name, due)));
        name.or(first_listed)
            .or(due)
            .or(seated)
            .unwrap_or("?")
            .to_owned()
    }
}
