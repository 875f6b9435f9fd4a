//! Removes what saving or capturing added to a transcript. Lines keep their numbers.

use std::path::Path;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::base::error::Result;
use crate::base::{file, limits};

/// A transcript file's bytes.
pub fn read_capture(path: &Path) -> Result<Vec<u8>> {
    file::read(path, "a transcript", limits::TRANSCRIPT_BYTES)
}

/// The text as a terminal would have shown it, with `\n` line ends and no trailing spaces.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    // One search of the whole text saves two on every line.
    let marks: &[&str] = if text.contains("Script") {
        &["Script started on ", "Script done on "]
    } else {
        &[]
    };
    for line in text.split_inclusive(line_end) {
        let start = cleaned.len();
        let body = line.trim_end_matches(['\n', '\r']);
        if body.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            cleaned.push_str(body);
        } else {
            show(body, &mut cleaned);
        }
        let shown = &cleaned[start..];
        let kept = marks
            .iter()
            .find_map(|mark| shown.find(mark))
            .unwrap_or(shown.len());
        cleaned.truncate(start + shown[..kept].trim_end().len());
        if line.ends_with(line_end) {
            cleaned.push('\n');
        }
    }
    if cleaned.is_ascii() || is_nfc_quick(cleaned.chars()) == IsNormalized::Yes {
        cleaned
    } else {
        cleaned.nfc().collect()
    }
}

fn show(line: &str, shown: &mut String) {
    let start = shown.len();
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\x1b' => match chars.next() {
                Some('[') => _ = chars.find(|c| matches!(c, '@'..='~')),
                // A window title or a link runs to a bell or to `ESC \`.
                Some(']' | 'P' | '_' | 'k') => {
                    while chars.next_if(|&c| c != '\x07' && c != '\x1b').is_some() {}
                }
                Some(' '..='/') => _ = chars.next(),
                _ => {}
            },
            '\x08' if shown.len() > start => _ = shown.pop(),
            '\u{a0}' | '\u{2007}' | '\u{202f}' => shown.push(' '),
            '\r' | '\x07' | '\x08' | '\x0c' | '\x0f' | '\x1a' | '\u{feff}' | '\u{200b}' => {}
            c => shown.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn shows_what_a_terminal_would() {
        assert_eq!(
            clean("\x1b]0;title\x07\x1b[1;31mTom\x08 \x08\x08 \x08im\x1b(B\x1b[m \r\r\nb"),
            "Tim\nb"
        );
        assert_eq!(clean("a\rb\r"), "a\nb\n");
        assert_eq!(clean("Zoe\u{308}\u{a0}1\n"), "Zoë 1\n");
        assert_eq!(
            clean("Script started on 2026\na\n\nScript done on 2026\n"),
            "\na\n\n\n"
        );
        assert_eq!(clean("Script\u{a0}started on 2026\na\n"), "\na\n");
    }
}
