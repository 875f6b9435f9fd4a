//! The data that the page needs before any rules are chosen: the rule sets to start from, what the editor can complete,
//! and the limits.

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use super::rule_set::TextFile;
use crate::engine::error::Result;
use crate::engine::rules::{self, Rules};
use crate::engine::{limits, script};

/// The keys that a draft (a starter rules file) spells out, since they are the first that anyone changes.
const DRAFT_VALUES: [&str; 4] = ["seats", "cherries", "overshoot", "teams"];
const DRAFT_SECTIONS: [&str; 3] = ["spinner", "settings", "by_seat"];

const HOMEWORKS: [(&str, &str); 4] = [
    (
        "pig.yaml",
        include_str!("../../examples/homework/pig/rules.yaml"),
    ),
    (
        "craps.yaml",
        include_str!("../../examples/homework/craps/rules.yaml"),
    ),
    (
        "chutes.yaml",
        include_str!("../../examples/homework/chutes/rules.yaml"),
    ),
    (
        "left-center-right.yaml",
        include_str!("../../examples/homework/left-center-right/rules.yaml"),
    ),
];

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    built_ins: Vec<BuiltIn>,
    homeworks: Vec<TextFile>,
    /// A JSON Schema for rules files.
    schema: String,
    /// What a script can write after `this.`, such as `pick(n)`.
    script_members: Vec<&'static str>,
    limits: PageLimits,
}

#[derive(Serialize, Tsify)]
struct BuiltIn {
    name: &'static str,
    /// A rules file that extends this rule set and changes nothing yet.
    draft: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct PageLimits {
    rules_bytes: usize,
    log_bytes: usize,
    transcript_bytes: usize,
    age: i64,
}

pub fn catalogue() -> Result<Catalogue> {
    let mut built_ins = Vec::new();
    for name in rules::builtin_names() {
        let set = RuleSet {
            name: name.to_owned(),
            files: Vec::new(),
        };
        let draft = draft(name, &*set.load(&set.choice())?)?;
        built_ins.push(BuiltIn { name, draft });
    }
    let homework = |(name, text): (&str, &str)| TextFile {
        name: name.to_owned(),
        text: text.to_owned(),
    };
    Ok(Catalogue {
        built_ins,
        homeworks: HOMEWORKS.map(homework).into(),
        schema: crate::Rules::schema(),
        script_members: [&script::METHODS[..], &script::PROPERTIES].concat(),
        limits: PageLimits {
            rules_bytes: limits::RULES_BYTES,
            log_bytes: limits::LOG_BYTES,
            transcript_bytes: limits::TRANSCRIPT_BYTES,
            age: *limits::AGES.end(),
        },
    })
}

fn draft(name: &str, rules: &Rules) -> Result<String> {
    let tree = &rules.raw.tree;
    let mut text = format!(
        "# What you leave out is as in `{name}`.\n# To remove a face, make it `null`.\nformat: 2\nextends: {name}\n\n"
    );
    for key in DRAFT_VALUES {
        if let Some(value) = tree.get(key) {
            text += &format!("{key}: {}\n", rules::one_line(value));
        }
    }
    for key in DRAFT_SECTIONS {
        let entries = tree.entries_of(key)?;
        if !entries.is_empty() {
            text += &format!("\n{key}:\n");
        }
        for (name, value) in entries {
            let mut value = value.clone();
            value.remove(&["aliases"]);
            text += &format!("  {}: {}\n", name.spelling(), rules::one_line(&value));
        }
    }
    Ok(text)
}
