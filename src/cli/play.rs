//! `play` and `replay`.

use std::path::Path;

use super::console::Terminal;
use super::{INTERRUPTED, args, output};
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::base::text::argument;
use crate::game::{Chance, Game};
use crate::log::Log;
use crate::play::{Audience, Live, Replay, Stop};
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
    let resumed = args
        .resume
        .as_deref()
        .map(|path| Log::read(path).map(|log| (path, log)))
        .transpose()?;
    // Naming the same log for both is a natural way to say "carry on in it".
    let record = args
        .record
        .as_deref()
        .filter(|new| !args.resume.iter().any(|old| file::is_same(old, new)));
    if let Some(path) = record {
        let taken = |error: Error| match path.is_file() {
            true => error.help(format!(
                "carry it on with `cherryo play --resume {}`, or choose another name",
                argument(path.display())
            )),
            false => error,
        };
        file::ensure_new(path).map_err(taken)?;
    } else if resumed.is_some() && !args.game.flags().is_empty() {
        let cause = "a log cannot go on under other rules or players than it began with";
        return Err(Error::new(cause).help("add `--record NEW.yaml` to carry on in a new log"));
    }
    let choice = resumed
        .as_ref()
        .map_or_else(|| overrides.choice(), |(_, log)| overrides.choice_for(log));
    let mut game = Game::new(&choice.load()?)?;

    let log = record.or(args.resume.as_deref()).map(Path::to_owned);
    let seed = args
        .seed
        .map(|seed| format!(" --seed {seed}"))
        .unwrap_or_default();
    let say_stopped = move || match log.as_ref().filter(|log| log.exists()) {
        Some(log) => output::note(&format!(
            "stopped; to carry on: cherryo play --resume {}{seed}",
            argument(log.display())
        )),
        None => output::note("stopped before the end of the game"),
    };
    let on_interrupt = say_stopped.clone();
    // Without a handler Ctrl-C still stops the game with its log whole; only the note is lost.
    _ = ctrlc::set_handler(move || {
        output::aside("\n");
        on_interrupt();
        std::process::exit(INTERRUPTED);
    });

    let live = Live {
        choice: &choice,
        overrides: &overrides,
        seed: args.seed.unwrap_or_else(Chance::fresh_seed),
        record,
    };
    let mut terminal = Terminal::new();
    let played = match &resumed {
        Some((path, log)) => live.resume(&mut game, path, log, &mut terminal),
        None => live.start(&mut game, &mut terminal),
    };
    terminal.flush()?;
    match played {
        Ok(()) => {}
        Err(Stop::EndOfInput) => say_stopped(),
        Err(Stop::Failed(error)) => return Err(error),
    }
    Ok(Verdict::Pass)
}

pub fn replay(args: &args::Replay) -> Result<Verdict> {
    let (overrides, log) = (args.game.overrides()?, Log::read(&args.log)?);
    let mut game = Game::new(&overrides.choice_for(&log).load()?)?;
    let (mut replay, mut terminal) = (Replay::new(&mut game, &log, &overrides)?, Terminal::new());
    replay.run(&mut terminal)?;
    if !replay.is_over() {
        terminal.note(&format!("{} ends before the game does", log.source.name));
    }
    replay
        .leftovers()
        .into_iter()
        .for_each(|leftovers| terminal.note(&leftovers));
    terminal.flush().map(|()| Verdict::Pass)
}
