//! The chances of a game's length, in equal bins that several games can share.

use super::Figures;

/// The bins reach this share of the games, which leaves out a long thin tail.
const SHOWN: f64 = 0.98;

pub struct Histogram {
    first: f64,
    /// In rounds.
    pub width: f64,
    /// For each game, each bin's chance. One that never ends has none.
    pub bins: Vec<Vec<f64>>,
}

impl Histogram {
    pub fn new<'a>(games: impl Iterator<Item = &'a Figures> + Clone, most_bins: u32) -> Self {
        let all = games.clone().filter_map(|figures| figures.rounds.as_ref());
        let first = all.clone().map(|rounds| rounds.min).min().unwrap_or(1) as f64;
        let last = all
            .map(|rounds| rounds.lengths.quantile(SHOWN))
            .fold(first, f64::max);
        let span = last - first + 1.0;
        let width = (span / f64::from(most_bins)).ceil();

        let mut histogram = Self {
            first,
            width,
            bins: Vec::new(),
        };
        for figures in games {
            let mut bins = Vec::new();
            if let Some(rounds) = &figures.rounds {
                let ended_before = |bin| rounds.lengths.ended_before(histogram.start(bin));
                bins.extend(
                    (0..(span / width).ceil() as usize)
                        .map(|bin| (ended_before(bin + 1) - ended_before(bin)).max(0.0)),
                );
            }
            histogram.bins.push(bins);
        }
        histogram
    }

    /// The first round of a bin.
    pub fn start(&self, bin: usize) -> f64 {
        self.first + bin as f64 * self.width
    }

    pub fn middle(&self, bin: usize) -> f64 {
        self.start(bin) + (self.width - 1.0) / 2.0
    }

    pub fn len(&self) -> usize {
        self.bins.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn peak(&self) -> f64 {
        self.bins
            .iter()
            .flatten()
            .copied()
            .fold(f64::MIN_POSITIVE, f64::max)
    }
}
