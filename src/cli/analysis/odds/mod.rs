//! The `odds` command: works out how long a game lasts and each seat's chance of winning.
//!
//! The arguments expand into scenarios, one for each rule set or each combination of swept values. For example,
//! `--sweep cherries=5..7` gives three scenarios. Each is worked out separately, and then all are shown together.

mod chart;
mod heat_map;
pub mod json;
mod sweep;
pub mod text;

use std::path::Path;

use super::plot;
use crate::analysis::Simulator;
use crate::analysis::odds::{Figures, Method, OddsJob, Start};
use crate::analysis::{Executor, for_each_in_parallel};
use crate::cli::args::{self, Format, Sort};
use crate::cli::executor::TerminalExecutor;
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

/// With at least this many scenarios, each runs on a single thread and several run at once.
const MIN_PARALLEL_SCENARIOS: usize = 8;

/// One set of rules and players to work out.
pub struct Scenario {
    /// The heading of the scenario's column.
    label: String,
    rules: String,
    pub overrides: Overrides,
    /// Each swept key, with its value in this scenario.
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

pub fn odds(args: &args::OddsArgs) -> Result<Verdict> {
    plot::check_name(args.plot.as_deref())?;
    let log = args.from.as_deref().map(disk::read_log).transpose()?;
    let grid = Grid::parse(&args.sweep)?;
    if args.plot.is_some() && grid.0.len() > 2 {
        return Err(
            Error::new("--plot can draw one swept key or two").help("fix the others with --set")
        );
    }
    let scenarios = scenarios(args, log.as_ref(), &grid)?;
    let outcomes = work_out_all(args, &scenarios, log.as_ref());
    let mut results = Vec::from_iter(scenarios.iter().zip(outcomes));
    results
        .iter()
        .for_each(|(_, result)| report_problems(result));
    let verdict = if results.iter().all(|(_, result)| result.is_ok()) {
        Verdict::Pass
    } else {
        Verdict::Error
    };

    if let Some(max_rounds) = args.max_rounds {
        drop_long_games(&mut results, max_rounds);
    }
    if let Some(path) = &args.plot {
        let columns = Vec::from_iter(results.iter().flat_map(|(_, result)| result));
        save_chart(path, &grid, &columns)?;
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

/// Applies `--max-rounds`, and says how many results it removed. Errors are kept.
fn drop_long_games(results: &mut Vec<(&Scenario, Result<Column>)>, max_rounds: f64) {
    let count = results.len();
    results.retain(|(_, result)| match result {
        Ok(column) => column.mean_rounds() <= max_rounds,
        Err(_) => true,
    });
    let dropped = count - results.len();
    if dropped > 0 {
        output::note(&format!("--max-rounds left out {dropped} of {count}"));
    }
}

/// Saves the kind of chart that suits the number of swept keys.
fn save_chart(path: &Path, grid: &Grid, columns: &[&Column]) -> Result<()> {
    if columns.is_empty() {
        return Ok(());
    }
    match &grid.0[..] {
        [] => plot::save(path, |page| chart::draw(page, columns)),
        [sweep] => plot::save(path, |page| sweep.draw(page, columns)),
        [across, up, ..] => plot::save(path, |page| heat_map::draw(page, across, up, columns)),
    }
}

/// Works out every scenario. A few scenarios run one after another, each on all the threads; many run in parallel.
fn work_out_all<'a>(
    args: &args::OddsArgs,
    scenarios: &'a [Scenario],
    log: Option<&Log>,
) -> Vec<Result<Column<'a>>> {
    let executor = TerminalExecutor::new(args.jobs.count());
    let seed = args.seed.unwrap_or_else(crate::cli::fresh_seed);
    let odds = |executor| OddsJob {
        games: args.games,
        seed,
        executor,
    };
    if scenarios.len() < MIN_PARALLEL_SCENARIOS {
        return scenarios
            .iter()
            .map(|scenario| work_out(&odds(&executor as &dyn Executor), scenario, log))
            .collect();
    }
    executor.set_progress("sweeping", 0, scenarios.len() as u64);
    let mut results = Vec::from_iter(scenarios.iter().map(|_| None));
    for_each_in_parallel(
        &executor,
        results.iter_mut().zip(scenarios),
        |(result, scenario)| {
            *result = Some(work_out(&odds(&()), scenario, log));
            executor.add_progress(1);
        },
    );
    results.into_iter().flatten().collect()
}

/// Lists a scenario for each named rule set, or for each cell of the grid.
fn scenarios(args: &args::OddsArgs, log: Option<&Log>, grid: &Grid) -> Result<Vec<Scenario>> {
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

/// Works out one scenario's odds, from the end of `log` if there is one, and otherwise from the start of a game.
pub fn work_out<'a>(
    odds: &OddsJob,
    scenario: &'a Scenario,
    log: Option<&Log>,
) -> Result<Column<'a>> {
    let choice = log.map_or_else(
        || scenario.overrides.choice(),
        |log| scenario.overrides.choice_for(log),
    );
    let rules = load(&choice)?;
    let mut game = Simulator::new(&rules)?;
    let (start, strategies) = match log {
        Some(log) => {
            let replayed = &mut Game::new(&rules)?;
            let mut replay = Replay::new(replayed, log, &scenario.overrides)?;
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

/// Formats a number of rounds or spins, in scientific notation if it is huge.
fn number(value: f64, decimals: usize) -> String {
    const TOO_MANY_DIGITS: f64 = 1e9;
    if value < TOO_MANY_DIGITS {
        format!("{value:.decimals$}")
    } else {
        format!("{value:.2e}")
    }
}

/// Returns the most seats that any column has.
fn seat_count(columns: &[&Column]) -> usize {
    let counts = columns.iter().map(|column| column.figures.win.len());
    counts.max().unwrap_or(0)
}
