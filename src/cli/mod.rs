//! Arguments in, reports out. Nothing outside this module prints.

mod args;
mod check;
mod console;
#[cfg(unix)]
mod grade;
mod odds;
mod output;
mod play;
mod report;
mod rules;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::base::error::Result;
use crate::base::workers;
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
        #[cfg(not(unix))]
        Command::Grade(_) => Err(crate::Error::new("`grade` needs a Unix terminal").help(
            "use WSL, or copy your program's output into a file and run `cherryo check FILE`",
        )),
        Command::Odds(args) => odds::odds(&args),
        Command::Rules(args) => rules::rules(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cherryo", &mut script);
            output::print(&String::from_utf8_lossy(&script)).map(|()| Verdict::Pass)
        }
    }
}
