//! Writes a log, one whole line at a time, so that a game killed at any moment leaves one that opens.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use super::{Log, PlayerSpec, player};
use crate::base::error::{Error, Result, Source};
use crate::base::text::argument;
use crate::base::{file, limits};
use crate::game::Game;
use crate::rules::{Rules, RulesChoice};
use crate::state::{Input, State};

pub struct Recorder {
    path: PathBuf,
    file: File,
    indent: String,
}

const INDENT: &str = "  ";

impl Recorder {
    /// Starts a new log with `text`. It never overwrites.
    pub fn create(path: &Path, text: &str) -> Result<Self> {
        file::create(path, text)?;
        Self::open(path, INDENT)
    }

    /// Carries on an existing log, if a line added to it reads back as one more entry.
    pub fn append(path: &Path, log: &Log) -> Result<Self> {
        let bytes = file::read(path, "a log", limits::LOG_BYTES)?;
        let text = &log.source.text;
        let last = text
            .lines()
            .rfind(|line| line.trim_start().starts_with("- "));
        let indent = last.map_or(INDENT, |line| &line[..line.len() - line.trim_start().len()]);
        let grows = |text: &str| {
            let longer = Source::new(
                "",
                format!(
                    "{}\n{indent}- {{a: b}}\n",
                    text.trim_start_matches('\u{feff}')
                ),
            );
            Log::parse(&longer, Path::new("")).is_ok_and(|longer| {
                longer.entries.len() == log.entries.len() + 1
                    && longer
                        .entries
                        .last()
                        .is_some_and(|entry| entry.question.is_some())
            })
        };
        if !std::str::from_utf8(&bytes).is_ok_and(grows) {
            let help = format!(
                "carry on in a new log: `cherryo play --resume {} --record NEW.yaml`",
                argument(path.display())
            );
            return Err(Error::new(format!(
                "spins cannot be added to {} in the form it has",
                path.display()
            ))
            .help(help));
        }
        let mut recorder = Self::open(path, indent)?;
        if !bytes.ends_with(b"\n") {
            recorder.write("\n")?;
        }
        Ok(recorder)
    }

    fn open(path: &Path, indent: &str) -> Result<Self> {
        let file = OpenOptions::new()
            .append(true)
            .open(path)
            .map_err(|cause| file::cannot_write(path, &cause))?;
        Ok(Self {
            path: path.to_owned(),
            file,
            indent: indent.to_owned(),
        })
    }

    pub fn record(&mut self, entry: &str) -> Result<()> {
        self.write(&format!("{}- {entry}\n", self.indent))
    }

    fn write(&mut self, line: &str) -> Result<()> {
        let whole = self
            .file
            .metadata()
            .map_err(|cause| file::cannot_write(&self.path, &cause))?
            .len();
        if whole + line.len() as u64 > limits::LOG_BYTES as u64 {
            let cause = format!(
                "{} has reached a log's limit of {}",
                self.path.display(),
                limits::size(limits::LOG_BYTES)
            );
            return Err(Error::new(cause).help("these rules may never end"));
        }
        self.file.write_all(line.as_bytes()).map_err(|cause| {
            // Half a line could read as another face. If even this fails, the first failure is still the news.
            // Windows will not shorten a file through a handle that appends.
            _ = OpenOptions::new()
                .write(true)
                .open(&self.path)
                .and_then(|file| file.set_len(whole));
            file::cannot_write(&self.path, &cause)
        })
    }
}

/// An input that `state` is waiting for, as an item of `spins`.
pub fn entry(rules: &Rules, state: &State, input: Input) -> String {
    match (input, state.question()) {
        (Input::Answer(option), Some(question)) => {
            let answer = question.options[option].to_string();
            format!("{{{}: {}}}", scalar(&question.name), scalar(&answer))
        }
        (Input::Spin(face), _) => scalar(&rules.faces[face].name),
        (Input::Answer(_), None) => String::new(),
    }
}

/// The log of a game's inputs, to be saved at `path`.
pub fn whole(
    path: &Path,
    rules: &RulesChoice,
    players: &[PlayerSpec],
    game: &mut Game,
    inputs: &[Input],
) -> Result<String> {
    Ok([header(path, rules, players), entries(game, inputs)?].concat())
}

/// The items of `spins`, with each round on one line.
fn entries(game: &mut Game, inputs: &[Input]) -> Result<String> {
    let mut state = game.start(&mut Vec::new())?;
    let mut rounds: Vec<Vec<String>> = Vec::new();
    for &input in inputs {
        let entry = entry(&game.rules, &state, input);
        match rounds.last_mut() {
            Some(round) if state.question().is_some() || state.order.rounds_begun == 0 => {
                round.push(entry)
            }
            _ => rounds.push(vec![entry]),
        }
        game.step(&mut state, input, &mut Vec::new())?;
    }
    Ok(rounds
        .iter()
        .map(|round| format!("{INDENT}- [{}]\n", round.join(", ")))
        .collect())
}

/// Everything above the spins, for a log that will be saved at `path`.
pub fn header(path: &Path, rules: &RulesChoice, players: &[PlayerSpec]) -> String {
    let from_log = |file: &Path| relative(file::folder(path), file);
    let name = rules
        .path()
        .map_or(rules.name.clone(), |file| from_log(&file));
    let mut text = format!("format: 1\nrules: {}\n", scalar(&name));
    let set = |set| match rules.script_in(set) {
        Some(script) => format!("script={}", from_log(&script)),
        None => set.spelling().to_owned(),
    };
    if !rules.sets.is_empty() {
        text += &format!(
            "set: [{}]\n",
            rules
                .sets
                .iter()
                .map(|s| scalar(&set(s)))
                .collect::<Vec<_>>()
                .join(", ")
        );
    }
    format!(
        "{text}players: [{}]\nspins:\n",
        players.iter().map(spelt).collect::<Vec<_>>().join(", ")
    )
}

fn spelt(spec: &PlayerSpec) -> String {
    match (&spec.name, spec.age, &spec.strategy) {
        (None, _, None) => "computer".to_owned(),
        (None, _, Some(strategy)) => scalar(&format!("computer:{strategy}")),
        (Some(name), None, _)
            if spec.kind.is_human() && !player::is_computer(name) && !name.contains(':') =>
        {
            scalar(name)
        }
        (Some(name), age, strategy) => {
            let kind = if spec.kind.is_human() {
                "human"
            } else {
                "computer"
            };
            let age = age.map(|age| format!(", age: {age}")).unwrap_or_default();
            let strategy = strategy
                .as_ref()
                .map(|name| format!(", strategy: {}", scalar(name)))
                .unwrap_or_default();
            format!("{{name: {}, kind: {kind}{age}{strategy}}}", scalar(name))
        }
    }
}

/// Quotes all but plain words. A JSON string is a YAML string.
pub fn scalar(text: &str) -> String {
    let plain = text.starts_with(char::is_alphanumeric)
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-./=".contains(c))
        && !text.eq_ignore_ascii_case("null");
    if plain {
        text.to_owned()
    } else {
        serde_json::Value::from(text).to_string()
    }
}

/// The way from `folder` to `file`, so that a log and its rules can be moved together.
pub fn relative(folder: &Path, file: &Path) -> String {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = real(folder);
    let file = real(file::folder(file)).join(file.file_name().unwrap_or_default());
    let shared = folder
        .components()
        .zip(file.components())
        .take_while(|(a, b)| a == b)
        .count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let way: PathBuf = if shared == 0 {
        file
    } else {
        up.chain(file.components().skip(shared)).collect()
    };
    let way = way
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    // A bare word could be taken for a built-in name.
    if way.contains(['.', '/']) {
        way
    } else {
        format!("./{way}")
    }
}
