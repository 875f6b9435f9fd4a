//! Odds as a 16:9 SVG chart: game length beside each seat's chance.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::{Column, Histogram, number};
use crate::base::error::{Error, Result};
use crate::base::text::shorten;
use crate::cli::report::one_line;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const GRID: RGBColor = RGBColor(228, 228, 228);
const FONT: &str = "sans-serif";

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn draw(columns: &[&Column]) -> Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (1280, 720)).into_drawing_area();
    let (left, right) = page.margin(20, 20, 20, 30).split_horizontally(780);
    let drawn = page
        .fill(&WHITE)
        .and(lengths(&left, columns))
        .and(wins(&right, columns))
        .and(page.present());
    drawn.map_err(|cause| Error::new(format!("cannot draw the chart: {cause}")))?;
    drop((page, left, right));
    Ok(svg)
}

fn colour(column: usize) -> RGBColor {
    COLOURS[column % COLOURS.len()]
}

/// A titled panel whose heights are percentages.
fn panel<'a, 'b>(
    area: &'b Area<'a>,
    [title, across, up]: [&str; 3],
    (span, labels): (std::ops::Range<f64>, usize),
    peak: f64,
) -> Result<
    ChartContext<'b, SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
    DrawingAreaErrorKind<std::io::Error>,
> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 38))
        .margin(12)
        .x_label_area_size(70)
        .y_label_area_size(100)
        .build_cartesian_2d(span, 0.0..108.0 * peak)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .x_labels(labels)
        .y_labels(7)
        .x_label_formatter(&|x| {
            if x.fract() == 0.0 {
                number(*x, 0)
            } else {
                String::new()
            }
        })
        .y_label_formatter(&|y| format!("{}%", (y * 100.0).round() / 100.0))
        .label_style((FONT, 26))
        .axis_desc_style((FONT, 28))
        .x_desc(across)
        .y_desc(up)
        .draw()?;
    Ok(chart)
}

fn lengths(area: &Area, columns: &[&Column]) -> Drawn {
    let histogram = Histogram::new(columns, 100.0);
    let up = if histogram.width == 1.0 {
        "Games".to_owned()
    } else {
        format!("Games, per {} rounds", number(histogram.width, 0))
    };
    let span = (0.0..histogram.start(histogram.len().max(1)), 8);
    let mut chart = panel(
        area,
        ["How long does a game last?", "Rounds", &up],
        span,
        histogram.peak().max(0.001),
    )?;
    for (place, (column, bins)) in columns.iter().zip(&histogram.bins).enumerate() {
        let middle = |bin: usize| histogram.start(bin) + (histogram.width - 1.0) / 2.0;
        let points = bins
            .iter()
            .enumerate()
            .map(|(bin, chance)| (middle(bin), 100.0 * chance));
        let mean = column
            .figures
            .rounds
            .as_ref()
            .map(|rounds| format!("mean {}", number(rounds.mean.value, 1)));
        chart
            .draw_series(
                LineSeries::new(points, colour(place).filled().stroke_width(4)).point_size(4),
            )?
            .label(format!(
                "{} ({})",
                shorten(&one_line(&column.rules), 32),
                mean.as_deref().unwrap_or("never ends")
            ))
            .legend(move |(x, y)| {
                Rectangle::new([(x, y - 8), (x + 20, y + 8)], colour(place).filled())
            });
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperRight)
        .label_font((FONT, 28))
        .background_style(WHITE.mix(0.85))
        .draw()
}

fn wins(area: &Area, columns: &[&Column]) -> Drawn {
    let seats = columns
        .iter()
        .map(|column| column.figures.win.len())
        .max()
        .unwrap_or(1);
    let peak = columns
        .iter()
        .flat_map(|column| &column.figures.win)
        .map(|win| win.value)
        .fold(0.01, f64::max);
    let mut chart = panel(
        area,
        ["Who wins?", "Seat", "Games won"],
        (0.5..seats as f64 + 0.5, seats + 1),
        peak,
    )?;
    let width = 0.8 / columns.len() as f64;
    for (place, column) in columns.iter().enumerate() {
        chart.draw_series(column.figures.win.iter().enumerate().map(|(seat, win)| {
            let left = seat as f64 + 0.6 + place as f64 * width;
            Rectangle::new(
                [(left, 0.0), (left + 0.92 * width, 100.0 * win.value)],
                colour(place).filled(),
            )
        }))?;
    }
    Ok(())
}
