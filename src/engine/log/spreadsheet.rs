//! Reads a log saved from a spreadsheet: a table with a `spin` column.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter};
use unicode_normalization::UnicodeNormalization;

use super::{Log, typed};
use crate::engine::error::{Error, Result, Source};
use crate::engine::yaml::whole_number;

/// How far down the header may be, under title rows.
const TITLE_ROWS: usize = 50;
const DELIMITERS: [u8; 4] = [b';', b'\t', b',', b'|'];

/// A table's row of column headings.
pub struct Header {
    delimiter: u8,
    /// The byte at which its row starts.
    start: usize,
}

fn is_heading(cell: &str, heading: &str) -> bool {
    let cell = cell.trim().trim_matches('"');
    cell.strip_suffix(['s', 'S'])
        .unwrap_or(cell)
        .eq_ignore_ascii_case(heading)
}

/// Finds the first row that has a cell `spin`, and the delimiter that it uses. With one column any delimiter fits.
pub fn find_header(text: &str) -> Option<Header> {
    let mut start = 0;
    for line in text.split_inclusive('\n').take(TITLE_ROWS) {
        for delimiter in DELIMITERS {
            let has_heading = line
                .split(char::from(delimiter))
                .any(|cell| is_heading(cell, "spin"));
            // A lone `#` heads a column of row numbers.
            let is_comment = line
                .trim_start()
                .strip_prefix('#')
                .is_some_and(|rest| !rest.starts_with(char::from(delimiter)));
            if has_heading && !is_comment {
                return Some(Header { delimiter, start });
            }
        }
        start += line.len();
    }
    None
}

pub fn read(log: &mut Log, header: &Header) -> Result<()> {
    let source = log.source.clone();
    let error = |row: &StringRecord, column, cause| {
        source.place(header.span(&source, row, column)).error(cause)
    };
    let mut rows = header.rows(&source);

    let headings = rows
        .next()
        .transpose()
        .map_err(Error::new)?
        .unwrap_or_default();
    let columns = |heading| {
        Vec::from_iter((0..headings.len()).filter(|&column| is_heading(&headings[column], heading)))
    };
    let [spin_column] = columns("spin")[..] else {
        return Err(
            error(&headings, 0, "this table needs exactly one `spin` column")
                .help("rename the others"),
        );
    };
    let round_column = columns("round").first().copied();
    let player_column = columns("player").first().copied();

    // A row with no spin is allowed only at the end, where it may have been laid out for a turn that was never played.
    let mut first_gap = None;
    for row in rows {
        let row = row.map_err(Error::new)?;
        if is_layout(&row) || row == headings {
            continue;
        }
        let cell = |column| row.get(column).unwrap_or_default().trim();
        if cell(spin_column).is_empty() {
            first_gap.get_or_insert(row);
            continue;
        }
        if let Some(gap) = &first_gap {
            return Err(
                error(gap, spin_column, "this row has no spin, but later rows do")
                    .help("fill it in, or delete the row"),
            );
        }
        if let Some(column) = round_column
            && let Some(round) = whole_number(cell(column))
        {
            log.label_round(round, header.span(&source, &row, column))?;
        }
        let span = header.span(&source, &row, spin_column);
        typed::add_words(log, cell(spin_column), |_| span.clone())?;
        if let Some(column) = player_column {
            log.spun_by
                .push(cell(column).nfc().collect::<String>().into());
            log.spun_by.resize(log.entries.len(), Box::default());
        }
    }
    if log.entries.is_empty() {
        return Err(error(&headings, spin_column, "this table holds no spins")
            .help("add a row for each spin"));
    }
    Ok(())
}

/// Whether a row is empty, a total, a comment, or a ruled line such as Markdown's `|:---|---:|`.
fn is_layout(row: &StringRecord) -> bool {
    let Some(first) = row.iter().map(str::trim).find(|cell| !cell.is_empty()) else {
        return true;
    };
    let is_rule =
        first.starts_with("--") || first.contains('-') && first.chars().all(|c| ":-".contains(c));
    is_rule || is_heading(first, "total") || first.starts_with('#') && first.contains(' ')
}

impl Header {
    /// Returns the table's rows, starting with this row of headings.
    fn rows<'a>(&self, source: &'a Source) -> StringRecordsIntoIter<&'a [u8]> {
        ReaderBuilder::new()
            .delimiter(self.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(&source.text.as_bytes()[self.start..])
            .into_records()
    }

    /// Returns the bytes of the file that hold one cell of a row.
    fn span(&self, source: &Source, row: &StringRecord, column: usize) -> Range<usize> {
        let from = self.start
            + row
                .position()
                .map_or(0, |position| position.byte() as usize);
        let line = source.text[from..]
            .trim_start_matches('\n')
            .split('\n')
            .next()
            .unwrap_or_default();
        source.span_of(
            line.split(char::from(self.delimiter))
                .nth(column)
                .unwrap_or(line),
        )
    }
}
