//! `play` and `replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::console::TerminalConsole;
use super::{INTERRUPTED, args, output};
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::base::text::argument;
use crate::game::{Chance, Game};
use crate::log::Log;
use crate::play::{Audience, Diary, Live, Replay, Stop};
use crate::verdict::Verdict;

pub fn play(args: &args::Play) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    if args
        .resume
        .iter()
        .chain(&args.record)
        .any(|path| file::is_stdin(path))
    {
        return Err(Error::new(
            "a game's log must be a file, since answers come from standard input",
        )
        .help("name one"));
    }
    let resumed = args.resume.as_deref().map(Log::read).transpose()?;
    let record = new_log(args)?;
    let choice = resumed
        .as_ref()
        .map_or_else(|| overrides.choice(), |log| overrides.choice_for(log));
    let mut game = Game::new(&super::load(&choice)?)?;

    let farewell = Farewell {
        log: record.or(args.resume.as_deref()).map(Path::to_owned),
        diary: Diary::default(),
        seed: args.seed,
    };
    let on_interrupt = farewell.clone();
    // Without a handler Ctrl-C still stops the game with its log whole; only the note is lost.
    _ = ctrlc::set_handler(move || {
        output::aside("\n");
        on_interrupt.say();
        std::process::exit(INTERRUPTED);
    });

    let seed = args.seed.unwrap_or_else(Chance::fresh_seed);
    let progress = &output::Bar::new();
    let live = Live {
        choice: &choice,
        overrides: &overrides,
        seed,
        record,
        diary: farewell.diary.clone(),
        progress,
    };
    let mut terminal = TerminalConsole::colourful(&game.rules);
    let played = match args.resume.as_deref().zip(resumed.as_ref()) {
        Some((path, log)) => live.resume(&mut game, path, log, &mut terminal),
        None => live.start(&mut game, &mut terminal),
    };
    terminal.flush()?;
    match played {
        Ok(()) => {}
        Err(Stop::Left) => farewell.say(),
        Err(Stop::Failed(error)) => return Err(error),
    }
    Ok(Verdict::Pass)
}

/// The new log to write, if there is one.
fn new_log(args: &args::Play) -> Result<Option<&Path>> {
    // Naming the same log for both is a natural way to say "carry on in it".
    let record = args
        .record
        .as_deref()
        .filter(|new| !args.resume.iter().any(|old| file::is_same(old, new)));
    match record {
        Some(path) => file::ensure_new(path).map_err(|error| {
            let help = format!(
                "carry it on with `cherryo play --resume {}`, or choose another name",
                argument(path.display())
            );
            if path.is_file() {
                error.help(help)
            } else {
                error
            }
        })?,
        None if args.resume.is_some() && !args.game.flags().is_empty() => {
            let cause = "a log cannot go on under other rules or players than it began with";
            return Err(Error::new(cause).help("add `--record NEW.yaml` to carry on in a new log"));
        }
        None => {}
    }
    Ok(record)
}

/// What it takes to say how a stopped game can be carried on.
#[derive(Clone)]
struct Farewell {
    log: Option<PathBuf>,
    diary: Diary,
    seed: Option<u64>,
}

impl Farewell {
    fn say(&self) {
        let Some(log) = self
            .log
            .clone()
            .filter(|log| log.exists())
            .or_else(|| self.save_diary())
        else {
            return output::note("stopped before the end of the game");
        };
        let seed = self
            .seed
            .map(|seed| format!(" --seed {seed}"))
            .unwrap_or_default();
        output::note(&format!(
            "stopped; to carry on: cherryo play --resume {}{seed}",
            argument(log.display())
        ));
    }

    fn save_diary(&self) -> Option<PathBuf> {
        let text = Some(self.diary.text()).filter(|text| !text.is_empty())?;
        let mut log = tempfile::Builder::new()
            .prefix("cherryo-")
            .suffix(".yaml")
            .tempfile()
            .ok()?;
        log.write_all(text.as_bytes()).ok()?;
        log.into_temp_path().keep().ok()
    }
}

pub fn replay(args: &args::Replay) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let log = Log::read(&args.log)?;
    let choice = overrides.choice_for(&log);
    let rules = super::load(&choice)?;
    let mut game = Game::new(&rules)?;
    let mut replay = Replay::new(&mut game, &log, &overrides)?;
    let mut terminal = TerminalConsole::plain();
    let verdict = if let Some(submission) = &args.program {
        replay.run(&mut ())?;
        super::program::replay(submission, &args.build, &rules, &replay)?
    } else {
        replay.run(&mut terminal)?;
        Verdict::Pass
    };
    if !replay.is_over() {
        terminal.note(&format!("{} ends before the game does", log.source.name));
    }
    if let Some(leftovers) = replay.leftovers() {
        terminal.note(&leftovers);
    }
    terminal.flush()?;
    Ok(verdict)
}
