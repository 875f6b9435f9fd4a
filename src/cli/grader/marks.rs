//! The `marks` command: scores a saved class again with the marker's decisions, and writes reports, feedback or a
//! gradebook.

use crate::grader::marks::gradebook::{self, FillResult};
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
use crate::engine::text::{counted, list};
use crate::engine::verdict::{Code, Verdict};
use crate::grader::grading::{self, Grading};
use crate::grader::marks::{self, ClassEntry, Decisions, Feedback, Record, Store};
use crate::grader::student::Layout;
use crate::save;

pub fn marks(args: &args::MarksArgs) -> Result<Verdict> {
    if let Some(path) = &args.feedback {
        check_feedback_path(path)?;
    }
    let store = Store::open(&args.folder)?;
    let (entries, records): (Vec<&ClassEntry>, Vec<Record>) = store.load()?.into_iter().unzip();
    let saved_rules = store.rules().to_string_lossy().into_owned();
    let rules = load(&RulesChoice::new(
        Some(args.rules.as_ref().unwrap_or(&saved_rules)),
        &args.set.sets,
    ))?;
    let grading = grading::read(&rules)?;
    marks::check_costs(&rules, &grading)?;
    let reports = score(&store, &records, &rules, &grading)?;

    if let Some(path) = &args.feedback {
        write_feedback(path, &store, &entries, &records, &reports)?;
    }
    match (&args.gradebook, args.format) {
        (Some(path), _) => fill_gradebook(path, args.column.as_deref(), &reports)?,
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

/// Scores each saved record by the rubric and the folder's `decisions.yaml`.
fn score(
    store: &Store,
    records: &[Record],
    rules: &Rules,
    grading: &Grading,
) -> Result<Vec<Report>> {
    let students: Vec<_> = records.iter().map(|record| &record.student).collect();
    // The class may have been marked under rules with other messages, and so other codes.
    let mut codes = Code::all(rules);
    codes.extend(grading.tests.iter().map(|test| test.code().to_string()));
    codes.extend(
        marks::commonest(records)
            .iter()
            .map(|common| common.code.to_owned()),
    );
    let decisions = Decisions::read(&store.folder, &students, &codes, grading)?;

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

fn fill_gradebook(path: &Path, column: Option<&str>, reports: &[Report]) -> Result<()> {
    let marks = Vec::from_iter(reports.iter().filter_map(|report| report.mark.as_ref()));
    let bytes = disk::read(path, "a gradebook", limits::LOG_BYTES)?;
    let filled = gradebook::fill(&path.display().to_string(), bytes, column, &marks)?;
    output::print_bytes(&filled.bytes)?;

    let count = |is_it: fn(&FillResult) -> bool| {
        filled.results.iter().filter(|result| is_it(result)).count()
    };
    output::note(&format!(
        "filled in {}; {} changed from another, {} left alone, {} not in the sheet",
        counted(
            count(|result| *result == FillResult::Filled),
            "mark",
            "marks"
        ),
        count(|result| matches!(result, FillResult::Changed { .. })),
        count(|result| matches!(result, FillResult::LeftAlone(_))),
        count(|result| *result == FillResult::NotInTheSheet),
    ));
    if let Some(out_of) = filled.scaled_to {
        output::note(&format!(
            "the column is out of {out_of}, so the marks were scaled to that"
        ));
    }
    for (mark, result) in marks.iter().zip(&filled.results) {
        let student = mark.student.label();
        match result {
            FillResult::Filled => {}
            FillResult::Changed { from, to } => {
                output::note(&format!("{student}: changed from {from} to {to}"))
            }
            FillResult::LeftAlone(why) => output::note(&format!("{student}: left alone: {why}")),
            FillResult::NotInTheSheet => output::note(&format!("{student}: not in the sheet")),
        }
    }
    if !filled.zeros_for_moodle.is_empty() {
        let names = list(&filled.zeros_for_moodle, "and");
        output::note(&format!(
            "Moodle's import may skip a mark of 0, so check afterwards that it was entered for {names}"
        ));
    }
    for (name, why) in &filled.other_rows {
        output::note(&format!("the row of {name} was left alone: {why}"));
    }
    Ok(())
}

fn check_feedback_path(path: &Path) -> Result<()> {
    if !disk::has_extension(path, &["zip"]) {
        return Err(Error::new(format!(
            "--feedback writes a zip, but {} is not named so",
            path.display()
        ))
        .help("name it FILE.zip"));
    } else if path.exists() && !feedback::is_feedback_zip(path) {
        return Err(Error::new(format!(
            "{} exists, and holds more than feedback",
            path.display()
        ))
        .help("give --feedback a new name"));
    }
    Ok(())
}

/// Writes a zip of every student's feedback. A file that the marker has edited is used if its first line still gives
/// the right score, and is an error otherwise.
fn write_feedback(
    path: &Path,
    store: &Store,
    entries: &[&ClassEntry],
    records: &[Record],
    reports: &[Report],
) -> Result<()> {
    let mut files = Vec::new();
    for ((entry, record), report) in entries.iter().zip(records).zip(reports) {
        let student = record.student.label();
        let reply_path = match record.student.layout {
            Layout::Canvas | Layout::Moodle => record.student.reply_path.clone(),
            _ => Some(format!("{}/feedback.txt", entry.folder)),
        };
        let ours = feedback::feedback(report);
        match (&report.error, reply_path, store.feedback(entry, record)) {
            (Some(error), ..) => {
                output::note(&format!("no feedback for {student}: {}", error.cause()))
            }
            (_, None, _) => output::note(&format!(
                "no feedback for {student}: their system cannot take it back in a zip"
            )),
            (_, Some(reply_path), Feedback::AsWritten) => files.push((
                reply_path,
                feedback::pack(&ours, record.student.reply_form)?,
            )),
            (_, Some(reply_path), Feedback::Edited(text))
                if text.lines().next() == ours.lines().next() =>
            {
                files.push((
                    reply_path,
                    feedback::pack(&text, record.student.reply_form)?,
                ))
            }
            (_, Some(_), Feedback::Edited(_)) => {
                let cause = format!(
                    "the feedback for {student} has been edited, and does not open with their score"
                );
                let file = store.folder.join(&entry.folder).join("feedback.txt");
                return Err(Error::new(cause).help(format!(
                    "start {} with `{}`, or delete it",
                    file.display(),
                    ours.lines().next().unwrap_or_default()
                )));
            }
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
