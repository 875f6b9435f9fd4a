//! Guesses the role of each reworded line in the game itself, from its words and from what it follows.
//!
//! A program words each message one way. So where it has the right words for one, an unknown line must be
//! very like them to be taken for it too, and a correct program's free messages are never mistaken.

use super::{Page, Piece, Role, Words, key};
use crate::rules::{Field, Flow};

const VERY_LIKE: f64 = 0.5;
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
            let kinds = page.patterns.get(pattern).human.map_or(0..=1, |human| usize::from(human)..=usize::from(human));
            context.exact[flow.id()][kinds].fill(true);
        }
    }
    let mut unknown = 0;
    for at in body..page.pieces.len() {
        unknown = if page.pieces[at].role == Role::Text { unknown + 1 } else { 0 };
        if (1..FLOOD).contains(&unknown) {
            let words = page.words(&page.pieces[at..=at]);
            context.won |= words.has(&page.rules.grading.cues.win);
            if let Some((role, seats)) = guess(page, at, &words, &context) {
                (page.pieces[at].role, page.pieces[at].seats, unknown) = (role, seats, 0);
            }
        }
        let piece = &page.pieces[at];
        match piece.role {
            Role::Flow(Flow::Turn) => (context.turn, context.won) = (piece.seat().or(context.turn), false),
            Role::Flow(Flow::Row | Flow::Round) => {
                (context.turn, context.won) = (None, context.won && piece.role == Role::Flow(Flow::Row))
            }
            role => context.won |= role.is_ending(),
        }
    }
}

/// Notes whom a recognised piece is about, and disowns one that only seemed to be recognised.
fn identify(page: &mut Page, at: usize) {
    let piece = &page.pieces[at];
    let Some(pattern) = piece.pattern.map(|pattern| page.patterns.get(pattern)) else { return };
    if pattern.is_sure() && !matches!(piece.role, Role::Flow(Flow::Turn | Flow::Row | Flow::Seated)) {
        return;
    }
    let field = |field| page.rules.messages[pattern.message].slot(field);
    let slots = page.slots(piece, pattern.message).unwrap_or_default();
    let filling = |wanted| slots.iter().find(|&&(slot, _)| Some(slot) == field(wanted)).map(|&(_, text)| text);
    let name = filling(Field::Name).map(key);
    let named =
        (0..).zip(&page.cast.0).filter(|(_, player)| name.as_ref().is_some_and(|name| *name == key(&player.name)));
    let named = named.fold(0, |seats, (seat, _)| seats | 1 << seat);
    let number = filling(Field::Seat)
        .and_then(|seat| seat.parse::<usize>().ok())
        .filter(|seat| (1..=page.rules.seats).contains(seat));
    let numbered = number.map_or(0, |seat| 1 << (seat - 1));

    let is_chance = piece.role == Role::Flow(Flow::Seated) || !pattern.is_sure() && name.is_some() && named == 0;
    let piece = &mut page.pieces[at];
    piece.seats = if named & numbered != 0 { numbered } else { named | numbered };
    if is_chance {
        (piece.role, piece.pattern, piece.seats) = (Role::Text, None, 0);
    }
}

fn guess(page: &Page, at: usize, words: &Words, context: &Context) -> Option<(Role, u8)> {
    let (piece, cues) = (&page.pieces[at], &page.rules.grading.cues);
    let previous = page.pieces[..at].iter().rev().take(4).find(|piece| {
        piece.role != Role::Text || page.text(piece).contains(char::is_alphabetic) && !is_picture(page, piece)
    });
    let follows = |flow| previous.is_some_and(|previous| previous.role == Role::Flow(flow));
    let like = |flow: Flow| page.patterns.likeness(words, flow.id());
    let is_open = |flow: Flow, human: bool| {
        page.rules.messages[flow.id()].wording(human).is_some()
            && (!context.exact[flow.id()][usize::from(human)] || like(flow) >= VERY_LIKE)
    };
    let seats = page.seats_named(words);
    let seat = (seats != 0).then(|| seats.trailing_zeros() as usize);
    let found = |flow| Some((Role::Flow(flow), seats));

    if words.has(&cues.again) {
        return Some((Role::Again, 0));
    }
    if let Some(seat) = seat {
        let (human, has_picture) = (page.cast.0[seat].human, !page.split_picture(piece).1.is_empty());
        let next_row = follows(Flow::Row) && seat > 0 && previous.is_some_and(|row| row.could_be(seat - 1));
        let first_row = || {
            seat == 0
                && context.turn.is_none_or(|turn| turn + 1 == page.rules.seats)
                && follows_play(page, at)
                && starts_rows(page, at)
        };
        if has_picture && context.turn != Some(seat) && words.plain().count() > 0 && !context.won
            || is_open(Flow::Row, human) && (has_picture || next_row || first_row())
        {
            return found(Flow::Row);
        }
        let is_new_turn = context.turn.is_none_or(|turn| seats & 1 << turn == 0);
        if is_new_turn && !context.won && is_open(Flow::Turn, human) {
            return found(Flow::Turn);
        }
    }

    let is_prompt = words.has(&cues.pause);
    let seems_prompt =
        is_prompt || words.numbers().count() == 0 && page.text(piece).trim_end().ends_with([':', '?', '>']);
    let human_turn = follows(Flow::Turn) && context.turn.is_some_and(|turn| page.cast.0[turn].human);
    if human_turn && seems_prompt && is_open(Flow::BeforeSpin, true)
        || is_prompt && like(Flow::BeforeSpin) > like(Flow::AfterStandings).max(0.4)
    {
        return found(Flow::BeforeSpin);
    }
    if follows(Flow::Row) && seems_prompt && is_open(Flow::AfterStandings, true) && words.rounds(cues).is_none()
        || is_prompt && like(Flow::AfterStandings) > 0.3
    {
        return found(Flow::AfterStandings);
    }
    if seat.is_none()
        && context.turn.is_none()
        && !context.won
        && words.rounds(cues).is_some()
        && is_open(Flow::Round, true)
    {
        return found(Flow::Round);
    }
    let no_headings = context.exact[Flow::Turn.id()] == [false; 2];
    (seat.is_none() && no_headings && !context.won && like(Flow::Turn) >= VERY_LIKE)
        .then_some((Role::Flow(Flow::Turn), 0))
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
    let lines = page.pieces[at..].iter().take(FLOOD).filter(|piece| !is_picture(page, piece)).take(page.rules.seats);
    let is_row = |&(seat, piece): &(usize, &Piece)| {
        let words = page.words(std::slice::from_ref(piece));
        page.seats_named(&words) & 1 << seat != 0 && words.numbers().count() > 0
    };
    lines.enumerate().filter(is_row).count() == page.rules.seats
}

fn is_picture(page: &Page, piece: &Piece) -> bool {
    let (words, picture) = page.split_picture(piece);
    !picture.is_empty() && words.plain().count() == 0
}

/// Where the run of about `cherries` glyphs that ends a line starts, or the line's length if there is none.
pub fn picture_start(text: &str, cherries: usize) -> usize {
    let (mut kinds, mut count, mut start) = (Vec::new(), 0, text.len());
    for (at, glyph) in text.char_indices().rev().filter(|&(_, c)| !c.is_whitespace() && !"[]()|".contains(c)) {
        if !kinds.contains(&glyph) {
            kinds.push(glyph);
        }
        if kinds.len() > 2 || count == cherries || "!?".contains(glyph) || glyph.is_ascii_digit() && glyph != '0' {
            break;
        }
        (count, start) = (count + 1, at);
    }
    if count >= cherries.max(5) - 1 { start } else { text.len() }
}
