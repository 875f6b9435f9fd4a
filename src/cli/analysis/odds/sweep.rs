//! `odds --sweep`: parses the values to try for each key, and shows the results as a table, CSV or a chart.

use super::text::{chance, mean};
use super::{Column, seat_count};
use crate::analysis::odds::Method;
use crate::cli::analysis::plot::{self, Area, Curve, Drawn, Panel};
use crate::cli::output::{self, one_line};
use crate::engine::error::{Error, Result};
use crate::engine::text::{quote, same_word, thousands};

const MOST_VALUES: usize = 1_000;
const MOST_CELLS: usize = 10_000;

/// The swept keys. Each combination of their values is one cell of the grid.
pub struct Grid(pub Vec<Sweep>);

impl Grid {
    pub fn parse(texts: &[String]) -> Result<Self> {
        let mut sweeps: Vec<Sweep> = Vec::new();
        let mut cells = 1;
        for text in texts {
            let sweep = Sweep::parse(text)?;
            cells *= sweep.values.len();
            if sweeps
                .iter()
                .any(|earlier| same_word(&earlier.key, &sweep.key))
            {
                return Err(Error::new(format!("{} is swept twice", quote(&sweep.key)))
                    .help("put its values in one list"));
            } else if cells > MOST_CELLS {
                return Err(Error::new(format!(
                    "the grid has more than {} cells",
                    thousands(MOST_CELLS)
                ))
                .help("sweep fewer values"));
            }
            sweeps.push(sweep);
        }
        Ok(Self(sweeps))
    }

    /// Returns each cell's keys and values (the Cartesian product). With no keys there is one empty cell.
    pub fn cells(&self) -> Vec<Vec<(String, String)>> {
        let mut cells = vec![Vec::new()];
        for Sweep { key, values } in &self.0 {
            let longer = |cell: Vec<_>| {
                values
                    .iter()
                    .map(move |value| [cell.clone(), vec![(key.clone(), value.clone())]].concat())
            };
            cells = cells.into_iter().flat_map(longer).collect();
        }
        cells
    }
}

/// One key of the rules, and the values to try for it.
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
}

impl Sweep {
    /// Reads `KEY=5..14`, with both ends included, or `KEY=a,b,c`.
    fn parse(text: &str) -> Result<Self> {
        let refuse = |cause: &str| {
            Error::new(format!("{} {cause}", quote(text)))
                .help("write `--sweep cherries=5..14` or `--sweep overshoot=refuse,win`")
        };
        let (key, values) = text
            .split_once('=')
            .ok_or_else(|| refuse("has no values"))?;
        let values: Vec<String> = match values.split_once("..") {
            Some((first, last)) => {
                let end = |end: &str| {
                    end.trim_start_matches('=')
                        .trim()
                        .parse::<i64>()
                        .map_err(|_| refuse("needs a whole number at each end"))
                };
                (end(first)?..=end(last)?)
                    .take(MOST_VALUES + 1)
                    .map(|value| value.to_string())
                    .collect()
            }
            None => values
                .split(',')
                .map(str::trim)
                .filter(|value| !value.is_empty())
                .map(str::to_owned)
                .collect(),
        };
        match values.len() {
            0 => Err(refuse("has no values")),
            1..=MOST_VALUES => Ok(Self {
                key: key.trim().to_owned(),
                values,
            }),
            _ => Err(refuse("has more than 1,000 values")),
        }
    }

    /// Draws two panels with the swept values on the x-axis: each seat's chance of winning, and the mean length of a
    /// game.
    pub fn draw(&self, page: &Area, columns: &[&Column]) -> Drawn {
        let values: Vec<String> = columns
            .iter()
            .map(|column| column.scenario.swept[0].1.clone())
            .collect();
        let numbers: Option<Vec<f64>> = values.iter().map(|value| value.parse().ok()).collect();
        let names = if numbers.is_some() { &[][..] } else { &values };
        let places =
            numbers.unwrap_or_else(|| (0..values.len()).map(|place| place as f64).collect());
        let curve = |label: String, height: &dyn Fn(&Column) -> Option<f64>| {
            let points = places
                .iter()
                .zip(columns)
                .filter_map(|(&place, column)| Some((place, height(column)?)));
            Curve {
                label,
                points: points.collect(),
            }
        };

        let seats = (0..seat_count(columns)).map(|seat| {
            curve(format!("Seat {}", seat + 1), &|column| {
                Some(100.0 * column.figures.win.get(seat)?.value)
            })
        });
        let length = curve(String::new(), &|column| {
            Some(column.figures.rounds.as_ref()?.mean.value)
        });
        let (left, right) = plot::halves(page);
        let winners = Panel {
            title: "Who wins?",
            x_title: &self.key,
            y_title: "Games won",
            unit: "%",
            names,
        };
        winners.curves(&left, &seats.collect::<Vec<_>>())?;
        let lengths = Panel {
            title: "How long?",
            y_title: "Mean rounds",
            unit: "",
            ..winners
        };
        lengths.curves(&right, &[length])
    }
}

fn method(column: &Column) -> String {
    match column.figures.method {
        Method::Exact { .. } => "exact".to_owned(),
        Method::Sampled { .. } => "sampled".to_owned(),
    }
}

pub fn table(grid: &Grid, columns: &[&Column]) -> String {
    let seats = seat_count(columns);
    // With one key, a row is labelled `key=value`, ready for --set. With more, such labels would not fit, so each key
    // gets a column.
    let keys = if grid.0.len() > 1 { grid.0.len() } else { 0 };
    let mut heading = Vec::from_iter(grid.0[..keys].iter().map(|sweep| one_line(&sweep.key)));
    heading.resize(keys.max(1), String::new());
    heading.extend(["method", "mean rounds"].map(String::from));
    heading.extend((1..=seats).map(|seat| format!("seat {seat} wins")));
    heading.push("gap".to_owned());
    let mut rows = vec![heading];
    for column in columns {
        let figures = &column.figures;
        let rounds = figures
            .rounds
            .as_ref()
            .map_or("-".to_owned(), |rounds| mean(&rounds.mean));
        let mut row = Vec::from_iter(
            column.scenario.swept[..keys]
                .iter()
                .map(|(_, value)| one_line(value)),
        );
        row.resize(keys.max(1), one_line(&column.scenario.label));
        row.extend([method(column), rounds]);
        row.extend((0..seats).map(|seat| figures.win.get(seat).map_or("-".to_owned(), chance)));
        row.push(chance(&figures.gap));
        rows.push(row);
    }
    output::table(&rows, |column| column == 0 && keys == 0)
}

/// Returns CSV with a row for each cell of the grid or, with no sweep, for each rule set.
pub fn csv(grid: &Grid, columns: &[&Column]) -> Result<String> {
    let seats = seat_count(columns);
    let mut heading = Vec::from_iter(grid.0.iter().map(|sweep| sweep.key.clone()));
    heading.resize(grid.0.len().max(1), "rules".to_owned());
    heading.extend(["method", "mean_rounds", "mean_spins"].map(String::from));
    heading.extend((1..=seats).map(|seat| format!("win_{seat}")));
    heading.extend(["gap", "lose", "never"].map(String::from));
    let mut rows = vec![heading];
    for column in columns {
        let figures = &column.figures;
        let mut numbers = vec![
            figures.rounds.as_ref().map(|rounds| rounds.mean),
            figures.spins,
        ];
        numbers.extend((0..seats).map(|seat| figures.win.get(seat).copied()));
        numbers.extend([figures.gap, figures.lose, figures.never].map(Some));
        let mut row = Vec::from_iter(column.scenario.swept.iter().map(|(_, value)| value.clone()));
        row.resize(grid.0.len().max(1), column.scenario.rules.clone());
        row.push(method(column));
        for estimate in numbers {
            row.push(estimate.map_or(String::new(), |it| it.value.to_string()));
        }
        rows.push(row);
    }
    output::csv(rows)
}
