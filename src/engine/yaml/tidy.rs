//! Undoes what editors and web pages do to YAML, where the meaning is plain. Lines keep their numbers.

use std::borrow::Cow;
use std::sync::Arc;

use crate::engine::error::Source;

pub fn tidy(source: &Arc<Source>) -> Arc<Source> {
    let text = &join_surrogates(&source.text);
    if text.len() == source.text.len() && !text.contains(['\t', '\u{a0}', '`']) {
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

/// JSON writes an emoji as two `\u` escapes, where YAML wants one `\U`.
fn join_surrogates(text: &str) -> Cow<'_, str> {
    const PAIR: usize = r"\ud83c\udf52".len();
    let character = |at: usize| {
        let (high, low) = text.get(at + 2..at + PAIR)?.split_once("\\u")?;
        let units = [
            u16::from_str_radix(high, 16).ok()?,
            u16::from_str_radix(low, 16).ok()?,
        ];
        char::decode_utf16(units)
            .next()?
            .ok()
            .filter(|c| c.len_utf16() == 2)
    };
    let mut joined = String::new();
    let mut copied = 0;
    for (at, _) in text.match_indices("\\u") {
        if let Some(c) = character(at).filter(|_| at >= copied) {
            joined += &format!("{}\\U{:08X}", &text[copied..at], u32::from(c));
            copied = at + PAIR;
        }
    }
    if copied == 0 {
        text.into()
    } else {
        (joined + &text[copied..]).into()
    }
}
