//! Odds for a terminal: one table, and a histogram of game length.

use super::histogram::Histogram;
use super::{Column, number};
use crate::base::text::thousands;
use crate::cli::output::{self, one_line, percent};
use crate::odds::{Estimate, Method, PERCENTILES};

/// The histogram's rows, and the characters that its columns share.
const BINS: u32 = 16;
const SCREEN: usize = 72;
const NARROWEST_BAR: usize = 6;
const WIDEST_BAR: usize = 40;
/// Exact odds are not known more closely than this.
const NEGLIGIBLE: f64 = 1e-12;

pub fn all(columns: &[&Column]) -> String {
    let mut text = figures(columns);
    if columns
        .iter()
        .any(|column| matches!(column.figures.method, Method::Sampled { .. }))
    {
        text += "Sampled figures show their 95% intervals.\n";
    }
    for column in columns
        .iter()
        .filter(|column| column.figures.never.value > 0.0)
    {
        let rules = one_line(&column.case.label);
        let never = percent(column.figures.never.value);
        text += &format!(
            "A game of {rules} may never end: the chance is {never}. Lengths are of the games that do.\n"
        );
    }
    if columns.iter().any(|column| column.figures.rounds.is_some()) {
        text += &format!("\n{}", histogram(columns));
    }
    text
}

fn figures(columns: &[&Column]) -> String {
    let mut rows = Vec::new();
    let mut row = |label: &str, cell: &dyn Fn(&Column) -> Option<String>| {
        let cells: Vec<_> = columns.iter().map(|column| cell(column)).collect();
        if cells.iter().any(Option::is_some) {
            rows.push(
                [label.to_owned()]
                    .into_iter()
                    .chain(cells.into_iter().map(|cell| cell.unwrap_or("-".into())))
                    .collect(),
            );
        }
    };
    row("", &|column| Some(one_line(&column.case.label)));
    row("method", &|column| match column.figures.method {
        Method::Exact { .. } => Some("exact".to_owned()),
        Method::Sampled { games, .. } => Some(format!("sampled, {} games", thousands(games))),
    });
    row("seed", &|column| {
        if let Method::Sampled { seed, .. } = column.figures.method {
            Some(seed.to_string())
        } else {
            None
        }
    });
    row("mean rounds", &|column| {
        Some(mean(&column.figures.rounds.as_ref()?.mean))
    });
    row("mean spins", &|column| {
        column.figures.spins.as_ref().map(mean)
    });
    row("fewest rounds", &|column| {
        Some(column.figures.rounds.as_ref()?.min.to_string())
    });
    for (place, percent) in PERCENTILES.iter().enumerate() {
        row(&format!("{percent}% end by round"), &|column| {
            Some(percentile(
                &column.figures.rounds.as_ref()?.percentiles[place],
            ))
        });
    }
    let mixed = columns.iter().any(|column| {
        column
            .strategies
            .iter()
            .any(|strategy| *strategy != column.strategies[0])
    });
    for seat in 0..columns
        .iter()
        .map(|column| column.figures.win.len())
        .max()
        .unwrap_or(0)
    {
        row(&format!("seat {} wins", seat + 1), &|column| {
            let win = chance(column.figures.win.get(seat)?);
            Some(if mixed {
                format!("({}) {win}", column.strategies[seat])
            } else {
                win
            })
        });
    }
    row("gap, best to worst", &|column| {
        (column.figures.win.len() > 1).then(|| chance(&column.figures.gap))
    });
    row("all lose", &|column| {
        (column.figures.lose.value > 0.0).then(|| chance(&column.figures.lose))
    });
    row("never ends", &|column| {
        (column.figures.never.value > 0.0).then(|| chance(&column.figures.never))
    });
    row("most left to gain", &|column| {
        column
            .figures
            .regret
            .filter(|&regret| regret > 1e3 * NEGLIGIBLE)
            .map(percent)
    });
    output::table(&rows, |column| column == 0)
}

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
    let histogram = Histogram::new(columns, BINS);
    let width = (SCREEN / columns.len())
        .saturating_sub(" 100.0%  ".len())
        .clamp(NARROWEST_BAR, WIDEST_BAR);
    let bar = |chance: f64| {
        let eighths = (chance / histogram.peak() * (8 * width) as f64).round() as usize;
        let rest = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{:4.1}% {}{rest}", 100.0 * chance, "█".repeat(eighths / 8))
    };
    let row = |label: String, cell: &dyn Fn(&[f64]) -> String| -> Vec<String> {
        let cells = histogram.bins.iter().map(|bins| {
            if bins.is_empty() {
                String::new()
            } else {
                cell(bins)
            }
        });
        [label].into_iter().chain(cells).collect()
    };
    let mut rows = vec![
        ["rounds".to_owned()]
            .into_iter()
            .chain(columns.iter().map(|column| one_line(&column.case.label)))
            .collect(),
    ];
    for bin in 0..histogram.len() {
        let [first, last] =
            [histogram.start(bin), histogram.start(bin + 1) - 1.0].map(|round| number(round, 0));
        rows.push(row(
            if first == last {
                first
            } else {
                format!("{first}-{last}")
            },
            &|bins| bar(bins[bin]),
        ));
    }
    let beyond =
        |bins: &[f64]| format!("{:4.1}%", 100.0 * (1.0 - bins.iter().sum::<f64>()).max(0.0));
    rows.push(row(
        format!("{}+", number(histogram.start(histogram.len()), 0)),
        &beyond,
    ));
    output::table(&rows, |column| column > 0)
}
