//! Undoes what editors and web pages do to YAML, where the meaning is plain. Lines keep their numbers.

use std::sync::Arc;

use crate::base::error::Source;

pub fn tidy(source: &Arc<Source>) -> Arc<Source> {
    let text = &source.text;
    if !text.contains(['\t', '\u{a0}', '`']) {
        return source.clone();
    }
    // A tab's width only matters beside lines that are indented with spaces.
    let tabs_only = !text
        .lines()
        .any(|line| line.starts_with(' ') && !line.trim().is_empty());
    let mut tidied = String::with_capacity(text.len());
    for line in text.lines() {
        if !line.starts_with("```") && !line.trim().is_empty() {
            let (bare, quoted) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
            let unindented = if tabs_only {
                bare.trim_start_matches('\t')
            } else {
                bare
            };
            tidied.push_str(&"  ".repeat(bare.len() - unindented.len()));
            tidied.push_str(&unindented.replace('\u{a0}', " "));
            tidied.push_str(quoted);
        }
        tidied.push('\n');
    }
    Source::new(&source.name, tidied)
}
