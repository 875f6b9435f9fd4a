//! The `cherryo` command: parses the arguments, runs a subcommand and prints its report. No other module prints.

mod analysis;
mod args;
mod check;
mod engine;
mod executor;
#[cfg_attr(not(unix), path = "no_grader.rs")]
mod grader;
mod output;
mod report;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser};

use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::rules::{Rules, RulesChoice};
use crate::engine::verdict::Verdict;
use crate::threads;
use args::{Cli, Command};

/// The status that shells give a command stopped by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Runs the `cherryo` command with this process's arguments, and gives its exit status.
pub fn run() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = crate::grader::program::confine::launcher::run_if_asked() {
        return status;
    }
    // Windows shells leave `*.txt` for the program to expand.
    let command = Cli::parse_from(wild::args_os()).command;
    let verdict = threads::on_large_stack(|| dispatch(command))
        .flatten()
        .unwrap_or_else(|error| {
            output::error(&error);
            Verdict::Error
        });
    ExitCode::from(verdict.exit_status())
}

fn dispatch(command: Command) -> Result<Verdict> {
    match command {
        Command::Play(args) => engine::play::play(&args),
        Command::Replay(args) => engine::play::replay(&args),
        Command::Verify(args) => engine::verify::verify(&args),
        Command::Rules(args) => engine::rules::rules(args),
        Command::Diff(args) => watch::repeat(&args.watch, || analysis::diff::diff(&args)),
        Command::Odds(args) => watch::repeat(&args.watch, || analysis::odds::odds(&args)),
        Command::Solve(args) => analysis::solve::solve(&args),
        Command::Review(args) => analysis::review::review(&args),
        Command::Check(args) => check::check(&args),
        Command::Grade(args) => grader::grade(&args),
        Command::Marks(args) => grader::marks(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cherryo", &mut script);
            output::print_bytes(&script)?;
            Ok(Verdict::Pass)
        }
    }
}

/// Loads rules from the disk, and also checks their `grading` section.
fn load(choice: &RulesChoice) -> Result<Arc<Rules>> {
    crate::library::load(choice, &Disk)
}

/// Returns a random seed that is short enough to retype, and to pass through JSON without rounding.
fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}
