//! Gathers a rule set's raw layers (its ancestors, itself, each `--set`) and merges them into one tree.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Rules, builtin, message, set, validate};
use crate::base::error::{Error, Place, Result, Source};
use crate::base::text::{nearest, quote, same_word, suggest};
use crate::base::yaml::{self, Node};
use crate::base::{file, limits};

const SET: &str = "--set";

/// Which rules to load, and what to change in them.
#[derive(Clone, Debug)]
pub struct Choice {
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

/// Every layer merged, but not yet validated.
#[derive(Clone, Debug)]
pub struct Raw {
    pub tree: Node,
    pub scripts: Vec<Arc<Source>>,
}

impl Choice {
    /// The rules named on a command line, or the default ones.
    pub fn new(name: Option<&str>, sets: &[String]) -> Self {
        let node = |set: &String| Node::word(&Source::new(SET, set).place(0..set.len()), set);
        Self {
            name: name.unwrap_or(builtin::DEFAULT).to_owned(),
            place: None,
            folder: PathBuf::new(),
            sets: sets.iter().map(node).collect(),
            seats: None,
        }
    }

    /// The rules file, unless the rules are built in.
    pub fn path(&self) -> Option<PathBuf> {
        builtin_name(&self.name)
            .is_none()
            .then(|| join(&self.folder, &self.name))
    }

    pub fn load(&self) -> Result<Arc<Rules>> {
        self.merge()?.validate(self.seats)
    }

    pub fn merge(&self) -> Result<Raw> {
        let mut raw = inherit(
            &self.name,
            self.place.as_ref(),
            &self.folder,
            &mut Vec::new(),
        )?;
        for set in &self.sets {
            let layer = set::layer(set)?;
            if let (Some(players), Some(seats)) = (self.seats, layer.get("seats"))
                && seats.spelling() != players.to_string()
            {
                let help = "the players set the number of seats; change them with --players";
                return Err(seats
                    .error(format!(
                        "this is not the number of players, which is {players}"
                    ))
                    .help(help));
            }
            raw.add(layer, Some(self.folder_of(set)))?;
        }
        Ok(raw)
    }

    /// The file that one of the `sets` adds as a script.
    pub fn script_in(&self, set: &Node) -> Option<PathBuf> {
        let layer = set::layer(set).ok()?;
        let name = layer
            .get("script")?
            .text()
            .ok()
            .filter(|name| !name.contains('\n'))?;
        Some(join(self.folder_of(set), name))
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

/// Whether a YAML file is rules rather than a log, judged by its keys so that a broken one is still known.
pub fn is_rules_file(text: &str) -> bool {
    let keys = || {
        text.lines()
            .filter_map(|line| Some(line.split_once(':')?.0.trim_matches(['"', '{']).trim_end()))
    };
    let only_in_rules =
        |key| key != "format" && validate::KEYS.iter().any(|known| same_word(known, key));
    !keys().any(|key| same_word(key, "spins")) && keys().any(only_in_rules)
}

fn builtin_name(name: &str) -> Option<&'static str> {
    builtin::names()
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// Files written on Windows name their neighbours with backslashes.
fn join(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name);
    if path.exists() {
        path
    } else {
        folder.join(name.replace('\\', "/"))
    }
}

fn inherit(
    name: &str,
    named_at: Option<&Place>,
    folder: &Path,
    children: &mut Vec<PathBuf>,
) -> Result<Raw> {
    let here = |error: Error| {
        named_at
            .iter()
            .fold(error, |error, place| error.or_at(place))
    };
    let built_in = builtin_name(name).and_then(|name| builtin::file(&format!("{name}.yaml")));
    let path = built_in.is_none().then(|| join(folder, name));
    let identity = path
        .as_ref()
        .and_then(|path| path.canonicalize().ok())
        .unwrap_or_else(|| name.into());
    if children.contains(&identity) {
        let cause = format!("{} extends itself, in a cycle", quote(name));
        return Err(here(Error::new(cause).help(
            "end the chain at a built-in rule set, such as `assignment`",
        )));
    }
    if children.len() > limits::EXTENDS_DEPTH {
        let cause = format!("`extends` may go {} deep at most", limits::EXTENDS_DEPTH);
        return Err(here(
            Error::new(cause).help("flatten a parent with `cherryo rules show`"),
        ));
    }
    children.push(identity);

    let source = built_in
        .map_or_else(|| read(name, &join(folder, name)), Ok)
        .map_err(here)?;
    let layer = yaml::parse(&source, limits::RULES_NODES)?;
    layer.check_format()?;
    if layer.get("spins").is_some() {
        return Err(layer
            .error("this is a spin log, not a rules file")
            .help("see it with `cherryo replay`"));
    }
    let folder = path
        .as_deref()
        .map(|path| path.parent().unwrap_or(Path::new("")));
    let mut raw = match layer.get("extends") {
        Some(parent) => inherit(
            parent.text()?,
            Some(&parent.place),
            folder.unwrap_or(Path::new("")),
            children,
        )?,
        None => Raw {
            tree: Node::map(&layer.place, Vec::new()),
            scripts: Vec::new(),
        },
    };
    // A description is of one rule set, so it is not handed down.
    raw.tree.remove(&["description"]);
    raw.add(layer, folder)?;
    Ok(raw)
}

fn read(name: &str, path: &Path) -> Result<Arc<Source>> {
    if path.exists() || file::is_stdin(path) || name.contains(['.', '/', '\\']) {
        return file::read_source(path, "a rules file", limits::RULES_BYTES);
    }
    let help = match nearest(name, builtin::names()) {
        _ if path.with_extension("yaml").exists() => format!("did you mean `{name}.yaml`?"),
        Some(_) => suggest(name, builtin::names()),
        None => format!(
            "{}, or the path of a rules file",
            suggest(name, builtin::names())
        ),
    };
    Err(Error::new(format!("no rules are called {}", quote(name))).help(help))
}

impl Raw {
    /// `seats` takes the place of the number that the files give.
    pub fn validate(&self, seats: Option<usize>) -> Result<Arc<Rules>> {
        validate::rules(&self.tree, &self.scripts, seats).map(Arc::new)
    }

    /// Lays `layer` on top. Its scripts are found in `folder`, or with none among the built-in files.
    fn add(&mut self, mut layer: Node, folder: Option<&Path>) -> Result<()> {
        layer.allow(validate::KEYS)?;
        for script in layer.get("script").map_or(&[][..], Node::items) {
            let name = script.text()?;
            let source = match folder {
                _ if name.contains('\n') => Ok(Source::new(
                    format!("{} (script)", script.place.source.name),
                    name,
                )),
                Some(folder) => {
                    file::read_source(&join(folder, name), "a script", limits::RULES_BYTES)
                }
                None => builtin::file(name).ok_or_else(|| Error::new("no such built-in script")),
            };
            self.scripts
                .push(source.map_err(|error| error.or_at(&script.place))?);
        }
        layer.remove(&["format", "extends", "script"]);
        if let (Some(inherited), Some(set)) = (self.tree.get_mut("messages"), layer.get("messages"))
        {
            for (name, message) in set.entries()? {
                inherited
                    .get_mut(name.spelling())
                    .into_iter()
                    .for_each(|old| message::make_way(old, message));
            }
        }
        self.tree.merge(layer);
        Ok(())
    }
}
