//! One explanation of the transcript so far.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::cost;
use super::trail::TrailEntry;
use crate::check::{Extent, Mistake, Slip, Spin};
use crate::engine::limits::SEATS;
use crate::engine::rules::{FaceId, Rules, Seat};
use crate::engine::state::Cell;
use crate::engine::transcript::Position;
use crate::engine::verdict::Code;
use crate::engine::verdict::FindingKind;

/// Any number of line breaks.
pub const ANY_BREAKS: RangeInclusive<usize> = 0..=usize::MAX;

#[derive(Clone)]
pub struct Path {
    pub position: Position,
    /// The first byte that it has not explained, and how many line breaks may come next.
    pub at: usize,
    pub breaks: RangeInclusive<usize>,
    pub cost: u64,
    /// The parts of the cost that were paid for habits, which are rewordings and the first of each slip
    /// in the format, and for broken rules.
    habits_cost: u64,
    rules_cost: u64,
    pub mistakes: usize,
    pub broken_rules: usize,
    /// How many spins it had taken when it last broke one.
    broken_at: usize,
    codes: Rc<Vec<Code>>,
    /// How many inputs it has taken, and how many of them were spins.
    pub inputs: usize,
    pub spins: usize,
    /// The spin being read, and what has been read of each seat.
    pub spin: Option<Spin>,
    seats: [SeatSoFar; SEATS],
    /// A wrong number that the last round's heading gave.
    pub wrong_round: Option<i64>,
    /// Turns since it last explained any text.
    pub stalls: usize,
    pub extent: Option<Extent>,
    /// Records that are not yet in the trail, and the last one that is.
    pub records: Vec<TrailEntry>,
    pub trail: Option<usize>,
}

#[derive(Clone, Default)]
pub struct SeatSoFar {
    pub last_spin: Option<Spin>,
    /// While that spin's face is only a guess, each face that its words allow.
    pub candidates: Option<Rc<[Candidate]>>,
    /// Whether a sure claim has borne out its basket since then.
    pub is_confirmed: bool,
    /// A total that was claimed for it, and that no basket can hold.
    pub impossible_total: Option<i64>,
}

/// A face that a spin may have been, and the basket that it would leave.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub face: FaceId,
    pub total: i32,
}

impl Path {
    pub fn start(rules: &Rules, at: usize) -> Self {
        Self {
            position: Position::seating(rules),
            at,
            breaks: ANY_BREAKS,
            cost: 0,
            habits_cost: 0,
            rules_cost: 0,
            mistakes: 0,
            broken_rules: 0,
            broken_at: 0,
            codes: Rc::default(),
            inputs: 0,
            spins: 0,
            spin: None,
            seats: Default::default(),
            wrong_round: None,
            stalls: 0,
            extent: None,
            records: Vec::new(),
            trail: None,
        }
    }

    pub fn seat(&mut self, seat: Seat) -> &mut SeatSoFar {
        &mut self.seats[seat.index()]
    }

    pub fn ended(self, extent: Extent) -> Self {
        Self {
            extent: Some(extent),
            ..self
        }
    }

    /// Moves past text that was not held to its layout.
    pub fn move_to(&mut self, at: usize) {
        self.at = at;
        self.breaks = ANY_BREAKS;
    }

    pub fn charge(&mut self, rules: &Rules, mistake: Mistake) {
        let code = mistake.code(rules);
        let is_new = !self.codes.contains(&code);
        if is_new {
            Rc::make_mut(&mut self.codes).push(code);
        }
        self.cost += cost::of(&mistake.slip, is_new);
        match mistake.slip.kind() {
            FindingKind::Format if mistake.slip == Slip::Wording => {
                self.habits_cost += cost::of(&mistake.slip, is_new)
            }
            FindingKind::Format if is_new => self.habits_cost += cost::NEW_SLIP,
            FindingKind::Rules => {
                self.rules_cost += cost::of(&mistake.slip, is_new);
                self.broken_at = self.spins;
            }
            _ => {}
        }
        self.mistakes += usize::from(mistake.slip.kind() != FindingKind::Note);
        self.broken_rules += usize::from(mistake.breaks_a_rule());
        self.records.push(TrailEntry::Mistake(Rc::new(Mistake {
            turns_before: self.spins,
            ..mistake
        })));
    }

    /// A path that has admitted to a habit is not behind one that has yet to.
    pub fn running_cost(&self) -> u64 {
        self.cost - self.habits_cost
    }

    /// Whether `other`, which has read as far, is much the better without breaking more rules.
    pub fn is_outdone_by(&self, other: &Self) -> bool {
        let wording = |path: &Self| path.running_cost() - path.rules_cost;
        if other.extent.is_some() || other.at < self.at {
            return false;
        }
        match other.broken_rules.cmp(&self.broken_rules) {
            Ordering::Greater => false,
            Ordering::Equal => wording(other) + cost::WORDING_MARGIN < wording(self),
            // A broken rule must fit the words better, and be borne out by the next standings.
            Ordering::Less => {
                wording(other) + cost::CLOSE < wording(self) || self.spins > self.broken_at + SEATS
            }
        }
    }

    /// Whether the rest of the transcript would read the same from both.
    pub fn meets(&self, other: &Self) -> bool {
        let has_same_totals = self
            .seats
            .iter()
            .zip(&other.seats)
            .all(|(a, b)| a.impossible_total == b.impossible_total);
        self.at == other.at
            && self.position == other.position
            && self.extent == other.extent
            && has_same_totals
    }

    /// Carries on from a total that the transcript claims.
    pub fn adopt(&mut self, rules: &Rules, seat: Seat, total: i64) {
        let possible = total.clamp(0, rules.cherries(seat).into());
        self.position.state.cells[Cell::basket(seat)] = possible as i32;
        self.seat(seat).candidates = None;
        self.seat(seat).impossible_total = (total != possible).then_some(total);
    }
}
