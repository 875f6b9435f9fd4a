//! The `play` command, which runs a game at the terminal, and `replay`, which prints the transcript of a log.

use std::path::Path;

use super::console::TerminalConsole;
use super::recorder::GameRecorder;
use crate::analysis::solve::BestPlay;
use crate::cli::executor::TerminalExecutor;
use crate::cli::load;
use crate::cli::{INTERRUPTED, args, output};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::play::{LineSink, LiveGame, Replay, Stop};
use crate::engine::text::argument;
use crate::engine::verdict::Verdict;
use crate::save;

pub fn play(args: &args::PlayArgs) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    if args
        .resume
        .iter()
        .chain(&args.record)
        .any(|path| disk::is_stdin(path))
    {
        return Err(Error::new(
            "a game's log must be a file, since answers come from standard input",
        )
        .help("name one"));
    }
    let resumed = args.resume.as_deref().map(disk::read_log).transpose()?;
    let record = new_log(args)?;
    let choice = resumed
        .as_ref()
        .map_or_else(|| overrides.choice(), |log| overrides.choice_for(log));
    let mut game = Game::new(&load(&choice)?)?;

    let resumed = args.resume.as_deref().zip(resumed.as_ref());
    let mut recorder = GameRecorder::new(&choice, record, resumed);
    let (on_interrupt, has_seed) = (recorder.current.clone(), args.seed.is_some());
    // Without a handler Ctrl-C still stops the game with its log whole; only the note is lost.
    _ = ctrlc::set_handler(move || {
        output::aside("\n");
        on_interrupt.say_how_to_resume(has_seed);
        std::process::exit(INTERRUPTED);
    });

    let executor = TerminalExecutor::on_every_core();
    let mut live = LiveGame {
        overrides: &overrides,
        seed: args.seed.unwrap_or_else(crate::cli::fresh_seed),
        recorder: &mut recorder,
        adviser: &mut BestPlay::new(&executor),
    };
    let mut terminal = TerminalConsole::colourful(&game.rules);
    let played = match resumed {
        Some((_, log)) => live.resume(&mut game, log, &mut terminal),
        None => live.start(&mut game, &mut terminal),
    };
    terminal.flush()?;
    match played {
        Ok(()) => {}
        Err(Stop::Left) => recorder.current.say_how_to_resume(has_seed),
        Err(Stop::Failed(error)) => return Err(error),
    }
    Ok(Verdict::Pass)
}

/// Returns the path of the new log to write, if there is one, after checking that `--record` and `--resume` can be
/// obeyed.
fn new_log(args: &args::PlayArgs) -> Result<Option<&Path>> {
    // Naming the same log for both is a natural way to say "carry on in it".
    let record = args
        .record
        .as_deref()
        .filter(|new| !args.resume.iter().any(|old| disk::is_same(old, new)));
    match record {
        Some(path) => save::ensure_new(path).map_err(|error| {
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

pub fn replay(args: &args::ReplayArgs) -> Result<Verdict> {
    let overrides = args.game.overrides()?;
    let log = disk::read_log(&args.log)?;
    let choice = overrides.choice_for(&log);
    let rules = load(&choice)?;
    let mut game = Game::new(&rules)?;
    let mut replay = Replay::new(&mut game, &log, &overrides)?;
    let mut terminal = TerminalConsole::plain();
    let verdict = if let Some(submission) = &args.program {
        replay.run(&mut ())?;
        crate::cli::grader::replay(submission, &args.build, &replay)?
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
