//! `odds`.

mod chart;
mod histogram;
pub mod json;
mod sweep;
pub mod text;

use super::plot;
use crate::analysis::odds::{Figures, Method, Odds, Start};
use crate::cli::args::{self, Format};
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
use sweep::Sweep;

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

pub fn odds(args: &args::Odds) -> Result<Verdict> {
    plot::check_name(args.plot.as_deref())?;
    let log = args.from.as_deref().map(disk::read_log).transpose()?;
    let sweep = args.sweep.as_deref().map(Sweep::parse).transpose()?;
    let scenarios = scenarios(args, log.as_ref(), sweep.as_ref())?;

    let crew = TerminalCrew::new(args.jobs.count());
    let seed = args.seed.unwrap_or_else(crate::cli::fresh_seed);
    let odds = Odds {
        games: args.games,
        seed,

        crew: &crew,
    };
    let results: Vec<Result<Column>> = scenarios
        .iter()
        .map(|scenario| work_out(&odds, scenario, log.as_ref()))
        .collect();
    drop(crew);

    results.iter().for_each(report_problems);
    let columns: Vec<&Column> = results.iter().flatten().collect();
    match args.format {
        Format::Json => output::json(&json::all(&scenarios, &results))?,
        _ if columns.is_empty() => {}
        Format::Csv => output::print(&sweep::csv(sweep.as_ref(), &columns)?)?,
        _ if sweep.is_some() => output::print(&sweep::table(&columns))?,
        _ => output::print(&text::all(&columns))?,
    }
    if let Some(path) = args.plot.as_deref().filter(|_| !columns.is_empty()) {
        plot::save(path, |page| match &sweep {
            Some(sweep) => sweep.draw(page, &columns),
            None => chart::draw(page, &columns),
        })?;
    }
    Ok(if columns.len() == results.len() {
        Verdict::Pass
    } else {
        Verdict::Error
    })
}

fn scenarios(args: &args::Odds, log: Option<&Log>, sweep: Option<&Sweep>) -> Result<Vec<Scenario>> {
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
    if sweep.is_some() && names.len() > 1 {
        return Err(Error::new("--sweep goes with one rule set").help("sweep them one at a time"));
    }
    let values = sweep.map_or(vec![None], |sweep| sweep.values.iter().map(Some).collect());

    let mut scenarios = Vec::new();
    for name in names {
        let rules = name.map_or(log.map_or(DEFAULT, |log| &log.rules.name), String::as_str);
        for &value in &values {
            let set = sweep
                .zip(value)
                .map(|(sweep, value)| format!("{}={value}", sweep.key));
            let sets = overrides.sets.iter().cloned().chain(set.clone()).collect();
            let overrides = Overrides {
                rules: name.cloned(),
                sets,
                players: overrides.players.clone(),
            };
            scenarios.push(Scenario {
                label: set.unwrap_or(rules.to_owned()),
                rules: rules.to_owned(),
                overrides,
                swept: Vec::from_iter(
                    sweep
                        .zip(value)
                        .map(|(sweep, value)| (sweep.key.clone(), value.clone())),
                ),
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
