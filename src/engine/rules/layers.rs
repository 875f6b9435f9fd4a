//! Loads a rule set's layers and merges them into one YAML tree.
//!
//! A layer is one rules file or one `--set`. If `hungry.yaml` says `extends: assignment` and the command has
//! `--set cherries=14`, the layers are `assignment`, `hungry.yaml` and the `--set`. Later layers override earlier ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::keys::KEYS;
use super::{Rules, builtin, message, migrate, pitfalls, seating, validate};
use crate::engine::error::{Error, Place, Result, Source};
use crate::engine::host::{Clock, Host};
use crate::engine::limits;
use crate::engine::remedy::Remedy;
use crate::engine::text::{nearest, quote, same_word, suggest};
use crate::engine::yaml::{self, Content, Node};

/// Errors name a script that is written inside a rules file by the file's name and this suffix.
pub const INLINE_SCRIPT: &str = " (script)";

/// Every layer merged, but not yet validated.
#[derive(Clone, Debug)]
pub struct RawRules {
    pub tree: Node,
    /// The scripts of all the layers, with the oldest ancestor's first.
    pub scripts: Vec<Arc<Source>>,
    /// The clock that enforces the time limit on scripts.
    pub clock: Clock,
    /// The most seats that any layer was written for.
    pub(super) most_seats: usize,
}

/// Whether a YAML file is rules rather than a log. Only the keys are looked at, so a broken file is still recognised.
pub fn is_rules_file(source: &Arc<Source>) -> bool {
    // Most files that are asked about are logs, and this saves parsing each of them twice.
    if source.text.lines().any(|line| line.starts_with("spins:")) {
        return false;
    }
    let keys: Vec<&str> = match yaml::parse(source, limits::RULES_NODES) {
        Ok(root) => return has_keys_of_rules(&root),
        // The YAML does not parse, so take the text before each line's colon as a key.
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
    let has_a_key = KEYS.iter().any(|key| key.name != "format" && has(key.name));
    !has("spins") && (has_a_key || keys.iter().any(|key| migrate::is_retired_key(key)))
}

/// Joins a path from a user's file to `folder`, accepting the backslashes of files written on Windows.
pub fn join(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

/// Follows `extends` from a rule set up to its oldest ancestor.
pub struct RulesLoader<'a> {
    host: &'a dyn Host,
    /// The real paths of the files read so far, for detecting cycles and limiting the depth.
    descendants: Vec<PathBuf>,
}

impl<'a> RulesLoader<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            descendants: Vec::new(),
        }
    }

    /// Loads the rules with this name, which is a built-in name or a path from `folder`.
    pub fn named(
        &mut self,
        name: &str,
        named_at: Option<&Place>,
        folder: &Path,
    ) -> Result<RawRules> {
        let here = |error: Error| error.or_maybe_at(named_at);
        if let Some(layer) = builtin::tree(name) {
            return self.merge_onto_parent(layer?, None);
        }
        let path = join(folder, name);
        let source = self.read(name, &path).map_err(here)?;
        self.written(&source, Some(path.parent().unwrap_or(Path::new(""))))
    }

    /// Loads the rules in `source`. Their paths start from `folder`; if that is `None`, they name built-in files.
    pub fn written(&mut self, source: &Arc<Source>, folder: Option<&Path>) -> Result<RawRules> {
        self.merge_onto_parent(yaml::parse(source, limits::RULES_NODES)?, folder)
    }

    fn merge_onto_parent(&mut self, layer: Node, folder: Option<&Path>) -> Result<RawRules> {
        layer.check_format(migrate::FORMAT)?;
        if layer.get("spins").is_some() {
            return Err(layer
                .error("this is a spin log, not a rules file")
                .remedy(Remedy::UseAsLog));
        }
        let mut raw = match layer.get("extends") {
            Some(parent) => self.named(
                parent.text()?,
                Some(&parent.place),
                folder.unwrap_or(Path::new("")),
            )?,
            None if folder.is_some() => self.blank(&layer.place, builtin::default_tree()?.clone()),
            None => self.blank(&layer.place, Node::map(&layer.place, Vec::new())),
        };
        // A description is not inherited.
        raw.tree.remove(&["description"]);
        raw.add(layer, folder, self.host)?;
        Ok(raw)
    }

    /// Returns the base for a file with no `extends`: the `defaults` without their faces, script or non-standard
    /// messages.
    fn blank(&self, file: &Place, mut defaults: Node) -> RawRules {
        defaults.place = file.clone();
        defaults.remove(&["format", "script"]);
        if let Some(spinner) = defaults.get_mut("spinner") {
            *spinner = Node::map(file, Vec::new());
        }
        if let Some(messages) = defaults.get_mut("messages") {
            let standard = message::standard_names();
            messages.retain(|name| standard.contains(&name));
            // Each `rule` sentence describes the default game, so it would be wrong for another.
            for name in standard {
                if let Some(message) = messages.get_mut(name) {
                    message.remove(&["rule"]);
                }
            }
        }
        RawRules {
            tree: defaults,
            scripts: Vec::new(),
            most_seats: 0,
            clock: self.host.clock(),
        }
    }

    fn read(&mut self, name: &str, path: &Path) -> Result<Arc<Source>> {
        let real_path = self.host.real_path(path);
        if real_path.is_none() && !name.contains(['.', '/', '\\']) {
            return Err(self.unknown(name, path));
        }
        if real_path
            .as_ref()
            .is_some_and(|path| self.descendants.contains(path))
        {
            let cause = format!("{} extends itself, in a cycle", quote(name));
            return Err(Error::new(cause)
                .help("end the chain at a built-in rule set, such as `assignment`"));
        }
        if self.descendants.len() >= limits::EXTENDS_DEPTH {
            let cause = format!("`extends` may go {} deep at most", limits::EXTENDS_DEPTH);
            return Err(Error::new(cause).remedy(Remedy::FlattenParent));
        }
        self.descendants.extend(real_path);
        self.host
            .read_source(path, "a rules file", limits::RULES_BYTES)
    }

    fn unknown(&self, name: &str, path: &Path) -> Error {
        let built_in = suggest(name, builtin::names());
        let help = if self.host.real_path(&path.with_extension("yaml")).is_some() {
            format!("did you mean `{name}.yaml`?")
        } else if nearest(name, builtin::names()).is_some() {
            built_in
        } else {
            format!("{built_in}, or the path of a rules file")
        };
        Error::new(format!("no rules are called {}", quote(name))).help(help)
    }
}

impl RawRules {
    /// Validates the merged rules. `seats`, if given, overrides the number in the files.
    pub fn validate(self: &Arc<Self>, seats: Option<usize>) -> Result<Arc<Rules>> {
        validate::rules(self, seats).map(Arc::new)
    }

    /// Merges `layer` on top. Its scripts are read from `folder`, or from the built-in files if that is `None`.
    pub(super) fn add(
        &mut self,
        mut layer: Node,
        folder: Option<&Path>,
        host: &dyn Host,
    ) -> Result<()> {
        let known = Vec::from_iter(KEYS.iter().map(|key| key.name));
        let has_cues = layer
            .get("grading")
            .is_some_and(|grading| grading.get("cues").is_some());
        // Reading the migration takes longer than a short replay, so it is done only for a layer that may need it.
        if layer.allow(&known).is_err() || has_cues {
            migrate::upgrade(&mut layer)?;
        }
        layer.allow(&known)?;
        for script in layer.items_of("script") {
            let name = script.text()?;
            let source = match folder {
                _ if is_code(name) => pitfalls::refuse_folded(script).map(|()| {
                    Source::new(format!("{}{INLINE_SCRIPT}", script.place.source.name), name)
                }),
                Some(folder) => {
                    host.read_source(&join(folder, name), "a script", limits::RULES_BYTES)
                }
                None => builtin::file(name).ok_or_else(|| Error::new("no such built-in script")),
            };
            self.scripts
                .push(source.map_err(|error| error.or_at(&script.place))?);
        }
        layer.remove(&["format", "extends", "script"]);
        pitfalls::refuse_empty_entries(&layer, &self.tree)?;
        if let Some(inherited) = self.tree.get_mut("messages")
            && let Some(overriding) = layer.get_mut("messages")
            && let Content::Map(messages) = &mut overriding.content
        {
            for (name, message) in messages {
                if let Some(old) = inherited.get_mut(name.spelling()) {
                    message::prepare_merge(old, message);
                }
            }
        }
        self.tree.merge(layer);
        self.most_seats = self.most_seats.max(seating::largest_table(&self.tree));
        Ok(())
    }
}

/// Whether an item of `script` is the script itself, and not a file's name.
pub fn is_code(text: &str) -> bool {
    text.contains('\n') || text.contains("fn ") && text.contains('{')
}
