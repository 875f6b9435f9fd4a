//! Finds the parts of a gradebook: which system it came from, each student's row, and the column for the marks.
//!
//! Moodle translates its headings, so its columns are known by what they hold.

use super::sheet::Sheet;
use crate::engine::error::{Error, Result};
use crate::engine::text::{list, quote, same_word};
use crate::grader::student::Layout;

/// The headings are within this many rows of the top.
const TITLE_ROWS: usize = 5;
/// How Moodle's languages answer "Grade can be changed" for a row that is locked.
const NO: [&str; 16] = [
    "no",
    "nein",
    "non",
    "não",
    "nee",
    "nej",
    "nei",
    "nie",
    "ne",
    "ei",
    "nem",
    "hayır",
    "нет",
    "όχι",
    "否",
    "いいえ",
];
/// Moodle's "Grade can be changed" column is within this many columns after the grade.
const COLUMNS_TO_THE_LOCK: usize = 3;

/// The endings of the headings of the columns that Canvas works out for itself.
const TOTALS: [&str; 6] = [
    "Current Score",
    "Final Score",
    "Current Points",
    "Final Points",
    "Current Grade",
    "Final Grade",
];

pub struct Gradebook {
    pub sheet: Sheet,
    pub system: Layout,
    /// The index of the row of headings.
    headings: usize,
    /// Each student's row, with their id.
    pub rows: Vec<(usize, String)>,
    /// The column for the marks.
    pub column: usize,
    /// Whether that column takes points, and not words such as `complete`.
    takes_points: bool,
    has_decimal_commas: bool,
}

pub fn number(text: &str) -> Option<f64> {
    let is_plain = text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    if !is_plain {
        return None;
    }
    text.replace(',', ".").parse().ok()
}

/// Returns the title and id of a heading such as Canvas's `Homework 3 (4567)`.
fn assignment(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    // A total has the name of its grading period in brackets, and that may be a year.
    let is_total = TOTALS.iter().any(|total| title.ends_with(total));
    (id.parse::<u64>().is_ok() && !is_total).then_some((title, id))
}

/// Returns the number that ends Moodle's `Participant 71`, in any language.
fn participant(text: &str) -> Option<&str> {
    let start = text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    (start > 0 && start < text.len()).then(|| &text[start..])
}

impl Gradebook {
    pub fn read(
        name: &str,
        bytes: Vec<u8>,
        column: Option<&str>,
        came_from: Option<Layout>,
    ) -> Result<Self> {
        let Some(mut book) = Self::find_rows(Sheet::new(bytes)) else {
            let cause = format!(
                "{name} is neither Canvas's gradebook export nor Moodle's grading worksheet"
            );
            return Err(
                Error::new(cause).help("export it again, and leave its headings as they are")
            );
        };
        if came_from
            .is_some_and(|it| it != book.system && matches!(it, Layout::Canvas | Layout::Moodle))
        {
            let cause = format!("{name} is from another system than the class's download");
            return Err(
                Error::new(cause).help("their ids would not match; export the same course's file")
            );
        }
        book.column = book.choose_column(name, column)?;
        let is_word = |text: &str| {
            number(text).is_none() && !["", "-", "ex", "n/a"].contains(&&*text.to_lowercase())
        };
        let is_scale = |row| {
            book.system == Layout::Moodle && book.sheet.text(row, book.column + 1).contains('\n')
        };
        book.takes_points = !book
            .rows
            .iter()
            .any(|&(row, _)| is_word(book.cell(row)) || is_scale(row));
        Ok(book)
    }

    fn find_rows(sheet: Sheet) -> Option<Self> {
        let mut top = sheet.rows.iter().take(TITLE_ROWS);
        let headings =
            top.position(|row| row.iter().filter(|cell| !cell.text.is_empty()).count() > 2)?;
        let names = Vec::from_iter(sheet.rows[headings].iter().map(|cell| cell.text.trim()));
        // German Moodle's first heading is `ID` too.
        let id_column = names.iter().position(|name| same_word(name, "ID"));
        let id_column = id_column
            .filter(|&column| column > 0 || names.iter().any(|name| assignment(name).is_some()));
        let id_of = |row| match id_column {
            // A spreadsheet may have saved 1001 as 1001.0.
            Some(column) => sheet
                .text(row, column)
                .split(['.', ','])
                .next()
                .filter(|id| !id.is_empty()),
            None => participant(sheet.text(row, 0)),
        };
        let rows = Vec::from_iter(
            (headings + 1..sheet.rows.len()).filter_map(|row| Some((row, id_of(row)?.to_owned()))),
        );
        let is_decimal = |text: &str| {
            number(text).is_some()
                && text
                    .split_once(',')
                    .is_some_and(|(_, part)| part.len() <= 2)
        };
        (!rows.is_empty()).then(|| Self {
            system: if id_column.is_some() {
                Layout::Canvas
            } else {
                Layout::Moodle
            },
            has_decimal_commas: sheet
                .rows
                .iter()
                .flatten()
                .any(|cell| is_decimal(&cell.text)),
            sheet,
            headings,
            rows,
            column: 0,
            takes_points: true,
        })
    }

    pub fn heading(&self, column: usize) -> &str {
        self.sheet.text(self.headings, column)
    }

    fn choose_column(&self, file: &str, wanted: Option<&str>) -> Result<usize> {
        let all = 0..self.sheet.rows[self.headings].len();
        let choices = Vec::from_iter(all.filter(|&column| {
            self.system == Layout::Moodle || assignment(self.heading(column)).is_some()
        }));
        let is_called = |column: usize, name: &str| {
            let (title, id) = assignment(self.heading(column)).unwrap_or_default();
            [self.heading(column), title, id]
                .iter()
                .any(|it| same_word(it, name.trim()))
        };
        let called = |name| {
            Vec::from_iter(
                choices
                    .iter()
                    .copied()
                    .filter(|&column| is_called(column, name)),
            )
        };
        let meant = match (wanted, self.system) {
            (Some(wanted), _) => called(wanted),
            (None, Layout::Moodle) => {
                Vec::from_iter(called("Grade").pop().or(self.column_before_the_maximum()))
            }
            (None, _) => choices.clone(),
        };
        let (cause, offered) = match (&meant[..], wanted) {
            ([only], _) => return Ok(*only),
            ([], Some(wanted)) => (
                format!("{file} has no column {} for marks", quote(wanted)),
                &choices,
            ),
            ([], None) => (
                format!("{file} does not say which column is for the marks"),
                &choices,
            ),
            _ => (
                format!("several columns of {file} could take the marks"),
                &meant,
            ),
        };
        if offered.is_empty() {
            return Err(
                Error::new(cause).help("create the assignment, and export the gradebook again")
            );
        }
        let names = offered.iter().map(|&column| quote(self.heading(column)));
        Err(Error::new(cause).help(format!("name one with --column: {}", list(names, "or"))))
    }

    /// Finds Moodle's grade column, which comes just before its maximum or its scale. The maximum or scale is the same
    /// in every row, and no number follows it.
    fn column_before_the_maximum(&self) -> Option<usize> {
        let first = |column| self.sheet.text(self.rows[0].0, column);
        let is_maximum = |&column: &usize| {
            let is_decimal = number(first(column)).is_some() && first(column).contains(['.', ',']);
            let is_constant = self
                .rows
                .iter()
                .all(|&(row, _)| self.sheet.text(row, column) == first(column));
            is_constant
                && (is_decimal || first(column).contains('\n'))
                && number(first(column + 1)).is_none()
        };
        (2..self.sheet.rows[self.headings].len())
            .find(is_maximum)
            .map(|column| column - 1)
    }

    pub fn name(&self, row: usize) -> &str {
        // Under blind marking Moodle leaves the names out, and the status comes second.
        let has_names = self.system == Layout::Moodle && !same_word(self.heading(1), "Status");
        self.sheet.text(row, usize::from(has_names))
    }

    pub fn cell(&self, row: usize) -> &str {
        self.sheet.text(row, self.column)
    }

    /// Returns why a row's mark must not be written, if there is a reason.
    pub fn why_unwritable(&self, row: usize) -> Option<&'static str> {
        let is_no = |column| {
            NO.iter()
                .any(|no| same_word(no, self.sheet.text(row, column)))
        };
        match &*self.cell(row).to_lowercase() {
            _ if self.column >= self.sheet.rows[row].len() => Some("their row is cut short"),
            "ex" => Some("excused"),
            "n/a" => Some("not assigned this work"),
            _ if !self.takes_points => Some("the column is not in points"),
            _ if self.out_of(row).is_none() && self.has_unread_maximum() => {
                Some("the column's points possible are not a number")
            }
            _ if self.system == Layout::Moodle
                && (1..=COLUMNS_TO_THE_LOCK).any(|far| is_no(self.column + far)) =>
            {
                Some("their grade is locked")
            }
            _ => None,
        }
    }

    fn has_unread_maximum(&self) -> bool {
        let is_maximum = |&row: &usize| same_word(self.sheet.text(row, 0), "Points Possible");
        let mut cells = (self.headings + 1..self.rows[0].0)
            .filter(is_maximum)
            .map(|row| self.cell(row));
        cells.any(|text| !text.is_empty() && number(text).is_none())
    }

    pub fn out_of(&self, row: usize) -> Option<f64> {
        let text = match self.system {
            Layout::Moodle => self.sheet.text(row, self.column + 1),
            // Canvas's `Points Possible` is the one row above the students' that has a number there.
            _ => (self.headings + 1..self.rows[0].0)
                .map(|row| self.cell(row))
                .find(|text| number(text).is_some())?,
        };
        number(text).filter(|&points| points > 0.0)
    }

    /// Writes a row's mark, and returns the cell's new text.
    pub fn write(&mut self, row: usize, points: f64) -> String {
        let text = points
            .to_string()
            .replace('.', if self.has_decimal_commas { "," } else { "." });
        self.sheet.set(row, self.column, &text);
        text
    }
}
