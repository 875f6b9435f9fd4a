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

/// Spells out unprintable characters, but keeps line breaks.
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

/// The first `most` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The byte at which each line starts.
pub fn line_starts(text: &str) -> Vec<usize> {
    let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
    [0].into_iter().chain(after_breaks).collect()
}

/// A user's word, fit to stand inside a one-line message.
pub fn quote(text: &str) -> String {
    format!("`{}`", printable(&shorten(text, 60)).replace('\n', "\\n"))
}

/// Equality that ignores letter case, in any alphabet.
pub fn same_word(a: &str, b: &str) -> bool {
    if a.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        a.to_lowercase() == b.to_lowercase()
    }
}

/// `a, b or c`, with `or` as the `joint`.
pub fn list(items: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {joint} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `1,000,000`.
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

/// `1 spin`, `2 spins`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!(
        "{} {}",
        thousands(count),
        if count == 1 { one } else { many }
    )
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = shorten(typed, 60).to_lowercase();
    let slips = match typed.chars().count() {
        ..3 => 0,
        length => length.div_ceil(3),
    };
    let distances = known
        .into_iter()
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    distances
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// What to tell someone who typed an unknown word.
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

/// One argument of a command that a user can paste into a shell.
pub fn argument(text: impl Display) -> String {
    let text = printable(&text.to_string());
    let plain = |c: char| c.is_alphanumeric() || "_-.=,:".contains(c) || std::path::is_separator(c);
    if text.chars().all(plain) {
        text
    } else {
        shlex::try_quote(&text).unwrap_or_default().into_owned()
    }
}

/// The text in a file's bytes, which may be UTF-8, UTF-16 with its mark, or in a Windows code page.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

/// A byte-order mark overrules this when the bytes are decoded.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    // One accented name is little to go on, so the detector is told to expect Western Europe.
    const REGION: &[u8] = b"uk";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(REGION), Utf8Detection::Allow)
}

/// `text` in UTF-8 or UTF-16, whichever it is told.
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

/// `text` with the line ends and the byte-order mark of the file that it replaces.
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
