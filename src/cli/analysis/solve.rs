//! The `solve` command: compares best play with each written strategy for one seat, and lists the positions in which
//! the default strategy loses most. With `--format csv` it prints the best answer in every position instead.

use serde::Serialize;

use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::odds::{OddsJob, Start};
use crate::analysis::solve::{Belief, Solution, each_decision};
use crate::cli::args::{self, Format};
use crate::cli::executor::TerminalExecutor;
use crate::cli::load;
use crate::cli::output::{self, Results, one_line, percent};
use crate::engine::error::Result;
use crate::engine::game::Strategy;
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{CounterId, Rules, RulesChoice, Scope, Seat, Seats};
use crate::engine::state::{Cell, State};
use crate::engine::verdict::Verdict;

/// How many of the default strategy's worst answers are shown.
const WORST_SHOWN: usize = 5;
/// An answer that gives up less than this is as good as the best.
const NO_LOSS: f64 = 1e-9;

#[derive(Serialize)]
struct SolveJson {
    rules: String,
    seat: i64,
    /// The seat's chance of winning with each strategy, the best first.
    strategies: Vec<Standing>,
    default: String,
    worst: Vec<Blunder>,
}

#[derive(Serialize)]
struct Standing {
    strategy: String,
    win: f64,
}

/// A position in which the default strategy's answer lowers the chance of winning, by `cost`.
#[derive(Serialize)]
struct Blunder {
    position: String,
    question: String,
    answer: String,
    best: String,
    cost: f64,
}

pub fn solve(args: &args::SolveArgs) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let mut choice = overrides.choice();
    if let Some(name) = &args.rules_name {
        choice = RulesChoice {
            name: name.clone(),
            ..choice
        };
    }
    let mut simulator = Simulator::new(&load(&choice)?)?;
    let mut strategies = PlayerSpec::strategies(&overrides.players, &simulator)?;
    let first_best = simulator
        .rules
        .seats()
        .find(|&seat| strategies[seat] == Strategy::Best);
    let executor = TerminalExecutor::on_every_core();

    if args.format == Format::Csv {
        // A table of best answers is for every seat, unless `--players` has named some.
        if first_best.is_none() {
            strategies.fill(Strategy::Best);
        }
        let table = best_answers(&mut simulator, &strategies, &executor)?;
        drop(executor);
        output::print(&table)?;
        return Ok(Verdict::Pass);
    }
    let report = compare(
        &mut simulator,
        strategies,
        first_best.unwrap_or(Seat::FIRST),
        choice.name,
        &executor,
    )?;
    drop(executor);
    match args.format {
        Format::Json => output::json(&Results {
            results: vec![report],
        })?,
        _ => output::print(&text(&report))?,
    }
    Ok(Verdict::Pass)
}

/// Solves the game for the seats that play `best`. `start` is the solution's only root, number 0.
fn solve_from(
    start: &State,
    simulator: &mut Simulator,
    strategies: &[Strategy],
    executor: &dyn Executor,
) -> Result<Solution> {
    let roots = [Belief::sure(start.clone())];
    let other_seats_to_value = Seats::NONE;
    Solution::new(
        simulator,
        strategies,
        &roots,
        other_seats_to_value,
        executor,
    )
}

/// Works out the chance that `seat` wins with best play and with each written strategy. The other seats keep their
/// `strategies`.
fn compare(
    simulator: &mut Simulator,
    mut strategies: Vec<Strategy>,
    seat: Seat,
    rules: String,
    executor: &dyn Executor,
) -> Result<SolveJson> {
    let start = Start::new_game(simulator)?;
    strategies[seat] = Strategy::Best;
    let solution = solve_from(&start.state, simulator, &strategies, executor)?;
    let best = Standing {
        strategy: simulator.strategy_name(Strategy::Best).to_owned(),
        win: solution.chance_from_root(0, seat),
    };
    let worst = blunders(simulator, &solution, &start.state, seat)?;
    drop(solution);

    // With no number of games, odds are exact wherever the states can be listed. Here they can, since best play has
    // just listed them for every answer that a strategy could give.
    let mut standings = Vec::new();
    for written in simulator.written_strategies().map(Strategy::Written) {
        strategies[seat] = written;
        let figures = OddsJob {
            games: None,
            seed: 0,
            executor,
        }
        .of(simulator, &strategies, &start)?;
        standings.push(Standing {
            strategy: simulator.strategy_name(written).to_owned(),
            win: figures.win[seat].value,
        });
    }
    standings.sort_by(|a, b| b.win.total_cmp(&a.win));
    standings.insert(0, best);
    let default = simulator
        .strategy_name(simulator.seat_strategies[seat])
        .to_owned();
    Ok(SolveJson {
        rules,
        seat: seat.number(),
        strategies: standings,
        default,
        worst,
    })
}

/// Returns the default strategy's costliest answers for `seat`, the worst first.
fn blunders(
    simulator: &mut Simulator,
    solution: &Solution,
    start: &State,
    seat: Seat,
) -> Result<Vec<Blunder>> {
    let mut worst: Vec<Blunder> = Vec::new();
    let Strategy::Written(default) = simulator.seat_strategies[seat] else {
        return Ok(worst);
    };
    each_decision(solution, simulator, start, |simulator, belief| {
        let state = belief.any_state();
        let Some(question) = state
            .question()
            .filter(|question| question.chooser() == Some(seat))
        else {
            return Ok(());
        };
        let chances = solution.chances(simulator, belief)?;
        // A strategy may name several options, and then one of them is taken at random.
        let picks = simulator.advise(state, default)?.to_vec();
        let expected = picks.iter().map(|&pick| chances[pick]).sum::<f64>() / picks.len() as f64;
        let cost = chances.iter().copied().fold(0.0, f64::max) - expected;
        let costlier = worst.partition_point(|known| known.cost >= cost);
        if cost > NO_LOSS && costlier < WORST_SHOWN {
            let answers = picks.iter().map(|&pick| &question.options[pick]);
            let blunder = Blunder {
                position: describe_position(&simulator.rules, belief),
                question: question.name.clone(),
                answer: crate::engine::text::list(answers, "or"),
                best: question.options[solution.answer(simulator, belief)?].to_string(),
                cost,
            };
            // Two positions may have the same counts, and differ in the face or in what was printed. They would look
            // alike in the table, so only the costlier is kept.
            let looks_alike = |known: &Blunder| {
                (&known.position, &known.question, &known.best)
                    == (&blunder.position, &blunder.question, &blunder.best)
            };
            if !worst[..costlier].iter().any(looks_alike) {
                worst.retain(|known| !looks_alike(known));
                worst.insert(costlier, blunder);
            }
            worst.truncate(WORST_SHOWN);
        }
        Ok(())
    })?;
    Ok(worst)
}

/// Returns a cell's value, or `None` if it is hidden: that is, if it differs between the states that the player thinks
/// possible.
fn known(belief: &Belief, cell: Cell) -> Option<i32> {
    Some(belief.any_state().cells[cell]).filter(|&value| {
        belief
            .states
            .iter()
            .all(|(state, _)| state.cells[cell] == value)
    })
}

/// Lists the cells that are not 0, as in "basket_1 4, hand 2".
fn describe_position(rules: &Rules, belief: &Belief) -> String {
    let mut parts = Vec::new();
    for (name, cell) in cells(rules) {
        match known(belief, cell) {
            Some(0) => {}
            Some(value) => parts.push(format!("{name} {value}")),
            None => parts.push(format!("{name} hidden")),
        }
    }
    if parts.is_empty() {
        return "every count 0".to_owned();
    }
    parts.join(", ")
}

/// Returns every cell with a name for it, such as `basket_2`.
fn cells(rules: &Rules) -> Vec<(String, Cell)> {
    let mut cells: Vec<_> = rules
        .seats()
        .map(|seat| (format!("basket_{seat}"), Cell::basket(seat)))
        .collect();
    for (index, counter) in rules.counters.iter().enumerate() {
        let cell = |seat| Cell::counter(rules, CounterId::at(index), seat);
        match counter.scope {
            Scope::Shared => cells.push((counter.name.clone(), cell(Seat::FIRST))),
            Scope::Player => cells.extend(
                rules
                    .seats()
                    .map(|seat| (format!("{}_{seat}", counter.name), cell(seat))),
            ),
        }
    }
    cells
}

/// Returns CSV with the best answer, and its chance of winning, for each decision of a seat that plays `best`.
fn best_answers(
    simulator: &mut Simulator,
    strategies: &[Strategy],
    executor: &dyn Executor,
) -> Result<String> {
    let start = simulator.start()?;
    let solution = solve_from(&start, simulator, strategies, executor)?;
    let cells = cells(&simulator.rules);
    let mut sheet = output::CsvWriter::new();
    let names = cells.iter().map(|(name, _)| name.clone());
    sheet.row(
        ["seat".to_owned()]
            .into_iter()
            .chain(names)
            .chain(["face", "question", "best", "win"].map(String::from)),
    )?;
    each_decision(&solution, simulator, &start, |simulator, belief| {
        let state = belief.any_state();
        let crate::engine::state::Phase::Asking(pending) = &state.phase else {
            return Ok(());
        };
        let question = &pending.question;
        let best = solution.answer(simulator, belief)?;
        let mut row = vec![question.chooser().unwrap_or_default().to_string()];
        row.extend(cells.iter().map(|&(_, cell)| {
            known(belief, cell).map_or(String::new(), |value| value.to_string())
        }));
        row.push(
            pending
                .trigger
                .face()
                .map(|face| simulator.rules.faces[face].name.clone())
                .unwrap_or_default(),
        );
        row.extend([question.name.clone(), question.options[best].to_string()]);
        row.push(format!(
            "{:.10}",
            solution.chances(simulator, belief)?[best]
        ));
        sheet.row(row)
    })?;
    sheet.text()
}

fn text(report: &SolveJson) -> String {
    let mut rows = vec![vec![
        "strategy".to_owned(),
        format!("seat {} wins", report.seat),
    ]];
    rows.extend(
        report
            .strategies
            .iter()
            .map(|it| vec![one_line(&it.strategy), percent(it.win)]),
    );
    let standings = output::table(&rows, |column| column == 0);
    if report.worst.is_empty() {
        return format!(
            "{standings}\n`{}` gives up nothing.\n",
            one_line(&report.default)
        );
    }
    let mut rows = vec![
        ["position", "question", "it answers", "best", "cost"]
            .map(String::from)
            .to_vec(),
    ];
    for it in &report.worst {
        rows.push(
            [
                &it.position,
                &it.question,
                &it.answer,
                &it.best,
                &percent(it.cost),
            ]
            .map(|cell| one_line(cell))
            .to_vec(),
        );
    }
    format!(
        "{standings}\nWhere `{}` gives up most:\n{}",
        one_line(&report.default),
        output::table(&rows, |column| column < 4)
    )
}
