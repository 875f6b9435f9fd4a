//! The `rules` subcommands: `list`, `show`, `new`, `lint`, `cover` and `schema`.

use std::path::Path;

use serde::Serialize;

use super::cover;
use crate::analysis::lint::lint;
use crate::cli::args::{self, Format};
use crate::cli::executor::TerminalExecutor;
use crate::cli::load;
use crate::cli::output::{self, Results};
use crate::cli::report;
use crate::cli::report::Report;
use crate::cli::watch;
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::host;
use crate::engine::log::scalar;
use crate::engine::rules::{self, RulesChoice};
use crate::engine::text::argument;
use crate::engine::verdict::Verdict;
use crate::save;

/// The schema file that `rules new` writes. The first line of the new rules file points editors to it.
const SCHEMA: &str = "cherryo.schema.json";

#[derive(Serialize)]
struct BuiltInJson {
    rules: &'static str,
    description: String,
    /// The names of the strategies, with the default first.
    strategies: Vec<String>,
}

pub fn rules(command: args::RulesArgs) -> Result<Verdict> {
    match command {
        args::RulesArgs::List { format } => list(format)?,
        args::RulesArgs::Show { rules, set } => {
            let choice = RulesChoice::new(Some(&rules), &set.sets);
            // Rules with a mistake, even in a script, get an error and are not shown.
            Game::new(&load(&choice)?)?;
            output::print(&rules::show(&choice.merge(&Disk)?)?)?;
        }
        args::RulesArgs::New { file, extends } => new(&file, &extends)?,
        args::RulesArgs::Cover {
            rules,
            folder,
            set,
            format,
        } => cover::write(&RulesChoice::new(Some(&rules), &set.sets), &folder, format)?,
        args::RulesArgs::Lint {
            rules,
            set,
            format,
            watch,
        } => return watch::repeat(&watch, || lint_all(&rules, &set.sets, format)),
        args::RulesArgs::Schema => output::print(&crate::Rules::schema())?,
    }
    Ok(Verdict::Pass)
}

fn lint_all(names: &[String], sets: &[String], format: Format) -> Result<Verdict> {
    let executor = TerminalExecutor::on_every_core();
    let one = |name: &String| {
        let rules = load(&RulesChoice::new(Some(name), sets));
        Report::new(name, rules.and_then(|rules| lint(&rules, &executor)))
    };
    let reports: Vec<Report> = names.iter().map(one).collect();
    // This clears the progress bar before anything is printed.
    drop(executor);
    report::print("lint", &reports, format)
}

fn list(format: Format) -> Result<()> {
    let mut results = Vec::new();
    for name in rules::builtin_names() {
        let game = Game::new(&RulesChoice::new(Some(name), &[]).load(&Disk)?)?;
        let mut strategies: Vec<Strategy> =
            game.written_strategies().map(Strategy::Written).collect();
        strategies.sort_by_key(|&strategy| strategy != game.default_strategy);
        let strategies = strategies
            .into_iter()
            .map(|strategy| game.strategy_name(strategy).to_owned())
            .collect();
        results.push(BuiltInJson {
            rules: name,
            description: game.rules.description.clone(),
            strategies,
        });
    }
    if format == Format::Json {
        return output::json(&Results { results });
    }
    let mut rows = vec![
        ["name", "strategies", "description"]
            .map(String::from)
            .to_vec(),
    ];
    rows.extend(results.into_iter().map(|it| {
        vec![
            it.rules.to_owned(),
            it.strategies.join(", "),
            it.description,
        ]
    }));
    output::print(&output::table(&rows, |_| true))
}

fn new(path: &Path, extends: &str) -> Result<()> {
    let parent = RulesChoice::new(Some(extends), &[]);
    load(&parent)?;
    let path = &if path.extension().is_none() {
        path.with_extension("yaml")
    } else {
        path.to_owned()
    };
    let script = path.with_extension("rhai");
    if script == *path {
        return Err(
            Error::new("a rules file is YAML; its script is written beside it")
                .help("name a .yaml file"),
        );
    }
    let [yaml, rhai] = rules::starter();
    let parent = parent.path().map_or(parent.name, |parent| {
        rules::relative_path(&parent, host::folder(path), &Disk)
    });
    // `SCRIPT` comes after `PARENT` in the template, so in this order neither name can be taken for the other's marker.
    let yaml = yaml.replacen(
        "SCRIPT",
        &scalar(&script.file_name().unwrap_or_default().to_string_lossy()),
        1,
    );
    let yaml = yaml.replacen("PARENT", &scalar(&parent), 1);
    let mut files = vec![(path.clone(), yaml), (script.clone(), rhai.to_owned())];
    let schema = path.with_file_name(SCHEMA);
    if !schema.exists() {
        files.push((schema, crate::Rules::schema()));
    }
    save::create_all(&files)?;
    let command = format!("cherryo odds {}", argument(path.display()));
    output::note(&format!(
        "wrote {} and {}; try `{command}`",
        path.display(),
        script.display()
    ));
    Ok(())
}
