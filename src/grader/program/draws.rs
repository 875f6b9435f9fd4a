//! Chooses the random numbers of one run.
//!
//! A *token* is a small number that stands for a random number. A token always lands at the same fraction of whatever
//! range a program asks for, so it gives one program the same outcome every time, whichever way that program turns
//! numbers into outcomes. A *burst* is a series of calls with no output between them, and a *site* is a place in the
//! program that makes a call.

use super::control::DrawRequest;
use super::run::Draw;

/// Stands for every call site.
pub const ANY_SITE: u64 = 0;

/// A token's first two numbers are the token times these constants (multiplicative hashing). They were found by search,
/// so that consecutive tokens cover every outcome evenly whether a program takes a remainder or scales its number.
const STRIDES: [u64; 2] = [0xe0dc_8fa3_07c5_22b9, 0x2943_803b_0200_3c15];

/// How one run is to get its random numbers. The run is stopped when it wants more than the plan has.
#[derive(Clone, Default)]
pub enum DrawPlan {
    /// The program keeps the numbers from its own generator.
    #[default]
    Natural,
    /// Each burst at one of the sites takes a token, which seeds all its numbers.
    Bursts {
        sites: Vec<(u64, TokenChoice)>,
        tokens: Vec<u64>,
    },
    /// Each call takes the next of `calls`, except at the `ignored` sites. Those sites get numbers from
    /// `ignored_token`, or keep their own numbers if it is `None`.
    Calls {
        calls: Vec<PlannedCall>,
        ignored: Vec<u64>,
        ignored_token: Option<u64>,
    },
}

#[derive(Clone, Copy)]
pub enum TokenChoice {
    Always(u64),
    Next,
}

#[derive(Clone, Copy)]
pub struct PlannedCall {
    pub token: u64,
    /// A program may make several calls for one draw. Only the first counts as taking a token.
    pub starts_draw: bool,
}

/// The progress of one run through a `DrawPlan`.
pub struct DrawSource<'a> {
    plan: &'a DrawPlan,
    /// How much of the plan's list has been used.
    used: usize,
    token: u64,
    numbers_from_token: u64,
    burst_has_token: bool,
}

pub struct ChosenNumber {
    pub number: u64,
    /// The event to record in the run, if any.
    pub record: Option<Draw>,
}

impl DrawPlan {
    /// Lets ignored sites keep their own numbers. Such a site may seed the generator, which then behaves as it would
    /// without steering.
    pub fn leave_ignored_sites_alone(&mut self) {
        if let Self::Calls { ignored_token, .. } = self {
            *ignored_token = None;
        }
    }
}

impl<'a> DrawSource<'a> {
    /// Creates a source in which any burst before the first token gets numbers derived from `seed`.
    pub fn new(plan: &'a DrawPlan, seed: u64) -> Self {
        Self {
            plan,
            used: 0,
            token: mix(seed),
            numbers_from_token: 0,
            burst_has_token: false,
        }
    }

    /// Chooses the number for one call. Returns `None` if the plan has run out.
    pub fn next(&mut self, request: DrawRequest, opens_burst: bool) -> Option<ChosenNumber> {
        let DrawRequest {
            site,
            count,
            own_value,
        } = request;
        // Nothing is left to chance in `randint(1, 1)`, and the rules do not count it as a draw.
        if count == 1 {
            return Some(ChosenNumber {
                number: 0,
                record: None,
            });
        }
        let draw = Draw {
            site,
            count,
            own_value,
            took_token: false,
        };
        let own_number = own_value.checked_rem(count).unwrap_or(own_value);
        match self.plan {
            DrawPlan::Natural => Some(ChosenNumber {
                number: own_number,
                record: opens_burst.then_some(draw),
            }),
            DrawPlan::Bursts { sites, tokens } => {
                self.burst_has_token &= !opens_burst;
                let choice = sites
                    .iter()
                    .find(|&&(known, _)| known == site || known == ANY_SITE);
                let mut took_token = false;
                if let (Some(&(_, choice)), false) = (choice, self.burst_has_token) {
                    self.start_burst(choice, *tokens.get(self.used)?);
                    took_token = true;
                }
                self.numbers_from_token += 1;
                let number = number_below(count, self.token, self.numbers_from_token - 1);
                Some(ChosenNumber {
                    number,
                    record: (opens_burst || took_token).then_some(Draw { took_token, ..draw }),
                })
            }
            DrawPlan::Calls {
                ignored,
                ignored_token,
                ..
            } if ignored.contains(&site) => {
                // An ignored site's numbers keep changing, or a loop that draws until it likes one would never end.
                self.numbers_from_token += 1;
                let number = ignored_token.map_or(own_number, |token| {
                    number_below(count, token, self.numbers_from_token)
                });
                Some(ChosenNumber {
                    number,
                    record: None,
                })
            }
            DrawPlan::Calls { calls, .. } => {
                let call = calls.get(self.used)?;
                self.used += 1;
                Some(ChosenNumber {
                    number: number_below(count, call.token, 0),
                    record: Some(Draw {
                        took_token: call.starts_draw,
                        ..draw
                    }),
                })
            }
        }
    }

    fn start_burst(&mut self, choice: TokenChoice, next_token: u64) {
        self.token = match choice {
            TokenChoice::Always(token) => token,
            TokenChoice::Next => next_token,
        };
        self.used += 1;
        self.numbers_from_token = 0;
        self.burst_has_token = true;
    }
}

/// Whether two tokens give the same number to a planned call that has `count` possible numbers.
pub fn give_same_number(count: u64, token: u64, other: u64) -> bool {
    number_below(count, token, 0) == number_below(count, other, 0)
}

/// Returns the number at index `place` of a token's sequence, scaled to be below `count`. A `count` of 0 means 2⁶⁴.
fn number_below(count: u64, token: u64, place: u64) -> u64 {
    let bits = match STRIDES.get(place as usize) {
        Some(stride) => token.wrapping_mul(*stride),
        None => mix(mix(token).wrapping_add(place)),
    };
    if count == 0 {
        return bits;
    }
    ((u128::from(bits) * u128::from(count)) >> u64::BITS) as u64
}

/// The output function of SplitMix64.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    const RAND_COUNT: u64 = 1 << 31;

    #[test]
    fn the_first_tokens_cover_a_die_evenly_whether_it_divides_or_scales() {
        for sides in [2, 6, 7] {
            let divided = |token| number_below(RAND_COUNT, token, 0) % sides;
            let scaled = |token| number_below(sides, token, 0);
            for side in 0..sides {
                let by_dividing = (1..=56).filter(|&token| divided(token) == side).count();
                let by_scaling = (1..=56).filter(|&token| scaled(token) == side).count();
                for count in [by_dividing, by_scaling] {
                    assert!(
                        (count as f64 - 56.0 / sides as f64).abs() <= 2.0,
                        "{count} of side {side} in {sides}"
                    );
                }
            }
        }
    }

    #[test]
    fn an_ignored_site_uses_up_no_call_and_the_run_stops_after_the_last() {
        let plan = DrawPlan::Calls {
            calls: vec![PlannedCall {
                token: 3,
                starts_draw: true,
            }],
            ignored: vec![9],
            ignored_token: Some(1),
        };
        let mut source = DrawSource::new(&plan, 0);
        let mut call_at = |site| {
            source
                .next(
                    DrawRequest {
                        site,
                        count: 6,
                        own_value: 0,
                    },
                    true,
                )
                .map(|chosen| chosen.number)
        };
        assert!(call_at(9).is_some());
        assert_eq!(call_at(5), Some(number_below(6, 3, 0)));
        assert_eq!(call_at(5), None);
    }
}
