//! Guesses the role of each reworded line in the game itself, from its words and from what it follows.
//!
//! A program words each message one way. So where it has the right words for one, an unknown line must be
//! very like them to be taken for it too, and a correct program's free messages are never mistaken.

use super::identify::identify;
use super::patterns::VERY_LIKE;
use super::{Page, Piece, Role, Words};
use crate::rules::Flow;

/// Past this many unknown lines in a row, the rest are a flood and not worth a look.
const FLOOD: usize = 100;

#[derive(Default)]
struct Context {
    /// Whose turn is being told.
    turn: Option<usize>,
    won: bool,
    /// Whether each message shows in its right words, for a computer and for a human.
    exact: [[bool; 2]; Flow::ALL.len()],
}

pub fn roles(page: &mut Page, body: usize) {
    let mut context = Context::default();
    for at in body..page.pieces.len() {
        identify(page, at);
        let piece = &page.pieces[at];
        if let (Role::Flow(flow), Some(pattern)) = (piece.role, piece.pattern) {
            let kinds = page
                .patterns
                .get(pattern)
                .human
                .map_or(0..=1, |human| usize::from(human)..=usize::from(human));
            context.exact[flow.id()][kinds].fill(true);
        }
    }
    let mut unknown = 0;
    for at in body..page.pieces.len() {
        unknown = if page.pieces[at].role == Role::Text {
            unknown + 1
        } else {
            0
        };
        if (1..FLOOD).contains(&unknown) {
            let words = page.words(&page.pieces[at..=at]);
            context.won |= words.has(&page.rules.grading.cues.win) && page.hails(at);
            let seats = page.seats_named(&words);
            if let Some((role, seats)) = (Unknown {
                page,
                context: &context,
                at,
                words,
                seats,
            })
            .guess()
            {
                (page.pieces[at].role, page.pieces[at].seats, unknown) = (role, seats, 0);
            }
        }
        let piece = &page.pieces[at];
        match piece.role {
            Role::Flow(Flow::Turn) => {
                (context.turn, context.won) = (piece.seat().or(context.turn), false)
            }
            Role::Flow(Flow::Row) => context.turn = None,
            Role::Flow(Flow::Round) => (context.turn, context.won) = (None, false),
            role => context.won |= role.is_ending(),
        }
    }
}

/// A line in none of our wordings.
struct Unknown<'a> {
    page: &'a Page<'a>,
    context: &'a Context,
    at: usize,
    words: Words,
    /// One bit for each seat that it names.
    seats: u8,
}

impl Unknown<'_> {
    fn guess(&self) -> Option<(Role, u8)> {
        if self.words.has(&self.page.rules.grading.cues.again) {
            return Some((Role::Again, 0));
        }
        let flow = match (self.seats != 0).then(|| self.seats.trailing_zeros() as usize) {
            Some(seat) if self.is_row(seat) => Flow::Row,
            Some(seat) if self.is_heading(seat) => Flow::Turn,
            _ if self.is_spin_pause() => Flow::BeforeSpin,
            _ if self.is_standings_pause() => Flow::AfterStandings,
            None if self.is_round() => Flow::Round,
            None if self.is_nameless_heading() => Flow::Turn,
            _ => return None,
        };
        Some((Role::Flow(flow), self.seats))
    }

    fn is_row(&self, seat: usize) -> bool {
        let (page, turn) = (self.page, self.context.turn);
        let has_picture = !page.split_picture(&page.pieces[self.at]).1.is_empty();
        let is_plain = has_picture
            && turn != Some(seat)
            && self.words.plain().count() > 0
            && !self.context.won;
        let is_next = || {
            self.previous(Flow::Row)
                .is_some_and(|row| seat > 0 && row.could_be(seat - 1))
        };
        // Where turns have no sure headings, a round of one-line turns looks just like the standings.
        let are_due = self.context.exact[Flow::Turn.id()] == [true; 2] && turn != Some(0)
            || turn.is_none_or(|turn| turn + 1 == page.rules.seats);
        let is_first =
            || seat == 0 && are_due && follows_play(page, self.at) && starts_rows(page, self.at);
        is_plain
            || self.is_open(Flow::Row, page.cast.0[seat].human)
                && (has_picture || is_next() || is_first())
    }

    fn is_heading(&self, seat: usize) -> bool {
        let is_new_turn = self
            .context
            .turn
            .is_none_or(|turn| self.seats & 1 << turn == 0);
        is_new_turn && !self.context.won && self.is_open(Flow::Turn, self.page.cast.0[seat].human)
    }

    fn is_nameless_heading(&self) -> bool {
        self.context.exact[Flow::Turn.id()] == [false; 2]
            && !self.context.won
            && self.like(Flow::Turn) >= VERY_LIKE
    }

    fn is_spin_pause(&self) -> bool {
        let is_due = self
            .previous(Flow::Turn)
            .and(self.context.turn)
            .is_some_and(|turn| self.page.cast.0[turn].human);
        is_due && self.seems_prompt() && self.is_open(Flow::BeforeSpin, true)
            || self.asks_for_key()
                && self.like(Flow::BeforeSpin) > self.like(Flow::AfterStandings).max(0.4)
    }

    fn is_standings_pause(&self) -> bool {
        let is_due = self.previous(Flow::Row).is_some() && !self.counts_rounds();
        is_due && self.seems_prompt() && self.is_open(Flow::AfterStandings, true)
            || self.asks_for_key() && self.like(Flow::AfterStandings) > 0.3
    }

    fn is_round(&self) -> bool {
        self.context.turn.is_none()
            && !self.context.won
            && self.counts_rounds()
            && self.is_open(Flow::Round, true)
    }

    /// Whether the program may be saying `flow` in these words.
    fn is_open(&self, flow: Flow, human: bool) -> bool {
        self.page.rules.messages[flow.id()].wording(human).is_some()
            && (!self.context.exact[flow.id()][usize::from(human)] || self.like(flow) >= VERY_LIKE)
    }

    fn like(&self, flow: Flow) -> f64 {
        self.page.patterns.likeness(&self.words, flow.id())
    }

    fn asks_for_key(&self) -> bool {
        self.words.has(&self.page.rules.grading.cues.pause)
    }

    fn seems_prompt(&self) -> bool {
        let text = self.page.text(&self.page.pieces[self.at]);
        self.asks_for_key()
            || self.words.numbers().count() == 0 && text.trim_end().ends_with([':', '?', '>'])
    }

    fn counts_rounds(&self) -> bool {
        self.words.rounds(&self.page.rules.grading.cues).is_some()
    }

    /// The piece before it, past any ornament, if that is `flow`.
    fn previous(&self, flow: Flow) -> Option<&Piece> {
        let has_words = |piece: &Piece| {
            self.page.text(piece).contains(char::is_alphabetic) && !self.page.is_picture(piece)
        };
        let mut earlier = self.page.pieces[..self.at].iter().rev().take(4);
        earlier
            .find(|piece| piece.role != Role::Text || has_words(piece))
            .filter(|piece| piece.role == Role::Flow(flow))
    }
}

/// Whether a turn has been taken since the last heading or standings.
fn follows_play(page: &Page, at: usize) -> bool {
    let mut earlier = page.pieces[..at].iter().rev().take(FLOOD);
    earlier
        .find(|piece| piece.role != Role::Text)
        .is_some_and(|piece| piece.role.is_play() || piece.role == Role::Flow(Flow::BeforeSpin))
}

/// Whether the lines from `at` name each seat in turn, each with a number.
fn starts_rows(page: &Page, at: usize) -> bool {
    let lines = page.pieces[at..]
        .iter()
        .take(FLOOD)
        .filter(|piece| !page.is_picture(piece))
        .take(page.rules.seats);
    let is_row = |&(seat, piece): &(usize, &Piece)| {
        let words = page.words(std::slice::from_ref(piece));
        page.seats_named(&words) & 1 << seat != 0
            && words.numbers().count() > 0
            && !piece.role.is_play()
    };
    lines.enumerate().filter(is_row).count() == page.rules.seats
}
