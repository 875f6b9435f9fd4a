//! Fills the marks into Canvas's gradebook export or Moodle's grading worksheet.

use std::collections::{BTreeSet, HashMap};

use super::sheet::Sheet;
use crate::engine::error::{Error, Result};
use crate::engine::text::{list, quote, same_word};
use crate::grader::student::Layout;
use crate::grader::student::Student;

/// Canvas's word for a student who need not do the work.
const EXCUSED: &str = "EX";
/// The headings are within this many rows of the top.
const TITLE_ROWS: usize = 5;

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    /// Everyone whose cell was left alone, by the reason, and anything else to know.
    pub notes: Vec<String>,
}

/// The students who get no mark in the gradebook.
#[derive(Default)]
struct LeftAlone {
    unmatched: Vec<String>,
    unmarked: Vec<String>,
    excused: Vec<String>,
    absent: Vec<String>,
}

struct Gradebook {
    sheet: Sheet,
    system: Layout,
    headings: usize,
    /// Each student's row, with their id.
    rows: Vec<(usize, String)>,
}

/// `marks` are each student's score, out of `max_score`. `wanted` names the column.
pub fn fill(
    name: &str,
    bytes: Vec<u8>,
    wanted: Option<&str>,
    marks: &[(&Student, Option<f64>)],
    max_score: f64,
) -> Result<Filled> {
    let Some(mut book) = Gradebook::read(Sheet::new(bytes)) else {
        let cause =
            format!("{name} is neither Canvas's gradebook export nor Moodle's grading worksheet");
        return Err(Error::new(cause).help("export it again, and leave its headings as they are"));
    };
    if let Some((student, _)) = marks.first() {
        book.check_system(name, student.layout)?;
    }
    let column = book.column(name, wanted)?;
    let matches = book.matches(marks);
    let point = if book.has_decimal_commas() { "," } else { "." };

    let mut left = LeftAlone::default();
    let mut count = 0;
    for (&(student, score), rows) in marks.iter().zip(&matches) {
        if rows.is_empty() {
            left.unmatched.push(student.label());
        }
        let Some(score) = score else {
            left.unmarked.push(student.label());
            continue;
        };
        let text = score.to_string().replace('.', point);
        for &row in rows {
            if book.sheet.text(row, column).eq_ignore_ascii_case(EXCUSED) {
                left.excused.push(student.label());
            } else if book.sheet.set(row, column, &text) {
                count += 1;
            } else {
                left.unmatched.push(student.label());
            }
        }
    }
    let matched: BTreeSet<usize> = matches.into_iter().flatten().collect();
    for &(row, _) in &book.rows {
        if !matched.contains(&row) {
            left.absent.push(book.name(row).to_owned());
        }
    }

    let mut notes = left.notes();
    if let Some(possible) = book.points_possible(column)
        && possible != max_score
    {
        notes.push(format!(
            "that column is out of {possible}, \
             but these marks are out of {max_score} and were not scaled"
        ));
    }
    let bytes = book.sheet.into_bytes();
    Ok(Filled {
        bytes,
        count,
        notes,
    })
}

impl LeftAlone {
    fn notes(self) -> Vec<String> {
        let reasons = [
            ("not found in the gradebook", self.unmatched),
            ("left alone, as they need a person", self.unmarked),
            ("left excused", self.excused),
            ("left alone, as they handed nothing in", self.absent),
        ];
        reasons
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(reason, names)| format!("{reason}: {}", names.join("; ")))
            .collect()
    }
}

/// A name's words, whatever their order, case and punctuation.
fn words(name: &str) -> BTreeSet<String> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The number that ends Moodle's `Participant 71`, in any language.
fn trailing_number(text: &str) -> Option<&str> {
    let start = text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    (start > 0 && start < text.len()).then(|| &text[start..])
}

impl Gradebook {
    /// Refuses Canvas's file for a class from Moodle, and the reverse.
    fn check_system(&self, name: &str, came_from: Layout) -> Result<()> {
        if came_from == self.system || !matches!(came_from, Layout::Canvas | Layout::Moodle) {
            return Ok(());
        }
        let system = came_from.describe();
        let cause = format!("the class came from {system}, but {name} is the other system's");
        Err(Error::new(cause).help("their ids would not match; export the same course's file"))
    }

    fn read(sheet: Sheet) -> Option<Self> {
        let headings = sheet
            .rows
            .iter()
            .take(TITLE_ROWS)
            .position(|row| row.iter().filter(|cell| !cell.text.is_empty()).count() > 2)?;
        let below = headings + 1..sheet.rows.len();
        let id_column = sheet.rows[headings]
            .iter()
            .position(|cell| cell.text.trim() == "ID");
        let id_of = |row| match id_column {
            Some(column) => Some(sheet.text(row, column)).filter(|id| !id.is_empty()),
            None => trailing_number(sheet.text(row, 0)),
        };
        let rows: Vec<(usize, String)> = below
            .filter_map(|row| Some((row, id_of(row)?.to_owned())))
            .collect();
        let system = if id_column.is_some() {
            Layout::Canvas
        } else {
            Layout::Moodle
        };
        (!rows.is_empty()).then_some(Self {
            sheet,
            system,
            headings,
            rows,
        })
    }

    fn heading(&self, column: usize) -> &str {
        self.sheet.text(self.headings, column)
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.sheet.rows[self.headings].len()
    }

    /// Under blind marking Moodle leaves the names out.
    fn name(&self, row: usize) -> &str {
        let has_names = self.system == Layout::Moodle && self.heading(1) != "Status";
        self.sheet.text(row, usize::from(has_names))
    }

    fn column(&self, file: &str, wanted: Option<&str>) -> Result<usize> {
        // Canvas heads an assignment `Homework 3 (4567)`.
        let assignment = |column| {
            self.heading(column)
                .strip_suffix(')')?
                .rsplit_once(" (")
                .filter(|(_, id)| id.parse::<u64>().is_ok())
        };
        let choices: Vec<usize> = self
            .columns()
            .filter(|&column| self.system == Layout::Moodle || assignment(column).is_some())
            .collect();
        let is_meant = |&column: &usize| match (wanted, assignment(column)) {
            (Some(wanted), Some((title, id))) => [self.heading(column), title, id]
                .iter()
                .any(|it| same_word(it, wanted.trim())),
            (Some(wanted), None) => same_word(self.heading(column), wanted.trim()),
            (None, _) => self.system == Layout::Canvas || self.heading(column) == "Grade",
        };
        let meant: Vec<usize> = choices.iter().copied().filter(is_meant).collect();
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

    /// The rows of each student. A Moodle group has one for each member.
    fn matches(&self, marks: &[(&Student, Option<f64>)]) -> Vec<Vec<usize>> {
        let by_id: HashMap<&str, usize> = self
            .rows
            .iter()
            .map(|(row, id)| (id.as_str(), *row))
            .collect();
        let mut by_words = HashMap::<(BTreeSet<String>, bool), BTreeSet<usize>>::new();
        for &(row, _) in &self.rows {
            for cell in &self.sheet.rows[row] {
                by_words
                    .entry((words(&cell.text), cell.text.trim() == self.name(row)))
                    .or_default()
                    .insert(row);
            }
        }
        let with_cell = |text: &str, is_name| {
            Vec::from_iter(
                by_words
                    .get(&(words(text), is_name))
                    .into_iter()
                    .flatten()
                    .copied(),
            )
        };

        let rows = |student: &Student| {
            let own = student.id.as_deref().and_then(|id| by_id.get(id)).copied();
            match student.layout {
                Layout::Canvas => Vec::from_iter(own),
                // A group's id is no participant's, so the name must bear the id out.
                Layout::Moodle => match own.filter(|&row| self.bears_out(row, student)) {
                    Some(row) => vec![row],
                    None => with_cell(&student.name, false),
                },
                // Other systems' ids are not this one's, but a name or a login may be.
                _ => [true, false]
                    .map(|is_name| with_cell(&student.name, is_name))
                    .into_iter()
                    .find(|rows| rows.len() == 1)
                    .unwrap_or_default(),
            }
        };
        marks.iter().map(|(student, _)| rows(student)).collect()
    }

    fn bears_out(&self, row: usize, student: &Student) -> bool {
        let name = words(&student.name);
        let is_blind = name == words(self.sheet.text(row, 0));
        let shared = name.intersection(&words(self.name(row))).count();
        is_blind || shared == name.len() || shared > 1
    }

    fn has_decimal_commas(&self) -> bool {
        let is_decimal = |text: &str| {
            text.split_once(',').is_some_and(|(whole, part)| {
                whole.parse::<u32>().is_ok() && part.len() <= 2 && part.parse::<u32>().is_ok()
            })
        };
        self.sheet
            .rows
            .iter()
            .flatten()
            .any(|cell| is_decimal(&cell.text))
    }

    fn points_possible(&self, column: usize) -> Option<f64> {
        let text = match self.system {
            Layout::Canvas => self.sheet.text(
                (0..self.sheet.rows.len())
                    .find(|&row| self.sheet.text(row, 0) == "Points Possible")?,
                column,
            ),
            _ => self.sheet.text(self.rows[0].0, column + 1),
        };
        text.replace(',', ".").parse().ok()
    }
}
