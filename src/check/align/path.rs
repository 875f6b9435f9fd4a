//! One explanation of the transcript so far, and the trail of records that paths leave.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::cost;
use crate::base::limits::SEATS;
use crate::check::claims::Page;
use crate::check::{Extent, Mistake, Reading, Slip, Spin, Turn};
use crate::rules::{FindingKind, Rules, Seat};
use crate::state::{Cell, Input};
use crate::transcript::Position;
use crate::verdict::Code;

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
    trail: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct SeatSoFar {
    pub last_spin: Option<Spin>,
    /// Whether a sure claim has borne out its basket since then.
    pub is_confirmed: bool,
    /// A total that was claimed for it, and that no basket can hold.
    pub impossible_total: Option<i64>,
}

#[derive(Clone)]
pub enum TrailEntry {
    Input(Input),
    Turn(Turn),
    /// Shared, since a path is copied at every choice.
    Mistake(Rc<Mistake>),
    /// The standings have shown a seat's total, perhaps in the student's own words.
    Row {
        seat: Seat,
        agrees: bool,
        is_sure: bool,
    },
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
        self.seat(seat).impossible_total = (total != possible).then_some(total);
    }
}

/// Every surviving path's records. Each links to the one before it, so that paths share their past.
#[derive(Default)]
pub struct Trail(Vec<(Option<usize>, TrailEntry)>);

impl Trail {
    pub fn commit(&mut self, path: &mut Path) {
        for record in path.records.drain(..) {
            self.0.push((path.trail, record));
            path.trail = Some(self.0.len() - 1);
        }
    }

    fn into_records(mut self, path: &mut Path) -> Vec<TrailEntry> {
        self.commit(path);
        let mut records = Vec::new();
        let mut wanted = path.trail;
        for (index, (earlier, record)) in self.0.into_iter().enumerate().rev() {
            if wanted == Some(index) {
                records.push(record);
                wanted = earlier;
            }
        }
        records.reverse();
        records
    }

    pub fn into_reading(self, mut path: Path, page: &Page) -> Reading {
        let records = self.into_records(&mut path);
        let trusts_own_rows = trusts_own_rows(&records);
        let extent = path.extent.unwrap_or(Extent::CutShort);
        let mut reading = Reading {
            cast: page.cast.clone(),
            turns: Vec::new(),
            inputs: Vec::new(),
            mistakes: Vec::new(),
            extent,
            read_to: path.at,
            rounds: path.position.round,
            last_spin: path.spin,
        };
        let mut is_doubtful = false;
        for record in records {
            match record {
                TrailEntry::Input(input) => reading.inputs.push(input),
                TrailEntry::Turn(turn) => reading.turns.push(turn),
                TrailEntry::Mistake(mistake) => {
                    let mut mistake = Rc::unwrap_or_clone(mistake);
                    if let (Slip::Total { due, found, .. }, true) = (&mistake.slip, is_doubtful) {
                        mistake.slip = Slip::UnsureTotal {
                            due: *due,
                            found: *found,
                        };
                    }
                    is_doubtful = false;
                    reading.mistakes.push(mistake);
                }
                TrailEntry::Row {
                    seat,
                    agrees,
                    is_sure,
                } => {
                    let is_trusted = is_sure || trusts_own_rows;
                    is_doubtful = !agrees && !is_trusted;
                    if let Some(turn) = reading
                        .turns
                        .iter_mut()
                        .rfind(|turn| turn.seat == seat)
                        .filter(|_| is_trusted)
                    {
                        turn.is_confirmed = true;
                        turn.breaks_a_rule |= !agrees;
                    }
                }
            }
        }
        drop_consequences(&mut reading, page);
        reading
    }
}

/// Rows in a student's own words have been read aright if most of them agree with the game.
fn trusts_own_rows(records: &[TrailEntry]) -> bool {
    let mut lead = 0;
    for record in records {
        if let TrailEntry::Row {
            agrees,
            is_sure: false,
            ..
        } = record
        {
            lead += if *agrees { 1 } else { -1 };
        }
    }
    lead > 0
}

/// Drops what is only a consequence of another mistake.
fn drop_consequences(reading: &mut Reading, page: &Page) {
    // A spin that went wrong is told in the words for what the program did.
    let broken = reading
        .mistakes
        .iter()
        .filter(|mistake| mistake.breaks_a_rule());
    let broken: std::collections::HashSet<usize> = broken
        .filter_map(|mistake| Some(mistake.spin?.index))
        .collect();
    reading.mistakes.retain(|mistake| {
        mistake.breaks_a_rule()
            || !mistake
                .spin
                .is_some_and(|spin| broken.contains(&spin.index))
    });

    // A last line that is cut in two is part of stopping early.
    if reading.extent == Extent::CutShort && !page.text.ends_with('\n') {
        let torn = page.claims.last().map(|claim| claim.line as usize);
        reading
            .mistakes
            .retain(|mistake| mistake.line != torn || mistake.slip.kind() == FindingKind::Run);
    }
}
