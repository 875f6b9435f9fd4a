//! A CSV file in which some cells can be replaced, leaving every other byte as it was.
//!
//! A CSV library would write the whole file again, with its own quoting, line ends and encoding.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::engine::text::{encode, encoding_of};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

pub struct Sheet {
    /// The file's bytes. A UTF-16 file is converted to UTF-8, and `wide` then holds its original encoding.
    bytes: Vec<u8>,
    wide: Option<&'static Encoding>,
    separator: u8,
    pub rows: Vec<Vec<SheetCell>>,
    /// New text for the cell that starts at each byte, and where that cell ends.
    changes: BTreeMap<usize, (usize, String)>,
}

pub struct SheetCell {
    span: Range<usize>,
    pub text: String,
}

impl Sheet {
    pub fn new(mut bytes: Vec<u8>) -> Self {
        let wide = Encoding::for_bom(&bytes)
            .map(|(encoding, _)| encoding)
            .filter(|&it| it == UTF_16LE || it == UTF_16BE);
        if let Some(encoding) = wide {
            bytes = encoding
                .decode_without_bom_handling(&bytes)
                .0
                .into_owned()
                .into_bytes();
        }
        let start = if bytes.starts_with("\u{feff}".as_bytes()) {
            "\u{feff}".len()
        } else {
            0
        };
        let encoding = encoding_of(&bytes);
        let width = |&separator: &u8| {
            split(&bytes, start, separator, encoding)
                .iter()
                .take(2)
                .map(Vec::len)
                .max()
        };
        let separator = SEPARATORS
            .into_iter()
            .rev()
            .max_by_key(width)
            .unwrap_or(b',');
        Self {
            rows: split(&bytes, start, separator, encoding),
            bytes,
            wide,
            separator,
            changes: BTreeMap::new(),
        }
    }

    pub fn text(&self, row: usize, column: usize) -> &str {
        self.rows[row]
            .get(column)
            .map_or("", |cell| cell.text.trim())
    }

    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        let cell = &self.rows[row][column];
        let is_quoted = self.bytes[cell.span.clone()].starts_with(b"\"")
            || text.contains(char::from(self.separator));
        let text = if is_quoted {
            format!("\"{text}\"")
        } else {
            text.to_owned()
        };
        self.changes.insert(cell.span.start, (cell.span.end, text));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        for (start, (end, text)) in self.changes {
            bytes.extend_from_slice(&self.bytes[copied..start]);
            bytes.extend_from_slice(text.as_bytes());
            copied = end;
        }
        bytes.extend_from_slice(&self.bytes[copied..]);
        match self.wide {
            Some(encoding) => encode(&String::from_utf8_lossy(&bytes), encoding),
            None => bytes,
        }
    }
}

fn split(
    bytes: &[u8],
    first: usize,
    separator: u8,
    encoding: &'static Encoding,
) -> Vec<Vec<SheetCell>> {
    let mut start = first;
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut in_quotes = false;
    for at in first..=bytes.len() {
        let byte = bytes.get(at).copied();
        let ends_row = byte.is_none() || !in_quotes && matches!(byte, Some(b'\n' | b'\r'));
        if byte == Some(b'"') && bytes[start] == b'"' {
            in_quotes = !in_quotes;
        } else if ends_row || !in_quotes && byte == Some(separator) {
            row.push(cell(bytes, start..at, encoding));
            start = at + 1;
        }
        if ends_row {
            let row: Vec<SheetCell> = std::mem::take(&mut row);
            if row.iter().any(|cell| !cell.text.is_empty()) {
                rows.push(row);
            }
        }
    }
    rows
}

fn cell(bytes: &[u8], span: Range<usize>, encoding: &'static Encoding) -> SheetCell {
    let written = encoding
        .decode_without_bom_handling(&bytes[span.clone()])
        .0
        .into_owned();
    let quoted = written
        .strip_prefix('"')
        .and_then(|inside| inside.strip_suffix('"'));
    SheetCell {
        span,
        text: quoted.map_or(written.clone(), |inside| inside.replace("\"\"", "\"")),
    }
}
