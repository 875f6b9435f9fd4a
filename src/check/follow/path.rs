//! One explanation of the transcript so far.

use super::{BROKEN_RULE, Cause, Fault, SLIP, UNFINISHED};
use crate::base::limits::SEATS;
use crate::rules::{FaceId, Kind, MessageId, Rules};
use crate::state::Answers;
use crate::transcript::Position;
use crate::verdict::Finding;

/// A set of faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Faces(pub u64);

impl Faces {
    pub fn has(self, face: FaceId) -> bool {
        self.0 >> face & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = FaceId> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&face| self.has(face))
    }
}

impl FromIterator<FaceId> for Faces {
    fn from_iter<I: IntoIterator<Item = FaceId>>(faces: I) -> Self {
        Self(faces.into_iter().fold(0, |set, face| set | 1 << face))
    }
}

/// A face that is being tried for a turn.
#[derive(Clone, Copy)]
pub struct Spin {
    pub seat: usize,
    pub face: FaceId,
    pub before: i32,
    /// A seat, and a total that the words wrongly give it.
    pub claim: Option<(usize, i64)>,
    /// If the words gave no sure total: the message, when they did name the face.
    pub unproven: Option<Option<MessageId>>,
}

/// One spin, as it was read.
#[derive(Clone, Debug)]
pub struct Turn {
    pub seat: usize,
    pub line: usize,
    /// The spinner's basket.
    pub before: i32,
    pub after: i32,
    /// The likeliest face, and every face that fits.
    pub face: FaceId,
    pub faces: Faces,
    pub answers: Answers,
    pub faulty: bool,
    /// Whether other faces fit with another total, and no standings have settled it.
    pub unsure: bool,
}

#[derive(Clone, Debug)]
pub enum Record {
    Turn(Turn),
    Fault(Box<Fault>),
    /// The standings have shown a seat's total.
    Row {
        seat: usize,
        agrees: bool,
    },
}

#[derive(Clone)]
pub struct Path {
    pub at: Position,
    /// The first piece that it has not explained.
    pub next: usize,
    pub faults: u32,
    pub broken_rules: u32,
    /// Ranks paths. It is the price of each fault, and a little for each thing that is merely unlikely.
    pub cost: u64,
    /// The line breaks that the next piece may follow.
    pub gap: std::ops::RangeInclusive<usize>,
    /// For each seat, a claimed total that no basket can hold.
    pub astray: [Option<i32>; SEATS],
    /// Each seat's last spin.
    pub last: [Option<Spin>; SEATS],
    /// A wrong round number that the last heading gave.
    pub heading: Option<i64>,
    /// Whether play has gone on after the game's end.
    pub overtime: bool,
    /// Spins since it last explained a piece.
    pub stalls: usize,
    pub end: Option<End>,
    /// Records not yet in the trail, and the last one that is.
    pub fresh: Vec<Record>,
    pub trail: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Finished,
    CutShort,
}

impl Path {
    pub fn start(rules: &Rules) -> Self {
        Self {
            at: Position::start(rules),
            next: 0,
            faults: 0,
            broken_rules: 0,
            cost: 0,
            gap: 0..=usize::MAX,
            astray: [None; SEATS],
            last: [None; SEATS],
            heading: None,
            overtime: false,
            stalls: 0,
            end: None,
            fresh: Vec::new(),
            trail: None,
        }
    }

    pub fn charge(&mut self, cause: Cause, finding: Finding) {
        self.faults += 1;
        self.broken_rules += u32::from(cause.kind() == Kind::Rules);
        self.cost += match cause.kind() {
            Kind::Rules => BROKEN_RULE,
            Kind::Run => UNFINISHED,
            _ => SLIP,
        };
        self.fresh.push(Record::Fault(Box::new(Fault {
            cause,
            finding,
            is_opening: false,
        })));
    }

    /// Whether the rest of the transcript would read the same from both.
    pub fn meets(&self, other: &Self) -> bool {
        (self.next, &self.at, self.astray, self.overtime)
            == (other.next, &other.at, other.astray, other.overtime)
    }

    /// A seat's basket as the transcript has it.
    pub fn basket(&self, seat: usize) -> i32 {
        self.astray[seat].unwrap_or(self.at.state.cells[seat])
    }

    /// Carries on from a total that the transcript claims.
    pub fn adopt(&mut self, seat: usize, total: i64, cherries: i32) {
        let total = total.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.at.state.cells[seat] = total.clamp(0, cherries);
        self.astray[seat] = Some(total).filter(|total| !(0..=cherries).contains(total));
    }
}

/// Every surviving path's records, sharing what they have in common.
#[derive(Default)]
pub struct Trail(Vec<(Option<usize>, Record)>);

impl Trail {
    pub fn commit(&mut self, path: &mut Path) {
        for record in path.fresh.drain(..) {
            self.0.push((path.trail, record));
            path.trail = Some(self.0.len() - 1);
        }
    }

    pub fn into_records(mut self, mut path: Path) -> Vec<Record> {
        self.commit(&mut path);
        let (mut records, mut wanted) = (Vec::new(), path.trail);
        for (number, (earlier, record)) in self.0.into_iter().enumerate().rev() {
            if wanted == Some(number) {
                records.push(record);
                wanted = earlier;
            }
        }
        records.reverse();
        records
    }
}
