//! The `review` command: shows who was ahead after each entry of a log, and what each choice cost.

use serde::Serialize;

use super::plot::{self, Curve, Panel};
use crate::analysis::Simulator;
use crate::analysis::odds::{self, OddsJob, ReviewStep};
use crate::cli::args::{self, Format};
use crate::cli::executor::TerminalExecutor;
use crate::cli::load;
use crate::cli::output::{self, Results, one_line, percent};
use crate::disk;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::log::{self};
use crate::engine::play::Replay;
use crate::engine::rules::Rules;

use crate::engine::verdict::Verdict;

/// A cost below this would round to 0.00%, so the choice is shown as the best.
const NO_COST: f64 = 5e-5;

#[derive(Serialize)]
struct ReviewJson<'a> {
    input: String,
    players: Vec<&'a str>,
    /// Each seat's chance before the first entry.
    start: &'a [f64],
    steps: Vec<StepJson<'a>>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    entry: String,
    round: usize,
    seat: i64,
    win: &'a [f64],
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<String>,
}

pub fn review(args: &args::ReviewArgs) -> Result<Verdict> {
    plot::check_name(args.plot.as_deref())?;
    let overrides = args.game.overrides()?;
    let log = disk::read_log(&args.log)?;
    let rules = load(&overrides.choice_for(&log))?;
    let mut game = Game::new(&rules)?;
    let mut replay = Replay::new(&mut game, &log, &overrides)?;
    replay.run(&mut ())?;

    let executor = TerminalExecutor::on_every_core();
    let odds = OddsJob {
        games: None,
        seed: 0,
        executor: &executor,
    };
    let (start, steps) = odds::review(
        &odds,
        &mut Simulator::new(&rules)?,
        replay.strategies(),
        replay.inputs(),
    )?;
    drop(executor);

    let lineup = replay.lineup();
    let review = ReviewJson {
        input: args.log.display().to_string(),
        players: lineup.0.iter().map(|player| player.name.as_str()).collect(),
        start: &start,
        steps: steps.iter().map(|step| describe(&rules, step)).collect(),
    };
    if let Some(path) = &args.plot {
        let panel = Panel {
            title: "Who was ahead?",
            x_title: "Entries of the log",
            y_title: "Chance of winning",
            unit: "%",
            names: &[],
        };
        plot::save(path, |page| panel.curves(page, &curves(&review)))?;
    }
    match args.format {
        Format::Json => output::json(&Results {
            results: vec![review],
        })?,
        _ => output::print(&table(&review))?,
    }
    Ok(Verdict::Pass)
}

fn describe<'a>(rules: &Rules, step: &'a ReviewStep) -> StepJson<'a> {
    let question = step.before.question();
    let seat = question
        .and_then(|question| question.chooser())
        .unwrap_or(step.before.seat());
    StepJson {
        entry: log::entry(rules, &step.before, step.input),
        round: step.round,
        seat: seat.number(),
        win: &step.win,
        cost: step.choice.as_ref().map(|choice| choice.cost),
        best: question
            .zip(step.choice.as_ref())
            .map(|(question, choice)| question.options[choice.best].to_string()),
    }
}

fn curves(review: &ReviewJson) -> Vec<Curve> {
    let curve = |(seat, name): (usize, &&str)| {
        let chances = [review.start]
            .into_iter()
            .chain(review.steps.iter().map(|step| step.win));
        let points = chances
            .enumerate()
            .map(|(entry, win)| (entry as f64, 100.0 * win[seat]));
        Curve {
            label: (*name).to_owned(),
            points: points.collect(),
        }
    };
    review.players.iter().enumerate().map(curve).collect()
}

fn table(review: &ReviewJson) -> String {
    let row = |round: &str, player: &str, entry: &str, win: &[f64]| {
        let mut cells = vec![round.to_owned(), one_line(player), one_line(entry)];
        cells.extend(win.iter().map(|&chance| percent(chance)));
        cells
    };
    let mut heading = row("round", "player", "entry", &[]);
    heading.extend(review.players.iter().copied().map(one_line));
    let verdict_column = heading.len();

    let mut rows = vec![heading, row("", "", "(start)", review.start)];
    for step in &review.steps {
        let player = review.players[step.seat as usize - 1];
        let mut cells = row(&step.round.to_string(), player, &step.entry, step.win);
        if let Some((cost, best)) = step.cost.zip(step.best.as_ref()) {
            cells.push(if cost < NO_COST {
                "best".to_owned()
            } else {
                format!("cost {}; {} was best", percent(cost), one_line(best))
            });
        }
        rows.push(cells);
    }
    let columns_of_words = [1, 2, verdict_column];
    output::table(&rows, |column| columns_of_words.contains(&column))
}
