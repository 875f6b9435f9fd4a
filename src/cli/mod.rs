//! Arguments in, reports out. Nothing outside this module prints.

mod args;
mod check;
mod console;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod marks;
mod odds;
mod output;
mod play;
mod plot;
#[cfg_attr(not(unix), path = "no_program.rs")]
mod program;
mod report;
mod review;
mod rules;
mod solve;
mod verify;

use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser};

use crate::base::error::Result;
use crate::base::workers;
use crate::rules::{Rules, RulesChoice};
use crate::verdict::Verdict;
use args::{Cli, Command};

/// The status that shells give a command stopped by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Runs the `cherryo` command with this process's arguments, and gives its exit status.
pub fn run() -> ExitCode {
    // Windows shells leave `*.txt` for the program to expand.
    let command = Cli::parse_from(wild::args_os()).command;
    let verdict = workers::alone(|| dispatch(command))
        .flatten()
        .unwrap_or_else(|error| {
            output::error(&error);
            Verdict::Error
        });
    ExitCode::from(verdict as u8)
}

fn dispatch(command: Command) -> Result<Verdict> {
    match command {
        Command::Play(args) => play::play(&args),
        Command::Replay(args) => play::replay(&args),
        Command::Verify(args) => verify::verify(&args),
        Command::Check(args) => check::check(&args),
        #[cfg(unix)]
        Command::Grade(args) => grade::grade(&args),
        #[cfg(unix)]
        Command::Marks(args) => marks::marks(&args),
        #[cfg(not(unix))]
        Command::Grade(_) | Command::Marks(_) => Err(program::needs_unix()),
        Command::Odds(args) => odds::odds(&args),
        Command::Solve(args) => solve::solve(&args),
        Command::Review(args) => review::review(&args),
        Command::Rules(args) => rules::rules(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cherryo", &mut script);
            output::print_bytes(&script)?;
            Ok(Verdict::Pass)
        }
    }
}

/// Loads rules, and prints their warnings.
fn load(choice: &RulesChoice) -> Result<Arc<Rules>> {
    let rules = choice.load()?;
    rules.warnings.iter().for_each(output::warning);
    Ok(rules)
}
