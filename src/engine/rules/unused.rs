//! Refuses messages and settings that nothing uses.
//!
//! They may have any name, so a slip would silently add one and leave the intended one unchanged.

use super::{Face, Flow, Rules, builtin};
use crate::engine::error::{Place, Result};
use crate::engine::text::{nearest, quote, same_word, suggest};

pub fn refuse(rules: &Rules) -> Result<()> {
    let messages = rules
        .messages
        .iter()
        .map(|message| (message.name.as_str(), &message.place));
    refuse_among(rules, "message", messages)?;
    let settings = rules
        .all_settings()
        .map(|setting| (setting.key.name.as_str(), &setting.key.place));
    refuse_among(rules, "setting", settings)
}

/// Whether a script says or asks this message: by its name, or as a face's `message`.
pub fn is_said(rules: &Rules, name: &str) -> bool {
    let quoted = format!("\"{name}\"");
    let is_call = |before: &str| {
        let method = before.trim_end().trim_end_matches('(').trim_end();
        method.ends_with("say") || method.ends_with("choose")
    };
    let by_name = |script: &str| {
        script
            .match_indices(&quoted)
            .any(|(at, _)| is_call(&script[..at]))
    };
    let by_face = |script: &str| {
        let mut faces = rules
            .faces
            .iter()
            .filter(|face| same_word(&face.message, name));
        faces.any(|face| effect_in(script, face).is_some_and(|code| code.contains(".message")))
    };
    let mut scripts = rules.scripts.iter();
    scripts.any(|script| by_name(&script.text) || by_face(&script.text))
}

/// The text of the function that a face runs.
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
            .scripts
            .iter()
            .any(|script| script.text.contains(&quoted))
}

fn is_used(rules: &Rules, name: &str) -> bool {
    let placeholders = rules
        .messages
        .iter()
        .flat_map(|message| &message.placeholders);
    let mut printed_settings = placeholders.filter_map(|placeholder| placeholder.setting());
    Flow::named(name).is_some()
        || is_mentioned(rules, name)
        || printed_settings.any(|setting| same_word(setting, name))
}

fn refuse_among<'a>(
    rules: &Rules,
    what: &str,
    names: impl Iterator<Item = (&'a str, &'a Place)>,
) -> Result<()> {
    let (used, unused): (Vec<_>, Vec<_>) = names.partition(|(name, _)| is_used(rules, name));
    let used: Vec<&str> = used.into_iter().map(|(name, _)| name).collect();
    let has_own_script = !rules.scripts.iter().all(|script| builtin::holds(script));

    for (name, place) in unused {
        let same_initial = used
            .iter()
            .copied()
            .filter(|known| known.chars().next() == name.chars().next());
        // A user's script might build the name from parts, so there only a likely slip is refused.
        let is_slip = !has_own_script || nearest(name, same_initial).is_some();
        if is_slip && !builtin::holds(&place.source) {
            let cause = format!("nothing uses the {what} {}", quote(name));
            return Err(place.error(cause).help(suggest(name, used)));
        }
    }
    Ok(())
}
