//! Validates the merged layers, and builds `Rules` from them.

use std::sync::Arc;

use super::keys::{KEYS, OVERSHOOTS};
use super::{
    Counter, Dialogue, Hooks, LocatedName, RawRules, Rules, Scope, Words, dialogue, message,
    seating, setting, spinner, unused,
};
use crate::engine::error::Result;
use crate::engine::limits::{self, NUMBER};
use crate::engine::yaml::{Node, check_values};

/// Builds the rules. `seats`, if given, overrides the number in the files.
pub fn rules(raw: &Arc<RawRules>, seats: Option<usize>) -> Result<Rules> {
    let tree = &raw.tree;
    check_values(&KEYS, tree)?;
    let allowed_seats = seating::allowed(tree)?;
    let declared_seats = seating::usual_count(tree, &allowed_seats)?;
    let description = tree
        .optional("description", Node::sentence)?
        .unwrap_or_default();
    let by_seat = seating::read(tree, seats.unwrap_or(declared_seats), raw.most_seats)?;

    let overshoot = tree.need("overshoot")?.choice(&OVERSHOOTS)?;
    let (faces, face_names) = spinner::read(raw)?;
    let mut rules = Rules {
        description: description.trim().to_owned(),
        by_seat,
        allowed_seats,
        overshoot,
        faces,
        face_names,
        counters: declared(tree, "counters", "counters", limits::COUNTERS, counter)?,
        settings: setting::read_all(tree)?,
        hooks: hooks(tree)?,
        strategy: named(tree.need("strategy")?)?,
        dialogue: Dialogue::default(),
        words: Words::read(tree)?,
        messages: Vec::new(),

        raw: raw.clone(),
    };

    rules.messages = message::read_all(tree.need("messages")?, &rules)?;
    rules.dialogue = dialogue::read(tree.need("dialogue")?, &mut rules)?;
    unused::refuse(&rules)?;
    Ok(rules)
}

/// Reads a short text that is printed within a line.
pub fn word(node: &Node) -> Result<String> {
    node.sentence()?;
    identifier(node)
}

/// Reads a name that one part of the rules uses to refer to another.
pub fn identifier(node: &Node) -> Result<String> {
    let text = node.text()?;
    if text.trim().is_empty() || text.contains('\n') || text.chars().count() > limits::NAME_CHARS {
        let help = format!("write 1 to {} characters", limits::NAME_CHARS);
        return Err(node.error("expected a word or a name").help(help));
    }
    Ok(text.to_owned())
}

pub fn named(node: &Node) -> Result<LocatedName> {
    Ok(LocatedName {
        name: identifier(node)?,
        place: node.place.clone(),
    })
}

/// Reads each entry of the map under `key`, and refuses more than `most`. Entries set to `null` are skipped, which is
/// how a file removes one that it inherits.
pub fn declared<T>(
    owner: &Node,
    key: &str,
    plural: &str,
    most: usize,
    read: impl Fn(&Node, &Node) -> Result<T>,
) -> Result<Vec<T>> {
    let entries = owner.entries_of(key)?.iter();
    let kept: Vec<_> = entries
        .filter(|(_, value)| !value.is_written_null())
        .collect();
    if let Some((key, _)) = kept.get(most) {
        return Err(key
            .error(format!("there may be {most} {plural} at most"))
            .help("remove some"));
    }
    kept.into_iter()
        .map(|(key, value)| read(key, value))
        .collect()
}

fn counter(key: &Node, counter: &Node) -> Result<Counter> {
    let min = counter.optional("min", Node::number)?.unwrap_or(0);
    let Some(max) = counter.optional("max", |max| max.integer(min..=NUMBER))? else {
        return Err(key
            .error("a counter needs its range")
            .help("add `max`, as in `{max: 9}`"));
    };

    let scope = counter.optional("scope", |scope| scope.choice(&Scope::NAMED))?;
    let start = counter.optional("start", |start| start.integer(min..=max))?;
    Ok(Counter {
        name: word(key)?,
        scope: scope.unwrap_or(Scope::Shared),
        range: min as i32..=max as i32,
        start: start.unwrap_or(0.clamp(min, max)) as i32,
    })
}

fn hooks(tree: &Node) -> Result<Hooks> {
    let Some(hooks) = tree.get("hooks") else {
        return Ok(Hooks::default());
    };

    let hook = |key| {
        hooks
            .get(key)
            .filter(|name| !name.is_written_null())
            .map(named)
            .transpose()
    };
    Ok(Hooks {
        set_up: hook("set_up")?,
        before_turn: hook("before_turn")?,
        after_spin: hook("after_spin")?,
    })
}
