//! `grade`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::Duration;

use super::args::{self, Format};
use super::{INTERRUPTED, output, report};
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::base::text::{is_unprintable, shorten};
use crate::grade::{self, Grade, Recipe, Submission};
use crate::verdict::{Report, Verdict};

pub fn grade(args: &args::Grade) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let rules = overrides.choice().load()?;
    let submissions = match &args.class {
        Some(download) => grade::class(download)?,
        None => args
            .submissions
            .iter()
            .map(|path| Submission::new(path))
            .collect(),
    };
    if args.format == Format::Gradescope && submissions.len() > 1 {
        return Err(Error::new("Gradescope's format holds one submission")
            .help("for a class, use --format csv"));
    }
    let recipe = recipe(args)?;
    args.keep.iter().try_for_each(|keep| {
        fs::create_dir_all(keep).map_err(|cause| file::cannot_write(keep, &cause))
    })?;
    ctrlc::set_handler(grade::interrupt)
        .map_err(|cause| Error::new(format!("cannot catch Ctrl-C: {cause}")))?;

    let (progress, folders) = (output::Bar::new(), folder_names(&submissions));
    let humans = (!overrides.players.is_empty())
        .then(|| overrides.players.iter().map(|seat| seat.human).collect());
    let (time, jobs) = (Duration::from_secs(args.seconds), args.jobs.count());
    let job = Grade {
        rules: &rules,
        level: args.level,
        recipe,
        humans,
        time,
        jobs,
        progress: &progress,
    };
    let reports = job.all(&submissions, |number, report, games| {
        args.keep
            .iter()
            .try_for_each(|root| keep(&root.join(&folders[number]), report, games))
    });
    drop(progress);
    if grade::is_interrupted() {
        output::note("stopped; no program is left running");
        std::process::exit(INTERRUPTED);
    }
    let reports = reports?;
    let verdict = report::print("grade", &reports, args.format)?;
    if args.keep.is_none()
        && args.format == Format::Text
        && reports
            .iter()
            .flat_map(|report| &report.findings)
            .any(|finding| finding.file.is_some())
    {
        output::note("add `--keep DIR` to save the feedback and the games that it points to");
    }
    Ok(verdict)
}

fn recipe(args: &args::Grade) -> Result<Recipe> {
    if let Some(with) = &args.with {
        fs::read_dir(with).map_err(|cause| file::cannot_read(with, &cause))?;
    }
    let words = |command: &String| {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        words.ok_or_else(|| {
            Error::new("--run is empty or has an unclosed quote")
                .help("write it as in `--run 'python3 {}'`")
        })
    };
    Ok(Recipe {
        build: args.build.clone(),
        with: args.with.clone(),
        run: args.run.as_ref().map(words).transpose()?,
    })
}

/// A plain, distinct folder name for each student.
fn folder_names(submissions: &[Submission]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |submission: &Submission| {
        let whole = [shorten(&submission.mark.student, 50)]
            .into_iter()
            .chain(submission.mark.id.as_deref().map(|id| shorten(id, 20)))
            .collect::<Vec<_>>()
            .join("_");
        let plain = whole
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_")
            .replace("_-", "_");
        let plain = Some(plain.trim_start_matches(['-', '_']))
            .filter(|plain| !plain.is_empty())
            .unwrap_or("student");
        let mut names = (1..).map(|copy| {
            if copy == 1 {
                plain.to_owned()
            } else {
                format!("{plain}-{copy}")
            }
        });
        names
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    submissions.iter().map(name).collect()
}

fn keep(folder: &Path, report: &Report, games: &[String]) -> Result<()> {
    let write = |name: &str, text: &str| {
        fs::write(folder.join(name), text)
            .map_err(|cause| file::cannot_write(&folder.join(name), &cause))
    };
    fs::create_dir_all(folder).map_err(|cause| file::cannot_write(folder, &cause))?;
    write("feedback.txt", &report::feedback(report))?;
    let inert =
        |text: &str| text.replace(|c| c != '\n' && c != '\t' && is_unprintable(c), "\u{fffd}");
    games
        .iter()
        .zip(1..)
        .try_for_each(|(text, number)| write(&format!("game-{number}.txt"), &inert(text)))
}
