//! The `diff` command: compares two rule sets by their keys, their odds, and how each given log ends under them.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::odds::{self, Scenario};
use crate::analysis::odds::OddsJob;
use crate::cli::args::{self, Format};
use crate::cli::engine::games::GameCache;
use crate::cli::engine::verify::find;
use crate::cli::executor::TerminalExecutor;
use crate::cli::load;
use crate::cli::output::{self, BOLD, one_line};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::{KeyChange, changes};
use crate::engine::text::{counted, shorten};
use crate::engine::transcript::Finish;
use crate::engine::verdict::Verdict;

const LONGEST_VALUE: usize = 60;
/// The seed is fixed, so that sampled odds are the same from run to run.
const SEED: u64 = 1;

/// How one log ends under the old rules and under the new.
struct LogRow {
    path: String,
    endings: [Result<Finish>; 2],
}

#[derive(Serialize)]
struct DiffJson<'a> {
    keys: &'a [KeyChange],
    odds: OldAndNew<odds::json::OddsJson<'a>>,
    results: Vec<RowJson<'a>>,
}

#[derive(Serialize)]
struct OldAndNew<T> {
    old: T,
    new: T,
}

#[derive(Serialize)]
struct RowJson<'a> {
    path: &'a str,
    #[serde(flatten)]
    endings: OldAndNew<EndingJson>,
}

#[derive(Default, Serialize)]
struct EndingJson {
    winners: Vec<i64>,
    rounds: usize,
    ended: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn diff(args: &args::DiffArgs) -> Result<Verdict> {
    let scenario = |rules: &String| {
        let game = args::GameArgs {
            rules: Some(rules.clone()),
            set: args.set.clone(),
            players: args.players.clone(),
        };
        Ok::<_, Error>(Scenario::new(rules, game.overrides()?))
    };
    let scenarios = [scenario(&args.old)?, scenario(&args.new)?];
    let [old, new] = scenarios
        .each_ref()
        .map(|scenario| load(&scenario.overrides.choice()));
    let keys = changes(&old?.raw, &new?.raw);

    let executor = TerminalExecutor::on_every_core();
    let job = OddsJob {
        games: None,
        seed: SEED,
        executor: &executor,
    };
    let odds = scenarios
        .each_ref()
        .map(|scenario| odds::work_out(&job, scenario, None));
    drop(executor);
    odds.iter().for_each(odds::report_problems);

    let rows = log_rows(&args.logs, &scenarios);

    if args.format == Format::Json {
        let [old, new] = [0, 1].map(|side| odds::json::one(&scenarios[side], &odds[side]));
        output::json(&DiffJson {
            keys: &keys,
            odds: OldAndNew { old, new },
            results: rows.iter().map(LogRow::json).collect(),
        })?;
    } else {
        let figures = odds::text::figures(&Vec::from_iter(odds.iter().flatten()));
        output::print(
            &[keys_text(&keys), figures, games_text(&rows)]
                .join("\n")
                .replace("\n\n\n", "\n"),
        )?;
    }
    // A log that plays under only one of the rule sets is a difference. It is an error only if it plays under neither.
    let unplayable = Vec::from_iter(rows.iter().filter_map(|row| match &row.endings {
        [Err(_), Err(error)] => Some(error),
        _ => None,
    }));
    unplayable.iter().for_each(|error| output::error(error));
    Ok(if unplayable.is_empty() && odds.iter().all(Result::is_ok) {
        Verdict::Pass
    } else {
        Verdict::Error
    })
}

/// Replays each log among `paths` under both scenarios.
fn log_rows(paths: &[PathBuf], scenarios: &[Scenario; 2]) -> Vec<LogRow> {
    let sides = scenarios.each_ref().map(|scenario| &scenario.overrides);
    let mut games = GameCache::default();
    let mut rows = Vec::new();
    for log in find::logs(paths).logs {
        rows.push(match log {
            Ok(path) => row(&path, sides, &mut games),
            Err((path, error)) => LogRow {
                path: path.display().to_string(),
                endings: [Err(error.clone()), Err(error)],
            },
        });
    }
    rows
}

fn row(path: &Path, sides: [&Overrides; 2], games: &mut GameCache) -> LogRow {
    let log = disk::read_log(path);
    let ending = |overrides: &Overrides| {
        let log = log.as_ref().map_err(Error::clone)?;
        let mut replay =
            Replay::new(games.get(&overrides.choice_for(log))?, log, overrides)?.tolerant();
        replay.run(&mut ())?;
        Ok(replay.finish())
    };
    LogRow {
        path: path.display().to_string(),
        endings: sides.map(ending),
    }
}

impl LogRow {
    fn json(&self) -> RowJson<'_> {
        let [old, new] = self.endings.each_ref().map(|ending| match ending {
            Ok(finish) => EndingJson {
                winners: finish
                    .winners
                    .iter()
                    .flatten()
                    .map(|(seat, _)| seat.number())
                    .collect(),
                rounds: finish.rounds,
                ended: finish.winners.is_some(),
                error: None,
            },
            Err(error) => EndingJson {
                error: Some(error.summary()),
                ..EndingJson::default()
            },
        });
        RowJson {
            path: &self.path,
            endings: OldAndNew { old, new },
        }
    }
}

fn keys_text(keys: &[KeyChange]) -> String {
    if keys.is_empty() {
        return "No key differs.\n".to_owned();
    }
    let mut rows = vec![vec!["key".to_owned(), "change".to_owned()]];
    for KeyChange { key, old, new } in keys {
        let show = |value: &String| one_line(&shorten(value, LONGEST_VALUE));
        let change = match (old, new) {
            (Some(_), Some(_)) if key.starts_with("script.") => "rewritten".to_owned(),
            (None, _) if key.starts_with("script.") => "added".to_owned(),
            (Some(old), Some(new)) => format!("{} → {}", show(old), show(new)),
            (None, Some(new)) => format!("added: {}", show(new)),
            (_, None) => "removed".to_owned(),
        };
        rows.push(vec![one_line(key), change]);
    }
    output::table(&rows, |_| true)
}

fn games_text(rows: &[LogRow]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut table = vec![vec!["log".to_owned(), "ending".to_owned()]];
    let mut changed = 0;
    for row in rows {
        let [old, new] = row.endings.each_ref().map(|ending| match ending {
            Ok(finish) => one_line(&finish.to_string()),
            Err(error) => format!("cannot be played ({})", one_line(error.cause())),
        });
        changed += usize::from(old != new);
        let ending = if old == new {
            format!("{old}, as before")
        } else {
            format!("{old} → {BOLD}{new}{BOLD:#}")
        };
        table.push(vec![one_line(&row.path), ending]);
    }
    let games = counted(rows.len(), "game ends", "games end");
    format!(
        "{}{changed} of {games} differently\n",
        output::table(&table, |_| true)
    )
}
