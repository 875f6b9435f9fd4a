//! Fills the marks into Canvas's gradebook export or Moodle's grading worksheet.

mod book;
mod matching;
mod sheet;

use std::collections::HashSet;

use super::Mark;
use super::score::hundredths;
use crate::engine::error::Result;
use crate::grader::student::Layout;
use book::Gradebook;

pub struct FilledGradebook {
    pub bytes: Vec<u8>,
    /// One for each mark.
    pub results: Vec<FillResult>,
    /// The name in each row that got no mark and that `results` does not account for, and why it got none.
    pub other_rows: Vec<(String, &'static str)>,
    /// What the column is out of, if the marks had to be scaled to it.
    pub scaled_to: Option<f64>,
    /// The name in each row that has a 0 for Moodle, whose import may take a 0 for an empty cell.
    pub zeros_for_moodle: Vec<String>,
}

/// What became of one student's mark.
#[derive(Clone, Debug, PartialEq)]
pub enum FillResult {
    Filled,
    Changed { from: String, to: String },
    LeftAlone(&'static str),
    NotInTheSheet,
}

/// Fills `marks` into the file called `name`. `column` is the marker's name for the column to fill.
pub fn fill(
    name: &str,
    bytes: Vec<u8>,
    column: Option<&str>,
    marks: &[&Mark],
) -> Result<FilledGradebook> {
    let students = Vec::from_iter(marks.iter().map(|mark| &mark.student));
    let mut book = Gradebook::read(
        name,
        bytes,
        column,
        students.first().map(|student| student.layout),
    )?;
    let matches = matching::rows_of(&book, &students);

    let mut filled = FilledGradebook {
        bytes: Vec::new(),
        results: Vec::new(),
        other_rows: Vec::new(),
        scaled_to: None,
        zeros_for_moodle: Vec::new(),
    };
    for (mark, found) in marks.iter().zip(&matches) {
        let result = match (mark.score(), mark.unscored_reason()) {
            _ if found.rows.is_empty() => FillResult::NotInTheSheet,
            _ if !found.is_certain => FillResult::LeftAlone("more than one student or row fits"),
            (Some(score), _) => filled.enter(
                &mut book,
                &found.rows,
                score / mark.max_score,
                mark.max_score,
            ),
            (None, wait) => FillResult::LeftAlone(wait.map_or("", |(wait, _)| wait)),
        };
        filled.results.push(result);
    }
    let claimed: HashSet<usize> = matches.into_iter().flat_map(|found| found.rows).collect();
    for &(row, _) in book.rows.iter().filter(|(row, _)| !claimed.contains(row)) {
        filled
            .other_rows
            .push((book.name(row).to_owned(), "no submission is theirs"));
    }
    filled.bytes = book.sheet.into_bytes();
    Ok(filled)
}

impl FilledGradebook {
    /// Writes one mark into `rows`. There are several rows when the mark is a group's.
    fn enter(
        &mut self,
        book: &mut Gradebook,
        rows: &[usize],
        share: f64,
        max_score: f64,
    ) -> FillResult {
        let (writable, unwritable): (Vec<usize>, Vec<usize>) = rows
            .iter()
            .partition(|&&row| book.why_unwritable(row).is_none());
        let unwritable = unwritable
            .into_iter()
            .filter_map(|row| Some((book.name(row).to_owned(), book.why_unwritable(row)?)));
        let unwritable: Vec<_> = unwritable.collect();
        if writable.is_empty()
            && let Some(&(_, why)) = unwritable.first()
        {
            return FillResult::LeftAlone(why);
        }
        self.other_rows.extend(unwritable);

        let mut result = FillResult::Filled;
        for row in writable {
            let out_of = book.out_of(row).unwrap_or(max_score);
            if out_of != max_score {
                self.scaled_to.get_or_insert(out_of);
            }
            // If `max_score` is 0 then `share` is NaN, which `min` turns into full marks.
            let points = hundredths(share.min(1.0) * out_of);
            let from = book.cell(row).to_owned();
            if book::number(&from) != Some(points) {
                let to = book.write(row, points);
                if points == 0.0 && book.system == Layout::Moodle {
                    self.zeros_for_moodle.push(book.name(row).to_owned());
                }
                if book::number(&from).is_some() {
                    result = FillResult::Changed { from, to };
                }
            }
        }
        result
    }
}
