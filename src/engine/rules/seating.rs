//! How many may play, and what differs from seat to seat.

use std::ops::RangeInclusive;

use super::setting::{self, Setting};
use super::validate::{named, word};
use super::{LocatedName, PlayerKind, Seat, Seats, builtin};
use crate::engine::error::{Place, Result};
use crate::engine::limits;
use crate::engine::text::{counted, quote};
use crate::engine::yaml::{Node, whole_number};

pub const KINDS: [(&str, Option<PlayerKind>); 3] = [
    ("ask", None),
    ("human", Some(PlayerKind::Human)),
    ("computer", Some(PlayerKind::Computer)),
];

#[derive(Debug)]
pub struct SeatRules {
    /// Who must sit here, if the rules say, and where they say so.
    pub kind: Option<PlayerKind>,
    pub kind_place: Place,
    pub name: Option<LocatedName>,
    /// A strategy that overrides the table's.
    pub strategy: Option<LocatedName>,
    /// The number of cherries on the seat's full tree.
    pub cherries: i32,
    /// What its basket holds at the start.
    pub basket: i32,
    /// Settings that override the table's.
    pub settings: Vec<Setting>,
    /// The seats that win when this seat does, including itself.
    pub team: Seats,
}

/// Returns the most seats that the rules were written for: the larger of `seats` and the user's own `max_seats`. A
/// built-in `max_seats` is only a default, so it does not count.
pub fn largest_table(tree: &Node) -> usize {
    let own_limit = tree
        .get("max_seats")
        .filter(|most| !builtin::contains(&most.place.source));
    let numbers = tree
        .get("seats")
        .into_iter()
        .chain(own_limit)
        .filter_map(|seats| seats.number().ok());
    numbers.max().unwrap_or(0).max(0) as usize
}

pub fn allowed(tree: &Node) -> Result<RangeInclusive<usize>> {
    let (fewest, most) = (tree.need("min_seats")?, tree.need("max_seats")?);
    if fewest.number()? > most.number()? {
        return Err(fewest
            .error("`min_seats` is more than `max_seats`")
            .help(format!("write {} or less", most.spelling())));
    }
    Ok(fewest.number()? as usize..=most.number()? as usize)
}

/// Returns how many play when no players are given. A built-in `seats` is clamped to the allowed range, whereas a
/// user's own must lie within it.
pub fn usual_count(tree: &Node, allowed: &RangeInclusive<usize>) -> Result<usize> {
    let seats = tree.need("seats")?;
    let count = seats.number()? as usize;
    if builtin::contains(&seats.place.source) || allowed.contains(&count) {
        return Ok(count.clamp(*allowed.start(), *allowed.end()));
    }
    let help = format!(
        "write a number from {} to {}, or change `min_seats` and `max_seats`",
        allowed.start(),
        allowed.end()
    );
    Err(seats
        .error(format!("these rules cannot seat {count}"))
        .help(help))
}

/// Reads the rules for each of `seats` seats. `by_seat` and `teams` may mention seats up to `most_seats`, and what they
/// say of the unused seats is dropped.
pub fn read(tree: &Node, seats: usize, most_seats: usize) -> Result<Vec<SeatRules>> {
    let most_seats = most_seats.clamp(seats, limits::SEATS);
    let cherries = tree.need("cherries")?.number()? as i32;
    let kind = tree.need("kind")?;
    let (kind, kind_place) = (kind.choice(&KINDS)?, &kind.place);
    let basket = tree.need("basket")?.integer(0..=i64::from(cherries) - 1)? as i32;
    let plain = |seat: Seat| SeatRules {
        kind,
        kind_place: kind_place.clone(),
        name: None,
        strategy: None,
        cherries,
        basket,
        settings: Vec::new(),
        team: seat.into(),
    };
    let mut all: Vec<SeatRules> = Seat::all(most_seats).map(plain).collect();

    for (key, changes) in tree.entries_of("by_seat")? {
        if !changes.is_null() {
            change(&mut all[seat(key, most_seats)?], changes)?;
        }
    }
    for team in teams(tree.items_of("teams"), most_seats)? {
        for member in team.iter() {
            all[member].team = team & Seats::all(seats);
        }
    }
    all.truncate(seats);
    Ok(all)
}

fn seat(node: &Node, seats: usize) -> Result<Seat> {
    let text = node.text()?;
    let seat = whole_number(text).and_then(|number| Seat::numbered(number, seats));
    seat.ok_or_else(|| {
        let table = counted(seats, "seat", "seats");
        node.error(format!(
            "there is no seat {} in a game of {table}",
            quote(text)
        ))
        .help(format!(
            "write a number from 1 to {seats}, or seat more players"
        ))
    })
}

fn change(rules: &mut SeatRules, changes: &Node) -> Result<()> {
    if let Some(cherries) = changes.get("cherries") {
        let fewest = if changes.get("basket").is_some() {
            1
        } else {
            i64::from(rules.basket) + 1
        };
        rules.cherries = cherries.integer(fewest..=limits::CHERRIES)? as i32;
    }
    if let Some(kind) = changes.get("kind") {
        rules.kind = kind.choice(&KINDS)?;
        rules.kind_place = kind.place.clone();
    }
    let given = |key| changes.get(key).filter(|value| !value.is_written_null());
    rules.name = given("name")
        .map(|name| word(name).and(named(name)))
        .transpose()?;
    rules.strategy = given("strategy").map(named).transpose()?;
    if let Some(basket) = changes.get("basket") {
        rules.basket = basket.integer(0..=i64::from(rules.cherries) - 1)? as i32;
    }
    rules.settings = setting::read_all(changes)?;
    Ok(())
}

fn teams(teams: &[Node], seats: usize) -> Result<Vec<Seats>> {
    let mut taken = Seats::NONE;
    let mut all = Vec::new();
    for team in teams {
        if !team.is_list() {
            return Err(team
                .error("a team is a list of seats")
                .help("write `teams: [[1, 3], [2, 4]]`"));
        }
        let mut members = Seats::NONE;
        for member in team.items() {
            let seat = seat(member, seats)?;
            if taken.has(seat) {
                return Err(member
                    .error(format!("seat {seat} is in two teams"))
                    .help("keep it in one"));
            }
            members |= seat.into();
        }
        taken |= members;
        all.push(members);
    }
    Ok(all)
}
