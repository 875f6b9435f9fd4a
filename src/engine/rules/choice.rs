//! Which rules to load: a name or a path, and each `--set` on top of it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::layers::{Ancestry, RawRules, is_code, join};
use super::{Rules, builtin, set};
use crate::engine::error::{Place, Result, Source};
use crate::engine::host::{self, Host};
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
    pub seats: Option<usize>,
}

impl RulesChoice {
    /// The rules named on a command line, or the default ones.
    pub fn new(name: Option<&str>, sets: &[String]) -> Self {
        Self {
            name: name.unwrap_or(builtin::DEFAULT).to_owned(),
            place: None,
            folder: PathBuf::new(),
            sets: sets.iter().map(|set| typed(set)).collect(),
            seats: None,
        }
    }

    /// The rules file, unless the rules are built in.
    pub fn path(&self) -> Option<PathBuf> {
        let is_built_in = builtin::name(&self.name).is_some();
        (!is_built_in).then(|| join(&self.folder, &self.name))
    }

    pub fn uses_files(&self) -> bool {
        self.path().is_some() || self.sets.iter().any(|set| self.script_in(set).is_some())
    }

    /// The same for two choices that load the same rules.
    pub fn identity(&self) -> String {
        let sets = self
            .sets
            .iter()
            .map(|set| (set.spelling(), self.script_in(set)));
        let sets: Vec<_> = sets.collect();
        format!("{:?}", (&self.name, self.path(), sets, self.seats))
    }

    pub fn load(&self, host: &dyn Host) -> Result<Arc<Rules>> {
        Arc::new(self.merge(host)?).validate(self.seats)
    }

    pub fn merge(&self, host: &dyn Host) -> Result<RawRules> {
        let mut raw = Ancestry::new(host).named(&self.name, self.place.as_ref(), &self.folder)?;
        for set in &self.sets {
            let layer = set::layer(set)?;
            if let (Some(players), Some(seats)) = (self.seats, layer.get("seats"))
                && seats.spelling() != players.to_string()
            {
                let cause = format!("this is not the number of players, which is {players}");
                let help = "the players set the number of seats; change them with --players";
                return Err(seats.error(cause).help(help));
            }
            raw.add(layer, Some(self.folder_of(set)), host)?;
        }
        Ok(raw)
    }

    /// The same, with the number of seats written in.
    pub fn merge_seated(&self, host: &dyn Host) -> Result<RawRules> {
        let mut seated = self.clone();
        seated
            .sets
            .extend(self.seats.map(|seats| typed(&format!("seats={seats}"))));
        seated.merge(host)
    }

    /// The same rules as a log at `path` must name them, so that the two can be moved together.
    pub fn seen_from(&self, path: &Path, host: &dyn Host) -> Self {
        let way = |file: PathBuf| way_to(&file, host::folder(path), host);
        let set = |set: &Node| match self.script_in(set) {
            Some(script) => typed(&format!("script={}", way(script))),
            None => set.clone(),
        };
        Self {
            name: self.path().map_or(self.name.clone(), way),
            sets: self.sets.iter().map(set).collect(),
            ..self.clone()
        }
    }

    /// The file that one of the `sets` adds as a script.
    fn script_in(&self, set: &Node) -> Option<PathBuf> {
        let layer = set::layer(set).ok()?;
        let name = layer.get("script")?.text().ok()?;
        (!is_code(name)).then(|| join(self.folder_of(set), name))
    }

    /// A path typed on the command line starts from the current folder, even beside a log's rules.
    fn folder_of(&self, set: &Node) -> &Path {
        if set.place.source.name == SET {
            Path::new("")
        } else {
            &self.folder
        }
    }
}

fn typed(set: &str) -> Node {
    Node::word(&Source::new(SET, set).place(0..set.len()), set)
}

/// The relative path to `file` from `folder`.
pub fn way_to(file: &Path, folder: &Path, host: &dyn Host) -> String {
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
