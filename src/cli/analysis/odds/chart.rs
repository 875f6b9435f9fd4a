//! Draws odds as a chart of two panels: the length of a game, and each seat's chance of winning.

use super::{Column, number};
use crate::analysis::odds::Histogram;
use crate::cli::analysis::plot::{self, Area, Curve, Drawn, Panel};
use crate::engine::text::shorten;

const BINS: u32 = 100;
const LONGEST_LABEL: usize = 32;

pub fn draw(page: &Area, columns: &[&Column]) -> Drawn {
    let (left, right) = plot::halves(page);
    lengths(&left, columns)?;
    let percents = |column: &&Column| {
        column
            .figures
            .win
            .iter()
            .map(|win| 100.0 * win.value)
            .collect()
    };
    let wins: Vec<Vec<f64>> = columns.iter().map(percents).collect();
    Panel {
        title: "Who wins?",
        x_title: "Seat",
        y_title: "Games won",
        unit: "%",
        names: &[],
    }
    .bars(&right, &wins)
}

fn lengths(area: &Area, columns: &[&Column]) -> Drawn {
    let histogram = Histogram::new(columns.iter().map(|column| &column.figures), BINS);
    let mut curves = Vec::new();
    for (column, bins) in columns.iter().zip(&histogram.bins) {
        let mean = match &column.figures.rounds {
            Some(rounds) => format!("mean {}", number(rounds.mean.value, 1)),
            None => "never ends".to_owned(),
        };
        let points = bins
            .iter()
            .enumerate()
            .map(|(bin, chance)| (histogram.middle(bin), 100.0 * chance));
        curves.push(Curve {
            label: format!(
                "{} ({mean})",
                shorten(&column.scenario.label, LONGEST_LABEL)
            ),
            points: points.collect(),
        });
    }
    let up = if histogram.width == 1.0 {
        "Games".to_owned()
    } else {
        format!("Games, per {} rounds", number(histogram.width, 0))
    };
    Panel {
        title: "How long does a game last?",
        x_title: "Rounds",
        y_title: &up,
        unit: "%",
        names: &[],
    }
    .curves(area, &curves)
}
