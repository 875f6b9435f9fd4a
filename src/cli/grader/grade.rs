//! `grade`.

use std::time::Duration;

use super::feedback::feedback;
use super::program;
use crate::analysis::cover;
use crate::cli::args::{self, Format};
use crate::cli::crew::TerminalCrew;
use crate::cli::load;
use crate::cli::output;
use crate::cli::report;
use crate::cli::report::Report;
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::rules;
use crate::engine::text::counted;
use crate::engine::verdict::Verdict;
use crate::grader::grade::Grade;
use crate::grader::grading;
use crate::grader::intake::{self, Submission};
use crate::grader::marks::{self, Decisions, Record, Store};
use crate::grader::student::Student;

pub fn grade(args: &args::Grade) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let choice = overrides.choice();
    let rules = load(&choice)?;
    let grading = grading::read(&rules)?;
    marks::check_costs(&rules, &grading)?;
    let recipe = program::recipe(&args.build)?;
    let (submissions, folders) = chosen(args)?;
    if args.format == Format::Gradescope && submissions.len() > 1 {
        return Err(Error::new("Gradescope's format holds one submission")
            .help("for a class, use --format csv"));
    }
    let store = args.keep.as_deref().map(Store::at);
    if let Some(store) = &store {
        store.begin(&rules::show(&choice.merge_seated(&Disk)?)?)?;
    }

    let mix: Vec<_> = overrides.players.iter().map(|player| player.kind).collect();
    let mixes = if mix.is_empty() {
        cover::mixes(&rules)
    } else {
        vec![mix]
    };
    let job = Grade {
        rules: &rules,
        choice: &choice,
        level: args.level,
        mixes,
        time: Duration::from_secs(args.seconds),
    };
    let keep = |index: usize, outcome, sources| {
        let Submission { input, student, .. } = &submissions[index];
        let mut record = Record::new(input, student, outcome, sources);
        let report = Report::of_mark(input, marks::mark(&record, &grading, &Default::default()));
        if let Some(store) = &store {
            if store.has(&folders[index]) {
                record.regraded_under = Decisions::score_given(&store.decisions(), student);
            }
            store.save(&folders[index], &record, &feedback(&report))?;
        }
        Ok(report)
    };
    let jobs = args.jobs.count();
    let mark_all = || {
        job.all(
            &submissions,
            &recipe,
            jobs,
            &TerminalCrew::on_every_core(),
            keep,
        )
    };
    let reports: Vec<Report> = program::until_interrupted(mark_all)?;

    let verdict = report::print("grade", &reports, args.format)?;
    let cites_games = reports
        .iter()
        .flat_map(|report| &report.findings)
        .any(|finding| finding.file.is_some());
    if store.is_none() && args.format == Format::Text && cites_games {
        output::note("add `--keep DIR` to save the feedback and the games that it points to");
    }
    Ok(verdict)
}

/// The submissions to mark, each with the name of its folder under `--keep`.
fn chosen(args: &args::Grade) -> Result<(Vec<Submission>, Vec<String>)> {
    let submissions = match &args.class {
        Some(download) => {
            let class = intake::class(download)?;
            let students = counted(class.submissions.len(), "student", "students");
            output::note(&format!(
                "read {} as {}: {students}",
                download.display(),
                class.layout.describe()
            ));
            class.submissions
        }
        None => args
            .submissions
            .iter()
            .map(|path| Submission::new(path))
            .collect(),
    };
    let students = submissions.iter().map(|submission| &submission.student);
    let folders = marks::folder_names(students.clone());

    let mut is_wanted = vec![args.only.is_empty(); submissions.len()];
    for list in &args.only {
        // A name may have a comma of its own.
        let is_one_name = !Student::find(students.clone(), list).is_empty();
        for who in if is_one_name {
            vec![list.as_str()]
        } else {
            list.split(',').collect()
        } {
            let places = Student::find(students.clone(), who);
            if places.is_empty() {
                return Err(Student::unknown(students, who));
            }
            places.into_iter().for_each(|place| is_wanted[place] = true);
        }
    }
    let all = submissions.into_iter().zip(folders).zip(is_wanted);
    Ok(all
        .filter_map(|(student, is_wanted)| is_wanted.then_some(student))
        .unzip())
}
