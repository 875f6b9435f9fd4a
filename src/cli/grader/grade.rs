//! The `grade` command: builds, plays and marks each submission, and reports the marks.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use super::feedback::feedback;
use super::keep::MarksSaver;
use super::program::{self, CANNOT_CONFINE};

use crate::cli::args::{self, Format};
use crate::cli::executor::TerminalExecutor;
use crate::cli::report::{self, Report};
use crate::cli::{load, output};
use crate::engine::error::{Error, Result};
use crate::engine::rules::RulesChoice;
use crate::engine::text::{argument, counted};
use crate::engine::verdict::Verdict;
use crate::grader::build::BuildOptions;
use crate::grader::grade::{Grader, TestPlan};
use crate::grader::grading;
use crate::grader::intake::{self, Submission};
use crate::grader::marks::{self, Options, Record};
use crate::grader::program::confine::Confinement;
use crate::grader::student::Student;

pub fn grade(args: &args::GradeArgs) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let mut saver = MarksSaver::open(args)?;
    let (choice, known_as) = saver.rules(&overrides)?;
    let rules = load(&choice)?;
    let grading = grading::read(&rules)?;
    marks::check_costs(&rules, &grading)?;
    let build_options = program::build_options(&args.build, &grading)?;
    check_safety(args, &build_options)?;
    let submissions = submissions(args)?;
    let is_wanted = wanted(args, &submissions)?;
    if args.format == Format::Gradescope
        && is_wanted.iter().filter(|&&is_wanted| is_wanted).count() > 1
    {
        return Err(Error::new("Gradescope's format holds one submission")
            .help("for a class, use --format csv"));
    }

    let options = Options {
        rules: rules_flags(&known_as),
        build: program::build_flags(&args.build),
    };
    let bases = bases(args, &options, &submissions, &is_wanted);
    let report = |record: &Record| {
        Report::of_mark(
            &record.input,
            marks::mark(record, &grading, &Default::default()),
        )
    };
    let mut reports = saver.begin(&choice, &known_as, &submissions, &bases, report)?;
    let places = Vec::from_iter(
        (0..submissions.len()).filter(|&place| is_wanted[place] && reports[place].is_none()),
    );

    let kinds = Vec::from_iter(overrides.players.iter().map(|player| player.kind));
    let job = Grader {
        plan: TestPlan::new(&rules, &kinds)?.into(),
        choice: &known_as,
        level: args.level,
        time: args.build.time(),
    };
    let finish = |index: usize, outcome, sources| {
        let Submission { input, student, .. } = &submissions[places[index]];
        let confined = build_options.sandbox.confinement.is_confined();
        let mut record = Record {
            sources,
            confined,
            options: options.clone(),
            ..Record::not_yet_marked(input, student).with(outcome)
        };
        let report = report(&record);
        record.feedback = Some(feedback(&report));
        saver.save(places[index], record).map(|()| report)
    };
    let to_mark = Vec::from_iter(places.iter().map(|&place| &submissions[place]));
    let marked = program::until_interrupted(|| {
        job.all(
            &to_mark,
            &build_options,
            args.jobs.count(),
            &TerminalExecutor::on_every_core(),
            finish,
        )
    })?;
    for (&place, report) in places.iter().zip(marked) {
        reports[place] = Some(report);
    }

    let reports = Vec::from_iter(reports.into_iter().flatten());
    let verdict = report::print("grade", &reports, args.format)?;
    suggest_keep(args, &reports);
    Ok(verdict)
}

/// Suggests `--keep` if a text report refers to games that were not saved.
fn suggest_keep(args: &args::GradeArgs, reports: &[Report]) {
    let mut findings = reports.iter().flat_map(|report| &report.findings);
    let cites_games = findings.any(|finding| finding.file.is_some());
    if args.keep.is_none() && args.format == Format::Text && cites_games {
        output::note("add `--keep DIR` to save the feedback and the games that it points to");
    }
}

/// Returns the `--rules` and `--set` options that select `choice`, as a student would type them.
fn rules_flags(choice: &RulesChoice) -> String {
    let is_default = choice.name == RulesChoice::new(None, &[]).name;
    let mut flags = String::new();
    if !is_default {
        flags += &format!(" --rules {}", argument(&choice.name));
    }
    for set in &choice.sets {
        flags += &format!(" --set {}", argument(set.spelling()));
    }
    flags
}

/// Refuses to let one student's code reach the marker's files or another student's.
fn check_safety(args: &args::GradeArgs, build_options: &BuildOptions) -> Result<()> {
    let is_many = args.class.is_some() || args.submissions.len() > 1;
    let confinement = &build_options.sandbox.confinement;
    let is_unavailable = matches!(confinement, Confinement::Unavailable);
    if is_unavailable && is_many && args.format != Format::Gradescope {
        return Err(Error::new(CANNOT_CONFINE)
            .help("in a throwaway machine or container, go on with --unconfined"));
    }
    program::note_if_unconfined(build_options);
    for private in args.class.iter().chain(&args.keep) {
        if let Some(with) = args
            .build
            .with
            .as_ref()
            .filter(|with| is_within(private, with))
        {
            let cause = format!(
                "--with {} would copy {} into every submission",
                with.display(),
                private.display()
            );
            return Err(
                Error::new(cause).help("put the files that students need in a folder of their own")
            );
        }
        if confinement.is_confined() && confinement.allows(private) {
            output::note(&format!(
                "every submission can read {}; move it, or --allow less",
                private.display()
            ));
        }
    }
    Ok(())
}

/// Whether `path` is `folder`, or lies or would lie in it.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let real = absolute
        .ancestors()
        .find_map(|ancestor| ancestor.canonicalize().ok());
    real.zip(folder.canonicalize().ok())
        .is_some_and(|(path, folder)| path.starts_with(folder))
}

fn submissions(args: &args::GradeArgs) -> Result<Vec<Submission>> {
    let Some(download) = &args.class else {
        return Ok(args
            .submissions
            .iter()
            .map(|path| Submission::new(path))
            .collect());
    };
    let class = intake::class(download)?;
    let students = counted(class.submissions.len(), "student", "students");
    output::note(&format!(
        "read {} as {}: {students}",
        download.display(),
        class.layout.describe()
    ));
    Ok(class.submissions)
}

/// Returns whether each submission is to be marked. All are, unless `--only` names some students.
fn wanted(args: &args::GradeArgs, submissions: &[Submission]) -> Result<Vec<bool>> {
    let students = Vec::from_iter(submissions.iter().map(|submission| &submission.student));
    let mut is_wanted = vec![args.only.is_empty(); students.len()];
    for list in &args.only {
        // A name may have a comma of its own.
        let is_one_name = !Student::find(&students, list).is_empty();
        for who in list.split(|c| c == ',' && !is_one_name) {
            let places = Student::find(&students, who);
            if places.is_empty() {
                return Err(Student::unknown(&students, who));
            }
            places.into_iter().for_each(|place| is_wanted[place] = true);
        }
    }
    Ok(is_wanted)
}

/// Returns the basis of each wanted submission: a hash of its files and of the options that affect its mark. A saved
/// mark with another basis is out of date. Without `--keep` nothing is saved, so the submission's files are not hashed.
fn bases(
    args: &args::GradeArgs,
    options: &Options,
    submissions: &[Submission],
    is_wanted: &[bool],
) -> Vec<Option<u64>> {
    let mut shared = DefaultHasher::new();
    (
        &options.build,
        args.level.map(|level| level as u8),
        args.build.seconds,
        &args.build.allow,
        args.build.unconfined,
        &args.game.players,
    )
        .hash(&mut shared);
    if let Some(with) = &args.build.with {
        Submission::new(with).hash_files(&mut shared);
    }
    let basis = |submission: &Submission| {
        let mut hasher = shared.clone();
        if args.keep.is_some() {
            submission.hash_files(&mut hasher);
        }
        hasher.finish()
    };
    submissions
        .iter()
        .zip(is_wanted)
        .map(|(submission, is_wanted)| is_wanted.then(|| basis(submission)))
        .collect()
}
