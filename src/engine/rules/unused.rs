//! Refuses messages and settings that nothing uses.
//!
//! Messages and settings may have any name, so a misspelling such as `welcom:` would otherwise add a new message and
//! silently leave `welcome` unchanged. Uses are found by searching the scripts' text.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Face, Rules, builtin, dialogue, message};
use crate::engine::error::{Error, Place, Result, Source};
use crate::engine::text::{nearest, quote, same_word};

/// Refuses the first unused name. If the user has a script, which may build names at run time, only a name that looks
/// like a misspelling is refused.
pub fn refuse(rules: &Rules) -> Result<()> {
    let has_own_script = !rules
        .raw
        .scripts
        .iter()
        .all(|script| builtin::contains(script));
    match unused(rules)
        .into_iter()
        .find(|it| it.is_likely_typo || !has_own_script)
    {
        Some(unused) => Err(unused.error),
        None => Ok(()),
    }
}

pub struct Unused {
    pub error: Error,
    /// Whether the name is close to one that is used.
    is_likely_typo: bool,
}

/// Returns the user's messages and settings that nothing refers to.
pub fn unused(rules: &Rules) -> Vec<Unused> {
    let messages = rules
        .messages
        .iter()
        .map(|message| (message.name.as_str(), &message.place));
    let settings = rules
        .all_settings()
        .map(|setting| (setting.key.name.as_str(), &setting.key.place));
    let mut all = unused_among(rules, "message", messages);
    all.extend(unused_among(rules, "setting", settings));
    all
}

/// Whether a script says or asks this message: by its name, or as a face's `message`.
pub fn is_said(rules: &Rules, name: &str) -> bool {
    let by_name = |script: &str| calls(script, "say", name) || calls(script, "choose", name);
    let by_face = |script: &str| {
        let mut faces = rules
            .faces
            .iter()
            .filter(|face| same_word(&face.message, name));
        faces.any(|face| effect_in(script, face).is_some_and(|code| code.contains(".message")))
    };
    let mut scripts = rules.raw.scripts.iter();
    scripts.any(|script| by_name(&script.text) || by_face(&script.text))
}

/// Whether a script asks this message as a question.
pub fn is_asked(rules: &Rules, name: &str) -> bool {
    rules
        .raw
        .scripts
        .iter()
        .any(|script| calls(&script.text, "choose", name))
}

/// Whether a script calls `method` with `name` for its first argument.
fn calls(script: &str, method: &str, name: &str) -> bool {
    let is_call = |before: &str| {
        before
            .trim_end()
            .trim_end_matches('(')
            .trim_end()
            .ends_with(method)
    };
    script
        .match_indices(&format!("\"{name}\""))
        .any(|(at, _)| is_call(&script[..at]))
}

/// Whether the function that a face runs is a built-in one that reads its amount.
pub fn needs_amount(scripts: &[Arc<Source>], face: &Face) -> bool {
    let mut newest_first = scripts.iter().rev();
    let found = newest_first.find_map(|script| Some((script, effect_in(&script.text, face)?)));
    found.is_some_and(|(script, code)| builtin::contains(script) && code.contains(".amount"))
}

/// Returns the text of the function that a face runs, if `script` defines it.
fn effect_in<'a>(script: &'a str, face: &Face) -> Option<&'a str> {
    let opening = format!("on_{}(", face.effect.name.replace('-', "_"));
    script.split("fn ").find(|code| code.starts_with(&opening))
}

/// Whether a face or a script has this name in it. A line that is commented out counts too, so
/// that trying something does not make a file invalid.
fn is_mentioned(rules: &Rules, name: &str) -> bool {
    let quoted = format!("\"{name}\"");
    rules
        .faces
        .iter()
        .any(|face| same_word(&face.message, name) || same_word(&face.name, name))
        || rules
            .raw
            .scripts
            .iter()
            .any(|script| script.text.contains(&quoted))
}

/// Returns, in lower case, the names of the standard messages, of those that the dialogue or another message prints,
/// and of the settings that messages print.
fn printed_names(rules: &Rules) -> HashSet<String> {
    let placeholders = rules
        .messages
        .iter()
        .flat_map(|message| &message.placeholders);
    let settings = placeholders.filter_map(|placeholder| placeholder.setting());
    let listed = rules
        .raw
        .tree
        .get("dialogue")
        .into_iter()
        .flat_map(dialogue::names);
    let included = rules
        .messages
        .iter()
        .flat_map(|message| &message.includes)
        .map(String::as_str);
    settings
        .chain(listed)
        .chain(included)
        .chain(message::standard_names())
        .map(str::to_lowercase)
        .collect()
}

fn unused_among<'a>(
    rules: &Rules,
    what: &str,
    names: impl Iterator<Item = (&'a str, &'a Place)>,
) -> Vec<Unused> {
    let printed = printed_names(rules);
    let is_used = |name: &str| printed.contains(&name.to_lowercase()) || is_mentioned(rules, name);
    let (used, unused): (Vec<_>, Vec<_>) = names.partition(|(name, _)| is_used(name));
    let used = used.iter().map(|&(name, _)| name);
    let describe = |(name, place): (&str, &Place)| {
        let same_initial = used
            .clone()
            .filter(|known| known.chars().next() == name.chars().next());
        let help = match nearest(name, used.clone()) {
            Some(known) => format!("did you mean `{known}`?"),
            None => "use it in the script or the dialogue, or delete it".to_owned(),
        };
        Unused {
            error: place
                .error(format!("nothing uses the {what} {}", quote(name)))
                .help(help),
            is_likely_typo: nearest(name, same_initial).is_some(),
        }
    };
    let own = unused
        .into_iter()
        .filter(|(_, place)| !builtin::contains(&place.source));
    own.map(describe).collect()
}
