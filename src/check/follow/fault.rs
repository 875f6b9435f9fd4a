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
            Some(first) => first.finding.count += fault.finding.count,
            None => merged.push(fault.clone()),
        }
    }
    merged.sort_by_key(|fault| fault.finding.kind);
    merged
}
