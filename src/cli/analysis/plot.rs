//! Draws charts as 16:9 SVG, with type large enough for a slide.

use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::cli::output::one_line;
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::save;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(200, 190, 40),
];
const GRID: RGBColor = RGBColor(228, 228, 228);
const FONT: &str = "sans-serif";
const SIZE: (u32, u32) = (1280, 720);
const LEFT_WIDTH: u32 = 760;
/// The share of the highest point that is left free above it, and more for each line of a legend.
const HEADROOM: f64 = 0.08;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Failure = DrawingAreaErrorKind<std::io::Error>;
pub type Drawn = Result<(), Failure>;
type Axes<'a, 'b> = ChartContext<'b, SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The labels of one chart. Its methods draw the chart as curves, bars or a heat map.
pub struct Panel<'a> {
    pub title: &'a str,
    pub x_title: &'a str,
    pub y_title: &'a str,
    /// The suffix of each value, such as `%`.
    pub unit: &'a str,
    /// The labels for x = 0, 1, 2 and so on. If there are none, the x-axis shows numbers.
    pub names: &'a [String],
}

pub struct Curve {
    /// Empty for a curve that needs no legend.
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

/// Refuses a `--plot` path that does not end in `.svg`. Commands call this before they do any work.
pub fn check_name(path: Option<&Path>) -> Result<()> {
    match path.filter(|path| !disk::has_extension(path, &["svg"])) {
        Some(path) => Err(Error::new(format!(
            "--plot draws SVG, but {} is not named so",
            path.display()
        ))
        .help("name it FILE.svg")),
        None => Ok(()),
    }
}

pub fn save(path: &Path, draw: impl FnOnce(&Area) -> Drawn) -> Result<()> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    let drawn = page
        .fill(&WHITE)
        .and(draw(&page.margin(20, 20, 20, 30)))
        .and(page.present());
    drawn.map_err(|cause| Error::new(format!("cannot draw the chart: {cause}")))?;
    drop(page);
    save::replace(path, &svg)
}

pub fn halves<'a>(page: &Area<'a>) -> (Area<'a>, Area<'a>) {
    page.split_horizontally(LEFT_WIDTH)
}

fn colour(place: usize) -> RGBColor {
    COLOURS[place % COLOURS.len()]
}

impl Panel<'_> {
    pub fn curves(&self, area: &Area, curves: &[Curve]) -> Drawn {
        let points = curves.iter().flat_map(|curve| &curve.points);
        let first = points
            .clone()
            .map(|point| point.0)
            .reduce(f64::min)
            .unwrap_or(0.0);
        let last = points.clone().map(|point| point.0).fold(first, f64::max);
        let peak = points.map(|point| point.1).fold(0.1, f64::max);
        let labelled = curves
            .iter()
            .filter(|curve| !curve.label.is_empty())
            .count();
        let top = peak * (1.0 + HEADROOM * (1.0 + 1.5 * labelled as f64));
        let margin = if self.names.is_empty() {
            0.02 * (last - first).max(1.0)
        } else {
            0.3
        };

        let mut axes = self.axes(area, first - margin..last + margin, top)?;
        for (place, curve) in curves.iter().enumerate() {
            let style = colour(place).filled();
            let drawn = axes.draw_series(
                LineSeries::new(curve.points.clone(), style.stroke_width(4)).point_size(4),
            )?;
            drawn
                .label(one_line(&curve.label))
                .legend(move |(x, y)| Rectangle::new([(x, y - 8), (x + 20, y + 8)], style));
        }
        if labelled > 0 {
            let mut legend = axes.configure_series_labels();
            legend
                .position(SeriesLabelPosition::UpperRight)
                .label_font((FONT, 26))
                .background_style(WHITE.mix(0.85))
                .draw()?;
        }
        Ok(())
    }

    /// Draws a group of bars at each of x = 1, 2 and so on, with one bar for each of `series`.
    pub fn bars(&self, area: &Area, series: &[Vec<f64>]) -> Drawn {
        const GROUP_WIDTH: f64 = 0.8;
        let places = series.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let peak = series.iter().flatten().copied().fold(1.0, f64::max);
        let mut axes = self.axes(area, 0.5..places + 0.5, peak * (1.0 + HEADROOM))?;
        let width = GROUP_WIDTH / series.len() as f64;
        for (index, heights) in series.iter().enumerate() {
            axes.draw_series(heights.iter().zip(1..).map(|(&height, place)| {
                let left = f64::from(place) - GROUP_WIDTH / 2.0 + index as f64 * width;
                Rectangle::new(
                    [(left, 0.0), (left + 0.92 * width, height)],
                    colour(index).filled(),
                )
            }))?;
        }
        Ok(())
    }

    /// Draws a heat map. Each of `cells` is an index into the panel's `names`, an index into `rows`, and the value that
    /// shades the cell.
    pub fn heat_map(&self, area: &Area, rows: &[String], cells: &[(usize, usize, f64)]) -> Drawn {
        /// With more columns or rows than this, there is no room for a figure in each cell.
        const LEGIBLE: (usize, usize) = (14, 16);
        let span = |names: &[String]| -0.5..names.len() as f64 - 0.5;
        let mut axes = ChartBuilder::on(area)
            .caption(self.title, (FONT, 34))
            .margin(12)
            .x_label_area_size(70)
            .y_label_area_size(130)
            .build_cartesian_2d(span(self.names), span(rows))?;
        axes.configure_mesh()
            .disable_mesh()
            .x_labels(LEGIBLE.0)
            .y_labels(LEGIBLE.1)
            .x_label_formatter(&|&x| self.name_at(x))
            .y_label_formatter(&|&y| {
                Panel {
                    names: rows,
                    ..*self
                }
                .name_at(y)
            })
            .label_style((FONT, 26))
            .axis_desc_style((FONT, 28))
            .x_desc(one_line(self.x_title))
            .y_desc(one_line(self.y_title))
            .draw()?;
        let peak = cells
            .iter()
            .map(|cell| cell.2)
            .fold(f64::MIN_POSITIVE, f64::max);
        for &(x, y, height) in cells {
            let (x, y, depth) = (x as f64, y as f64, height / peak);
            axes.draw_series([Rectangle::new(
                [(x - 0.49, y - 0.48), (x + 0.49, y + 0.48)],
                colour(0).mix(0.05 + 0.95 * depth).filled(),
            )])?;
            if self.names.len() <= LEGIBLE.0 && rows.len() <= LEGIBLE.1 {
                let ink = (FONT, 24)
                    .into_font()
                    .color(if depth > 0.65 { &WHITE } else { &BLACK });
                axes.draw_series([Text::new(
                    format!("{height:.1}{}", self.unit),
                    (x, y),
                    ink.pos(Pos::new(HPos::Center, VPos::Center)),
                )])?;
            }
        }
        Ok(())
    }

    fn axes<'a, 'b>(
        &self,
        area: &'b Area<'a>,
        span: Range<f64>,
        top: f64,
    ) -> Result<Axes<'a, 'b>, Failure> {
        let mut axes = ChartBuilder::on(area)
            .caption(self.title, (FONT, 38))
            .margin(12)
            .x_label_area_size(70)
            .y_label_area_size(100)
            .build_cartesian_2d(span, 0.0..top)?;
        axes.configure_mesh()
            .disable_x_mesh()
            .bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .x_labels(9)
            .y_labels(7)
            .x_label_formatter(&|&x| self.name_at(x))
            .y_label_formatter(&|&y| self.y_tick_label(y))
            .label_style((FONT, 26))
            .axis_desc_style((FONT, 28))
            .x_desc(one_line(self.x_title))
            .y_desc(self.y_title)
            .draw()?;
        Ok(axes)
    }

    /// Returns the label for a tick: its entry in `names`, or else its number. Ticks between whole numbers get none.
    fn name_at(&self, place: f64) -> String {
        match self.names.get(place.round() as usize) {
            _ if (place - place.round()).abs() > 1e-9 => String::new(),
            Some(name) => one_line(name),
            None => short(place),
        }
    }

    /// Returns the label for a tick on the y-axis. Ticks above 100% get none, since that space is only there for the
    /// legend.
    fn y_tick_label(&self, height: f64) -> String {
        if self.unit == "%" && height > 100.0 {
            String::new()
        } else {
            short(height) + self.unit
        }
    }
}

fn short(number: f64) -> String {
    if number < 1e5 {
        ((number * 100.0).round() / 100.0).to_string()
    } else {
        format!("{number:.1e}")
    }
}
