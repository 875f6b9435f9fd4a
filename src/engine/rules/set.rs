//! Reads one `--set KEY=VALUE` as a layer of rules.

use crate::engine::error::{Result, Source};
use crate::engine::limits;
use crate::engine::remedy::Remedy;
use crate::engine::text::{quote, same_word};
use crate::engine::yaml::{self, Content, Node, Scalar};

/// The most parts that a dotted key may have. No real key has this many.
const DEEPEST_KEY: usize = 8;
const EXAMPLE: &str = "write KEY=VALUE, as in `cherries=14` or `spinner.dog.amount=3`";

/// Whether `set` is a `seats=NUMBER`.
pub fn is_about_seats(set: &Node) -> bool {
    set.spelling()
        .split_once('=')
        .is_some_and(|(key, _)| same_word(key.trim(), "seats"))
}

/// Turns `a.b=c` into the layer `{a: {b: c}}`.
pub fn layer(set: &Node) -> Result<Node> {
    let text = set.text().map_err(|error| error.help(EXAMPLE))?;
    let Some((path, value)) = text.split_once('=').filter(|(path, _)| is_path(path)) else {
        return Err(set
            .error(format!("{} does not set anything", quote(text)))
            .help(EXAMPLE));
    };
    if same_word(path.trim(), "extends") || same_word(path.trim(), "format") {
        return Err(set
            .error(format!("`{path}` cannot be set"))
            .remedy(Remedy::ChooseOtherRules));
    }
    // A space on both sides of the `=` is layout, and no part of the value.
    let value = if path.ends_with(' ') {
        value.trim_start()
    } else {
        value
    };

    let mut layer = match yaml::parse(&Source::new("", value), limits::RULES_NODES) {
        Ok(node) if !is_sentence(&node, value) => node,
        _ => Node::word(&set.place, value),
    };
    layer.relocate(&set.place);
    for key in path.rsplit('.') {
        layer = Node::map(
            &set.place,
            vec![(Node::word(&set.place, key.trim()), layer)],
        );
    }
    Ok(layer)
}

fn is_path(path: &str) -> bool {
    path.split('.').count() <= DEEPEST_KEY && !path.split('.').any(str::is_empty)
}

/// Whether a value should be taken literally as text, and not as the YAML that it parsed to. The shell has already
/// removed any quotes, so `Score: {basket}` must not become a map.
fn is_sentence(parsed: &Node, typed: &str) -> bool {
    match &parsed.content {
        Content::Scalar(Scalar::Text, _) => !typed.starts_with(['"', '\'']),
        Content::Scalar(_, spelling) => spelling != typed.trim() || spelling.is_empty(),
        Content::Map(entries) => {
            !typed.starts_with('{') || entries.iter().all(|(_, value)| value.is_empty())
        }
        Content::List(_) => !typed.starts_with('['),
    }
}
