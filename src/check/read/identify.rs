//! Notes whom a recognised piece is about, and disowns one that only seemed to be recognised.

use super::{Page, Role, key};
use crate::rules::{Field, Flow};

pub fn identify(page: &mut Page, at: usize) {
    let piece = &page.pieces[at];
    let Some(pattern) = piece.pattern.map(|pattern| page.patterns.get(pattern)) else {
        return;
    };
    if pattern.is_sure()
        && !matches!(
            piece.role,
            Role::Flow(Flow::Turn | Flow::Row | Flow::Seated)
        )
    {
        return;
    }
    let field = |field| page.rules.messages[pattern.message].slot(field);
    let slots = page.slots(piece, pattern.message).unwrap_or_default();
    let filling = |wanted| {
        slots
            .iter()
            .find(|&&(slot, _)| Some(slot) == field(wanted))
            .map(|&(_, text)| text)
    };
    let name = filling(Field::Name).map(key);
    let named = (0..)
        .zip(&page.cast.0)
        .filter(|(_, player)| name.as_ref().is_some_and(|name| *name == key(&player.name)));
    let named = named.fold(0, |seats, (seat, _)| seats | 1 << seat);
    let number = filling(Field::Seat)
        .and_then(|seat| seat.parse::<usize>().ok())
        .filter(|seat| (1..=page.rules.seats).contains(seat));
    let numbered = number.map_or(0, |seat| 1 << (seat - 1));

    // A name and a kind may be any words, so "Player 2 went over 10 and stays at 9" fits a row.
    let is_kind = |text| {
        [true, false]
            .into_iter()
            .any(|human| key(text).contains(&key(page.rules.words.kind(human))))
    };
    let is_weak = !pattern.is_sure() || filling(Field::Kind).is_some_and(|kind| !is_kind(kind));
    let is_chance =
        piece.role == Role::Flow(Flow::Seated) || is_weak && name.is_some() && named == 0;
    let piece = &mut page.pieces[at];
    piece.seats = if named & numbered != 0 {
        numbered
    } else {
        named | numbered
    };
    if is_chance {
        (piece.role, piece.pattern, piece.seats) = (Role::Text, None, 0);
    }
}
