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

/// The built-in name that was typed, whatever its case.
pub fn name(typed: &str) -> Option<&'static str> {
    names()
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(typed.trim()))
}

pub fn rules(typed: &str) -> Option<Arc<Source>> {
    file(&format!("{}.yaml", name(typed)?))
}

pub fn file(name: &str) -> Option<Arc<Source>> {
    Some(Source::new(
        format!("{FOLDER}{name}"),
        FILES.get_file(name)?.contents_utf8()?,
    ))
}

pub fn holds(source: &Source) -> bool {
    source.name.starts_with(FOLDER)
}

/// The commented rules file and script that `rules new` starts from.
pub fn starter() -> [&'static str; 2] {
    [
        include_str!("../../../rules/starter/rules.yaml"),
        include_str!("../../../rules/starter/rules.rhai"),
    ]
}

/// The keys of the default rules. They are also what a file with no `extends` has where it is silent.
pub fn default_tree() -> Result<&'static Node> {
    static TREE: LazyLock<Result<Node>> = LazyLock::new(|| {
        let source = rules(DEFAULT).ok_or_else(|| Error::new("the default rules are missing"))?;
        yaml::parse(&source, limits::RULES_NODES)
    });
    TREE.as_ref().map_err(Error::clone)
}

/// What the keys of format 1 become.
pub fn migration() -> Result<&'static Node> {
    static TREE: LazyLock<Result<Node>> = LazyLock::new(|| {
        let text = include_str!("../../../rules/migrations/format-1.yaml");
        yaml::parse(&Source::new(FOLDER, text), limits::RULES_NODES)
    });
    TREE.as_ref().map_err(Error::clone)
}
