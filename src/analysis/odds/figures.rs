//! The figures that `odds` reports, with 95% intervals when they were sampled.

use std::collections::BTreeMap;

use crate::analysis::explore::Outcome;
use crate::engine::rules::{Seat, Seats};

pub const PERCENTILES: [u8; 4] = [25, 50, 75, 95];
/// Standard errors on each side of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A mean or percentile gets no interval from fewer games than this. Such a sample says too little about how games
/// vary, and may not even reach the true 95th percentile.
const GAMES_FOR_AN_INTERVAL: f64 = 100.0;
/// These allow for floating-point error, so that a percentile that falls exactly on a round is not put a round late.
const SHARE_SLACK: f64 = 1e-12;
const ROUND_SLACK: f64 = 1e-9;

/// The rounds and spins that had been played before the position that the odds start from.
#[derive(Clone, Copy)]
pub struct Elapsed {
    pub rounds: usize,
    pub spins: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Method {
    Exact {
        states: usize,
    },
    /// `why` says what stood in the way of exact odds, if they were wanted.
    Sampled {
        games: u64,
        seed: u64,
        why: Option<String>,
    },
}

/// A value, with its 95% confidence interval if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

#[derive(Debug, PartialEq)]
pub struct Figures {
    pub method: Method,
    /// Each seat's chance of winning. A shared win counts for every winner.
    pub win: Vec<Estimate>,
    /// The best seat's chance of winning minus the worst seat's.
    pub gap: Estimate,
    /// The chance that all lose.
    pub lose: Estimate,
    /// The chance that the game never ends.
    pub never: Estimate,
    /// The lengths of the games that end, if any do.
    pub rounds: Option<Rounds>,
    /// The mean number of spins, which exists only if every game ends.
    pub spins: Option<Estimate>,
    /// If seats play `best`, the most chance that any side could still gain by changing its play.
    pub regret: Option<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Rounds {
    pub mean: Estimate,
    pub min: usize,
    pub percentiles: [Estimate; PERCENTILES.len()],
    pub lengths: LengthDistribution,
}

/// The chance of each length in rounds, among games that end.
#[derive(Debug, PartialEq)]
pub struct LengthDistribution {
    /// The chance of having ended by each round, from 0.
    by: Vec<f64>,
    /// After the rounds in `by`, the chance that a game still going ends in any one round.
    hazard: f64,
    /// The chance of ending after the rounds in `by`.
    tail: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self {
            value,
            interval: None,
        }
    }

    pub fn mean(value: f64, variance: f64, games: f64) -> Self {
        if games < GAMES_FOR_AN_INTERVAL {
            return Self {
                value,
                interval: None,
            };
        }
        let margin = Z * (variance.max(0.0) / (games - 1.0)).sqrt();
        Self {
            value,
            interval: Some([(value - margin).max(0.0), value + margin]),
        }
    }

    /// Estimates a proportion, with Wilson's score interval, which stays accurate near 0 and 1.
    fn share(value: f64, games: f64) -> Self {
        let spread = Z * Z / games;
        let margin = Z * (value * (1.0 - value) / games + spread / games / 4.0).sqrt();
        let bound =
            |side: f64| ((value + spread / 2.0 + side * margin) / (1.0 + spread)).clamp(0.0, 1.0);
        Self {
            value,
            interval: Some([bound(-1.0).min(value), bound(1.0).max(value)]),
        }
    }
}

impl LengthDistribution {
    /// Normalises the weight of each round, and of a geometric tail after them. Returns `None` if all are zero.
    pub fn new(
        elapsed: Elapsed,
        weights: impl Iterator<Item = f64>,
        tail: f64,
        hazard: f64,
    ) -> Option<Self> {
        let mut by: Vec<f64> = std::iter::repeat_n(0.0, elapsed.rounds)
            .chain(weights)
            .collect();
        let total = by.iter().sum::<f64>() + tail;
        let mut sum = 0.0;
        for weight in &mut by {
            sum += *weight;
            *weight = sum / total;
        }
        (total > 0.0).then(|| Self {
            by,
            hazard,
            tail: tail / total,
        })
    }

    fn last(&self) -> f64 {
        (self.by.len() - 1) as f64
    }

    pub fn ended_before(&self, round: f64) -> f64 {
        if round < 1.0 {
            0.0
        } else {
            self.ended_by(round - 1.0)
        }
    }

    fn ended_by(&self, round: f64) -> f64 {
        let beyond = || 1.0 - self.tail * ((round - self.last()) * (-self.hazard).ln_1p()).exp();
        self.by.get(round as usize).copied().unwrap_or_else(beyond)
    }

    /// Returns the first round by which `share` of the games have ended.
    pub fn quantile(&self, share: f64) -> f64 {
        let round = self
            .by
            .partition_point(|&by| by < share - SHARE_SLACK || by == 0.0);
        if round < self.by.len() {
            return round as f64;
        }
        let more_rounds = ((1.0 - share) / self.tail).ln() / (-self.hazard).ln_1p();
        self.last() + (more_rounds - ROUND_SLACK).ceil().max(1.0)
    }

    /// Sums `value` over the rounds in `by`, weighted by the chance of ending in each. The tail is left out.
    fn weighted(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.by
            .windows(2)
            .zip(1..)
            .map(|(pair, round)| (pair[1] - pair[0]) * value(f64::from(round)))
            .sum()
    }

    fn rounds(self, games: Option<f64>) -> Rounds {
        let mean = self.weighted(|round| round) + self.tail * (self.last() + 1.0 / self.hazard);
        let percentile = |percent: u8| {
            let share = f64::from(percent) / 100.0;
            let games = games.filter(|&games| games >= GAMES_FOR_AN_INTERVAL);
            let bounds = games.and_then(|games| Estimate::share(share, games).interval);
            Estimate {
                value: self.quantile(share),
                interval: bounds.map(|bounds| bounds.map(|share| self.quantile(share))),
            }
        };
        Rounds {
            mean: games.map_or(Estimate::exact(mean), |games| {
                Estimate::mean(mean, self.weighted(|round| (round - mean).powi(2)), games)
            }),
            min: self.quantile(0.0) as usize,
            percentiles: PERCENTILES.map(percentile),
            lengths: self,
        }
    }
}

impl Figures {
    /// `endings` holds the chance of each outcome.
    pub(super) fn new(
        method: Method,
        seats: usize,
        endings: &BTreeMap<Outcome, f64>,
        lengths: Option<LengthDistribution>,
        spins: Estimate,
    ) -> Self {
        let games = match method {
            Method::Sampled { games, .. } => Some(games as f64),
            Method::Exact { .. } => None,
        };
        let estimate = |chance: f64| {
            games.map_or(Estimate::exact(chance), |games| {
                Estimate::share(chance, games)
            })
        };
        let chance_that = |holds: &dyn Fn(Outcome) -> bool| {
            let chances = endings.iter().filter(|&(&outcome, _)| holds(outcome));
            chances.fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
        };
        let win: Vec<f64> = Seat::all(seats)
            .map(|seat| chance_that(&|outcome| outcome.is_win_for(seat)))
            .collect();
        let never = chance_that(&|outcome| outcome == Outcome::Never);

        let mut ranked: Vec<Seat> = Seat::all(seats).collect();
        ranked.sort_by(|&a, &b| win[a].total_cmp(&win[b]));
        let worst = ranked[0];
        let best = ranked[seats - 1];
        let gap = win[best] - win[worst];
        let they_differ =
            chance_that(&|outcome| outcome.is_win_for(best) != outcome.is_win_for(worst));

        Self {
            method,
            win: win.into_iter().map(estimate).collect(),
            gap: games.map_or(Estimate::exact(gap), |games| {
                Estimate::mean(gap, they_differ - gap * gap, games)
            }),
            lose: estimate(chance_that(&|outcome| {
                outcome == Outcome::Winners(Seats::NONE)
            })),
            never: estimate(never),
            rounds: lengths.map(|lengths| lengths.rounds(games.map(|games| games * (1.0 - never)))),
            spins: (never == 0.0).then_some(spins),
            regret: None,
        }
    }
}
