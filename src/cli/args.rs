//! The command line, as types. The doc comments are its `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::engine::error::{Result, Source};
use crate::engine::log::parse_typed_players;
use crate::engine::play::Overrides;
use crate::engine::rules::DEFAULT;
use crate::engine::text::argument;
use crate::engine::transcript::Level;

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
    #[command(
        after_help = "Example:\n  cherryo play --players Timmy,computer --record game.yaml\n\nAt a terminal, type help, hint or quit at a prompt."
    )]
    Play(PlayArgs),
    /// Print the transcript of a spin log
    #[command(after_help = "Example:\n  cherryo replay game.yaml --rules classic")]
    Replay(ReplayArgs),
    /// Compare each log's replay with its transcript
    #[command(
        after_help = "Examples:\n  cherryo verify spins.txt expected.txt\n  cherryo verify replays --review\n  cherryo verify replays/handout.yaml --program game.cpp"
    )]
    Verify(VerifyArgs),
    /// Show what changed between two rule sets: the keys, the odds, and how each recorded game ends
    #[command(after_help = "Example:\n  cherryo diff assignment house.yaml logs --watch")]
    Diff(DiffArgs),
    /// Check transcripts with no log: is each a legal game in the right format?
    #[command(after_help = "Example:\n  cherryo check output.txt")]
    Check(CheckArgs),
    /// Build and play students' programs, and mark them
    #[command(
        after_help = "Examples:\n  cherryo grade .\n  cherryo grade --class submissions.zip --format csv > marks.csv"
    )]
    Grade(GradeArgs),
    /// Score a saved class again, with the marker's decisions, and take it back to the gradebook
    #[command(
        after_help = "Examples:\n  cherryo marks hw3\n  cherryo marks hw3 --gradebook export.csv --feedback feedback.zip > import.csv"
    )]
    Marks(MarksArgs),
    /// Work out a game's length and each seat's chance
    #[command(after_help = "Example:\n  cherryo odds assignment classic --plot length.svg")]
    Odds(OddsArgs),
    /// Work out the best play, and what each written strategy gives up
    #[command(after_help = "Example:\n  cherryo solve press-your-luck --set seats=2")]
    Solve(SolveArgs),
    /// Show who was ahead after each entry of a log, and what each choice cost
    #[command(after_help = "Example:\n  cherryo review game.yaml --plot ahead.svg")]
    Review(ReviewArgs),
    /// Find, print, start, check and cover rule files
    #[command(subcommand, after_help = "Example:\n  cherryo rules new house.yaml")]
    Rules(RulesArgs),
    /// Print shell completions
    #[command(after_help = "Example:\n  source <(cherryo completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct PlayArgs {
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
    pub game: GameArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// YAML, a bare list of faces, or a spreadsheet's table; - is standard input
    pub log: PathBuf,
    /// Print what this program prints, given the log's players and spins
    #[arg(long, value_name = "SUBMISSION")]
    pub program: Option<PathBuf>,
    #[command(flatten)]
    pub build: BuildArgs,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// A log and its transcript; or logs, and folders of NAME.yaml logs with NAME.txt transcripts
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The transcript for a single log
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
    /// Write each replay as its transcript, and say how each ending changed
    #[arg(long, conflicts_with = "watch")]
    pub update: bool,
    /// Show each failing game, and ask whether to accept its replay
    #[arg(long, conflicts_with_all = ["update", "watch", "free", "format"])]
    pub review: bool,
    #[command(flatten)]
    pub watch: WatchArgs,
    /// Let free messages have any words; their facts must still be right
    #[arg(long)]
    pub free: bool,
    /// Test this program's output for each log, with --free
    #[arg(long, value_name = "SUBMISSION")]
    pub program: Option<PathBuf>,
    #[command(flatten)]
    pub build: BuildArgs,
    /// What differences to ignore [default: lines, or with --program the rules' grading.match]
    #[arg(long = "match", value_parser = level())]
    pub level: Option<Level>,
    /// The form of the report
    #[arg(long, value_parser = one_of(VERDICTS), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub jobs: JobsArgs,
}

#[derive(Args)]
pub struct DiffArgs {
    /// A built-in name or a path
    pub old: String,
    /// The same
    pub new: String,
    /// Logs, and folders of them, to play under both
    #[arg(value_name = "LOG")]
    pub logs: Vec<PathBuf>,
    /// Who plays, as in Timmy,computer,computer:random; sets the number of seats
    #[arg(long, value_name = "SEATS")]
    pub players: Option<String>,
    /// The form of the report
    #[arg(long, value_parser = one_of(PLAIN), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub set: SetArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
}

#[derive(Args)]
#[group(skip)]
pub struct WatchArgs {
    /// Run again whenever a file that was read is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct CheckArgs {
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
    #[arg(long, value_parser = one_of(VERDICTS), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub jobs: JobsArgs,
}

#[derive(Args)]
pub struct GradeArgs {
    /// A C++, Python or Java program as a file, a folder or an archive; or an executable
    #[arg(
        value_name = "SUBMISSION",
        required_unless_present = "class",
        conflicts_with = "class"
    )]
    pub submissions: Vec<PathBuf>,
    /// A download from a course system, or one folder or archive for each student
    #[arg(long, value_name = "ZIP|DIR")]
    pub class: Option<PathBuf>,
    /// Mark only these students, by name or id, and keep the rest as they were saved
    #[arg(long, value_name = "WHO", requires = "class")]
    pub only: Vec<String>,
    #[command(flatten)]
    pub build: BuildArgs,
    /// Save each student's results, source and feedback here, for `marks`
    #[arg(long, value_name = "DIR")]
    pub keep: Option<PathBuf>,
    /// What differences to ignore [default: the rules' grading.match]
    #[arg(long = "match", value_parser = level())]
    pub level: Option<Level>,
    /// The form of the report
    #[arg(long, value_parser = one_of(GRADES), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub jobs: JobsArgs,
}

#[derive(Args)]
#[group(skip)]
pub struct BuildArgs {
    /// Build with this shell command, in a copy of the submission
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,
    /// Copy the instructor's files over each submission before building
    #[arg(long, value_name = "DIR")]
    pub with: Option<PathBuf>,
    /// Start the program with this command, where {} is the program
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// How much processor time each program may use in all
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub seconds: u64,
    /// Let builds and programs read this too, such as a compiler in your home folder
    #[arg(long, value_name = "PATH")]
    pub allow: Vec<PathBuf>,
    /// Let builds and programs do all that you can. Use it only in a throwaway machine or container
    #[arg(long, conflicts_with = "allow")]
    pub unconfined: bool,
}

#[derive(Args)]
pub struct MarksArgs {
    /// What `grade --keep` wrote, with any decisions.yaml of yours in it
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Print Canvas's gradebook export or Moodle's grading worksheet with the marks filled in
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column to fill
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub column: Option<String>,
    /// Write each student's feedback, named so that their system takes it back
    #[arg(long, value_name = "FILE.zip")]
    pub feedback: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_parser = one_of(MARKS), default_value = "text")]
    pub format: Format,
    /// Score by these rules' rubric [default: the rules that the class was marked under]
    #[arg(long)]
    pub rules: Option<String>,
    #[command(flatten)]
    pub set: SetArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A built-in name or a path
    #[arg(value_name = "RULES", conflicts_with = "rules")]
    pub rules_name: Option<String>,
    /// The form of the report; csv is the best answer in every position
    #[arg(long, value_parser = one_of(TABLES), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// A spin log; - is standard input
    pub log: PathBuf,
    /// Draw who was ahead
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_parser = one_of(PLAIN), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
pub struct OddsArgs {
    /// Rule sets to show side by side
    #[arg(value_name = "RULES")]
    pub compared: Vec<String>,
    /// Sample this many games, in place of exact odds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    pub games: Option<u64>,
    /// Make sampling repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Work out the odds from where this log stops, under its rules and players
    #[arg(long, value_name = "LOG")]
    pub from: Option<PathBuf>,
    /// Try each value of a key, as in cherries=5..14 or overshoot=refuse,win; repeat it for a grid
    #[arg(long, value_name = "KEY=VALUES")]
    pub sweep: Vec<String>,
    /// Put the rows in this order, the least first
    #[arg(long, value_name = "BY")]
    pub sort: Option<Sort>,
    /// Leave out games whose mean is longer than this
    #[arg(long, value_name = "N")]
    pub max_rounds: Option<f64>,
    #[command(flatten)]
    pub watch: WatchArgs,
    /// Draw a chart
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// The form of the report
    #[arg(long, value_parser = one_of(TABLES), default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub jobs: JobsArgs,
}

#[derive(Subcommand)]
pub enum RulesArgs {
    /// List the built-in rule sets and their strategies
    #[command(after_help = "Example:\n  cherryo rules list")]
    List {
        /// The form of the list
        #[arg(long, value_parser = one_of(PLAIN), default_value = "text")]
        format: Format,
    },
    /// Print a rule set, merged with its parents, as one file that stands alone
    #[command(after_help = "Example:\n  cherryo rules show steal --set cherries=14")]
    Show {
        /// A built-in name or a path
        rules: String,
        #[command(flatten)]
        set: SetArgs,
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
    /// Write a few short logs, with transcripts, that between them show every rule
    #[command(after_help = "Example:\n  cherryo rules cover assignment tests")]
    Cover {
        /// A built-in name or a path
        rules: String,
        /// The folder to write them in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        set: SetArgs,
        /// The form of the report
        #[arg(long, value_parser = one_of(PLAIN), default_value = "text")]
        format: Format,
    },
    /// Try every spin and answer in every position, to find what can go wrong
    #[command(after_help = "Example:\n  cherryo rules lint house.yaml")]
    Lint {
        /// Built-in names or paths
        #[arg(required = true)]
        rules: Vec<String>,
        #[command(flatten)]
        set: SetArgs,
        /// The form of the report
        #[arg(long, value_parser = one_of(VERDICTS), default_value = "text")]
        format: Format,
        #[command(flatten)]
        watch: WatchArgs,
    },
    /// Print a JSON Schema, with which an editor checks and completes rules files
    #[command(after_help = "Example:\n  cherryo rules schema > cherryo.schema.json")]
    Schema,
}

#[derive(Args)]
pub struct GameArgs {
    /// A built-in name or a path [default: a log's own, or assignment]
    #[arg(long)]
    pub rules: Option<String>,
    #[command(flatten)]
    pub set: SetArgs,
    /// Who plays, as in Timmy,computer,computer:random; sets the number of seats
    #[arg(long, value_name = "SEATS")]
    pub players: Option<String>,
}

#[derive(Args, Clone)]
pub struct SetArgs {
    /// Change one rule, as in cherries=14 or spinner.dog.amount=3
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,
}

#[derive(Args)]
pub struct JobsArgs {
    /// Threads, or programs at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Csv,
    Gradescope,
    Html,
}

/// The formats that each kind of command accepts.
const PLAIN: &[Format] = &[Format::Text, Format::Json];
const TABLES: &[Format] = &[Format::Text, Format::Json, Format::Csv];
const VERDICTS: &[Format] = &[Format::Text, Format::Json, Format::Junit];
const GRADES: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Junit,
    Format::Csv,
    Format::Gradescope,
];
const MARKS: &[Format] = &[Format::Text, Format::Json, Format::Csv, Format::Html];

fn one_of(formats: &[Format]) -> impl TypedValueParser<Value = Format> {
    let names = formats.iter().filter_map(Format::to_possible_value);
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

impl GameArgs {
    pub fn overrides(&self) -> Result<Overrides> {
        let seats = |text: &String| {
            parse_typed_players(&Source::new("--players", text).place(0..text.len()), text)
        };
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

    /// Returns these options as they would be typed, each with a space before it. The result is empty if none was
    /// given.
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

impl BuildArgs {
    pub fn time(&self) -> std::time::Duration {
        std::time::Duration::from_secs(self.seconds)
    }
}

impl JobsArgs {
    pub fn count(&self) -> usize {
        const MOST: usize = 256;
        self.jobs
            .map_or_else(crate::threads::cores, NonZeroUsize::get)
            .min(MOST)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sort {
    /// The fairest first
    Gap,
    /// The shortest first
    Rounds,
}
