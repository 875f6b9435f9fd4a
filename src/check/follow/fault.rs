//! A mistake seen once, and how mistakes of one cause become one finding.

use crate::rules::{Kind, MessageId};
use crate::verdict::Finding;

/// Faults of one cause are one mistake. A message, where there is one, tells mistakes of a kind apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Total(Option<MessageId>),
    /// Becomes one `Total` or another once the whole transcript is read.
    TurnOrRow(Option<MessageId>),
    OutOfRange {
        below: bool,
    },
    /// What [`findings`] makes of every wrong total that is only in the first round.
    FirstTotal,
    Fact(MessageId),
    RoundCount,
    Seating,
    Order,
    SecondResult,
    EarlyEnd,
    PlaysOn,
    /// Wrong words or a missing line.
    Wording(MessageId),
    Extra,
    Spacing,
    SkippedPause,
    Unfinished,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: Cause,
    pub finding: Finding,
    /// Whether it is a wrong total in the first round, and never in a later one.
    pub is_opening: bool,
}

impl Cause {
    pub fn kind(self) -> Kind {
        match self {
            Self::Wording(_) | Self::Extra | Self::Spacing | Self::SkippedPause => Kind::Format,
            Self::Unfinished => Kind::Run,
            _ => Kind::Rules,
        }
    }
}

/// The first fault of each cause, counting them all, with broken rules first.
pub fn merge<'a>(faults: impl IntoIterator<Item = &'a Fault>) -> Vec<Fault> {
    let mut merged: Vec<Fault> = Vec::new();
    for fault in faults {
        match merged.iter_mut().find(|first| first.cause == fault.cause) {
            Some(first) => {
                first.finding.count += fault.finding.count;
                first.is_opening &= fault.is_opening;
            }
            None => merged.push(fault.clone()),
        }
    }
    merged.sort_by_key(|fault| fault.finding.kind);
    merged
}

/// One finding for each mistake. Totals that go wrong only in the first round are one, whatever was spun.
pub fn findings<'a>(faults: impl IntoIterator<Item = &'a Fault>) -> Vec<Finding> {
    let mut faults = merge(faults);
    faults
        .iter_mut()
        .filter(|fault| fault.is_opening)
        .for_each(|fault| fault.cause = Cause::FirstTotal);
    let finding = |Fault { cause, finding, .. }| match cause {
        Cause::FirstTotal if finding.count > 1 => {
            finding.help("only round 1 goes wrong; does every basket start at 0?")
        }
        _ => finding,
    };
    merge(&faults).into_iter().map(finding).collect()
}
