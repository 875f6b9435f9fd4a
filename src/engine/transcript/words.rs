//! Splits text into words and numbers, passing over spacing and punctuation.

use std::ops::Range;

use super::is_minus;
use crate::engine::text::same_word;

#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    pub opens_sentence: bool,
    pub opens_line: bool,
}

/// Returns the first word of `text` at or after byte `from`.
pub fn word_from(text: &str, from: usize) -> Option<Word<'_>> {
    let mut opens_sentence = from == 0;
    let mut opens_line = from == 0;
    let mut characters = text[from..].char_indices();
    let (offset, initial) = loop {
        let (offset, character) = characters.next()?;
        if character.is_alphanumeric() {
            break (offset, character);
        }
        opens_sentence |= ends_a_sentence(character);
        opens_line |= character == '\n';
    };
    let first = from + offset;
    let has_sign = text[from..first].ends_with('-') && is_minus(text, first - 1);
    let span = first - usize::from(has_sign)..first + word_length(&text[first..], initial);
    Some(Word {
        text: &text[span.clone()],
        span,
        opens_sentence,
        opens_line,
    })
}

/// Whether a character may end a sentence. The marks that end prompts count, since the next sentence follows on the
/// same line when the answer is not echoed.
fn ends_a_sentence(character: char) -> bool {
    matches!(character, '\n' | '.' | '!' | '?' | ':' | ')' | '>' | ']')
}

/// Returns the length in bytes of the word at the start of `text`, whose first character is `initial`.
fn word_length(text: &str, initial: char) -> usize {
    let is_cased = |c: char| {
        c.is_ascii_alphabetic() || !c.is_ascii() && (c.is_lowercase() || c.is_uppercase())
    };
    if initial.is_ascii_digit() {
        text.bytes().take_while(u8::is_ascii_digit).count()
    } else if is_cased(initial) {
        text.find(|c: char| !is_cased(c)).unwrap_or(text.len())
    } else {
        // Writing systems without capitals often have no spaces either, so each character counts as a word.
        initial.len_utf8()
    }
}

pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::successors(word_from(text, 0), |word| word_from(text, word.span.end))
}

/// Returns where the words of `phrase` end in `text`, if they stand there from `first` on. Letter case is ignored.
pub fn end_of_words(text: &str, first: &Word, phrase: &str) -> Option<usize> {
    let mut expected = words(phrase);
    if !same_word(expected.next()?.text, first.text) {
        return None;
    }
    expected.try_fold(first.span.end, |at, expected| {
        let word = word_from(text, at)?;
        same_word(expected.text, word.text).then_some(word.span.end)
    })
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
