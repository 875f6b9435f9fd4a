//! Printing, with tables and CSV. Results go to stdout; notes, progress and errors go to stderr. Colour is removed when
//! the stream is not a terminal.

use std::io::{self, ErrorKind, Write};

use annotate_snippets::{Level, Renderer};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::text::printable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// The outermost shape of every JSON report.
#[derive(Serialize)]
pub struct Results<T> {
    pub results: Vec<T>,
}

/// Prints text to stdout, and flushes it.
pub fn print(text: &str) -> Result<()> {
    write_out(anstream::stdout().lock(), text.as_bytes())
}

/// Prints a file's bytes as they are.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    write_out(io::stdout().lock(), bytes)
}

/// Writes and flushes `bytes`. A closed pipe is not an error, so that the exit status still gives the verdict.
fn write_out(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cannot_print(&cause)),
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value).map_err(Error::new)? + "\n"))
}

pub fn cannot_print(cause: &io::Error) -> Error {
    Error::new(format!("cannot write the output: {}", disk::reason(cause)))
}

/// Prints text to stderr. A failure is ignored, since there is nowhere to report it.
pub fn aside(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn note(note: &str) {
    aside(&format!("{BOLD}note{BOLD:#}: {}\n", printable(note)));
}

pub fn error(error: &Error) {
    aside(&(error.render(Level::ERROR, &Renderer::styled()) + "\n"));
}

/// Escapes the control characters and line breaks in a user's text, so that it is safe to print within a line.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

pub fn percent(chance: f64) -> String {
    const SHOWS_AS_ZERO: f64 = 5e-5;
    if chance > 0.0 && chance < SHOWS_AS_ZERO {
        format!("{:.1e}%", 100.0 * chance)
    } else {
        format!("{:.2}%", 100.0 * chance)
    }
}

/// Lays out a heading row and the rows under it. `is_left` says which columns are aligned left; the others are aligned
/// right.
pub fn table(rows: &[Vec<String>], is_left: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for (number, row) in rows.iter().enumerate() {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - cell.width());
            line += &if is_left(column) {
                format!("{cell}{padding}  ")
            } else {
                format!("{padding}{cell}  ")
            };
        }
        let style = if number == 0 { BOLD } else { Style::new() };
        text += &format!("{style}{}{style:#}\n", line.trim_end());
    }
    text
}

/// Builds CSV text, and escapes any cell that a spreadsheet would run as a formula.
pub struct CsvWriter(csv::Writer<Vec<u8>>);

impl CsvWriter {
    pub fn new() -> Self {
        Self(csv::Writer::from_writer(Vec::new()))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> Result<()> {
        // Some locales split cells at semicolons, which would let a formula start a cell of its own.
        let cells = cells
            .into_iter()
            .map(|cell| cell.split(';').map(as_text).collect::<Vec<_>>().join(";"));
        self.0.write_record(cells).map_err(Error::new)
    }

    pub fn text(self) -> Result<String> {
        String::from_utf8(self.0.into_inner().map_err(Error::new)?).map_err(Error::new)
    }
}

pub fn csv(rows: Vec<Vec<String>>) -> Result<String> {
    let mut sheet = CsvWriter::new();
    for row in rows {
        sheet.row(row)?;
    }
    sheet.text()
}

/// A leading apostrophe stops a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    let text = one_line(cell);
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}
