//! `odds`.

mod chart;
mod heat_map;
pub mod json;
mod sweep;
pub mod text;

use super::plot;
use crate::analysis::odds::{Figures, Method, Odds, Start};
use crate::analysis::{Crew, each};
use crate::cli::args::{self, Format, Sort};
use crate::cli::crew::TerminalCrew;
use crate::cli::load;
use crate::cli::output;
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::log::{Log, PlayerSpec};
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::DEFAULT;
use crate::engine::state::Input;
use crate::engine::verdict::Verdict;
use sweep::Grid;

const MANY: usize = 8;

/// One set of rules and players to work out.
pub struct Scenario {
    /// What its column is headed.
    label: String,
    rules: String,
    pub overrides: Overrides,
    /// Its value of each swept key.
    swept: Vec<(String, String)>,
}

impl Scenario {
    pub fn new(rules: &str, overrides: Overrides) -> Self {
        Self {
            label: rules.to_owned(),
            rules: rules.to_owned(),
            overrides,
            swept: Vec::new(),
        }
    }
}

/// A scenario with its results.
pub struct Column<'a> {
    scenario: &'a Scenario,
    /// Each seat's strategy.
    strategies: Vec<String>,
    figures: Figures,
}

impl Column<'_> {
    fn mean_rounds(&self) -> f64 {
        self.figures
            .rounds
            .as_ref()
            .map_or(f64::INFINITY, |rounds| rounds.mean.value)
    }
}

pub fn odds(args: &args::Odds) -> Result<Verdict> {
    plot::check_name(args.plot.as_deref())?;
    let log = args.from.as_deref().map(disk::read_log).transpose()?;
    let grid = Grid::parse(&args.sweep)?;
    if args.plot.is_some() && grid.0.len() > 2 {
        return Err(
            Error::new("--plot can draw one swept key or two").help("fix the others with --set")
        );
    }
    let scenarios = scenarios(args, log.as_ref(), &grid)?;
    let mut results = Vec::from_iter(scenarios.iter().zip(work_out_all(
        args,
        &scenarios,
        log.as_ref(),
    )));
    results
        .iter()
        .for_each(|(_, result)| report_problems(result));
    let verdict = if results.iter().all(|(_, result)| result.is_ok()) {
        Verdict::Pass
    } else {
        Verdict::Error
    };

    let count = results.len();
    results.retain(|(_, result)| {
        result
            .as_ref()
            .ok()
            .zip(args.max_rounds)
            .is_none_or(|(column, most)| column.mean_rounds() <= most)
    });
    if results.len() < count {
        output::note(&format!(
            "--max-rounds left out {} of {count}",
            count - results.len()
        ));
    }
    if let Some(path) = &args.plot {
        let columns = Vec::from_iter(results.iter().flat_map(|(_, result)| result));
        match &grid.0[..] {
            _ if columns.is_empty() => {}
            [] => plot::save(path, |page| chart::draw(page, &columns))?,
            [sweep] => plot::save(path, |page| sweep.draw(page, &columns))?,
            [across, up, ..] => {
                plot::save(path, |page| heat_map::draw(page, across, up, &columns))?
            }
        }
    }
    if let Some(sort) = args.sort {
        let measure = |result: &Result<Column>| match (result, sort) {
            (Ok(column), Sort::Gap) => column.figures.gap.value,
            (Ok(column), Sort::Rounds) => column.mean_rounds(),
            (Err(_), _) => f64::INFINITY,
        };
        results.sort_by(|(_, a), (_, b)| measure(a).total_cmp(&measure(b)));
    }

    let columns = Vec::from_iter(results.iter().flat_map(|(_, result)| result));
    match args.format {
        Format::Json => output::json(&json::all(&results))?,
        _ if columns.is_empty() => {}
        Format::Csv => output::print(&sweep::csv(&grid, &columns)?)?,
        _ if grid.0.is_empty() => output::print(&text::all(&columns))?,
        _ => output::print(&sweep::table(&grid, &columns))?,
    }
    Ok(verdict)
}

/// Many are shared between the threads. A few have the threads for themselves, one after another.
fn work_out_all<'a>(
    args: &args::Odds,
    scenarios: &'a [Scenario],
    log: Option<&Log>,
) -> Vec<Result<Column<'a>>> {
    let crew = TerminalCrew::new(args.jobs.count());
    let seed = args.seed.unwrap_or_else(crate::cli::fresh_seed);
    let odds = |crew| Odds {
        games: args.games,
        seed,
        crew,
    };
    if scenarios.len() < MANY {
        return scenarios
            .iter()
            .map(|scenario| work_out(&odds(&crew as &dyn Crew), scenario, log))
            .collect();
    }
    crew.stage("sweeping", 0, scenarios.len() as u64);
    let mut results = Vec::from_iter(scenarios.iter().map(|_| None));
    each(
        &crew,
        results.iter_mut().zip(scenarios),
        |(result, scenario)| {
            *result = Some(work_out(&odds(&()), scenario, log));
            crew.advance(1);
        },
    );
    results.into_iter().flatten().collect()
}

fn scenarios(args: &args::Odds, log: Option<&Log>, grid: &Grid) -> Result<Vec<Scenario>> {
    let overrides = args.game.overrides()?;
    let mut names: Vec<Option<&String>> = args
        .compared
        .iter()
        .chain(&overrides.rules)
        .map(Some)
        .collect();
    if names.is_empty() {
        names.push(None);
    }
    if !grid.0.is_empty() && names.len() > 1 {
        return Err(Error::new("--sweep goes with one rule set").help("sweep them one at a time"));
    }
    let mut scenarios = Vec::new();
    for name in names {
        let rules = name.map_or(log.map_or(DEFAULT, |log| &log.rules.name), String::as_str);
        for swept in grid.cells() {
            let sets = Vec::from_iter(swept.iter().map(|(key, value)| format!("{key}={value}")));
            let label = if sets.is_empty() {
                rules.to_owned()
            } else {
                sets.join(" ")
            };
            let overrides = Overrides {
                rules: name.cloned(),
                sets: [overrides.sets.clone(), sets].concat(),
                players: overrides.players.clone(),
            };
            scenarios.push(Scenario {
                label,
                rules: rules.to_owned(),
                overrides,
                swept,
            });
        }
    }
    Ok(scenarios)
}

pub fn work_out<'a>(odds: &Odds, scenario: &'a Scenario, log: Option<&Log>) -> Result<Column<'a>> {
    let choice = log.map_or_else(
        || scenario.overrides.choice(),
        |log| scenario.overrides.choice_for(log),
    );
    let mut game = Game::silent(&load(&choice)?)?;
    let (start, strategies) = match log {
        Some(log) => {
            let mut replay = Replay::new(&mut game, log, &scenario.overrides)?;
            replay.answers_last_question = false;
            replay.run(&mut ())?;
            let spins = replay
                .inputs()
                .iter()
                .filter(|input| matches!(input, Input::Spin(_)))
                .count();
            let position = replay.position().clone();
            (
                Start {
                    state: position.state,
                    round: position.round,
                    spins,
                    inputs: replay.inputs().to_vec(),
                },
                replay.strategies().to_vec(),
            )
        }
        None => (
            Start::new_game(&mut game)?,
            PlayerSpec::strategies(&scenario.overrides.players, &game)?,
        ),
    };
    let figures = odds.of(&mut game, &strategies, &start)?;
    let strategies = strategies
        .iter()
        .map(|&strategy| game.strategy_name(strategy).to_owned())
        .collect();
    Ok(Column {
        scenario,
        strategies,
        figures,
    })
}

/// Says on stderr why a column is missing, or why it was sampled.
pub fn report_problems(result: &Result<Column>) {
    let column = match result {
        Ok(column) => column,
        Err(error) => return output::error(error),
    };
    if let Method::Sampled {
        why: Some(why),
        games,
        ..
    } = &column.figures.method
    {
        let more = format!("for more precision, add `--games {}`", 10 * games);
        output::note(&format!(
            "{} was sampled: {why}; {more}",
            column.scenario.label
        ));
    }
}

/// A number of rounds or spins, which for some rules is astronomical.
fn number(value: f64, decimals: usize) -> String {
    const TOO_MANY_DIGITS: f64 = 1e9;
    if value < TOO_MANY_DIGITS {
        format!("{value:.decimals$}")
    } else {
        format!("{value:.2e}")
    }
}

/// The most seats that any column has.
fn seat_count(columns: &[&Column]) -> usize {
    let counts = columns.iter().map(|column| column.figures.win.len());
    counts.max().unwrap_or(0)
}
