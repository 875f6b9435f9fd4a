//! `rules list`, `show`, `new` and `lint`.

use std::path::Path;

use serde_json::json;

use super::args::{self, Format};
use super::{output, report};
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::base::text::argument;
use crate::game::Game;
use crate::lint::lint;
use crate::log::{relative, scalar};
use crate::rules::{self, Choice};
use crate::verdict::{Report, Verdict};

pub fn rules(command: args::Rules) -> Result<Verdict> {
    match command {
        args::Rules::List { format } => list(format)?,
        args::Rules::Show { rules, set } => {
            let raw = Choice::new(Some(&rules), &set.sets).merge()?;
            Game::new(&raw.validate(None)?)?;
            output::print(&rules::show(&raw)?)?;
        }
        args::Rules::New { file, extends } => new(&file, &extends)?,
        args::Rules::Lint { rules, set, format } => {
            let progress = output::Bar::new();
            let one = |name: &String| {
                Report::new(name, lint(&Choice::new(Some(name), &set.sets), &progress))
            };
            let reports: Vec<_> = rules.iter().map(one).collect();
            drop(progress);
            return report::print("lint", &reports, format);
        }
    }
    Ok(Verdict::Pass)
}

fn list(format: Format) -> Result<()> {
    let (mut rows, mut results) = (
        vec![
            ["name", "strategies", "description"]
                .map(String::from)
                .to_vec(),
        ],
        Vec::new(),
    );
    for name in rules::builtin_names() {
        let game = Game::new(&Choice::new(Some(name), &[]).load()?)?;
        let (mut strategies, description) = (game.strategies().to_vec(), &game.rules.description);
        strategies[..=game.strategy(None)?].rotate_right(1);
        results.push(json!({"rules": name, "description": description, "strategies": strategies}));
        rows.push(vec![
            name.to_owned(),
            strategies.join(", "),
            description.clone(),
        ]);
    }
    if format == Format::Json {
        output::json(&json!({"results": results}))
    } else {
        output::print(&output::table(&rows, |_| true))
    }
}

fn new(path: &Path, extends: &str) -> Result<()> {
    let parent = Choice::new(Some(extends), &[]);
    parent.load()?;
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
    file::ensure_new(path).and(file::ensure_new(&script))?;

    let [yaml, rhai] = rules::starter();
    let parent = parent
        .path()
        .map_or(parent.name, |parent| relative(file::folder(path), &parent));
    let yaml = yaml.replacen(
        "SCRIPT",
        &scalar(&script.file_name().unwrap_or_default().to_string_lossy()),
        1,
    );
    file::create(&script, rhai)?;
    file::create(path, &yaml.replacen("PARENT", &scalar(&parent), 1))?;
    output::note(&format!(
        "wrote {} and {}; try `cherryo odds {}`",
        path.display(),
        script.display(),
        argument(path.display())
    ));
    Ok(())
}
