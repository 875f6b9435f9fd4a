//! Results go to stdout; notes, progress and errors to stderr. Colour is dropped off a terminal.

use std::io::{self, ErrorKind, Write};

use annotate_snippets::Renderer;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::error::{Error, Result};
use crate::base::file;
use crate::base::text::printable;
use crate::base::workers::Progress;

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

/// A progress bar that shows only on a terminal, and clears itself when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg} {bar:30} {human_pos}/{human_len} {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(
            ProgressBar::new(0)
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
        )
    }
}

impl Progress for Bar {
    fn stage(&self, what: &'static str, done: u64, total: u64) {
        self.0.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        self.0.set_message(what);
    }

    fn advance(&self, done: u64) {
        self.0.inc(done);
    }
}

/// Lays out a heading row and the rows under it. `left` picks the columns that are not set to the right.
pub fn table(rows: &[Vec<String>], left: impl Fn(usize) -> bool) -> String {
    use unicode_width::UnicodeWidthStr;
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for (number, row) in rows.iter().enumerate() {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - cell.width());
            if left(column) {
                format!("{cell}{padding}")
            } else {
                format!("{padding}{cell}")
            }
        };
        let style = if number == 0 { BOLD } else { Style::new() };
        text += &format!(
            "{style}{}{style:#}\n",
            row.iter()
                .enumerate()
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
        );
    }
    text
}
