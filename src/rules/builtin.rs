//! The rule sets embedded from `rules/`.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::base::error::{Error, Result, Source};
use crate::base::limits;
use crate::base::yaml::{self, Node};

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
        include_str!("../../rules/starter/rules.yaml"),
        include_str!("../../rules/starter/rules.rhai"),
    ]
}

/// The keys that a rule set need not have, with the values that they then take.
pub fn defaults() -> Result<&'static Node> {
    static DEFAULTS: LazyLock<Result<Node>> = LazyLock::new(|| {
        let text = include_str!("../../rules/defaults/defaults.yaml");
        yaml::parse(
            &Source::new(format!("{FOLDER}defaults.yaml"), text),
            limits::RULES_NODES,
        )
    });
    DEFAULTS.as_ref().map_err(Error::clone)
}
