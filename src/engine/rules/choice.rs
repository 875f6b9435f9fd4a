//! Which rules to load: a name or a path, and each `--set` on top of it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::layers::{RawRules, RulesLoader, is_code, join};
use super::{Rules, builtin, set};
use crate::engine::error::{Place, Result, Source};
use crate::engine::host::{self, Host};
use crate::engine::remedy::Remedy;
use crate::engine::yaml::Node;

const SET: &str = "--set";

#[derive(Clone, Debug)]
pub struct RulesChoice {
    /// A built-in name or a path.
    pub name: String,
    /// Where the name was written, if in a file.
    pub place: Option<Place>,
    /// The folder that relative paths start from.
    pub folder: PathBuf,
    /// Each `KEY=VALUE`.
    pub sets: Vec<Node>,
    /// The number of players, if they are known. It overrides the rules' own `seats`.
    pub seats: Option<usize>,
}

impl RulesChoice {
    /// Chooses the rules named on a command line, or the default rules.
    pub fn new(name: Option<&str>, sets: &[String]) -> Self {
        Self {
            name: name.unwrap_or(builtin::DEFAULT).to_owned(),
            place: None,
            folder: PathBuf::new(),
            sets: sets.iter().map(|set| typed(set)).collect(),
            seats: None,
        }
    }

    /// Returns the path of the rules file, or `None` for built-in rules.
    pub fn path(&self) -> Option<PathBuf> {
        let is_built_in = builtin::name(&self.name).is_some();
        (!is_built_in).then(|| join(&self.folder, &self.name))
    }

    pub fn uses_files(&self) -> bool {
        self.path().is_some()
            || self
                .sets
                .iter()
                .any(|set| !self.script_files(set).is_empty())
    }

    /// Returns a key for this choice. Two choices with equal keys load the same rules.
    pub fn identity(&self) -> String {
        let sets = self
            .sets
            .iter()
            .map(|set| (set.spelling(), self.script_files(set)));
        let sets: Vec<_> = sets.collect();
        format!("{:?}", (&self.name, self.path(), sets, self.seats))
    }

    pub fn load(&self, host: &dyn Host) -> Result<Arc<Rules>> {
        Arc::new(self.merge(host)?).validate(self.seats)
    }

    /// Reads the rules and applies each `--set`, without validating the result.
    pub fn merge(&self, host: &dyn Host) -> Result<RawRules> {
        let mut raw =
            RulesLoader::new(host).named(&self.name, self.place.as_ref(), &self.folder)?;
        for set in &self.sets {
            let layer = set::layer(set)?;
            if let (Some(players), Some(seats)) = (self.seats, layer.get("seats"))
                && seats.spelling() != players.to_string()
            {
                let cause = format!("this is not the number of players, which is {players}");
                return Err(seats.error(cause).remedy(Remedy::ChangeNumberOfPlayers));
            }
            raw.add(layer, Some(self.folder_of(set)), host)?;
        }
        Ok(raw)
    }

    /// Does as `merge`, and also writes the number of players into the tree as `seats`.
    pub fn merge_seated(&self, host: &dyn Host) -> Result<RawRules> {
        let mut seated = self.clone();
        if let Some(seats) = self.seats {
            seated.sets.push(typed(&format!("seats={seats}")));
        }
        seated.merge(host)
    }

    /// Rewrites the paths to be relative to a log at `path`, so that the log and the rules can be moved together.
    pub fn seen_from(&self, path: &Path, host: &dyn Host) -> Self {
        let from_log = |file: PathBuf| relative_path(&file, host::folder(path), host);
        let rewrite = |set: &Node| {
            let mut scripts = scripts_in(set);
            if scripts.iter().all(|script| is_code(script)) {
                return set.clone();
            }
            for script in scripts.iter_mut().filter(|script| !is_code(script)) {
                *script = from_log(join(self.folder_of(set), script));
            }
            match &scripts[..] {
                [file] => typed(&format!("script={file}")),
                // A JSON list is also a YAML list.
                _ => typed(&format!("script={}", serde_json::json!(scripts))),
            }
        };
        Self {
            name: self.path().map_or(self.name.clone(), from_log),
            sets: self.sets.iter().map(rewrite).collect(),
            ..self.clone()
        }
    }

    /// Returns the paths of the script files that `set` adds.
    fn script_files(&self, set: &Node) -> Vec<PathBuf> {
        let names = scripts_in(set)
            .into_iter()
            .filter(|script| !is_code(script));
        names.map(|name| join(self.folder_of(set), &name)).collect()
    }

    /// Returns the folder that a path in `set` starts from. For a `--set` on the command line that is the current
    /// folder, even when the rules come from a log.
    fn folder_of(&self, set: &Node) -> &Path {
        if set.place.source.name == SET {
            Path::new("")
        } else {
            &self.folder
        }
    }
}

/// Returns the file names and inline code of a `script=…`. Any other `set` has none.
fn scripts_in(set: &Node) -> Vec<String> {
    let Ok(layer) = set::layer(set) else {
        return Vec::new();
    };
    let scripts = layer.items_of("script").iter();
    scripts.map(|script| script.spelling().to_owned()).collect()
}

/// Wraps the text of a `--set` in a node, so that errors can point at it.
fn typed(set: &str) -> Node {
    Node::word(&Source::new(SET, set).place(0..set.len()), set)
}

/// Returns the relative path from `folder` to `file`, with forward slashes.
pub fn relative_path(file: &Path, folder: &Path, host: &dyn Host) -> String {
    let real = |path: &Path| host.real_path(path).unwrap_or_else(|| path.to_owned());
    let folder = real(folder);
    let file = real(host::folder(file)).join(file.file_name().unwrap_or_default());
    let pairs = folder.components().zip(file.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let way: PathBuf = if shared == 0 {
        file
    } else {
        up.chain(file.components().skip(shared)).collect()
    };
    let way = way
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    // A bare word could be taken for a built-in name.
    if way.contains(['.', '/']) {
        way
    } else {
        format!("./{way}")
    }
}
