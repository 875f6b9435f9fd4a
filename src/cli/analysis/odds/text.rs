//! Odds for a terminal: one table, and a histogram of game length.

use super::{Column, number, seat_count};
use crate::analysis::odds::{Estimate, Histogram, Method, PERCENTILES};
use crate::cli::output::{self, one_line, percent};
use crate::engine::text::thousands;

/// The number of bins in the histogram.
const BINS: u32 = 16;
/// The width in characters that the histogram's columns share.
const SCREEN: usize = 72;
const NARROWEST_BAR: usize = 6;
const WIDEST_BAR: usize = 40;
/// A chance below this is within the error of exact odds, and is shown as 0.
const NEGLIGIBLE: f64 = 1e-12;
/// The same threshold for regret, the most that a `best` seat could still gain. Regret is a difference of two
/// solutions, so its error is larger.
const NEGLIGIBLE_REGRET: f64 = 1e-9;

/// The table being built. Each row has a label, and then a cell for each column.
struct OddsTable<'a> {
    columns: &'a [&'a Column<'a>],
    rows: Vec<Vec<String>>,
}

pub fn all(columns: &[&Column]) -> String {
    let mut text = figures(columns);
    if columns.iter().any(|column| column.figures.rounds.is_some()) {
        text += &format!("\n{}", histogram(columns));
    }
    text
}

pub fn figures(columns: &[&Column]) -> String {
    let mut table = OddsTable {
        columns,
        rows: Vec::new(),
    };
    table.add_method();
    table.add_lengths();
    table.add_chances();
    let mut text = output::table(&table.rows, |column| column == 0);

    let is_sampled = |column: &&Column| matches!(column.figures.method, Method::Sampled { .. });
    if columns.iter().any(is_sampled) {
        text += "Sampled figures show their 95% intervals.\n";
    }
    let lacks_an_interval = |column: &&Column| column.figures.gap.interval.is_none();
    if columns
        .iter()
        .filter(|it| is_sampled(it))
        .any(lacks_an_interval)
    {
        text += "Those with none come from too few games to say how far off they are.\n";
    }
    for column in columns.iter().filter(|it| it.figures.never.value > 0.0) {
        let rules = one_line(&column.scenario.label);
        let never = percent(column.figures.never.value);
        text += &format!(
            "A game of {rules} may never end: the chance is {never}. \
             Lengths are of the games that do.\n"
        );
    }
    text
}

impl OddsTable<'_> {
    /// Adds a row, unless no column has a cell for it.
    fn add(&mut self, label: &str, cell: impl Fn(&Column) -> Option<String>) {
        let cells: Vec<_> = self.columns.iter().map(|column| cell(column)).collect();
        if cells.iter().any(Option::is_some) {
            let mut row = vec![label.to_owned()];
            row.extend(cells.into_iter().map(|cell| cell.unwrap_or("-".into())));
            self.rows.push(row);
        }
    }

    fn add_method(&mut self) {
        self.add("", |column| Some(one_line(&column.scenario.label)));
        self.add("method", |column| match column.figures.method {
            Method::Exact { .. } => Some("exact".to_owned()),
            Method::Sampled { games, .. } => Some(format!("sampled, {} games", thousands(games))),
        });
        self.add("seed", |column| match column.figures.method {
            Method::Exact { .. } => None,
            Method::Sampled { seed, .. } => Some(seed.to_string()),
        });
    }

    fn add_lengths(&mut self) {
        self.add("mean rounds", |column| {
            Some(mean(&column.figures.rounds.as_ref()?.mean))
        });
        self.add("mean spins", |column| {
            column.figures.spins.as_ref().map(mean)
        });
        self.add("fewest rounds", |column| {
            Some(column.figures.rounds.as_ref()?.min.to_string())
        });
        for (place, percent) in PERCENTILES.iter().enumerate() {
            self.add(&format!("{percent}% end by round"), |column| {
                let rounds = column.figures.rounds.as_ref()?;
                Some(percentile(&rounds.percentiles[place]))
            });
        }
    }

    fn add_chances(&mut self) {
        let is_mixed = |column: &&Column| column.strategies.windows(2).any(|two| two[0] != two[1]);
        let names_strategies = self.columns.iter().any(is_mixed);
        for seat in 0..seat_count(self.columns) {
            self.add(&format!("seat {} wins", seat + 1), |column| {
                let win = chance(column.figures.win.get(seat)?);
                if names_strategies {
                    return Some(format!("({}) {win}", column.strategies[seat]));
                }
                Some(win)
            });
        }
        self.add("gap, best to worst", |column| {
            (column.figures.win.len() > 1).then(|| chance(&column.figures.gap))
        });
        let unless_0 = |estimate: &Estimate| (estimate.value > 0.0).then(|| chance(estimate));
        self.add("all lose", |column| unless_0(&column.figures.lose));
        self.add("never ends", |column| unless_0(&column.figures.never));
        self.add("most left to gain", |column| {
            let regret = column.figures.regret?;
            (regret > NEGLIGIBLE_REGRET).then(|| percent(regret))
        });
    }
}

/// Returns the distance from a sampled value to the further end of its confidence interval.
fn margin(estimate: &Estimate) -> Option<f64> {
    estimate
        .interval
        .map(|[low, high]| (high - estimate.value).max(estimate.value - low))
}

pub fn chance(estimate: &Estimate) -> String {
    let shown = if estimate.value < NEGLIGIBLE {
        percent(0.0)
    } else {
        percent(estimate.value)
    };
    margin(estimate).map_or(shown.clone(), |margin| {
        format!("{shown} ± {:.2}", (100.0 * margin).max(0.01))
    })
}

pub fn mean(estimate: &Estimate) -> String {
    let shown = number(estimate.value, 2);
    margin(estimate).map_or(shown.clone(), |margin| {
        format!("{shown} ± {:.2}", margin.max(0.01))
    })
}

fn percentile(estimate: &Estimate) -> String {
    match estimate.interval {
        Some([low, high]) if low < high => format!("{} ({low} to {high})", estimate.value),
        _ => number(estimate.value, 0),
    }
}

fn histogram(columns: &[&Column]) -> String {
    let histogram = Histogram::new(columns.iter().map(|column| &column.figures), BINS);
    let room = (SCREEN / columns.len()).saturating_sub(" 100.0%  ".len());
    let width = room.clamp(NARROWEST_BAR, WIDEST_BAR) as f64;

    let mut heading = vec!["rounds".to_owned()];
    heading.extend(
        columns
            .iter()
            .map(|column| one_line(&column.scenario.label)),
    );
    let mut rows = vec![heading];
    for bin in 0..=histogram.len() {
        let mut row = vec![bin_label(&histogram, bin)];
        for bins in &histogram.bins {
            row.push(match bins.get(bin) {
                Some(&chance) => {
                    let bar = bar(chance / histogram.peak() * width);
                    format!("{:4.1}% {bar}", 100.0 * chance)
                }
                None if bins.is_empty() => String::new(),
                None => {
                    let beyond = 1.0 - bins.iter().sum::<f64>();
                    format!("{:4.1}%", 100.0 * beyond.max(0.0))
                }
            });
        }
        rows.push(row);
    }
    output::table(&rows, |column| column > 0)
}

/// Returns the range of rounds in a bin, such as `5-8`. The bin after the last stands for all longer games.
fn bin_label(histogram: &Histogram, bin: usize) -> String {
    let first = number(histogram.start(bin), 0);
    let last = number(histogram.start(bin + 1) - 1.0, 0);
    if bin == histogram.len() {
        format!("{first}+")
    } else if first == last {
        first
    } else {
        format!("{first}-{last}")
    }
}

/// Draws a bar that is `length` characters long, to the nearest eighth.
fn bar(length: f64) -> String {
    let eighths = (8.0 * length).round() as usize;
    let rest = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + rest
}
