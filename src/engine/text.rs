//! Users' text: decoding it, making it safe to show, and wording messages about it.

use std::fmt::{Display, Write};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Whether a character would act on a terminal, reorder a line, or not be legal XML.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Replaces unprintable characters with escapes such as `\t`, but keeps line breaks.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push_str("\\t"),
            '\r' => shown.push_str("\\r"),
            c if c != '\n' && is_unprintable(c) => _ = write!(shown, "{}", c.escape_unicode()),
            c => shown.push(c),
        }
    }
    shown
}

/// Returns the first `most` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Returns the byte at which each line starts.
pub fn line_starts(text: &str) -> Vec<usize> {
    let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
    [0].into_iter().chain(after_breaks).collect()
}

/// Puts a user's text in backticks, shortened and escaped so that it can stand in a one-line message.
pub fn quote(text: &str) -> String {
    format!("`{}`", printable(&shorten(text, 60)).replace('\n', "\\n"))
}

/// Whether two words are equal, ignoring letter case in any alphabet.
#[inline]
pub fn same_word(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !a.is_ascii() && a.to_lowercase() == b.to_lowercase()
}

/// Joins items as English does: with `or` as the conjunction, `a, b or c`.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// Formats a whole number with commas, as in `1,000,000`.
pub fn thousands(number: impl Display) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) && grouped != "-" {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Formats a count with its noun, as in `1 spin` or `2 spins`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!(
        "{} {}",
        thousands(count),
        if count == 1 { one } else { many }
    )
}

/// Returns the known word that `typed` is most likely a misspelling of.
///
/// One edit is allowed for every three characters, rounding up, and none in a word of under three. An edit adds,
/// removes or changes a character, or swaps two neighbours.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = shorten(typed, 60).to_lowercase();
    let most_edits = match typed.chars().count() {
        ..3 => 0,
        length => length.div_ceil(3),
    };
    let distances = known
        .into_iter()
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    distances
        .filter(|&(distance, _)| distance <= most_edits)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// Returns help for an unknown word: the nearest known word if there is one, or else a list of the known words.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None if known.is_empty() => "the rules define none; add it to the rules file".to_owned(),
        None => format!(
            "use {}",
            list(known.iter().take(64).map(|word| format!("`{word}`")), "or")
        ),
    }
}

/// Quotes a command's argument if necessary, so that a user can paste it into a shell.
pub fn argument(text: impl Display) -> String {
    let text = printable(&text.to_string());
    let plain = |c: char| c.is_alphanumeric() || "_-.=,:".contains(c) || std::path::is_separator(c);
    if text.chars().all(plain) {
        text
    } else {
        shlex::try_quote(&text).unwrap_or_default().into_owned()
    }
}

/// Decodes a file's bytes, which may be UTF-8, UTF-16 with a byte-order mark, or in a Windows code page.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

/// Guesses the encoding of `bytes`. When they are decoded, a byte-order mark overrules this guess.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // One accented name is little to go on, so the detector is told to expect Western Europe.
    const REGION: &[u8] = b"uk";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(REGION), Utf8Detection::Allow)
}

/// Encodes `text` as UTF-16 if `encoding` is a form of that, and otherwise as UTF-8.
pub fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let units = text.encode_utf16();
    if encoding == UTF_16LE {
        units.flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        units.flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}

/// Encodes `text` with the line ends and the byte-order mark of `old`, the file that it replaces.
pub fn saved_like(old: &[u8], text: &str) -> Vec<u8> {
    let line_end = if decode(old).contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let text = text.replace('\n', line_end);
    match Encoding::for_bom(old) {
        Some((encoding, _)) => encode(&format!("\u{feff}{text}"), encoding),
        None => text.into(),
    }
}

/// Returns how many items two sequences start with in common.
pub fn shared_length<T: PartialEq>(
    one: impl IntoIterator<Item = T>,
    other: impl IntoIterator<Item = T>,
) -> usize {
    one.into_iter()
        .zip(other)
        .take_while(|(a, b)| a == b)
        .count()
}
