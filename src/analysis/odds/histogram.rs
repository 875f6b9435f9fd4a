//! A histogram of game lengths, with equal bins that several rule sets can share so as to be compared.

use super::Figures;

/// The bins cover at least this share of the games, which leaves out a long thin tail.
const SHOWN: f64 = 0.98;

pub struct Histogram {
    first: f64,
    /// The number of rounds in each bin.
    pub width: f64,
    /// For each set of figures, the chance of each bin. A game that never ends has no bins.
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

    /// Returns the first round of a bin.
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
