//! Reads one `--set KEY=VALUE` as a layer of rules.

use crate::base::error::{Result, Source};
use crate::base::limits;
use crate::base::text::{quote, same_word};
use crate::base::yaml::{self, Node, Scalar, Value};

/// Turns `a.b=c` into the layer `{a: {b: c}}`.
pub fn layer(set: &Node) -> Result<Node> {
    let example = "write KEY=VALUE, as in `cherries=14` or `spinner.dog.amount=3`";
    let text = set.text().map_err(|error| error.help(example))?;
    let is_path = |(path, _): &(&str, &str)| {
        path.split('.').count() <= 8 && !path.split('.').any(str::is_empty)
    };
    let (path, value) = (text.split_once('=').filter(is_path)).ok_or_else(|| {
        set.error(format!("{} does not set anything", quote(text)))
            .help(example)
    })?;
    if same_word(path.trim(), "extends") || same_word(path.trim(), "format") {
        return Err(set
            .error(format!("`{path}` cannot be set"))
            .help("choose other rules with --rules"));
    }
    // The shell has already taken a sentence's quotes, so only what looks like YAML is read as YAML.
    let is_sentence = |node: &Node| match &node.value {
        Value::Scalar(Scalar::Text, _) => !value.starts_with(['"', '\'']),
        Value::Scalar(_, spelling) => spelling != value.trim() || spelling.is_empty(),
        Value::Map(entries) => {
            !value.starts_with('{') || entries.iter().all(|(_, value)| value.is_empty())
        }
        Value::List(_) => !value.starts_with('['),
    };
    let parsed = yaml::parse(&Source::new("", value), limits::RULES_NODES)
        .ok()
        .filter(|node| !is_sentence(node));
    let mut layer = parsed.unwrap_or_else(|| Node::word(&set.place, value));
    layer.relocate(&set.place);
    for key in path.rsplit('.') {
        layer = Node::map(
            &set.place,
            vec![(Node::word(&set.place, key.trim()), layer)],
        );
    }
    Ok(layer)
}
