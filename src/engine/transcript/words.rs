//! Splits text into words and numbers, passing over spacing and punctuation.

use std::ops::Range;

use super::is_minus;

/// A sentence may start after one of these, as it may after a prompt whose answer does not show.
const CLOSERS: [char; 8] = ['\n', '.', '!', '?', ':', ')', '>', ']'];

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    pub opens_sentence: bool,
    pub opens_line: bool,
}

/// The first word of `text` at or after byte `from`.
pub fn word_from(text: &str, from: usize) -> Option<Word<'_>> {
    let first = from + text[from..].find(char::is_alphanumeric)?;
    let rest = &text[first..];
    let is_cased = |c: char| c.is_lowercase() || c.is_uppercase();
    let initial = rest.chars().next()?;
    let length = if initial.is_ascii_digit() {
        rest.find(|c: char| !c.is_ascii_digit())
    } else if is_cased(initial) {
        rest.find(|c: char| !is_cased(c))
    } else {
        // Scripts without capitals often have no spaces either.
        Some(initial.len_utf8())
    };
    let has_sign = text[from..first].ends_with('-') && is_minus(text, first - 1);
    let span = first - usize::from(has_sign)..first + length.unwrap_or(rest.len());
    let gap = &text[from..first];
    Some(Word {
        text: &text[span.clone()],
        span,
        opens_sentence: from == 0 || gap.contains(CLOSERS),
        opens_line: from == 0 || gap.contains('\n'),
    })
}

pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::successors(word_from(text, 0), |word| word_from(text, word.span.end))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sign_belongs_to_its_number_and_a_hyphen_does_not() {
        let found: Vec<_> = super::words("Cherry-O: -2 of 10th, Zoë-3")
            .map(|word| word.text)
            .collect();
        assert_eq!(found, ["Cherry", "O", "-2", "of", "10", "th", "Zoë", "3"]);
    }
}
