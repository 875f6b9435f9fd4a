//! Chooses the random numbers of one run.
//!
//! A *token* is a small number that stands for a random number. One token always gives the same place in whatever range
//! a program asks for, so it gives the same outcome however the program turns numbers into outcomes. A *burst* is the
//! calls that a program makes with no output between them.

use super::control::DrawRequest;
use super::run::Draw;

/// Stands for every call site.
pub const ANY_SITE: u64 = 0;

/// A token's first two numbers are these multiples of it. They were searched for, so that neighbouring tokens cover
/// every outcome evenly whether a program divides its number or scales it.
const STRIDES: [u64; 2] = [0xe0dc_8fa3_07c5_22b9, 0x2943_803b_0200_3c15];

/// How one run is to get its random numbers. It is stopped when it wants more than the plan has.
#[derive(Clone, Default)]
pub enum DrawPlan {
    /// It keeps its own.
    #[default]
    Natural,
    /// Each burst at one of the sites takes a token, which seeds all its numbers.
    Bursts {
        sites: Vec<(u64, TokenChoice)>,
        tokens: Vec<u64>,
    },
    /// Each call takes the next of `calls`, except at the `ignored` sites. Those get `ignored_token`, or with none keep
    /// their own numbers.
    Calls {
        calls: Vec<Call>,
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
pub struct Call {
    pub token: u64,
    /// A program may make several calls for one draw. Only the first counts as taking a token.
    pub starts_draw: bool,
}

/// A plan that is being followed.
pub struct DrawSource<'a> {
    plan: &'a DrawPlan,
    /// How much of the plan's list has been used.
    used: usize,
    token: u64,
    numbers_from_token: u64,
    burst_has_token: bool,
}

pub struct Chosen {
    pub number: u64,
    /// What the run records of it.
    pub record: Option<Draw>,
}

impl DrawPlan {
    /// An ignored site may seed the generator, whose own numbers are then as they would have been.
    pub fn leave_ignored_sites_alone(&mut self) {
        if let Self::Calls { ignored_token, .. } = self {
            *ignored_token = None;
        }
    }
}

impl<'a> DrawSource<'a> {
    /// Calls that come before the first token follow from `seed`.
    pub fn new(plan: &'a DrawPlan, seed: u64) -> Self {
        Self {
            plan,
            used: 0,
            token: mix(seed),
            numbers_from_token: 0,
            burst_has_token: false,
        }
    }

    /// `None` if the plan has run out.
    pub fn next(&mut self, request: DrawRequest, opens_burst: bool) -> Option<Chosen> {
        let DrawRequest {
            site,
            count,
            natural,
        } = request;
        let record = |took_token| Draw {
            site,
            natural,
            took_token,
        };
        let own_number = natural.checked_rem(count).unwrap_or(natural);
        match self.plan {
            DrawPlan::Natural => Some(Chosen {
                number: own_number,
                record: opens_burst.then(|| record(false)),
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
                Some(Chosen {
                    number,
                    record: (opens_burst || took_token).then(|| record(took_token)),
                })
            }
            DrawPlan::Calls {
                ignored,
                ignored_token,
                ..
            } if ignored.contains(&site) => {
                // Its numbers go on changing, or a loop that draws until it likes one would never end.
                self.numbers_from_token += 1;
                let number = ignored_token.map_or(own_number, |token| {
                    number_below(count, token, self.numbers_from_token)
                });
                Some(Chosen {
                    number,
                    record: None,
                })
            }
            DrawPlan::Calls { calls, .. } => {
                let call = calls.get(self.used)?;
                self.used += 1;
                Some(Chosen {
                    number: number_below(count, call.token, 0),
                    record: Some(record(call.starts_draw)),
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

/// A token's number at a place in its sequence. A `count` of 0 stands for 2⁶⁴.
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
            calls: vec![Call {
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
                        natural: 0,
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
