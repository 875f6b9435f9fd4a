//! Finds each student's rows in a gradebook. A mark in the wrong row is worse than no mark, so only a unique match
//! counts as certain.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::book::Gradebook;
use crate::engine::text::same_word;
use crate::grader::student::{Layout, Student};

/// Moodle drops these characters from a folder's name.
const DROPPED: [char; 11] = ['\'', '’', '"', '&', '<', '>', '`', '|', ':', '/', '\\'];

pub struct RowMatch {
    pub rows: Vec<usize>,
    pub is_certain: bool,
}

struct RowIndex<'a> {
    book: &'a Gradebook,
    by_id: HashMap<&'a str, Vec<usize>>,
    /// The rows and columns of the cells that may name somebody, by their words.
    by_words: HashMap<Vec<String>, Vec<(usize, usize)>>,
}

pub fn rows_of(book: &Gradebook, students: &[&Student]) -> Vec<RowMatch> {
    let index = RowIndex::new(book);
    let mut matches: Vec<RowMatch> = students.iter().map(|student| index.find(student)).collect();
    let mut claims = HashMap::<usize, usize>::new();
    for &row in matches.iter().flat_map(|found| &found.rows) {
        *claims.entry(row).or_default() += 1;
    }
    for found in &mut matches {
        found.is_certain &= found.rows.iter().all(|row| claims[row] == 1);
    }
    matches
}

/// Returns a name's words in order, in lower case and without punctuation.
fn words(name: &str) -> Vec<String> {
    let name = name
        .replace(DROPPED, "")
        .nfc()
        .collect::<String>()
        .to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

impl<'a> RowIndex<'a> {
    fn new(book: &'a Gradebook) -> Self {
        let mut index = Self {
            book,
            by_id: HashMap::new(),
            by_words: HashMap::new(),
        };
        // Canvas's other columns hold sections, marks, and ids that are not another system's.
        let names_somebody = |&column: &usize| {
            book.system == Layout::Moodle
                || column == 0
                || book.heading(column).to_lowercase().contains("login")
        };
        for (row, id) in &book.rows {
            index.by_id.entry(id).or_default().push(*row);
            for column in (0..book.column).filter(names_somebody) {
                let text = book.sheet.text(*row, column);
                let first_name_first = text
                    .split_once(',')
                    .map(|(last, first)| format!("{first} {last}"));
                for spelling in [text].into_iter().chain(first_name_first.as_deref()) {
                    index
                        .by_words
                        .entry(words(spelling))
                        .or_default()
                        .push((*row, column));
                }
            }
        }
        index.by_words.remove(&Vec::new());
        index
    }

    fn find(&self, student: &Student) -> RowMatch {
        let by_id = student
            .id
            .as_deref()
            .and_then(|id| self.by_id.get(id))
            .cloned()
            .unwrap_or_default();
        let named = self
            .by_words
            .get(&words(&student.name))
            .map_or(&[][..], Vec::as_slice);
        match student.layout {
            Layout::Canvas => certain_if_unique(by_id),
            Layout::Moodle => self.in_moodle(student, by_id, named),
            // Other systems' ids are not this one's, but a name or a login may be.
            _ => certain_if_unique(named.iter().map(|&(row, _)| row)),
        }
    }

    /// Finds a Moodle student's or group's rows, given the rows that match by id (`own`) and the cells that match by
    /// name. A group's id may equal an unrelated participant's, so a match by id must be confirmed by the name.
    fn in_moodle(
        &self,
        student: &Student,
        mut own: Vec<usize>,
        named: &[(usize, usize)],
    ) -> RowMatch {
        let book = self.book;
        let letters = words(&student.name).concat();
        let blind_name = format!(
            "{}{}",
            letters.trim_end_matches(|c: char| c.is_ascii_digit()),
            student.identity()
        );
        let group_column =
            (0..book.column).find(|&column| same_word(book.heading(column), "Group"));
        own.retain(|&row| {
            let (name, identifier) = (
                words(book.name(row)).concat(),
                words(book.sheet.text(row, 0)).concat(),
            );
            let is_nameless = group_column.is_none() && (name.is_empty() || name == identifier);
            name == letters || identifier == blind_name || is_nameless
        });

        let is_group = |&&(row, column): &&(usize, usize)| match group_column {
            Some(group) => column == group,
            None => book.sheet.text(row, column) != book.name(row) && column > 1,
        };
        let members = Vec::from_iter(named.iter().filter(is_group));
        if members.iter().all(|(row, _)| own.contains(row)) {
            return certain_if_unique(own);
        }
        let spellings: BTreeSet<&str> = members
            .iter()
            .map(|&&(row, column)| book.sheet.text(row, column))
            .collect();
        let is_certain = own.is_empty() && spellings.len() == 1;
        let rows: BTreeSet<usize> = members.iter().map(|&&(row, _)| row).chain(own).collect();
        RowMatch {
            rows: rows.into_iter().collect(),
            is_certain,
        }
    }
}

fn certain_if_unique(rows: impl IntoIterator<Item = usize>) -> RowMatch {
    let rows = Vec::from_iter(BTreeSet::from_iter(rows));
    RowMatch {
        is_certain: rows.len() == 1,
        rows,
    }
}
