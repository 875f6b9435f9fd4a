//! Compares two pieces of cleaned text at a [`Level`].

use crate::rules::Level;

pub fn same_at(level: Level, a: &str, b: &str) -> bool {
    a == b
        || match level {
            Level::Bytes => false,
            Level::Lines => a
                .lines()
                .map(str::trim_end)
                .eq(b.lines().map(str::trim_end)),
            Level::Words | Level::Loose => essence(level, a) == essence(level, b),
        }
}

/// Whether the `-` at `at` is a number's sign, and not a hyphen or part of a rule.
pub fn is_minus(text: &str, at: usize) -> bool {
    text[at..]
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        && !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '-')
}

/// What is left to compare. A gap is kept only where closing it would join two words, or at `loose`
/// two numbers.
fn essence(level: Level, text: &str) -> String {
    let loose = level == Level::Loose;
    let joins = |c: char| {
        if loose {
            c.is_numeric()
        } else {
            c.is_alphanumeric()
        }
    };
    let (mut kept, mut gap) = (String::with_capacity(text.len()), false);
    for (at, c) in text.char_indices() {
        let is_punctuation = || !c.is_alphanumeric() && c != '*' && !is_minus(text, at);
        if c.is_whitespace() || loose && is_punctuation() {
            gap = true;
            continue;
        }
        if std::mem::take(&mut gap) && joins(c) && kept.ends_with(joins) {
            kept.push(' ');
        }
        if loose {
            kept.extend(c.to_lowercase())
        } else {
            kept.push(c)
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_level(a: &str, b: &str) -> Option<&'static str> {
        Level::NAMED
            .into_iter()
            .find(|&(_, level)| same_at(level, a, b))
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
