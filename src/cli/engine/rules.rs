//! `rules list`, `show`, `new`, `lint`, `cover` and `schema`.

use std::path::Path;

use serde::Serialize;

use super::cover;
use crate::analysis::lint::lint;
use crate::cli::args::{self, Format};
use crate::cli::crew::TerminalCrew;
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

/// The starter's first line names this file, for editors.
const SCHEMA: &str = "cherryo.schema.json";

#[derive(Serialize)]
struct Listed {
    rules: &'static str,
    description: String,
    /// The default first.
    strategies: Vec<String>,
}

pub fn rules(command: args::Rules) -> Result<Verdict> {
    match command {
        args::Rules::List { format } => list(format)?,
        args::Rules::Show { rules, set } => {
            let choice = RulesChoice::new(Some(&rules), &set.sets);
            Game::new(&load(&choice)?)?;
            output::print(&rules::show(&choice.merge(&Disk)?)?)?;
        }
        args::Rules::New { file, extends } => new(&file, &extends)?,
        args::Rules::Cover {
            rules,
            folder,
            set,
            format,
        } => cover::write(&RulesChoice::new(Some(&rules), &set.sets), &folder, format)?,
        args::Rules::Lint {
            rules,
            set,
            format,
            watch,
        } => return watch::repeat(&watch, || lint_all(&rules, &set.sets, format)),
        args::Rules::Schema => output::print(&crate::Rules::schema())?,
    }
    Ok(Verdict::Pass)
}

fn lint_all(names: &[String], sets: &[String], format: Format) -> Result<Verdict> {
    let crew = TerminalCrew::on_every_core();
    let one = |name: &String| {
        let rules = load(&RulesChoice::new(Some(name), sets));
        Report::new(name, rules.and_then(|rules| lint(&rules, &crew)))
    };
    let reports: Vec<Report> = names.iter().map(one).collect();
    drop(crew);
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
        results.push(Listed {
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
    parent.load(&Disk)?;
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
        rules::way_to(&parent, host::folder(path), &Disk)
    });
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
