//! `solve`.

use serde::Serialize;

use crate::analysis::Crew;
use crate::analysis::odds::{Odds, Start};
use crate::analysis::solve::{Belief, Solution, each_decision};
use crate::cli::args::{self, Format};
use crate::cli::crew::TerminalCrew;
use crate::cli::load;
use crate::cli::output::{self, Results, one_line, percent};
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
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
    /// What the seat wins with each strategy, the best first.
    strategies: Vec<Standing>,
    default: String,
    worst: Vec<Blunder>,
}

#[derive(Serialize)]
struct Standing {
    strategy: String,
    win: f64,
}

/// A position in which the default strategy gives up some chance.
#[derive(Serialize)]
struct Blunder {
    position: String,
    question: String,
    answer: String,
    best: String,
    cost: f64,
}

pub fn solve(args: &args::Solve) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let mut choice = overrides.choice();
    if let Some(name) = &args.solved {
        choice = RulesChoice {
            name: name.clone(),
            ..choice
        };
    }
    let mut game = Game::silent(&load(&choice)?)?;
    let mut strategies = PlayerSpec::strategies(&overrides.players, &game)?;
    let first_best = game
        .rules
        .seats()
        .find(|&seat| strategies[seat] == Strategy::Best);
    let crew = TerminalCrew::on_every_core();

    if args.format == Format::Csv {
        if first_best.is_none() {
            strategies.fill(Strategy::Best);
        }
        let table = best_answers(&mut game, &strategies, &crew)?;
        drop(crew);
        output::print(&table)?;
        return Ok(Verdict::Pass);
    }
    let report = compare(
        &mut game,
        strategies,
        first_best.unwrap_or(Seat::FIRST),
        choice.name,
        &crew,
    )?;
    drop(crew);
    match args.format {
        Format::Json => output::json(&Results {
            results: vec![report],
        })?,
        _ => output::print(&text(&report))?,
    }
    Ok(Verdict::Pass)
}

fn compare(
    game: &mut Game,
    mut strategies: Vec<Strategy>,
    seat: Seat,
    rules: String,
    crew: &dyn Crew,
) -> Result<SolveJson> {
    let start = Start::new_game(game)?;
    strategies[seat] = Strategy::Best;
    let solution = Solution::new(
        game,
        &strategies,
        &[Belief::sure(start.state.clone())],
        Seats::NONE,
        crew,
    )?;
    let best = Standing {
        strategy: game.strategy_name(Strategy::Best).to_owned(),
        win: solution.chance_from_root(0, seat),
    };
    let worst = blunders(game, &solution, &start.state, seat)?;
    drop(solution);

    let mut standings = Vec::new();
    for written in game.written_strategies().map(Strategy::Written) {
        strategies[seat] = written;
        let figures = Odds {
            games: None,
            seed: 0,
            crew,
        }
        .of(game, &strategies, &start)?;
        standings.push(Standing {
            strategy: game.strategy_name(written).to_owned(),
            win: figures.win[seat].value,
        });
    }
    standings.sort_by(|a, b| b.win.total_cmp(&a.win));
    standings.insert(0, best);
    let default = game.strategy_name(game.seat_strategies[seat]).to_owned();
    Ok(SolveJson {
        rules,
        seat: seat.number(),
        strategies: standings,
        default,
        worst,
    })
}

fn blunders(
    game: &mut Game,
    solution: &Solution,
    start: &State,
    seat: Seat,
) -> Result<Vec<Blunder>> {
    let mut worst: Vec<Blunder> = Vec::new();
    let Strategy::Written(default) = game.seat_strategies[seat] else {
        return Ok(worst);
    };
    each_decision(solution, game, start, |game, belief| {
        let state = belief.sample();
        let Some(question) = state
            .question()
            .filter(|question| question.chooser() == Some(seat))
        else {
            return Ok(());
        };
        let chances = solution.chances(game, belief)?;
        let picks = game.advise(state, default, &mut Vec::new())?.to_vec();
        let expected = picks.iter().map(|&pick| chances[pick]).sum::<f64>() / picks.len() as f64;
        let cost = chances.iter().copied().fold(0.0, f64::max) - expected;
        let place = worst.partition_point(|known| known.cost >= cost);
        if cost > NO_LOSS && place < WORST_SHOWN {
            let answers = picks.iter().map(|&pick| &question.options[pick]);
            let blunder = Blunder {
                position: describe_position(&game.rules, belief),
                question: question.name.clone(),
                answer: crate::engine::text::list(answers, "or"),
                best: question.options[solution.answer(game, belief)?].to_string(),
                cost,
            };
            // Positions may differ only in what was said on the way to them.
            if !worst.iter().any(|known| {
                (&known.position, &known.question, &known.best)
                    == (&blunder.position, &blunder.question, &blunder.best)
            }) {
                worst.insert(place, blunder);
            }
            worst.truncate(WORST_SHOWN);
        }
        Ok(())
    })?;
    Ok(worst)
}

/// A cell's value, unless it is hidden.
fn known(belief: &Belief, cell: Cell) -> Option<i32> {
    Some(belief.sample().cells[cell]).filter(|&value| {
        belief
            .states
            .iter()
            .all(|(state, _)| state.cells[cell] == value)
    })
}

/// The cells that are not 0, as in "basket_1 4, hand 2".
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
        return "the start".to_owned();
    }
    parts.join(", ")
}

/// Every cell with a name for it, such as `basket_2`.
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

fn best_answers(game: &mut Game, strategies: &[Strategy], crew: &dyn Crew) -> Result<String> {
    let start = game.start(&mut Vec::new())?;
    let solution = Solution::new(
        game,
        strategies,
        &[Belief::sure(start.clone())],
        Seats::NONE,
        crew,
    )?;
    let cells = cells(&game.rules);
    let mut sheet = output::CsvWriter::new();
    let names = cells.iter().map(|(name, _)| name.clone());
    sheet.row(
        ["seat".to_owned()]
            .into_iter()
            .chain(names)
            .chain(["face", "question", "best", "win"].map(String::from)),
    )?;
    each_decision(&solution, game, &start, |game, belief| {
        let state = belief.sample();
        let crate::engine::state::Phase::Asking(pending) = &state.phase else {
            return Ok(());
        };
        let question = &pending.question;
        let best = solution.answer(game, belief)?;
        let mut row = vec![question.chooser().unwrap_or_default().to_string()];
        row.extend(cells.iter().map(|&(_, cell)| {
            known(belief, cell).map_or(String::new(), |value| value.to_string())
        }));
        row.push(
            pending
                .trigger
                .face()
                .map(|face| game.rules.faces[face].name.clone())
                .unwrap_or_default(),
        );
        row.extend([question.name.clone(), question.options[best].to_string()]);
        row.push(format!("{:.10}", solution.chances(game, belief)?[best]));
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
