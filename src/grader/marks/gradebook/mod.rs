//! Fills the marks into Canvas's gradebook export or Moodle's grading worksheet.

mod book;
mod matching;
mod sheet;

use std::collections::HashSet;

use super::Mark;
use super::score::hundredths;
use crate::engine::error::Result;
use crate::grader::student::Layout;
use book::Book;

pub struct Filled {
    pub bytes: Vec<u8>,
    /// One for each mark.
    pub fates: Vec<Fate>,
    /// The name in each row that got no mark and that no fate accounts for, and why it got none.
    pub other_rows: Vec<(String, &'static str)>,
    /// What the column is out of, if the marks had to be scaled to it.
    pub scaled_to: Option<f64>,
    /// The name in each row that has a 0 for Moodle, whose import may take a 0 for an empty cell.
    pub zeros_for_moodle: Vec<String>,
}

/// What became of one student's mark.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Filled,
    Changed { from: String, to: String },
    LeftAlone(&'static str),
    NotInTheSheet,
}

/// `name` is the file's, and `column` is the marker's word for the column to fill.
pub fn fill(name: &str, bytes: Vec<u8>, column: Option<&str>, marks: &[&Mark]) -> Result<Filled> {
    let students = Vec::from_iter(marks.iter().map(|mark| &mark.student));
    let mut book = Book::read(
        name,
        bytes,
        column,
        students.first().map(|student| student.layout),
    )?;
    let matches = matching::rows_of(&book, &students);

    let mut filled = Filled {
        bytes: Vec::new(),
        fates: Vec::new(),
        other_rows: Vec::new(),
        scaled_to: None,
        zeros_for_moodle: Vec::new(),
    };
    for (mark, found) in marks.iter().zip(&matches) {
        let fate = match (mark.score(), mark.wait()) {
            _ if found.rows.is_empty() => Fate::NotInTheSheet,
            _ if !found.is_certain => Fate::LeftAlone("more than one student or row fits"),
            (Some(score), _) => filled.enter(
                &mut book,
                &found.rows,
                score / mark.max_score,
                mark.max_score,
            ),
            (None, wait) => Fate::LeftAlone(wait.map_or("", |(wait, _)| wait)),
        };
        filled.fates.push(fate);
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

impl Filled {
    /// A group has a row for each member.
    fn enter(&mut self, book: &mut Book, rows: &[usize], share: f64, max_score: f64) -> Fate {
        let (open, shut): (Vec<usize>, Vec<usize>) =
            rows.iter().partition(|&&row| book.why_shut(row).is_none());
        let shut = shut
            .into_iter()
            .filter_map(|row| Some((book.name(row).to_owned(), book.why_shut(row)?)));
        let shut: Vec<_> = shut.collect();
        if let Some(&(_, why)) = shut.first().filter(|_| open.is_empty()) {
            return Fate::LeftAlone(why);
        }
        self.other_rows.extend(shut);

        let mut fate = Fate::Filled;
        for row in open {
            let out_of = book.out_of(row).unwrap_or(max_score);
            self.scaled_to = self.scaled_to.or((out_of != max_score).then_some(out_of));
            // Marks out of nothing are all full.
            let points = hundredths(share.min(1.0) * out_of);
            let from = book.cell(row).to_owned();
            if book::number(&from) != Some(points) {
                let to = book.write(row, points);
                if points == 0.0 && book.system == Layout::Moodle {
                    self.zeros_for_moodle.push(book.name(row).to_owned());
                }
                if book::number(&from).is_some() {
                    fate = Fate::Changed { from, to };
                }
            }
        }
        fate
    }
}
