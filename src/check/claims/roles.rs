//! Settles what each claim is and whom it is about, once the players are known.

use std::rc::Rc;

use super::{Claim, Page, Phrase, Role, key};
use crate::engine::rules::{Field, Flow, PlayerKind, Seat, Seats};

/// How alike the rows of one standings are, where only names, numbers and kinds differ.
const SAME_ROW: f64 = 0.6;
/// A picture has this many glyphs at least, and no more than two kinds of them.
const SHORTEST_PICTURE: usize = 4;

pub fn settle(page: &mut Page) {
    for index in 0..page.claims.len() {
        let (role, seat) = identify(page, &page.claims[index]);
        page.claims[index].role = role;
        page.claims[index].seat = seat;
    }
    let mut index = 0;
    while index < page.claims.len() {
        let rows = own_rows(page, index).unwrap_or_default();
        for (seat, &row) in page.rules.seats().zip(&rows) {
            page.claims[row].role = Role::OwnRow;
            page.claims[row].seat = Some(seat);
        }
        index = rows.last().unwrap_or(&index) + 1;
    }
}

fn identify(page: &Page, claim: &Claim) -> (Role, Option<Seat>) {
    let text = page.text_of(claim);
    let id = match claim.role {
        Role::Flow(flow @ (Flow::Turn | Flow::Row | Flow::Seated | Flow::SharedWin)) => flow.id(),
        Role::Text if super::shell::is_complaint(text) => return (Role::ShellError, None),
        Role::Text if is_offer_to_play_again(page, text) => return (Role::Again, None),
        role => return (role, None),
    };
    let placeholders = &page.rules.messages[id].placeholders;
    let fillings = page.fillings(claim, id).unwrap_or_default();
    let filling = |field| {
        fillings
            .iter()
            .find(|&&(place, _)| placeholders[place].field == field)
            .map(|&(_, text)| text)
    };

    let name = filling(Field::Name).map(key);
    let named: Seats = page
        .cast
        .iter()
        .filter(|(_, player)| Some(key(&player.name)) == name)
        .map(|(seat, _)| seat)
        .collect();
    let numbered = filling(Field::Seat)
        .and_then(|number| Seat::numbered(number.parse().ok()?, page.rules.seat_count()));

    // A name or a kind may be any words, so "Player 2 went over 10 and stays at 9" fits a row.
    let is_kind = |text| {
        PlayerKind::BOTH
            .iter()
            .any(|&kind| key(text).contains(&key(&page.rules.dialogue.kinds[kind])))
    };
    let is_weak = !page.patterns.is_sure(id)
        || id == Flow::Seated.id()
        || filling(Field::Kind).is_some_and(|kind| !is_kind(kind));
    let is_lone_win = id == Flow::SharedWin.id() && page.phrase_of(claim).names().len() < 2;
    if is_weak && name.is_some() && named.is_empty() || is_lone_win {
        return (Role::Text, None);
    }
    (claim.role, named.only().or(numbered))
}

fn is_offer_to_play_again(page: &Page, text: &str) -> bool {
    let phrase = Phrase::of(text);
    phrase.has(&page.patterns.cues.again) && !super::phrase::speaks_of_kinds(page.rules, text)
}

/// The claims from `first` on that are standings in the student's own words: like lines that name
/// each seat in turn, each with a number or a picture.
fn own_rows(page: &Page, first: usize) -> Option<Vec<usize>> {
    if page.claims[first].role != Role::Text || page.rules.seat_count() < 2 {
        return None;
    }
    let cues = &page.patterns.cues;
    let mut rows = Vec::new();
    let mut model = None;
    let mut index = first;
    for seat in page.rules.seats() {
        let claim = page
            .claims
            .get(index)
            .filter(|claim| claim.role == Role::Text)?;
        let (phrase, picture) = page.split_picture(claim);
        let has_own_picture_line = page
            .claims
            .get(index + 1)
            .is_some_and(|next| page.is_picture(next));
        let has_total = !picture.is_empty()
            || has_own_picture_line
            || !page.row_numbers(claim, seat).is_empty();
        let tells_a_spin = phrase.has(&cues.spin)
            || phrase.has(&cues.refusal)
            || !phrase.faces(page.rules).is_empty();
        if !page.seats_named(&phrase).has(seat) || !has_total || tells_a_spin {
            return None;
        }
        let words = phrase.without(&page.rules.dialogue.kinds);
        if model.get_or_insert_with(|| words.clone()).likeness(&words) < SAME_ROW {
            return None;
        }
        rows.push(index);
        index += 1 + usize::from(has_own_picture_line);
    }
    Some(rows)
}

impl<'a> Page<'a> {
    /// A row's words without its picture, and the picture.
    pub fn split_picture(&self, claim: &Claim) -> (Rc<Phrase>, &'a str) {
        let text = self.text_of(claim);
        let length = picture_start(text, self.rules.cherries(Seat::FIRST) as usize);
        let words = claim.span.start..claim.span.start + length;
        (self.phrase_at(words), &text[length..])
    }

    pub fn is_picture(&self, claim: &Claim) -> bool {
        let (phrase, picture) = self.split_picture(claim);
        claim.role == Role::Text
            && !picture.is_empty()
            && phrase.names().is_empty()
            && phrase.words().count() <= 1
    }

    /// The numbers in a row of the student's own that could be its total.
    pub fn row_numbers(&self, row: &Claim, seat: Seat) -> Vec<i64> {
        let (phrase, _) = self.split_picture(row);
        let mut numbers: Vec<i64> = phrase.numbers().collect();
        let first = self.text_of(row).chars().find(|c| c.is_alphanumeric());
        let leads_with_number = first.is_some_and(|c| c.is_ascii_digit()) && numbers.len() > 1;
        let is_numbered = leads_with_number
            || phrase
                .numbers_after(&self.patterns.seat_cues)
                .next()
                .is_some();
        let starts_with_seat = is_numbered
            && numbers.first().is_some_and(|&first| {
                first == seat.number() || first == seat.number() - 1 && numbers.len() > 1
            });
        let seat_numbers = usize::from(starts_with_seat);

        // A row that gives only the tree is still a row.
        let unlabelled = phrase.numbers_without(&self.patterns.cues.not_total);
        if unlabelled.len() > seat_numbers {
            numbers = unlabelled;
        }
        numbers.split_off(seat_numbers)
    }
}

/// Where the run of about `cherries` glyphs that ends a line starts, or the line's length if there is none.
fn picture_start(text: &str, cherries: usize) -> usize {
    let mut kinds = Vec::new();
    let mut count = 0;
    let mut start = text.len();
    for (at, glyph) in text
        .char_indices()
        .rev()
        .filter(|&(_, c)| !c.is_whitespace() && !"[]()|".contains(c))
    {
        if !kinds.contains(&glyph) {
            kinds.push(glyph);
        }
        if kinds.len() > 2
            || count == cherries
            || "!?".contains(glyph)
            || glyph.is_ascii_digit() && glyph != '0'
        {
            break;
        }
        count += 1;
        start = at;
    }
    if count >= SHORTEST_PICTURE.max(cherries - 1) {
        start
    } else {
        text.len()
    }
}
