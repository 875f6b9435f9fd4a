//! A small terminal emulator for one line: applies escape sequences, carriage returns and backspaces.

use std::iter::Peekable;
use std::str::Chars;

/// A cursor movement is capped at this many columns or lines, which is more than any real screen has.
const WIDEST: usize = 1_000;

#[derive(Default)]
pub struct ScreenLine {
    cells: Vec<char>,
    cursor: usize,
    /// How many earlier lines the cursor went back over, to write them anew.
    pub lines_up: usize,
}

impl ScreenLine {
    pub fn of(printed: &str) -> Self {
        let mut line = Self::default();
        let mut chars = printed.chars().peekable();
        while let Some(c) = chars.next() {
            match c {
                '\x1b' => line.escape(&mut chars),
                '\r' => line.cursor = 0,
                '\x08' => line.cursor = line.cursor.saturating_sub(1),
                '\u{a0}' | '\u{2007}' | '\u{202f}' => line.put(' '),
                '\x07' | '\x0c' | '\x0f' | '\x1a' | '\u{feff}' | '\u{200b}' => {}
                c => line.put(c),
            }
        }
        line
    }

    pub fn chars(&self) -> &[char] {
        &self.cells
    }

    fn put(&mut self, c: char) {
        if self.cursor >= self.cells.len() {
            self.cells.resize(self.cursor + 1, ' ');
        }
        self.cells[self.cursor] = c;
        self.cursor += 1;
    }

    fn escape(&mut self, chars: &mut Peekable<Chars>) {
        match chars.next() {
            Some('[') => self.control(chars),
            // A window title or a link runs to a bell or to `ESC \`.
            Some(']' | 'P' | '_' | 'k') => {
                while chars.next_if(|&c| c != '\x07' && c != '\x1b').is_some() {}
            }
            Some(' '..='/') => _ = chars.next(),
            _ => {}
        }
    }

    /// Carries out `ESC [ NUMBER LETTER`. Clearing the whole screen is ignored, so that the transcript keeps the
    /// earlier text.
    fn control(&mut self, chars: &mut Peekable<Chars>) {
        let mut argument = String::new();
        while let Some(c) = chars.next_if(|c| !matches!(c, '@'..='~')) {
            argument.push(c);
        }
        let count = argument.parse().unwrap_or(1).clamp(1, WIDEST);
        match chars.next() {
            Some('K') if argument == "2" => self.cells.clear(),
            Some('K') if argument != "1" => self.cells.truncate(self.cursor),
            Some('G') => self.cursor = count - 1,
            Some('D') => self.cursor = self.cursor.saturating_sub(count),
            Some('A' | 'F') => {
                *self = Self {
                    lines_up: self.lines_up + count,
                    ..Self::default()
                }
            }
            _ => {}
        }
    }
}
