//! A rule set's odds, with the points of its chart.

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use super::progress::CREW;
use crate::analysis::odds::{self, Figures, Histogram, Method};
use crate::engine::error::Result;
use crate::engine::game::Game;

/// Sampled figures stay the same from one keystroke to the next.
const SEED: u64 = 1;
const MOST_POINTS: u32 = 150;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Odds {
    /// It is `None` for exact odds.
    sample: Option<Sample>,
    win: Vec<f64>,
    gap: f64,
    lose: f64,
    never: f64,
    /// These are of the games that end, if any do.
    mean_rounds: Option<f64>,
    median_rounds: Option<f64>,
    lengths: Vec<Length>,
}

#[derive(Serialize, Tsify)]
struct Sample {
    games: f64,
    /// What stood in the way of exact odds.
    why: Option<String>,
    /// How far a seat's chance may be out, with 95% confidence.
    margin: f64,
}

#[derive(Serialize, Tsify)]
struct Length {
    rounds: f64,
    chance: f64,
}

pub fn odds(set: &RuleSet) -> Result<Odds> {
    let game = &mut Game::silent(&set.load(&set.choice())?)?;
    let job = odds::Odds {
        games: None,
        seed: SEED,
        crew: &CREW,
    };
    let figures = job.of_new_game(game)?;
    let rounds = figures.rounds.as_ref();
    Ok(Odds {
        sample: sample(&figures),
        win: figures.win.iter().map(|win| win.value).collect(),
        gap: figures.gap.value,
        lose: figures.lose.value,
        never: figures.never.value,
        mean_rounds: rounds.map(|rounds| rounds.mean.value),
        median_rounds: rounds.map(|rounds| rounds.lengths.quantile(0.5)),
        lengths: lengths(&figures),
    })
}

fn sample(figures: &Figures) -> Option<Sample> {
    let Method::Sampled { games, why, .. } = &figures.method else {
        return None;
    };
    let intervals = figures.win.iter().filter_map(|win| win.interval);
    let margins = intervals.map(|[low, high]| (high - low) / 2.0);
    Some(Sample {
        games: *games as f64,
        why: why.clone(),
        margin: margins.fold(0.0, f64::max),
    })
}

/// Each chance is for one round however wide the bins are, so that two games can share a chart.
fn lengths(figures: &Figures) -> Vec<Length> {
    let histogram = Histogram::new([figures].into_iter(), MOST_POINTS);
    let length = |(bin, chance): (usize, &f64)| Length {
        rounds: histogram.middle(bin),
        chance: chance / histogram.width,
    };
    histogram.bins[0].iter().enumerate().map(length).collect()
}
