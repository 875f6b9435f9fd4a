//! The rule sets embedded from `rules/`.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::engine::error::{Error, Result, Source};
use crate::engine::limits;
use crate::engine::yaml::{self, Node};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

const FOLDER: &str = "<built-in>/";
pub const DEFAULT: &str = "assignment";

pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = FILES
        .files()
        .filter_map(|file| file.path().to_str()?.strip_suffix(".yaml"))
        .collect();
    names.sort_unstable();
    names
}

/// Returns the built-in name that matches `typed`, ignoring letter case.
pub fn name(typed: &str) -> Option<&'static str> {
    names()
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(typed.trim()))
}

/// Returns the YAML tree of the built-in rule set with this name, if there is one.
pub fn tree(typed: &str) -> Option<Result<Node>> {
    Some(match name(typed)? {
        // Nearly every rule set descends from the default one, so that is parsed only once.
        DEFAULT => default_tree().cloned(),
        other => parse(other),
    })
}

fn parse(name: &str) -> Result<Node> {
    let source =
        file(&format!("{name}.yaml")).ok_or_else(|| Error::new("no such built-in rules"))?;
    yaml::parse(&source, limits::RULES_NODES)
}

pub fn file(name: &str) -> Option<Arc<Source>> {
    Some(Source::new(
        format!("{FOLDER}{name}"),
        FILES.get_file(name)?.contents_utf8()?,
    ))
}

/// Whether `source` is one of the built-in files, and not a user's.
pub fn contains(source: &Source) -> bool {
    source.name.starts_with(FOLDER)
}

/// Returns the commented rules file and script that `rules new` starts from.
pub fn starter() -> [&'static str; 2] {
    [
        include_str!("../../../rules/starter/rules.yaml"),
        include_str!("../../../rules/starter/rules.rhai"),
    ]
}

/// Returns the YAML tree of the default rules. It also supplies the defaults for a file with no `extends`.
pub fn default_tree() -> Result<&'static Node> {
    static TREE: LazyLock<Result<Node>> = LazyLock::new(|| parse(DEFAULT));
    TREE.as_ref().map_err(Error::clone)
}

/// Returns the table that maps the retired keys of format 1 to `dialogue` lists.
pub fn migration() -> Result<&'static Node> {
    static TREE: LazyLock<Result<Node>> = LazyLock::new(|| {
        let text = include_str!("../../../rules/migrations/format-1.yaml");
        yaml::parse(&Source::new(FOLDER, text), limits::RULES_NODES)
    });
    TREE.as_ref().map_err(Error::clone)
}
