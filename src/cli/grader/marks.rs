//! `marks`.

use std::path::Path;

use super::{class, feedback, html};
use crate::cli::args::{self, Format};
use crate::cli::load;
use crate::cli::output;
use crate::cli::report;
use crate::cli::report::Report;
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::rules::{Rules, RulesChoice};
use crate::engine::text::counted;
use crate::engine::verdict::{Code, Verdict};
use crate::grader::grading::{self, Grading};
use crate::grader::marks::{self, Decisions, Record, Store};
use crate::grader::student::Layout;
use crate::save;

pub fn marks(args: &args::Marks) -> Result<Verdict> {
    if let Some(path) = args
        .feedback
        .as_deref()
        .filter(|path| !disk::has_extension(path, &["zip"]))
    {
        return Err(Error::new(format!(
            "--feedback writes a zip, but {} is not named so",
            path.display()
        ))
        .help("name it FILE.zip"));
    }
    let store = Store::at(&args.folder);
    let (folders, records): (Vec<String>, Vec<Record>) = store.load()?.into_iter().unzip();
    let saved_rules = store.rules().to_string_lossy().into_owned();
    let rules = load(&RulesChoice::new(
        Some(args.rules.as_ref().unwrap_or(&saved_rules)),
        &args.set.sets,
    ))?;
    let grading = grading::read(&rules)?;
    marks::check_costs(&rules, &grading)?;
    let reports = score(&store, &records, &rules, &grading)?;

    if let Some(path) = &args.feedback {
        write_feedback(path, &folders, &records, &reports)?;
    }
    match (&args.gradebook, args.format) {
        (Some(path), _) => fill_gradebook(path, args.column.as_deref(), &records, &reports)?,
        (None, Format::Text) => {
            output::print(&class::overview(&reports, &marks::commonest(&records)))?
        }
        (None, Format::Html) => output::print_bytes(
            html::page(&records, &reports, &marks::commonest(&records))?.as_bytes(),
        )?,
        (None, format) => return report::print("marks", &reports, format),
    }
    Ok(report::worst(&reports))
}

fn score(
    store: &Store,
    records: &[Record],
    rules: &Rules,
    grading: &Grading,
) -> Result<Vec<Report>> {
    let students: Vec<_> = records.iter().map(|record| &record.student).collect();
    // The class may have been marked under rules with other messages, and so other codes.
    let mut codes = Code::all(rules);
    codes.extend(
        marks::commonest(records)
            .iter()
            .map(|common| common.code.to_owned()),
    );
    let decisions = Decisions::read(&store.decisions(), &students, &codes)?;

    let mut reports = Vec::new();
    for (place, record) in records.iter().enumerate() {
        let decision = decisions.for_student(place, &record.student);
        if let Some(score) = decision
            .score
            .filter(|&score| record.regraded_under == Some(score))
        {
            let unaided = marks::mark(record, grading, &Default::default()).score();
            let now = unaided.map_or("no score".to_owned(), |score| score.to_string());
            output::note(&format!(
                "{} has been regraded since the override of {score} was written; it still stands, and the checks now give {now}",
                record.student.label(),
            ));
        }
        reports.push(Report::of_mark(
            &record.input,
            marks::mark(record, grading, &decision),
        ));
    }
    Ok(reports)
}

fn fill_gradebook(
    path: &Path,
    column: Option<&str>,
    records: &[Record],
    reports: &[Report],
) -> Result<()> {
    let all_marks = reports.iter().filter_map(|report| report.mark.as_ref());
    let max_score = all_marks.clone().next().map_or(0.0, |mark| mark.max_score);
    let scores: Vec<_> = records
        .iter()
        .zip(all_marks)
        .map(|(record, mark)| (&record.student, mark.score()))
        .collect();
    let bytes = disk::read(path, "a gradebook", limits::LOG_BYTES)?;
    let filled = marks::fill_gradebook(
        &path.display().to_string(),
        bytes,
        column,
        &scores,
        max_score,
    )?;
    output::print_bytes(&filled.bytes)?;
    output::note(&format!(
        "filled in {}",
        counted(filled.count, "mark", "marks")
    ));
    filled.notes.iter().for_each(|note| output::note(note));
    Ok(())
}

fn write_feedback(
    path: &Path,
    folders: &[String],
    records: &[Record],
    reports: &[Report],
) -> Result<()> {
    let mut files = Vec::new();
    for ((folder, record), report) in folders.iter().zip(records).zip(reports) {
        let student = &record.student;
        let reply_path = match student.layout {
            Layout::Canvas | Layout::Moodle => student.reply_path.clone(),
            _ => Some(format!("{folder}/feedback.txt")),
        };
        match reply_path {
            _ if report.error.is_some() => output::note(&format!(
                "no feedback for {}, who needs a person",
                student.label()
            )),
            Some(reply_path) => files.push((reply_path, feedback::feedback(report))),
            None => output::note(&format!(
                "no feedback for {}: their system cannot take it back in a zip",
                student.label()
            )),
        }
    }
    save::replace(path, feedback::zip(&files)?)?;
    output::note(&format!(
        "wrote {}, with feedback for {}",
        path.display(),
        counted(files.len(), "student", "students")
    ));
    Ok(())
}
