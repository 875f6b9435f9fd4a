//! A rule set's odds, with the points of its chart.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::RuleSet;
use super::progress::EXECUTOR;
use crate::analysis::Simulator;
use crate::analysis::odds::{self, Figures, Histogram, Method, PERCENTILES, Start};
use crate::engine::error::Result;

/// The seed is fixed, so that sampled figures stay the same from one keystroke to the next.
const SEED: u64 = 1;
const MOST_POINTS: u32 = 150;

/// The number of seats and their strategies. Two rule sets are compared under the same seating, so a choice that the
/// rules do not allow is ignored.
#[derive(Deserialize, Tsify)]
pub struct Seating {
    seats: Option<usize>,
    /// Each seat's strategy. `None` leaves the choice to the rules.
    strategies: Vec<Option<String>>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OddsView {
    /// The size of the sample, or `None` for exact odds.
    sample: Option<SampleSize>,
    /// The strategy that each seat played.
    strategies: Vec<String>,
    win: Vec<f64>,
    gap: f64,
    lose: f64,
    never: f64,
    /// If some seats play `best`, the most chance of winning that any of them could still gain.
    regret: Option<f64>,
    mean_spins: Option<f64>,
    /// The mean length of the games that end, if any do. The other figures for rounds also cover only those games.
    mean_rounds: Option<f64>,
    fewest_rounds: Option<usize>,
    /// A percentage of the games, and the round by which they have ended.
    percentiles: Vec<(u8, f64)>,
    lengths: Vec<LengthChance>,
}

#[derive(Serialize, Tsify)]
struct SampleSize {
    games: f64,
    /// Why exact odds could not be worked out.
    why: Option<String>,
    /// How far a seat's chance may be out, with 95% confidence.
    margin: f64,
}

#[derive(Serialize, Tsify)]
struct LengthChance {
    rounds: f64,
    chance: f64,
}

pub fn odds(set: &RuleSet, seating: &Seating) -> Result<OddsView> {
    let mut rules = set.load(&set.choice())?;
    if let Some(seats) = seating.seats
        && rules.allowed_seats.contains(&seats)
    {
        rules = rules.with_seats(seats)?;
    }
    let game = &mut Simulator::new(&rules)?;
    let mut strategies = game.seat_strategies.clone();
    for (strategy, wanted) in strategies.iter_mut().zip(&seating.strategies) {
        if let Some(Ok(wanted)) = wanted.as_ref().map(|name| game.strategy(name)) {
            *strategy = wanted;
        }
    }
    let job = odds::OddsJob {
        games: None,
        seed: SEED,
        executor: &EXECUTOR,
    };
    let start = Start::new_game(game)?;
    let figures = job.of(game, &strategies, &start)?;
    let names = strategies
        .iter()
        .map(|&strategy| game.strategy_name(strategy).to_owned());
    Ok(view(&figures, names.collect()))
}

fn view(figures: &Figures, strategies: Vec<String>) -> OddsView {
    let rounds = figures.rounds.as_ref();
    let ends_by = rounds.into_iter().flat_map(|rounds| rounds.percentiles);
    OddsView {
        sample: sample_size(figures),
        strategies,
        win: figures.win.iter().map(|win| win.value).collect(),
        gap: figures.gap.value,
        lose: figures.lose.value,
        never: figures.never.value,
        regret: figures.regret,
        mean_spins: figures.spins.map(|spins| spins.value),
        mean_rounds: rounds.map(|rounds| rounds.mean.value),
        fewest_rounds: rounds.map(|rounds| rounds.min),
        percentiles: PERCENTILES
            .into_iter()
            .zip(ends_by.map(|round| round.value))
            .collect(),
        lengths: lengths(figures),
    }
}

fn sample_size(figures: &Figures) -> Option<SampleSize> {
    let Method::Sampled { games, why, .. } = &figures.method else {
        return None;
    };
    let intervals = figures.win.iter().filter_map(|win| win.interval);
    let margins = intervals.map(|[low, high]| (high - low) / 2.0);
    Some(SampleSize {
        games: *games as f64,
        why: why.clone(),
        margin: margins.fold(0.0, f64::max),
    })
}

/// Returns the distribution of game length. Each bin's chance is divided by its width, so that two games with different
/// bins can share a chart.
fn lengths(figures: &Figures) -> Vec<LengthChance> {
    let histogram = Histogram::new([figures].into_iter(), MOST_POINTS);
    let length = |(bin, chance): (usize, &f64)| LengthChance {
        rounds: histogram.middle(bin),
        chance: chance / histogram.width,
    };
    histogram.bins[0].iter().enumerate().map(length).collect()
}
