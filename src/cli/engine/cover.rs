//! `rules cover`: writes a folder of logs and transcripts to hand out as tests.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::analysis::cover::{self, PlannedGame, Suite, Table};
use crate::analysis::explore::Survey;
use crate::cli::args::Format;
use crate::cli::load;
use crate::cli::output::{self, one_line};
use crate::disk::Disk;
use crate::engine::error::{Result, Source};
use crate::engine::game::Game;
use crate::engine::host::{self, Host};
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::{self, RulesChoice, relative_path};
use crate::engine::text::{argument, counted};
use crate::save;

/// The name of the copy of the rules that is written beside the logs.
const COVER_RULES: &str = "cover-rules.yaml";
/// The copy's first line is this, and then the path of the original.
const COPY_OF: &str = "# A copy of ";

/// What was written. `planted` counts the mistakes that mutation testing put into the rules, and `caught` those that
/// the logs detect.
#[derive(Serialize)]
struct Summary {
    logs: usize,
    planted: usize,
    caught: usize,
    uncaught: Vec<String>,
    steerable: bool,
    /// Why programs cannot be steered, if they cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    why_not_steerable: Option<String>,
    unreached: Vec<String>,
}

pub fn write(choice: &RulesChoice, folder: &Path, format: Format) -> Result<()> {
    let rules = load(choice)?;
    let mut game = Game::new(&rules)?;
    let survey = Survey::new(&mut game)?;
    let tables = Table::all(&rules)?;
    let Suite {
        mut games,
        unreached,
        mutation,
    } = cover::suite(&tables, &survey, &|_| true)?;
    for start in cover::with_unusual_answers(&mut game, &games)? {
        games.push(cover::shortest_ending(&mut game, start, &|_| true)?);
    }
    write_logs(choice, &mut game, &games, folder)?;
    let why_not_steerable = cover::die_probes(&mut game, &tables)?.err();
    let summary = Summary {
        logs: games.len(),
        planted: mutation.caught + mutation.uncaught.len(),
        caught: mutation.caught,
        uncaught: mutation.uncaught,
        steerable: why_not_steerable.is_none(),
        why_not_steerable,
        unreached,
    };
    if format == Format::Json {
        return output::json(&summary);
    }
    print_summary(&summary, folder);
    Ok(())
}

fn print_summary(summary: &Summary, folder: &Path) {
    let Summary {
        logs,
        planted,
        caught,
        ..
    } = *summary;
    output::note(&format!(
        "wrote {} with transcripts to {}",
        counted(logs, "log", "logs"),
        folder.display()
    ));
    output::note(&format!(
        "they catch {caught} of {} planted in the rules",
        counted(planted, "mistake", "mistakes")
    ));
    for mistake in &summary.uncaught {
        output::note(&format!("no game was found that catches {mistake}"));
    }
    if !summary.uncaught.is_empty() {
        output::note("a change that is not caught may be one that alters no game");
    }
    for unreached in &summary.unreached {
        output::note(unreached);
    }
    output::note(&match &summary.why_not_steerable {
        None => {
            "programs can be steered under these rules, so `cherryo grade` can mark them".to_owned()
        }
        Some(why) => format!(
            "warning: programs cannot be steered under these rules, so `cherryo grade` will leave them to a person: {why}"
        ),
    });
}

fn write_logs(
    choice: &RulesChoice,
    game: &mut Game,
    games: &[PlannedGame],
    folder: &Path,
) -> Result<()> {
    save::make_folder(folder)?;

    // With its own copy of any rules that are not built in, the folder can be handed out alone.
    let mut files = Vec::new();
    let mut named = choice.clone();
    if choice.uses_files() {
        let original = choice.seen_from(&folder.join(COVER_RULES), &Disk).name;
        let copy = format!(
            "{COPY_OF}{}\n{}",
            one_line(&original),
            rules::show(&game.rules.raw)?
        );
        files.push((folder.join(COVER_RULES), copy));
        named = RulesChoice::new(Some(COVER_RULES), &[]);
    }
    for (planned, number) in games.iter().zip(1..) {
        let path = folder.join(format!("cover-{number:02}.yaml"));
        let text = planned.log(game, &named)?;
        let log = Log::parse(&Source::new(path.display(), &text), folder)?;
        let mut transcript = String::new();
        Replay::new(game, &log, &Overrides::default())?.run(&mut transcript)?;
        files.push((path.with_extension("txt"), transcript));
        files.push((path, text));
    }
    save::create_all(&files)
}

/// Prints a note if the logs among `paths` use a copy of a rules file, since an edit to the original would not affect
/// them.
pub fn note_copied_rules(paths: &[PathBuf]) {
    let folder_of = |path: &PathBuf| {
        if path.is_dir() {
            path.clone()
        } else {
            host::folder(path).to_owned()
        }
    };
    let mut folders = Vec::from_iter(paths.iter().map(folder_of));
    folders.dedup();
    for folder in folders {
        let path = folder.join(COVER_RULES);
        let Ok(copy) = Disk.read_source(&path, "", limits::RULES_BYTES) else {
            continue;
        };
        let first_line = copy.text.lines().next().unwrap_or_default();
        let original = match first_line
            .strip_prefix(COPY_OF)
            .map(|name| folder.join(name))
        {
            Some(original) if original.exists() => relative_path(&original, Path::new("."), &Disk),
            // The original is missing, as it is for a student who was handed the folder, so no note is needed.
            Some(_) => continue,
            None => "FILE".to_owned(),
        };
        output::note(&format!(
            "these logs follow {}, which is a copy; to review them under the file itself: cherryo verify {} --rules {} --review",
            path.display(),
            argument(folder.display()),
            argument(original)
        ));
    }
}
