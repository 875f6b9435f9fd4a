//! What differs from seat to seat: `by_seat` and `teams`.

use super::setting::{self, Setting};
use super::{Seat, Seats};
use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::text::{counted, quote};
use crate::engine::yaml::{Node, whole_number};

#[derive(Debug)]
pub struct SeatRules {
    /// The size of its tree.
    pub cherries: i32,
    /// What its basket holds at the start.
    pub basket: i32,
    /// These beat the table's settings.
    pub settings: Vec<Setting>,
    /// The seats that win with it, itself included.
    pub team: Seats,
}

/// The rules may have been written for a table of `most_seats`. What they say of a seat that is empty now is left out.
pub fn read(tree: &Node, seats: usize, most_seats: usize) -> Result<Vec<SeatRules>> {
    let most_seats = most_seats.clamp(seats, limits::SEATS);
    let cherries = tree.need("cherries")?.number()? as i32;
    let plain = |seat: Seat| SeatRules {
        cherries,
        basket: 0,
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
        rules.cherries = cherries.number()? as i32;
    }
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
