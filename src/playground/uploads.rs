//! Decodes a file that a visitor opens or drops, as the command would, and works out what kind of file it is.

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use crate::engine::error::{Result, Source};
use crate::engine::log::Log;
use crate::engine::rules::{RulesChoice, is_rules_file};
use crate::engine::transcript::{Capture, Level};
use crate::library::parse_log;

#[derive(Serialize, Tsify)]
pub struct Upload {
    kind: FileKind,
    name: String,
    text: String,
}

#[derive(PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum FileKind {
    Rules,
    Script,
    Log,
    /// What a program printed.
    Output,
}

/// Decodes and classifies a file. A list of bare words counts as a log if the words are faces under `set`.
pub fn read_upload(set: &RuleSet, name: &str, bytes: &[u8]) -> Result<Upload> {
    let source = Source::decode(name, bytes)?;
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_log = || {
        // The chosen rules may be broken in mid-edit, in which case the default rules are used.
        let rules = set
            .load(&set.choice())
            .or_else(|_| set.load(&RulesChoice::new(None, &[])));
        rules.is_ok_and(|rules| Log::is_log(bytes, &rules))
    };
    let kind = match extension.as_str() {
        "rhai" => FileKind::Script,
        "yaml" | "yml" if is_rules_file(&source) => FileKind::Rules,
        _ if is_log() => FileKind::Log,
        "yaml" | "yml" => FileKind::Rules,
        _ => FileKind::Output,
    };
    let text = match kind {
        FileKind::Output => Capture::new(bytes, Level::Lines).text,
        _ => source.text.clone(),
    };
    Ok(Upload {
        kind,
        name: name.to_owned(),
        text,
    })
}

/// Returns the name of the rules that a log asks for, without any folder, or `None` if it names no rules.
pub fn rules_of_log(log: &str) -> Result<Option<String>> {
    let rules = parse_log(log)?.rules;
    let file_name = rules.name.rsplit(['/', '\\']).next().map(str::to_owned);
    Ok(rules.place.and(file_name))
}
