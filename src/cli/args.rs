//! The command line, as types. The doc comments are its `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::base::error::{Result, Source};
use crate::base::text::argument;
use crate::log::parse_seats;
use crate::play::Overrides;
use crate::rules::{DEFAULT, Level};

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = "Exit status: 0 if all passed, 1 if something checked was wrong, 2 if the job could not be done."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game at the terminal
    #[command(after_help = "Example:\n  cherryo play --players Timmy,computer --record game.yaml")]
    Play(Play),
    /// Print the transcript of a spin log
    #[command(after_help = "Example:\n  cherryo replay game.yaml --rules classic")]
    Replay(Replay),
    /// Compare each log's replay with its transcript
    #[command(after_help = "Example:\n  cherryo verify replays")]
    Verify(Verify),
    /// Check transcripts with no log: is each a legal game in the right format?
    #[command(after_help = "Example:\n  cherryo check output.txt")]
    Check(Check),
    /// Build and play students' programs, and mark them
    #[command(
        after_help = "Examples:\n  cherryo grade .\n  cherryo grade --class submissions.zip --format csv > marks.csv"
    )]
    Grade(Grade),
    /// Work out a game's length and each seat's chance
    #[command(after_help = "Example:\n  cherryo odds assignment classic --plot length.svg")]
    Odds(Odds),
    /// Find, print, start and check rule files
    #[command(subcommand, after_help = "Example:\n  cherryo rules new house.yaml")]
    Rules(Rules),
    /// Print shell completions
    #[command(after_help = "Example:\n  source <(cherryo completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Play {
    /// Make the spins repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write each spin and answer to a new log
    #[arg(long, value_name = "LOG")]
    pub record: Option<PathBuf>,
    /// Carry on a recorded game, adding to its log unless --record names a new one
    #[arg(long, value_name = "LOG")]
    pub resume: Option<PathBuf>,
    #[command(flatten)]
    pub game: Game,
}

#[derive(Args)]
pub struct Replay {
    /// YAML, a bare list of faces, or a spreadsheet's table; - is standard input
    pub log: PathBuf,
    #[command(flatten)]
    pub game: Game,
}

#[derive(Args)]
pub struct Verify {
    /// Logs, and folders of NAME.yaml logs with NAME.txt transcripts
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The transcript for a single log
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
    /// Write each replay as its transcript
    #[arg(long)]
    pub update: bool,
    /// What differences to ignore
    #[arg(long = "match", value_parser = level(), default_value = "lines")]
    pub level: Level,
    /// The form of the report
    #[arg(long, value_parser = format(3), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Check {
    /// What a program printed; - is standard input
    #[arg(required = true, value_name = "TRANSCRIPT")]
    pub transcripts: Vec<PathBuf>,
    /// Write the spins read from a single transcript to a new log
    #[arg(long, value_name = "FILE")]
    pub save_log: Option<PathBuf>,
    /// What differences to ignore [default: the rules' grading.match]
    #[arg(long = "match", value_parser = level())]
    pub level: Option<Level>,
    /// The form of the report
    #[arg(long, value_parser = format(3), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Grade {
    /// An executable, a C++ file, or a folder or archive of C++ files
    #[arg(
        value_name = "SUBMISSION",
        required_unless_present = "class",
        conflicts_with = "class"
    )]
    pub submissions: Vec<PathBuf>,
    /// A Canvas or Moodle download, or one folder or archive for each student
    #[arg(long, value_name = "ZIP|DIR")]
    pub class: Option<PathBuf>,
    /// Build with this shell command, in a copy of the submission
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,
    /// Copy the instructor's files over each submission before building
    #[arg(long, value_name = "DIR")]
    pub with: Option<PathBuf>,
    /// Start the program with this command, where {} is the program
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// How long to play each program, at most
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub seconds: u64,
    /// Write each student's feedback and transcripts here
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,
    /// What differences to ignore [default: the rules' grading.match]
    #[arg(long = "match", value_parser = level())]
    pub level: Option<Level>,
    /// The form of the report
    #[arg(long, value_parser = format(5), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Odds {
    /// Rule sets to show side by side
    #[arg(value_name = "RULES")]
    pub compared: Vec<String>,
    /// Sample this many games, in place of exact odds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub games: Option<u64>,
    /// Make sampling repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Draw a chart
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_parser = format(2), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Subcommand)]
pub enum Rules {
    /// List the built-in rule sets and their strategies
    #[command(after_help = "Example:\n  cherryo rules list")]
    List {
        /// The form of the list
        #[arg(long, value_parser = format(2), default_value = "text")]
        format: Format,
    },
    /// Print a rule set, merged with its parents, as one file that stands alone
    #[command(after_help = "Example:\n  cherryo rules show steal --set cherries=14")]
    Show {
        /// A built-in name or a path
        rules: String,
        #[command(flatten)]
        set: Set,
    },
    /// Start a rules file, with a script beside it
    #[command(after_help = "Example:\n  cherryo rules new house.yaml --extends classic")]
    New {
        /// The file to write
        file: PathBuf,
        /// The rules to start from
        #[arg(long, value_name = "RULES", default_value = DEFAULT)]
        extends: String,
    },
    /// Try every spin and answer in every position, to find what can go wrong
    #[command(after_help = "Example:\n  cherryo rules lint house.yaml")]
    Lint {
        /// Built-in names or paths
        #[arg(required = true)]
        rules: Vec<String>,
        #[command(flatten)]
        set: Set,
        /// The form of the report
        #[arg(long, value_parser = format(3), default_value = "text")]
        format: Format,
    },
}

#[derive(Args)]
pub struct Game {
    /// A built-in name or a path [default: a log's own, or assignment]
    #[arg(long)]
    pub rules: Option<String>,
    #[command(flatten)]
    pub set: Set,
    /// Who plays, as in Timmy,computer,computer:random; sets the number of seats
    #[arg(long, value_name = "SEATS")]
    pub players: Option<String>,
}

#[derive(Args)]
pub struct Set {
    /// Change one rule, as in cherries=14 or spinner.dog.amount=3
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
}

#[derive(Args)]
pub struct Jobs {
    /// Threads, or programs at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// Commands take the first two, three or five of these.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Csv,
    Gradescope,
}

fn format(count: usize) -> impl TypedValueParser<Value = Format> {
    let names = Format::value_variants()[..count]
        .iter()
        .filter_map(Format::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, true))
}

fn level() -> impl TypedValueParser<Value = Level> {
    let named = |name: String| {
        Level::NAMED
            .into_iter()
            .find(|(known, _)| *known == name)
            .map(|(_, level)| level)
    };
    PossibleValuesParser::new(Level::NAMED.map(|(name, _)| name))
        .try_map(move |name| named(name).ok_or("unknown level"))
}

impl Game {
    pub fn overrides(&self) -> Result<Overrides> {
        let seats =
            |text: &String| parse_seats(&Source::new("--players", text).place(0..text.len()), text);
        let players = self
            .players
            .as_ref()
            .map(seats)
            .transpose()?
            .unwrap_or_default();
        Ok(Overrides {
            rules: self.rules.clone(),
            sets: self.set.sets.clone(),
            players,
        })
    }

    /// These options as they would be typed again.
    pub fn flags(&self) -> String {
        let rules = self.rules.iter().map(|rules| ("rules", rules));
        let sets = self.set.sets.iter().map(|set| ("set", set));
        let players = self.players.iter().map(|players| ("players", players));
        rules
            .chain(sets)
            .chain(players)
            .map(|(flag, value)| format!(" --{flag} {}", argument(value)))
            .collect()
    }
}

impl Jobs {
    pub fn count(&self) -> usize {
        const MOST: usize = 256;
        self.jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST)
    }
}
