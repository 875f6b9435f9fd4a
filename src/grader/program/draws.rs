//! Chooses the random numbers of one run.
//!
//! A *token* is a small number that seeds one *burst*: the draws that a program makes with no output between them.
//! A spin is usually one burst, so a token gives the same face however the program turns numbers into faces.

use super::control::DrawRequest;
use super::run::Draw;

/// Stands for every call site.
pub const ANY_SITE: u64 = 0;

/// A token's first two numbers are these multiples of it. They were searched for, so that neighbouring tokens cover
/// every outcome evenly whether a program divides its number or scales it.
const STRIDES: [u64; 2] = [0xe0dc_8fa3_07c5_22b9, 0x2943_803b_0200_3c15];

/// How one run is to get its random numbers. With no sites it keeps its own.
#[derive(Clone, Default)]
pub struct DrawPlan {
    /// The call sites at which a burst takes a token.
    pub sites: Vec<(u64, TokenChoice)>,
    /// The run is stopped when it wants more tokens than there are here.
    pub tokens: Vec<u64>,
}

#[derive(Clone, Copy)]
pub enum TokenChoice {
    Always(u64),
    Next,
}

/// A plan that is being followed.
pub struct DrawSource<'a> {
    plan: &'a DrawPlan,
    tokens_taken: usize,
    token: u64,
    draws_from_token: u64,
    burst_has_token: bool,
}

pub struct Chosen {
    pub number: u64,
    /// What the run records of it. Most draws within a burst are left out.
    pub record: Option<Draw>,
}

impl<'a> DrawSource<'a> {
    /// Draws that come before the first token follow from `seed`.
    pub fn new(plan: &'a DrawPlan, seed: u64) -> Self {
        Self {
            plan,
            tokens_taken: 0,
            token: mix(seed),
            draws_from_token: 0,
            burst_has_token: false,
        }
    }

    /// `None` if the plan has run out of tokens.
    pub fn next(&mut self, request: DrawRequest, opens_burst: bool) -> Option<Chosen> {
        if opens_burst {
            self.burst_has_token = false;
        }
        let mut took_token = false;
        if !self.burst_has_token
            && let Some(choice) = self.choice_at(request.site)
        {
            self.take_token(choice)?;
            took_token = true;
        }
        let number = if self.plan.sites.is_empty() {
            request.natural
        } else {
            self.number_below(request.count)
        };
        let draw = Draw {
            site: request.site,
            natural: request.natural,
            took_token,
        };
        Some(Chosen {
            number,
            record: (opens_burst || took_token).then_some(draw),
        })
    }

    fn choice_at(&self, site: u64) -> Option<TokenChoice> {
        let found = self
            .plan
            .sites
            .iter()
            .find(|&&(known, _)| known == site || known == ANY_SITE);
        found.map(|&(_, choice)| choice)
    }

    fn take_token(&mut self, choice: TokenChoice) -> Option<()> {
        let next = *self.plan.tokens.get(self.tokens_taken)?;
        self.token = match choice {
            TokenChoice::Always(token) => token,
            TokenChoice::Next => next,
        };
        self.tokens_taken += 1;
        self.draws_from_token = 0;
        self.burst_has_token = true;
        Some(())
    }

    fn number_below(&mut self, count: u64) -> u64 {
        let bits = match STRIDES.get(self.draws_from_token as usize) {
            Some(stride) => self.token.wrapping_mul(*stride),
            None => mix(mix(self.token).wrapping_add(self.draws_from_token)),
        };
        self.draws_from_token += 1;
        if count == 0 {
            return bits;
        }
        ((u128::from(bits) * u128::from(count)) >> u64::BITS) as u64
    }
}

/// The output function of SplitMix64.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
