//! Reads a log written as YAML.

use std::path::Path;

use super::typed::{self, Label};
use super::{Log, PlayerSpec, parse_players, player, too_long};
use crate::engine::error::{Result, Source};
use crate::engine::limits;
use crate::engine::remedy::Remedy;
use crate::engine::rules::has_keys_of_rules;
use crate::engine::yaml::{self, Content, Node};

/// The most YAML nodes in a log. An answer takes three (a map, a key and a value), and the rest allow for the header.
const NODES: usize = 3 * limits::LOG_ENTRIES + 10_000;

/// Whether a log looks like YAML, judging by its first line that is not blank or a comment.
pub fn is_yaml(text: &str) -> bool {
    let mut lines = text
        .lines()
        .filter_map(|line| line.split('#').next())
        .map(str::trim)
        .filter(|line| !line.is_empty());
    lines.next().is_some_and(|first| {
        let starts_with_key = first
            .split_once(':')
            .is_some_and(|(key, _)| !key.trim().contains([' ', ',']));
        starts_with_key && typed::split_label(first).is_none()
            || ["{", "[", "-", "%", "```"]
                .iter()
                .any(|mark| first.starts_with(mark))
    })
}

/// Whether `source` parses as a map with the key `spins`.
pub fn has_spins(source: &std::sync::Arc<Source>) -> bool {
    refuse_oversized(source).is_ok()
        && yaml::parse(source, NODES).is_ok_and(|root| root.get("spins").is_some())
}

pub fn read(log: &mut Log, folder: &Path) -> Result<()> {
    refuse_oversized(&log.source)?;
    let mut root = yaml::parse(&log.source, NODES)?;
    log.source = root.place.source.clone();
    if !root.is_map() {
        return entries(log, &root);
    }
    if has_keys_of_rules(&root) {
        return Err(root
            .error("this is a rules file, not a spin log")
            .remedy(Remedy::UseAsRules));
    }
    root.check_format(1)?;
    // Rounds may stand beside the other keys, with no `spins` above them.
    let is_label = |key: &str| typed::label(key).is_some();
    let mut labelled = Node::map(&root.place, Vec::new());
    if root
        .entries()?
        .iter()
        .any(|(key, _)| is_label(key.spelling()))
        && root.get("spins").is_none()
    {
        labelled = root.clone();
        labelled.retain(is_label);
        root.retain(|key| !is_label(key));
    }
    root.allow(&["format", "rules", "set", "players", "spins"])?;

    log.rules.folder = folder.to_owned();
    if let Some(rules) = root.get("rules").filter(|rules| !rules.is_null()) {
        log.rules.name = rules.text()?.to_owned();
        log.rules.place = Some(rules.place.clone());
    }
    log.rules.sets = root.items_of("set").to_vec();
    if let Some(players) = root.get("players") {
        log.players = match &players.content {
            Content::Scalar(..) if !players.is_null() => {
                parse_players(&players.place, players.sentence()?)?
            }
            _ => player::within_limit(
                players
                    .items()
                    .iter()
                    .map(PlayerSpec::from_node)
                    .collect::<Result<_>>()?,
            )?,
        };
        log.rules.seats = Some(log.players.len()).filter(|&seats| seats > 0);
    }
    let missing = || {
        root.error("this log has no `spins`")
            .help("add them, as in `spins: [4, 1, 2]`")
    };
    let rounds = Some(&labelled).filter(|rounds| rounds.entries().is_ok_and(|all| !all.is_empty()));
    entries(log, root.get("spins").or(rounds).ok_or_else(missing)?)
}

/// Refuses a file with too many nodes, as estimated from its punctuation. This must come before parsing, because the
/// YAML parser holds a whole file's events in memory at once.
fn refuse_oversized(source: &std::sync::Arc<Source>) -> Result<()> {
    let mut events = 0;
    for line in source
        .text
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
    {
        let weight = |byte| match byte {
            b',' | b'-' | b'?' => 1,
            b'[' => 2,
            b':' | b'{' => 1,
            _ => 0,
        };
        events += line.bytes().map(weight).sum::<usize>();
        if events > NODES {
            return Err(too_long(&source.place(source.span_of(&line[..0]))));
        }
    }
    Ok(())
}

fn entries(log: &mut Log, node: &Node) -> Result<()> {
    match &node.content {
        Content::List(items) => items.iter().try_for_each(|item| entries(log, item)),
        Content::Map(pairs) => pairs
            .iter()
            .try_for_each(|(key, value)| pair(log, key, value)),
        Content::Scalar(_, text) => typed::add_words(log, text, |_| node.place.span.clone()),
    }
}

/// Reads one entry of a map: a labelled round or turn with its spins, or a question with its answer.
fn pair(log: &mut Log, key: &Node, value: &Node) -> Result<()> {
    match typed::label(key.spelling()) {
        Some(Label::Round(round)) if key.spelling().contains(' ') || value.is_list() => {
            log.label_round(round, key.place.span.clone())?;
            entries(log, value)
        }
        Some(Label::Other)
            if !key.spelling().starts_with(char::is_alphabetic) || key.spelling().contains(' ') =>
        {
            entries(log, value)
        }
        _ => log.push(Some(key.text()?), value.text()?, value.place.span.clone()),
    }
}
