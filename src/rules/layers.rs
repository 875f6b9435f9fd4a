//! Gathers a rule set's raw layers (its ancestors, itself, each `--set`) and merges them into one tree.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Rules, builtin, message, set, surprises, validate};
use crate::base::error::{Error, Place, Result, Source};
use crate::base::text::{nearest, quote, same_word, suggest};
use crate::base::yaml::{self, Node};
use crate::base::{file, limits};

const SET: &str = "--set";

/// Which rules to load, and what to change in them.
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

/// Every layer merged, but not yet validated.
#[derive(Clone, Debug)]
pub struct RawRules {
    pub tree: Node,
    pub scripts: Vec<Arc<Source>>,
    pub warnings: Vec<Error>,
}

impl RulesChoice {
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

    /// The same for two choices that load the same rules.
    pub fn identity(&self) -> String {
        let sets: Vec<_> = self
            .sets
            .iter()
            .map(|set| (set.spelling(), self.script_in(set)))
            .collect();
        format!("{:?}", (&self.name, self.path(), sets, self.seats))
    }

    pub fn load(&self) -> Result<Arc<Rules>> {
        self.merge()?.validate(self.seats)
    }

    pub fn merge(&self) -> Result<RawRules> {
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

    /// The same, with the number of seats written in.
    pub fn merge_seated(&self) -> Result<RawRules> {
        let mut seated = self.clone();
        let seats = Vec::from_iter(self.seats.map(|seats| format!("seats={seats}")));
        seated.sets.extend(Self::new(None, &seats).sets);
        seated.merge()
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
pub fn is_rules_file(source: &Arc<Source>) -> bool {
    let keys: Vec<&str> = match yaml::parse(source, limits::RULES_NODES) {
        Ok(root) => return has_keys_of_rules(&root),
        // Broken YAML has no tree, so its lines have to do.
        Err(_) => source
            .text
            .lines()
            .filter_map(|line| Some(line.split_once(':')?.0))
            .collect(),
    };
    are_keys_of_rules(&keys)
}

pub fn has_keys_of_rules(root: &Node) -> bool {
    let entries = root.entries().unwrap_or_default();
    are_keys_of_rules(
        &entries
            .iter()
            .map(|(key, _)| key.spelling())
            .collect::<Vec<_>>(),
    )
}

fn are_keys_of_rules(keys: &[&str]) -> bool {
    let has = |wanted: &str| keys.iter().any(|key| same_word(key, wanted));
    !has("spins")
        && validate::KEYS
            .iter()
            .any(|key| *key != "format" && has(key))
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
) -> Result<RawRules> {
    let here = |error: Error| error.or_maybe_at(named_at);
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
    let Some(parent) = layer.get("extends") else {
        let mut raw = RawRules {
            tree: Node::map(&layer.place, Vec::new()),
            scripts: Vec::new(),
            warnings: Vec::new(),
        };
        raw.add(layer, folder)?;
        add_defaults(&mut raw.tree)?;
        return Ok(raw);
    };
    let mut raw = inherit(
        parent.text()?,
        Some(&parent.place),
        folder.unwrap_or(Path::new("")),
        children,
    )?;
    // A description is of one rule set, so it is not handed down.
    raw.tree.remove(&["description"]);
    raw.add(layer, folder)?;
    Ok(raw)
}

/// Gives the oldest ancestor the keys that it need not have.
fn add_defaults(tree: &mut Node) -> Result<()> {
    let defaults = builtin::defaults()?;
    for path in [
        &["computers"][..],
        &["words"],
        &["messages"],
        &["grading", "cues"],
    ] {
        let own = path
            .iter()
            .try_fold(&mut *tree, |map, key| map.get_mut(key));
        let default = path.iter().try_fold(defaults, |map, key| map.need(key))?;
        if let Some(own) = own {
            own.add_missing(default.entries()?);
        }
    }
    let single_values = defaults
        .entries()?
        .iter()
        .filter(|(_, value)| !value.is_map());
    tree.add_missing(&single_values.cloned().collect::<Vec<_>>());
    Ok(())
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

impl RawRules {
    /// `seats` takes the place of the number that the files give.
    pub fn validate(&self, seats: Option<usize>) -> Result<Arc<Rules>> {
        validate::rules(self, seats).map(Arc::new)
    }

    /// Lays `layer` on top. Its scripts are found in `folder`, or with none among the built-in files.
    fn add(&mut self, mut layer: Node, folder: Option<&Path>) -> Result<()> {
        layer.allow(validate::KEYS)?;
        for script in layer.items_of("script") {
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
        self.warnings.extend(surprises::cut_messages(&layer));
        self.warnings
            .extend(surprises::remove_empty_entries(&mut layer, &self.tree));
        if let (Some(inherited), Some(set)) = (self.tree.get_mut("messages"), layer.get("messages"))
        {
            for (name, message) in set.entries()? {
                if let Some(old) = inherited.get_mut(name.spelling()) {
                    message::make_way(old, message);
                }
            }
        }
        self.tree.merge(layer);
        Ok(())
    }
}
