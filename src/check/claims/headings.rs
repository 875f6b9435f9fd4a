//! Finds turns that are headed in a student's own words, such as "Ann's turn".
//!
//! A heading is the same words each time, and goes round the seats in order. It has no number but the
//! seat's, unless the pause before a spin follows it, which shows that it is no result.

use indexmap::IndexMap;

use super::{Claim, Page, Role};
use crate::engine::rules::{Flow, Seat, Seats};

/// The share of headings that must be for the seat after the last one. A bug may skip a few turns.
const IN_ORDER: f64 = 0.9;

pub fn mark(page: &mut Page) {
    let is_sure = |claim: &Claim| claim.role == Role::Flow(Flow::Turn);
    let sure: Vec<(usize, Seat)> = (page.claims.iter().enumerate())
        .filter(|(_, claim)| is_sure(claim))
        .filter_map(|(place, claim)| Some((place, claim.seat?)))
        .collect();
    let headed: Seats = sure.iter().map(|&(_, seat)| seat).collect();

    let mut own = Vec::new();
    for seat in page.rules.seats().filter(|&seat| !headed.has(seat)) {
        let places = commonest_line(page, seat);
        own.extend(places.into_iter().map(|place| (place, seat)));
    }
    let mut all = [sure, own.clone()].concat();
    all.sort_unstable();
    if go_round(page, &all) {
        for (place, seat) in own {
            page.claims[place].role = Role::OwnTurn;
            page.claims[place].seat = Some(seat);
        }
    }
}

/// The places of the line that is most often about one seat. Of two that are as common, it takes the first.
fn commonest_line(page: &Page, seat: Seat) -> Vec<usize> {
    let mut places = IndexMap::<String, Vec<usize>>::new();
    for (place, claim) in page.claims.iter().enumerate() {
        if claim.role == Role::Text && could_head(page, place, seat) {
            let words = page.text_of(claim).trim().replace(char::is_numeric, "");
            places.entry(words).or_default().push(place);
        }
    }
    let repeated = places.into_values().filter(|places| places.len() > 1);
    repeated.rev().max_by_key(Vec::len).unwrap_or_default()
}

fn could_head(page: &Page, place: usize, seat: Seat) -> bool {
    let phrase = page.phrase_of(&page.claims[place]);
    let next = page.claims.get(place + 1);
    let leads_to_spin = || next.is_some_and(|next| asks_to_spin(page, next));
    page.seats_named(&phrase).only() == Some(seat)
        && (phrase.numbers().all(|number| number == seat.number()) || leads_to_spin())
        && phrase.faces(page.rules).is_empty()
        && !phrase.has(&page.patterns.cues.pause)
}

/// Whether a claim is a pause, and more like the one before a spin than the one after the standings.
fn asks_to_spin(page: &Page, claim: &Claim) -> bool {
    let phrase = page.phrase_of(claim);
    let likeness = |flow: Flow| page.patterns.likeness(&phrase, flow.id());
    phrase.has(&page.patterns.cues.pause)
        && likeness(Flow::BeforeSpin) > likeness(Flow::AfterStandings)
}

/// Whether these headings take the seats in turn, with no result before the first.
fn go_round(page: &Page, headings: &[(usize, Seat)]) -> bool {
    let seats = page.rules.seat_count();
    let Some(&(first, _)) = headings.first().filter(|_| seats > 1) else {
        return false;
    };
    let is_next = |pair: &&[(usize, Seat)]| matches!(pair, [(_, last), (_, next)] if next.index() == (last.index() + 1) % seats);
    let in_order = headings.windows(2).filter(is_next).count();
    let is_result = |claim: &Claim| matches!(claim.role, Role::Said(_));
    in_order as f64 >= IN_ORDER * (headings.len() - 1) as f64
        && !page.claims[..first].iter().any(is_result)
}
