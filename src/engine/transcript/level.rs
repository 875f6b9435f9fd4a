//! Compares two pieces of cleaned text at a `Level` of strictness.

use crate::engine::rules::Rules;

/// How closely text must match. Each level also ignores what the one before it ignores.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Level {
    /// Ignores nothing.
    Bytes,
    /// Ignores how the text was saved or captured, such as its line ends and trailing spaces.
    Lines,
    /// Ignores blank lines and the amount of space.
    Words,
    /// Ignores letter case and punctuation, except for minus signs and a picture's glyphs.
    Loose,
}

impl Level {
    pub const NAMED: [(&str, Self); 4] = [
        ("bytes", Self::Bytes),
        ("lines", Self::Lines),
        ("words", Self::Words),
        ("loose", Self::Loose),
    ];

    /// Returns the levels that ignore more than this one, with their names.
    pub fn looser(self) -> impl Iterator<Item = (&'static str, Self)> {
        Self::NAMED
            .into_iter()
            .filter(move |&(_, level)| level > self)
    }
}

/// The characters that draw `{picture}`, such as `*` and `O`. They count even where other punctuation is ignored.
#[derive(Clone, Default)]
pub struct Glyphs(String);

impl Glyphs {
    pub fn of(rules: &Rules) -> Self {
        Self(format!("{}{}", rules.words.in_basket, rules.words.on_tree))
    }
}

pub fn same_at(level: Level, glyphs: &Glyphs, a: &str, b: &str) -> bool {
    if a == b {
        return true;
    }
    match level {
        Level::Bytes => false,
        Level::Lines => a
            .lines()
            .map(str::trim_end)
            .eq(b.lines().map(str::trim_end)),
        Level::Words | Level::Loose => normalise(level, glyphs, a) == normalise(level, glyphs, b),
    }
}

/// Whether the `-` at byte `at` is a number's sign, and not a hyphen or part of a ruled line.
pub fn is_minus(text: &str, at: usize) -> bool {
    text[at..]
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        && !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '-')
}

/// Removes what `level` ignores. A space is kept only where removing it would join two words or, at `Loose`, two
/// numbers.
fn normalise(level: Level, glyphs: &Glyphs, text: &str) -> String {
    let is_loose = level == Level::Loose;
    let joins = |c: char| {
        if is_loose {
            c.is_numeric()
        } else {
            c.is_alphanumeric()
        }
    };
    let mut kept = String::with_capacity(text.len());
    let mut after_gap = false;
    for (at, c) in text.char_indices() {
        let is_fact = c.is_alphanumeric()
            || is_minus(text, at)
            || glyphs.0.contains(c) && !ends_word(text, at);
        if c.is_whitespace() || is_loose && !is_fact {
            after_gap = true;
            continue;
        }
        if after_gap && joins(c) && kept.ends_with(joins) {
            kept.push(' ');
        }
        after_gap = false;
        if is_loose {
            kept.extend(c.to_lowercase())
        } else {
            kept.push(c)
        }
    }
    kept
}

/// Whether the punctuation at byte `at` ends a word. Such a full stop is not a glyph, even if pictures use `.`.
fn ends_word(text: &str, at: usize) -> bool {
    text[at..].starts_with(['.', ',', '!', ':']) && text[..at].ends_with(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_level(a: &str, b: &str) -> Option<&'static str> {
        Level::NAMED
            .into_iter()
            .find(|&(_, level)| same_at(level, &Glyphs("*O".into()), a, b))
            .map(|(name, _)| name)
    }

    #[test]
    fn each_level_ignores_one_more_thing() {
        assert_eq!(first_level("a: ", "a:"), Some("lines"));
        assert_eq!(
            first_level("Player 1: Tim", " Player \t1 :Tim"),
            Some("words")
        );
        assert_eq!(
            first_level("Hi Ho! Cherry-O", "hi ho, cherry o!"),
            Some("loose")
        );
    }

    #[test]
    fn no_level_ignores_a_fact() {
        for (a, b) in [
            ("have 2", "have -2"),
            ("* * O", "* O"),
            ("1 0", "10"),
            ("O O", "0 0"),
        ] {
            assert_eq!(first_level(a, b), None, "{a} against {b}");
        }
    }
}
