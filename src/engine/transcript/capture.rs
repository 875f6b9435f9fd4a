//! Removes what saving or capturing added to a transcript. Lines keep their numbers.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::Level;
use super::screen::ScreenLine;
use crate::engine::text::decode;

/// What the Unix `script` command writes before and after a session.
const SCRIPT_MARKS: [&str; 2] = ["Script started on ", "Script done on "];
/// What PowerShell's `Start-Transcript` writes above and below each of its blocks of details.
const POWERSHELL_RULE: &str = "**********************\n";

/// A transcript as text. At every level but `Bytes`, the traces of how it was saved or captured have been removed.
pub struct Capture {
    pub text: String,
    /// How many lines a capturing tool added at the start. They remain in `text` as empty lines.
    pub skipped: usize,
}

impl Capture {
    pub fn new(bytes: &[u8], level: Level) -> Self {
        let (text, skipped) = match level {
            Level::Bytes => (String::from_utf8_lossy(bytes).into_owned(), 0),
            _ => without_tool_lines(clean(&decode(bytes))),
        };
        Self { text, skipped }
    }
}

/// Returns the text as a terminal would have shown it, with `\n` line ends and no trailing spaces.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    for line in text.split_inclusive(line_end) {
        let printed = line.trim_end_matches(['\n', '\r']);
        if printed.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            cleaned.push_str(printed.trim_end());
        } else {
            let screen = ScreenLine::of(printed);
            blank_last_lines(&mut cleaned, screen.lines_up);
            cleaned.push_str(String::from_iter(screen.chars()).trim_end());
        }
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

fn blank_last_lines(text: &mut String, count: usize) {
    let start = text
        .rmatch_indices('\n')
        .nth(count)
        .map_or(0, |(end, _)| end + 1);
    let breaks = text[start..].matches('\n').count();
    text.truncate(start);
    text.push_str(&"\n".repeat(breaks));
}

/// Removes the header and footer that a capturing tool added, and returns the text with the header's length in lines.
/// The header is replaced by empty lines, so that line numbers do not change.
fn without_tool_lines(cleaned: String) -> (String, usize) {
    let (head, tail) = tool_lines(&cleaned);
    if head == 0 && tail == cleaned.len() {
        return (cleaned, 0);
    }
    let leading = cleaned[..head].matches('\n').count();
    ("\n".repeat(leading) + &cleaned[head..tail], leading)
}

/// Returns the bytes at which the program's own output starts and ends.
fn tool_lines(text: &str) -> (usize, usize) {
    let past_line = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let [started, done] = SCRIPT_MARKS;
    let mut head = if text.starts_with(started) {
        past_line(0)
    } else {
        0
    };
    let mut tail = text[head..].rfind(done).map_or(text.len(), |at| head + at);

    let rules: Vec<usize> = text
        .match_indices(POWERSHELL_RULE)
        .map(|(at, _)| at)
        .collect();
    if let [0, second, later @ ..] = &rules[..]
        && text[..*second].contains("PowerShell")
    {
        head = past_line(*second);
        while ["Transcript started", "PS "]
            .iter()
            .any(|start| text[head..].starts_with(start))
        {
            head = past_line(head);
        }
        let session = &text[head..later
            .last_chunk()
            .map_or(text.len(), |[start, _]| head.max(*start))];
        tail = head + session.find("\nPS ").map_or(session.len(), |at| at + 1);
    }
    (head, tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_what_a_terminal_would() {
        assert_eq!(
            clean("\x1b]0;title\x07\x1b[1;31mTom\x08 \x08\x08 \x08im\x1b(B\x1b[m \r\r\nb"),
            "Tim\nb"
        );
        assert_eq!(clean("a\rb\r"), "a\nb\n");
        assert_eq!(clean("Zoe\u{308}\u{a0}1\n"), "Zoë 1\n");
        assert_eq!(clean("Spinning |\rSpinning /\r\x1b[KA dog\n"), "A dog\n");
        assert_eq!(clean("a\nwait\n\x1b[A\x1b[2Kb\n"), "a\n\nb\n");
    }

    #[test]
    fn drops_the_lines_of_script_and_powershell() {
        let session = |text: &str| without_tool_lines(clean(text));
        assert_eq!(
            session("Script started on 2026\na\n\nScript done on 2026\n"),
            ("\na\n\n".into(), 1)
        );
        assert_eq!(
            session("Script\u{a0}started on 2026\na\n"),
            ("\na\n".into(), 1)
        );
        let rule = POWERSHELL_RULE;
        let head = format!(
            "{rule}Windows PowerShell transcript start\n{rule}Transcript started\nPS C:\\> ./game\n"
        );
        let text = format!("{head}a\nPS C:\\> Stop-Transcript\n{rule}End time: 1\n{rule}");
        assert_eq!(session(&text), ("\n\n\n\n\na\n".into(), 5));
    }
}
