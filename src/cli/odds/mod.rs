//! `odds`.

mod chart;
mod json;
mod text;

use super::args::{self, Format};
use super::output;
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::game::{Chance, Game};
use crate::log::Seat;
use crate::odds::{Figures, Method, Odds};
use crate::rules::{Choice, DEFAULT};
use crate::verdict::Verdict;

/// One rule set's place in the table or the chart.
struct Column {
    rules: String,
    /// Each seat's strategy.
    strategies: Vec<String>,
    figures: Figures,
}

pub fn odds(args: &args::Odds) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    if let Some(path) = args
        .plot
        .as_deref()
        .filter(|path| !file::has_extension(path, &["svg"]))
    {
        return Err(Error::new(format!(
            "--plot draws SVG, but {} is not named so",
            path.display()
        ))
        .help("name it FILE.svg"));
    }
    let mut names: Vec<&str> = args
        .compared
        .iter()
        .chain(&overrides.rules)
        .map(String::as_str)
        .collect();
    if names.is_empty() {
        names.push(DEFAULT);
    }

    let progress = output::Bar::new();
    let seed = args.seed.unwrap_or_else(Chance::fresh_seed);
    let odds = Odds {
        games: args.games,
        seed,
        jobs: args.jobs.count(),
        progress: &progress,
    };
    let column = |name: &str| -> Result<Column> {
        let mut game = Game::new(
            &Choice {
                name: name.to_owned(),
                ..overrides.choice()
            }
            .load()?,
        )?;
        let strategies = Seat::strategies(&overrides.players, &game)?;
        let figures = odds.of(&mut game, &strategies)?;
        let strategies = strategies
            .iter()
            .map(|&strategy| game.strategies()[strategy].clone())
            .collect();
        Ok(Column {
            rules: name.to_owned(),
            strategies,
            figures,
        })
    };
    let results: Vec<_> = names.iter().map(|name| column(name)).collect();
    drop(progress);

    for result in &results {
        match result
            .as_ref()
            .map(|column| (&column.rules, &column.figures.method))
        {
            Err(error) => output::error(error),
            Ok((rules, Method::Sampled { why: Some(why), .. })) => {
                output::note(&format!("{rules} was sampled: {why}"))
            }
            Ok(_) => {}
        }
    }
    let columns: Vec<&Column> = results.iter().flatten().collect();
    if args.format == Format::Json {
        output::json(&json::all(&names, &results))?;
    } else if !columns.is_empty() {
        output::print(&text::all(&columns))?;
    }
    if let Some(path) = args.plot.as_deref().filter(|_| !columns.is_empty()) {
        file::replace(path, &chart::draw(&columns)?)?;
    }
    Ok(if columns.len() == results.len() {
        Verdict::Pass
    } else {
        Verdict::Error
    })
}

/// The chances of a game's length, in at most `most` equal bins that every column shares.
struct Histogram {
    first: f64,
    width: f64,
    /// For each column, each bin's chance. A column whose games never end has none.
    bins: Vec<Vec<f64>>,
}

impl Histogram {
    fn new(columns: &[&Column], most: f64) -> Self {
        let all = || {
            columns
                .iter()
                .filter_map(|column| column.figures.rounds.as_ref())
        };
        let first = all().map(|rounds| rounds.min).min().unwrap_or(1) as f64;
        let last = all()
            .map(|rounds| rounds.lengths.quantile(0.98))
            .fold(first, f64::max);
        let width = ((last - first + 1.0) / most).ceil();
        let count = ((last - first + 1.0) / width).ceil() as u32;
        let bins = |column: &&Column| match &column.figures.rounds {
            Some(rounds) => {
                let ended_before = |bin: u32| {
                    rounds
                        .lengths
                        .ended_by(first + f64::from(bin) * width - 1.0)
                };
                (0..count)
                    .map(|bin| (ended_before(bin + 1) - ended_before(bin)).max(0.0))
                    .collect()
            }
            None => Vec::new(),
        };
        Self {
            first,
            width,
            bins: columns.iter().map(bins).collect(),
        }
    }

    fn start(&self, bin: usize) -> f64 {
        self.first + bin as f64 * self.width
    }

    fn len(&self) -> usize {
        self.bins.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn peak(&self) -> f64 {
        self.bins
            .iter()
            .flatten()
            .copied()
            .fold(f64::MIN_POSITIVE, f64::max)
    }
}

/// A number of rounds or spins, which for some rules is astronomical.
fn number(value: f64, decimals: usize) -> String {
    if value < 1e9 {
        format!("{value:.decimals$}")
    } else {
        format!("{value:.2e}")
    }
}
