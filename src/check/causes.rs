//! Gathers the mistakes that have one cause, so that each cause is charged once.

use super::{Mistake, Slip};
use crate::engine::rules::{MessageId, Rules};
use crate::engine::verdict::Code;

/// One cause, by the mistake that shows it best.
pub struct Distinct<'a> {
    pub example: &'a Mistake,
    /// The example's place among the mistakes that were given.
    pub index: usize,
    pub code: Code,
    pub count: usize,
}

#[derive(PartialEq)]
enum Cause {
    /// Whatever goes wrong with the spins that the rules tell in one message.
    Spins(Option<MessageId>),
    Other(Code),
}

/// Broken rules come first.
pub fn distinct<'a>(
    rules: &Rules,
    mistakes: impl Iterator<Item = &'a Mistake> + Clone,
) -> Vec<Distinct<'a>> {
    let starts_wrong = starts_wrong(rules, mistakes.clone());
    let has_failed_command = mistakes
        .clone()
        .any(|mistake| mistake.slip == Slip::FailedCommand);

    let mut causes: Vec<(Cause, Distinct)> = Vec::new();
    for (index, mistake) in mistakes.enumerate() {
        let code = match mistake.slip {
            Slip::Total { .. } if starts_wrong && mistake.spin.is_some() => Code::WrongStart,
            // The shell's complaint stands where the pause should have waited.
            Slip::SkippedInput if has_failed_command => continue,
            _ => mistake.code(rules),
        };
        let cause = match mistake.spin {
            Some(spin) if mistake.breaks_a_rule() && code != Code::WrongStart => {
                Cause::Spins(spin.message)
            }
            _ => Cause::Other(code.clone()),
        };
        let new = Distinct {
            example: mistake,
            index,
            code,
            count: 1,
        };
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, old)) if breadth(&new.code) > breadth(&old.code) => {
                *old = Distinct {
                    count: old.count + 1,
                    ..new
                }
            }
            Some((_, old)) => old.count += 1,
            None => causes.push((cause, new)),
        }
    }
    let mut all: Vec<Distinct> = causes.into_iter().map(|(_, distinct)| distinct).collect();
    all.sort_by_key(|distinct| distinct.example.slip.kind());
    all
}

/// Of two codes for one cause, the broader is charged. A pick that is always short also fails to win.
fn breadth(code: &Code) -> u8 {
    match code {
        Code::WrongTotal(_) => 3,
        Code::BasketBelowZero | Code::MustWin => 2,
        Code::SecondResult | Code::PlaysOn => 1,
        _ => 0,
    }
}

/// Whether totals go wrong only in the first round, and for more than one face.
fn starts_wrong<'a>(rules: &Rules, mistakes: impl Iterator<Item = &'a Mistake>) -> bool {
    let totals = mistakes.filter(|mistake| matches!(mistake.slip, Slip::Total { found: 0.., .. }));
    let spins: Vec<_> = totals.filter_map(|mistake| mistake.spin).collect();
    spins.iter().all(|spin| spin.index < rules.seat_count())
        && spins.iter().any(|spin| spin.message != spins[0].message)
}
