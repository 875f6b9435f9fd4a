//! Gathers a rule set's raw layers (its ancestors and itself) and merges them into one tree.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::keys::KEYS;
use super::{Rules, builtin, message, migrate, seating, surprises, validate};
use crate::engine::error::{Error, Place, Result, Source};
use crate::engine::host::{Clock, Host};
use crate::engine::limits;
use crate::engine::text::{nearest, quote, same_word, suggest};
use crate::engine::yaml::{self, Content, Node};

/// A script inside a rules file is called by the file's name and this.
pub const INLINE_SCRIPT: &str = " (script)";

/// Every layer merged, but not yet validated.
#[derive(Clone, Debug)]
pub struct RawRules {
    pub tree: Node,
    /// The oldest ancestor's first.
    pub scripts: Vec<Arc<Source>>,
    /// What they are timed by.
    pub clock: Clock,
    /// The largest table that any layer was written for.
    pub(super) most_seats: usize,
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
    let has_a_key = KEYS.iter().any(|key| key.name != "format" && has(key.name));
    !has("spins") && (has_a_key || keys.iter().any(|key| migrate::is_retired_key(key)))
}

/// Files written on Windows name their neighbours with backslashes.
pub fn join(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

/// Follows `extends` from a rule set up to its oldest ancestor.
pub struct Ancestry<'a> {
    host: &'a dyn Host,
    /// The rule sets passed so far.
    descendants: Vec<PathBuf>,
}

impl<'a> Ancestry<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            descendants: Vec::new(),
        }
    }

    /// The rules of this name, which is a built-in one or a path from `folder`.
    pub fn named(
        &mut self,
        name: &str,
        named_at: Option<&Place>,
        folder: &Path,
    ) -> Result<RawRules> {
        let here = |error: Error| error.or_maybe_at(named_at);
        if let Some(source) = builtin::rules(name) {
            return self.written(&source, None);
        }
        let path = join(folder, name);
        let source = self.read(name, &path).map_err(here)?;
        self.written(&source, Some(path.parent().unwrap_or(Path::new(""))))
    }

    /// The rules in a file's text. Its paths start from `folder`, or with none are built-in files.
    pub fn written(&mut self, source: &Arc<Source>, folder: Option<&Path>) -> Result<RawRules> {
        let layer = yaml::parse(source, limits::RULES_NODES)?;
        layer.check_format(migrate::FORMAT)?;
        if layer.get("spins").is_some() {
            return Err(layer
                .error("this is a spin log, not a rules file")
                .help("see it with `cherryo replay`"));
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
        // A description is of one rule set, so it is not handed down.
        raw.tree.remove(&["description"]);
        raw.add(layer, folder, self.host)?;
        Ok(raw)
    }

    /// What a file with no `extends` starts from: the `defaults`, without their faces and script.
    fn blank(&self, file: &Place, mut defaults: Node) -> RawRules {
        defaults.place = file.clone();
        defaults.remove(&["format", "script"]);
        if let Some(spinner) = defaults.get_mut("spinner") {
            *spinner = Node::map(file, Vec::new());
        }
        if let Some(messages) = defaults.get_mut("messages") {
            let standard = message::standard_names();
            messages.retain(|name| standard.contains(&name));
            // The default rules' sentences are about their own game.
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
            return Err(Error::new(cause).help("flatten a parent with `cherryo rules show`"));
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
    /// `seats` takes the place of the number that the files give.
    pub fn validate(self: &Arc<Self>, seats: Option<usize>) -> Result<Arc<Rules>> {
        validate::rules(self, seats).map(Arc::new)
    }

    /// Lays `layer` on top. Its scripts are found in `folder`, or with none among the built-in files.
    pub(super) fn add(
        &mut self,
        mut layer: Node,
        folder: Option<&Path>,
        host: &dyn Host,
    ) -> Result<()> {
        let known = Vec::from_iter(KEYS.iter().map(|key| key.name));
        if layer.allow(&known).is_err() {
            migrate::upgrade(&mut layer)?;
        }
        layer.allow(&known)?;
        for script in layer.items_of("script") {
            let name = script.text()?;
            let source = match folder {
                _ if is_code(name) => surprises::refuse_folded(script).map(|()| {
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
        surprises::refuse_empty_entries(&layer, &self.tree)?;
        if let Some(inherited) = self.tree.get_mut("messages")
            && let Some(Content::Map(messages)) = layer
                .get_mut("messages")
                .map(|messages| &mut messages.content)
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
