//! Results go to stdout; notes, progress and errors to stderr. Colour is dropped off a terminal.

use std::io::{self, ErrorKind, Write};

use annotate_snippets::Renderer;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::base::error::{Error, Result};
use crate::base::file;
use crate::base::text::printable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a whole result. If nobody is reading any more, the verdict still stands.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cannot_print(&cause)),
        _ => Ok(()),
    }
}

pub fn json(value: &serde_json::Value) -> Result<()> {
    print(&format!("{value:#}\n"))
}

pub fn cannot_print(cause: &io::Error) -> Error {
    Error::new(format!("cannot write the output: {}", file::reason(cause)))
}

/// There is nowhere to report that stderr has failed.
pub fn aside(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn note(note: &str) {
    aside(&format!("{BOLD}note{BOLD:#}: {}\n", printable(note)));
}

pub fn error(error: &Error) {
    aside(&(error.render(&Renderer::styled()) + "\n"));
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {human_pos}/{human_len} {elapsed}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Lays out a heading row and the rows under it. `left` picks the columns that are not set to the right.
pub fn table(rows: &[Vec<String>], left: impl Fn(usize) -> bool) -> String {
    use unicode_width::UnicodeWidthStr;
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for (number, row) in rows.iter().enumerate() {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            if left(column) { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        };
        let style = if number == 0 { BOLD } else { Style::new() };
        text += &format!(
            "{style}{}{style:#}\n",
            row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end()
        );
    }
    text
}
