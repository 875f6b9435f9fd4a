//! Tells a program's spins from its other calls for a random number, such as for a name or a wording.
//!
//! A call is a spin if giving it another number changes the numbers that are printed in later turns.
//! That is tried once for each place in the program that calls, and it reads no words.

use std::collections::HashMap;

use super::numbers::Number;
use super::{Driver, Played, Spins, Table};
use crate::engine::error::Result;
use crate::engine::game::Chance;
use crate::engine::rules::FaceId;
use crate::engine::transcript::clean;
use crate::grader::program::{Exit, Request};

/// How far a run goes past the first call that is not yet known: some rounds, even with calls for wording.
const CALLS_AFTER_UNKNOWN: usize = 40;
/// Calls that are no spins may be this many for each spin, and this many more.
const OTHER_CALLS: usize = 40;
/// The first run with a program's own numbers is only a look at its dialogue.
const CALLS_IN_A_LOOK: usize = 400;
/// The other numbers that are tried. At most three faces of seven can have the same result.
const ALTERNATIVES: u32 = 7;
const MOST_SITES: usize = 200;

/// A place in the program. One that calls twice running, as a real number's two halves do, is two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    place: u64,
    is_repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Spin,
    Other,
}

pub struct NumberCall {
    pub request: Request,
    site: Site,
    pub purpose: Option<Purpose>,
    pub number: Option<Number>,
    /// Whether the program threw its number away and called for another spin at once.
    pub was_rejected: bool,
}

/// Gives one run its numbers.
pub struct Dealer<'a> {
    sites: &'a HashMap<Site, Purpose>,
    spins: Spins<'a>,
    dealt: usize,
    first_unknown: Option<usize>,
    streams: HashMap<u64, Chance>,
    pub calls: Vec<NumberCall>,
}

impl<'a> Dealer<'a> {
    pub fn new(sites: &'a HashMap<Site, Purpose>, spins: Spins<'a>) -> Self {
        Self {
            sites,
            spins,
            dealt: 0,
            first_unknown: None,
            streams: HashMap::new(),
            calls: Vec::new(),
        }
    }

    pub fn number(&mut self, request: Request) -> Option<u64> {
        let index = self.calls.len();
        let is_repeat = self.calls.last().is_some_and(|last| {
            last.request.site == request.site && last.request.printed == request.printed
        });
        let site = Site {
            place: request.site,
            is_repeat,
        };
        let mut call = NumberCall {
            request,
            site,
            purpose: self.sites.get(&site).copied(),
            number: None,
            was_rejected: false,
        };

        let value = match self.spins {
            Spins::Own | Spins::Listed(_) => {
                (index < CALLS_IN_A_LOOK).then_some(request.natural)?
            }
            Spins::OwnUpTo(most) => (index < most).then_some(request.natural)?,
            Spins::Numbers {
                numbers, changed, ..
            } => {
                self.deal(&mut call, numbers)?;
                let changed = changed
                    .filter(|&(place, _)| place == index)
                    .map(|(_, number)| number);
                match changed.or(call.number) {
                    Some(number) => number.value(request.count),
                    None => self.arbitrary(request),
                }
            }
        };
        self.calls.push(call);
        Some(value)
    }

    /// Gives a spin the next of `numbers`. `None` ends the run.
    fn deal(&mut self, call: &mut NumberCall, numbers: &[Number]) -> Option<()> {
        let index = self.calls.len();
        if call.purpose.is_none() {
            self.first_unknown.get_or_insert(index);
        }
        let most_calls = match self.first_unknown {
            Some(first) => first + CALLS_AFTER_UNKNOWN,
            None => OTHER_CALLS * (numbers.len() + 1),
        };
        if call.purpose == Some(Purpose::Spin) {
            call.number = numbers.get(self.dealt).copied();
            self.dealt += 1;
            self.note_rejection(call.request);
        }
        // While a site is being tried, the game must go on far enough to show its effect.
        let has_run_out = self.dealt > numbers.len() && self.first_unknown.is_none();
        (index < most_calls && !has_run_out).then_some(())
    }

    /// Each place has a sequence of its own, so that one call more or less elsewhere does not shift it.
    fn arbitrary(&mut self, request: Request) -> u64 {
        let stream = self
            .streams
            .entry(request.site)
            .or_insert_with(|| Chance::new(request.site));
        (u128::from(stream.bits()) % request.count) as u64
    }

    fn note_rejection(&mut self, request: Request) {
        let last_spin = self
            .calls
            .iter_mut()
            .rfind(|call| call.purpose == Some(Purpose::Spin));
        if let Some(last) = last_spin.filter(|last| last.request.printed == request.printed) {
            last.was_rejected = true;
        }
    }
}

impl Driver<'_> {
    /// Plays with these numbers for the spins, first learning about any place that calls for the first time.
    pub(super) fn play_numbers(
        &mut self,
        table: &Table,
        numbers: &[Number],
        listed: Option<&[FaceId]>,
    ) -> Result<Played> {
        loop {
            let played = self.play(
                table,
                Spins::Numbers {
                    numbers,
                    listed,
                    changed: None,
                },
            )?;
            let mut purposes = HashMap::new();
            for (index, call) in played.calls.iter().enumerate() {
                // A call near the end of a run that was stopped has had no time to show its effect.
                let has_room = played.exit != Exit::Stopped
                    || index + CALLS_AFTER_UNKNOWN / 2 <= played.calls.len()
                    || purposes.is_empty();
                if call.purpose.is_none() && has_room && !purposes.contains_key(&call.site) {
                    purposes.insert(
                        call.site,
                        self.try_call(table, numbers, listed, &played, index)?,
                    );
                }
            }
            if purposes.is_empty() || self.learnt.sites.len() > MOST_SITES || self.is_out_of_time()
            {
                return Ok(played);
            }
            self.learnt.sites.extend(purposes);
        }
    }

    fn try_call(
        &mut self,
        table: &Table,
        numbers: &[Number],
        listed: Option<&[FaceId]>,
        base: &Played,
        index: usize,
    ) -> Result<Purpose> {
        let usual = later_numbers(base, index);
        for number in Number::all(ALTERNATIVES) {
            let other = self.play(
                table,
                Spins::Numbers {
                    numbers,
                    listed,
                    changed: Some((index, number)),
                },
            )?;
            let changed = later_numbers(&other, index);
            let shorter = if changed.len() < usual.len() {
                &other
            } else {
                base
            };
            let differs = usual.iter().zip(&changed).any(|(a, b)| a != b);
            if differs || usual.len() != changed.len() && shorter.exit != Exit::Stopped {
                return Ok(Purpose::Spin);
            }
        }
        Ok(Purpose::Other)
    }
}

/// The numbers that a run printed after the words that came straight from one call.
fn later_numbers(played: &Played, index: usize) -> Vec<i64> {
    let Some(call) = played.calls.get(index) else {
        return Vec::new();
    };
    let own_start = call.request.printed;
    let own_end = played.calls[index..]
        .iter()
        .map(|later| later.request.printed)
        .find(|&printed| printed > own_start);
    // A program that fails before its next call leaves only these words to go by.
    let has_failed = !matches!(played.exit, Exit::Status(0) | Exit::Stopped);
    let from = own_end.unwrap_or(if has_failed {
        own_start
    } else {
        played.output.len()
    });

    let text = clean(&String::from_utf8_lossy(&played.output[from..]));
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter_map(|word| word.parse().ok());
    words.collect()
}
