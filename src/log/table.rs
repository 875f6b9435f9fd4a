//! Reads a log saved from a spreadsheet: a table with a `spin` column.

use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::Log;
use crate::base::error::{Error, Result};
use crate::base::yaml::whole_number;

pub struct Layout {
    delimiter: u8,
    /// Where the header row starts.
    start: usize,
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn is_heading(cell: &str, heading: &str) -> bool {
    let cell = cell.trim().trim_matches('"');
    cell.strip_suffix(['s', 'S'])
        .unwrap_or(cell)
        .eq_ignore_ascii_case(heading)
}

/// Looks for the header under any title rows. YAML's `spins:` rules a table out.
pub fn find_header(text: &str) -> Option<Layout> {
    let mut start = 0;
    for line in text
        .split_inclusive('\n')
        .take(50)
        .take_while(|line| !line.to_lowercase().contains("spins:"))
    {
        let heads = |delimiter: &u8| {
            line.split(char::from(*delimiter))
                .any(|cell| is_heading(cell, "spin"))
        };
        // A lone `#` heads a column of row numbers.
        let is_comment = |delimiter: u8| {
            line.trim_start()
                .strip_prefix('#')
                .is_some_and(|rest| !rest.starts_with(char::from(delimiter)))
        };
        // With one column any delimiter fits.
        if let Some(delimiter) = [b';', b'\t', b',', b'|'].into_iter().find(heads)
            && !is_comment(delimiter)
        {
            return Some(Layout { delimiter, start });
        }
        start += line.len();
    }
    None
}

pub fn read(log: &mut Log, layout: &Layout) -> Result<()> {
    let source = log.source.clone();
    let table = &source.text[layout.start..];
    let span = |row: &StringRecord, column: usize| -> Range<usize> {
        let from = row
            .position()
            .map_or(0, |position| position.byte() as usize);
        let line = table[from..].trim_start_matches('\n');
        let line = line.split('\n').next().unwrap_or_default();
        let cell = line
            .split(char::from(layout.delimiter))
            .nth(column)
            .unwrap_or(line);
        source.span_of(cell)
    };
    let mut rows = reader(table, layout.delimiter).into_records();
    let header = rows
        .next()
        .transpose()
        .map_err(Error::new)?
        .unwrap_or_default();
    let columns = |heading| {
        header
            .iter()
            .enumerate()
            .filter(move |(_, cell)| is_heading(cell, heading))
            .map(|(i, _)| i)
    };
    let [spin] = columns("spin").collect::<Vec<_>>()[..] else {
        return Err(source
            .place(span(&header, 0))
            .error("this table needs exactly one `spin` column")
            .help("rename the others"));
    };
    let (round_column, player_column) = (columns("round").next(), columns("player").next());

    let (mut gap, mut last_round) = (None, i64::MIN);
    for row in rows {
        let row = row.map_err(Error::new)?;
        let first = row.iter().map(str::trim).find(|cell| !cell.is_empty());
        let is_furniture = |cell: &str| {
            is_heading(cell, "total")
                || cell.starts_with('#') && cell.contains(' ')
                || cell.starts_with("--")
        };
        if first.is_none_or(is_furniture) || row.iter().eq(&header) {
            continue;
        }
        let word = row.get(spin).unwrap_or_default().trim();
        if word.is_empty() {
            // Rows laid out for turns that were never played are fine, but only at the end.
            gap.get_or_insert_with(|| span(&row, spin));
            continue;
        }
        if let Some(gap) = gap {
            return Err(source
                .place(gap)
                .error("this row has no spin, but later rows do")
                .help("fill it in, or delete the row"));
        }
        if let Some(round) = round_column.and_then(|column| whole_number(row.get(column)?)) {
            if round < last_round {
                let place = source.place(span(&row, round_column.unwrap_or(0)));
                return Err(place
                    .error("the rounds are out of order")
                    .help("sort the rows into the order of play"));
            }
            last_round = round;
        }
        log.push(None, word, span(&row, spin))?;
        log.spun_by
            .extend(player_column.map(|column| row.get(column).unwrap_or_default().trim().into()));
    }
    if log.entries.is_empty() {
        return Err(source
            .place(span(&header, spin))
            .error("this table holds no spins")
            .help("add a row for each spin"));
    }
    Ok(())
}
