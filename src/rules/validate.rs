//! Turns merged raw layers into [`Rules`] that cannot be wrong.

use std::sync::Arc;

use super::{Counter, Face, Flow, Named, Rules, Setting, Words, builtin, grading, message, need};
use crate::base::error::{Result, Source};
use crate::base::limits::{self, NUMBER};
use crate::base::text::{nearest, quote, same_word, suggest};
use crate::base::yaml::{Node, Scalar, Value};

#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "format", "extends", "description", "seats", "cherries", "overshoot", "spinner", "counters", "settings",
    "script", "strategy", "ask_age", "default_age", "final_standings", "computers", "words", "messages", "grading",
];

pub fn rules(tree: &Node, scripts: &[Arc<Source>], seats: Option<usize>) -> Result<Rules> {
    let declared_seats = need(tree, "seats")?.integer(1..=limits::SEATS as i64)? as usize;
    let counters = declared(tree.get("counters"), "counters", limits::COUNTERS, counter)?;
    let computers = need(tree, "computers")?.allow(&["names", "others"])?;
    let rules = Rules {
        description: tree
            .optional("description", Node::sentence)?
            .unwrap_or_default()
            .trim()
            .to_owned(),
        seats: seats.unwrap_or(declared_seats),
        cherries: need(tree, "cherries")?.integer(1..=limits::CHERRIES)? as i32,
        overshoot: need(tree, "overshoot")?
            .choice(&["refuse", "win", "bust"].map(|word| (word, word)))?,
        faces: faces(need(tree, "spinner")?)?,
        settings: declared(tree.get("settings"), "settings", 256, setting)?,
        scripts: scripts.to_vec(),
        strategy: named(need(tree, "strategy")?)?,
        ask_age: need(tree, "ask_age")?.boolean()?,
        default_age: need(tree, "default_age")?.integer(limits::AGES)?,
        final_standings: need(tree, "final_standings")?.integer(0..=2)? as usize,
        computer_names: need(computers, "names")?
            .items()
            .iter()
            .map(word)
            .collect::<Result<_>>()?,
        other_computers: word(need(computers, "others")?)?,
        words: words(need(tree, "words")?)?,
        messages: message::all(need(tree, "messages")?, &counters)?,
        counters,
        grading: grading::parse(need(tree, "grading")?)?,
    };
    refuse_slips(&rules)?;
    Ok(rules)
}

/// Text that is printed within a line.
fn word(node: &Node) -> Result<String> {
    node.sentence().and_then(|_| identifier(node))
}

/// A name that the rules use among themselves.
fn identifier(node: &Node) -> Result<String> {
    match node.text()? {
        text if text.trim().is_empty()
            || text.contains('\n')
            || text.chars().count() > limits::NAME_CHARS =>
        {
            Err(node
                .error("expected a word or a name")
                .help(format!("write 1 to {} characters", limits::NAME_CHARS)))
        }
        text => Ok(text.to_owned()),
    }
}

fn named(node: &Node) -> Result<Named> {
    Ok(Named {
        name: identifier(node)?,
        place: node.place.clone(),
    })
}

/// Reads each entry of a map of named things. A child removes one of its parent's with `null`.
fn declared<T>(
    map: Option<&Node>,
    what: &str,
    most: usize,
    read: impl Fn(&Node, &Node) -> Result<T>,
) -> Result<Vec<T>> {
    let is_removed = |value: &Node| value.is_null() && !value.is_empty();
    let entries: Vec<_> = map
        .map_or(Ok(&[][..]), Node::entries)?
        .iter()
        .filter(|(_, value)| !is_removed(value))
        .collect();
    if let Some((key, _)) = entries.get(most) {
        return Err(key
            .error(format!("there may be {most} {what} at most"))
            .help("remove some"));
    }
    entries
        .into_iter()
        .map(|(key, value)| read(key, value))
        .collect()
}

fn faces(spinner: &Node) -> Result<Vec<Face>> {
    let entries = spinner.entries()?;
    let faces = declared(Some(spinner), "faces", limits::FACES, |key, value| {
        face(key, value, entries)
    })?;
    let mut seen = std::collections::HashSet::new();
    for (face, spelling) in faces
        .iter()
        .flat_map(|face| face.spellings().map(move |spelling| (face, spelling)))
    {
        if !seen.insert(spelling.to_lowercase()) {
            let place = spinner.get(&face.name).unwrap_or(spinner);
            return Err(place
                .error(format!("{} names two faces", quote(spelling)))
                .help("rename one"));
        }
    }
    if faces.iter().all(|face| face.weight == 0) {
        let last = entries
            .iter()
            .rev()
            .find_map(|(_, face)| face.get("weight"))
            .unwrap_or(spinner);
        return Err(last
            .error("no face can come up: every weight is 0")
            .help("give a face a weight of 1 or more"));
    }
    Ok(faces)
}

fn face(key: &Node, face: &Node, spinner: &[(Node, Node)]) -> Result<Face> {
    face.allow(&["effect", "amount", "weight", "aliases", "message"])?;
    let name = spelling(key)?;
    let Some(effect) = face.get("effect") else {
        let others = spinner
            .iter()
            .map(|(key, _)| key.spelling())
            .filter(|other| *other != name);
        let help = nearest(&name, others).map_or(
            "add `effect: NAME`, which runs the script's `on_NAME`".to_owned(),
            |old| format!("did you mean `{old}`?"),
        );
        return Err(key
            .error(format!("the new face {} has no effect", quote(&name)))
            .help(help));
    };
    Ok(Face {
        name,
        aliases: face
            .get("aliases")
            .map_or(&[][..], Node::items)
            .iter()
            .map(spelling)
            .collect::<Result<_>>()?,
        effect: named(effect)?,
        message: identifier(face.get("message").unwrap_or(effect))?,
        amount: face
            .optional("amount", |amount| amount.integer(-NUMBER..=NUMBER))?
            .unwrap_or(0),
        weight: face
            .optional("weight", |weight| weight.integer(0..=NUMBER))?
            .unwrap_or(1) as u32,
    })
}

/// A face must be one item of a bare list, however that is split.
fn spelling(node: &Node) -> Result<String> {
    let name = word(node)?;
    if name.contains(|c: char| c.is_whitespace() || ",;#".contains(c)) {
        return Err(node
            .error("a face's name must be one word")
            .help("join its words with `-`"));
    }
    Ok(name)
}

fn counter(key: &Node, counter: &Node) -> Result<Counter> {
    counter.allow(&["scope", "min", "max", "start"])?;
    let min = counter
        .optional("min", |min| min.integer(-NUMBER..=NUMBER))?
        .unwrap_or(0);
    let unbounded = || {
        key.error("a counter needs its range")
            .help("add `max`, as in `{max: 9}`")
    };
    let max = counter
        .get("max")
        .ok_or_else(unbounded)?
        .integer(min..=NUMBER)?;
    let shared = counter.optional("scope", |scope| {
        scope.choice(&[("shared", true), ("player", false)])
    })?;
    let start = counter
        .optional("start", |start| start.integer(min..=max))?
        .unwrap_or(0.clamp(min, max));
    Ok(Counter {
        name: word(key)?,
        shared: shared.unwrap_or(true),
        range: min as i32..=max as i32,
        start: start as i32,
    })
}

fn setting(key: &Node, value: &Node) -> Result<(Named, Setting)> {
    let setting = match value.value {
        Value::Scalar(Scalar::Bool, _) => Setting::Bool(value.boolean()?),
        Value::Scalar(Scalar::Number, _) => Setting::Number(value.integer(-NUMBER..=NUMBER)?),
        Value::Scalar(..) => Setting::Text(value.sentence()?.to_owned()),
        _ => {
            return Err(value
                .error("a setting is one value")
                .help("write a whole number, true, false or text"));
        }
    };
    Ok((named(key)?, setting))
}

fn words(words: &Node) -> Result<Words> {
    words.allow(&[
        "human",
        "computer",
        "human_key",
        "computer_key",
        "in_basket",
        "on_tree",
    ])?;
    let read = |key| word(need(words, key)?);
    let valid = Words {
        human: read("human")?,
        computer: read("computer")?,
        human_key: read("human_key")?,
        computer_key: read("computer_key")?,
        in_basket: read("in_basket")?,
        on_tree: read("on_tree")?,
    };
    if valid.is_human(&valid.computer_key) != Some(false) {
        return Err(need(words, "computer_key")?
            .error("this answer also means a human")
            .help("choose another"));
    }
    Ok(valid)
}

/// Messages and settings may have any name, so a slip would silently add one. A name that nothing
/// mentions is refused, unless it is unlike any other and a user's script might build it from parts.
fn refuse_slips(rules: &Rules) -> Result<()> {
    let in_use = |name: &str| {
        Flow::ALL.iter().any(|flow| same_word(flow.name(), name))
            || rules
                .faces
                .iter()
                .any(|face| same_word(&face.message, name) || same_word(&face.name, name))
            || rules
                .scripts
                .iter()
                .any(|script| script.text.contains(&format!("\"{name}\"")))
    };
    let has_own_script = !rules.scripts.iter().all(|script| builtin::holds(script));
    let messages: Vec<_> = rules
        .messages
        .iter()
        .map(|message| (message.name.as_str(), &message.place))
        .collect();
    let settings: Vec<_> = rules
        .settings
        .iter()
        .map(|(key, _)| (key.name.as_str(), &key.place))
        .collect();
    for (what, names) in [("message", messages), ("setting", settings)] {
        let (used, unused): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|(name, _)| in_use(name));
        for (name, place) in unused
            .into_iter()
            .filter(|(_, place)| !builtin::holds(&place.source))
        {
            let known = || used.iter().map(|(name, _)| *name);
            let alike = known().filter(|known| known.chars().next() == name.chars().next());
            if !has_own_script || nearest(name, alike).is_some() {
                let cause = format!("nothing uses the {what} {}", quote(name));
                return Err(place.error(cause).help(suggest(name, known())));
            }
        }
    }
    Ok(())
}
