//! Repairs YAML that has been through an editor or a web page, before it is parsed.
//!
//! It fixes indentation by tabs, non-breaking spaces used as layout, Markdown code fences and JSON's surrogate pairs.
//! Text values keep their meaning, and lines keep their numbers.

use std::sync::Arc;

use crate::engine::error::Source;

const NO_BREAK_SPACE: char = '\u{a0}';

pub fn tidy(source: &Arc<Source>) -> Arc<Source> {
    let text = &source.text;
    if !text.contains(['\t', NO_BREAK_SPACE, '`']) && !text.contains("\\u") {
        return source.clone();
    }
    // A tab's width only matters beside lines that are indented with spaces.
    let tabs_only = !text
        .lines()
        .any(|line| line.starts_with(' ') && !line.trim().is_empty());
    let mut tidier = Tidier::default();
    for line in text.lines() {
        if !line.starts_with("```") && !line.trim().is_empty() {
            let unindented = if tabs_only {
                line.trim_start_matches('\t')
            } else {
                line
            };
            tidier.text += &"  ".repeat(line.len() - unindented.len());
            tidier.add_line(unindented);
        }
        tidier.text.push('\n');
    }
    Source::new(&source.name, tidier.text)
}

#[derive(Default)]
struct Tidier {
    text: String,
    /// How many `[` and `{` are open.
    depth: usize,
}

impl Tidier {
    fn add_line(&mut self, mut rest: &str) {
        // Whether a key or a value has begun. Until it has, any space is layout.
        let mut is_in_scalar = false;
        let mut has_key = false;
        while let Some(c) = rest.chars().next() {
            if !is_in_scalar && (c == '"' || c == '\'') {
                rest = self.add_quoted(rest, c);
                continue;
            }
            rest = &rest[c.len_utf8()..];
            let is_before_space = rest.chars().next().is_none_or(char::is_whitespace);
            let is_in_flow = self.depth > 0;
            match c {
                NO_BREAK_SPACE if !is_in_scalar || ends_scalar(rest, is_in_flow) => {
                    self.text.push(' ');
                    continue;
                }
                ' ' | '\t' => {}
                '-' if !is_in_scalar && is_before_space => {}
                ':' if is_before_space && (is_in_flow || !has_key) => {
                    (is_in_scalar, has_key) = (false, true)
                }
                '[' | '{' if !is_in_scalar => self.depth += 1,
                ']' | '}' if is_in_flow => (is_in_scalar, self.depth) = (false, self.depth - 1),
                ',' if is_in_flow => is_in_scalar = false,
                _ => is_in_scalar = true,
            }
            self.text.push(c);
        }
    }

    /// Copies the quoted text that `rest` starts with, and returns what follows it.
    fn add_quoted<'a>(&mut self, rest: &'a str, quote: char) -> &'a str {
        self.text.push(quote);
        let mut rest = &rest[1..];
        while let Some(c) = rest.chars().next() {
            if quote == '"'
                && let Some(emoji) = surrogate_pair(rest)
            {
                self.text += &format!("\\U{:08X}", u32::from(emoji));
                rest = &rest[SURROGATE_PAIR_BYTES..];
                continue;
            }
            let is_escape = c == '\\' && quote == '"';
            let length = rest
                .chars()
                .take(1 + usize::from(is_escape))
                .map(char::len_utf8)
                .sum();
            self.text += &rest[..length];
            rest = &rest[length..];
            if c == quote {
                break;
            }
        }
        rest
    }
}

fn ends_scalar(rest: &str, is_in_flow: bool) -> bool {
    let rest = rest.trim_start();
    rest.is_empty() || rest.starts_with('#') || is_in_flow && rest.starts_with([',', ']', '}'])
}

const SURROGATE_PAIR_BYTES: usize = r"\ud83c\udf52".len();

/// Decodes a surrogate pair at the start of `text`. JSON writes an emoji as two `\u` escapes, but YAML needs one `\U`.
fn surrogate_pair(text: &str) -> Option<char> {
    let (high, low) = text
        .get(..SURROGATE_PAIR_BYTES)?
        .strip_prefix("\\u")?
        .split_once("\\u")?;
    let units = [
        u16::from_str_radix(high, 16).ok()?,
        u16::from_str_radix(low, 16).ok()?,
    ];
    char::decode_utf16(units)
        .next()?
        .ok()
        .filter(|c| c.len_utf16() == 2)
}
