//! The public API of the crate. It does the same jobs as the commands, on text in memory.

use std::path::Path;
use std::sync::Arc;

use crate::disk::Disk;
use crate::engine::error::{Error, Result, Source};
use crate::engine::game::Game;
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::log::Log;
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::{self, RawRules, RulesChoice, RulesLoader};
use crate::engine::transcript::Level;
use crate::engine::verdict::Finding;
use crate::engine::verify::{self, LogAndTranscript};
use crate::engine::yaml::Shape;
use crate::threads;

/// A rule set that has been read and found valid.
#[derive(Clone, Debug)]
pub struct Rules(Arc<RawRules>);

/// How long a game lasts, and who wins it.
#[cfg(feature = "analysis")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Odds {
    /// Each seat's chance of winning. A shared win counts for every winner.
    pub win: Vec<f64>,
    /// The mean length of the games that end, if any do.
    pub mean_rounds: Option<f64>,
    /// Whether every state was listed. Otherwise games were sampled.
    pub is_exact: bool,
}

impl Rules {
    /// Loads a built-in rule set by name, or a rules file by path.
    ///
    /// Each item of `set` changes one rule, as `--set` does.
    ///
    /// ```
    /// let rules = cherryo::Rules::load("classic", &["cherries=14"])?;
    /// # Ok::<(), cherryo::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or the rules or their scripts are not valid.
    pub fn load(rules: &str, set: &[&str]) -> Result<Self> {
        let sets: Vec<String> = set.iter().map(ToString::to_string).collect();
        Self::valid(RulesChoice::new(Some(rules), &sets).merge(&Disk)?)
    }

    /// Reads the text of a rules file. Any paths in it start from the current folder.
    ///
    /// ```
    /// let rules = cherryo::Rules::parse("{extends: assignment, cherries: 0}");
    /// assert!(rules.unwrap_err().to_string().contains("from 1 to 1,000"));
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Rules::load`].
    pub fn parse(yaml: &str) -> Result<Self> {
        let source = source("rules", yaml, limits::RULES_BYTES)?;
        Self::valid(RulesLoader::new(&Disk).written(&source, Some(Path::new("")))?)
    }

    /// Returns a JSON Schema for rules files, as `cherryo rules schema` prints it.
    pub fn schema() -> String {
        format!("{:#}\n", rules::schema(grading_shape()))
    }

    fn valid(raw: RawRules) -> Result<Self> {
        let rules = Self(Arc::new(raw));
        rules.with_game(None, |game| check_grading(&game.rules))?;
        Ok(rules)
    }

    /// Returns the transcript of a spin log, given as text in any form that `cherryo replay` reads.
    ///
    /// These rules take the place of the log's own `rules` and `set`. A log that ends early gives
    /// the game so far.
    ///
    /// ```
    /// let rules = cherryo::Rules::load("assignment", &[])?;
    /// let transcript = rules.replay("{players: [Ann, computer], spins: [3]}")?;
    /// assert!(transcript.ends_with("You now have 3 cherries.\n"));
    /// # Ok::<(), cherryo::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the log is not valid, or a script fails.
    pub fn replay(&self, log: &str) -> Result<String> {
        let log = parse_log(log)?;
        self.with_game(log.rules.seats, |game| {
            let mut transcript = String::new();
            let mut replay = Replay::new(game, &log, &own_rules())?;
            // The caller cannot see notes, so an answer that is not on offer must not be replaced.
            replay.refuses_wrong_answers = true;
            replay.run(&mut transcript)?;
            Ok(transcript)
        })
    }

    /// Compares a transcript with a log's replay, as `cherryo verify` does. The transcript passes if there are no
    /// findings.
    ///
    /// ```
    /// let rules = cherryo::Rules::load("assignment", &[])?;
    /// let transcript = rules.replay("4 1")?;
    /// assert!(rules.verify("4 1", &transcript)?.is_empty());
    /// assert_eq!(rules.verify("4 2", &transcript)?[0].line, Some(14));
    /// # Ok::<(), cherryo::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Rules::replay`].
    pub fn verify(&self, log: &str, transcript: &str) -> Result<Vec<Finding>> {
        let mut log = parse_log(log)?;
        self.with_game(log.rules.seats, |game| {
            let transcript = transcript.as_bytes();
            verify::seat_as_shown(&mut log, transcript, game)?;
            let pair = LogAndTranscript {
                log: &log,
                overrides: &own_rules(),
                transcript,
            };
            let mismatch = pair.verify(game, Level::Lines)?.mismatch;
            Ok(Vec::from_iter(mismatch.map(|mismatch| Finding {
                help: mismatch.log_error.as_ref().map(Error::summary),
                ..mismatch.finding
            })))
        })
    }

    /// Finds the mistakes in a transcript whose spins are not known, as `cherryo check` does.
    ///
    /// ```
    /// let rules = cherryo::Rules::load("assignment", &["seats=1"])?;
    /// let transcript = rules.replay("4 4 2")?.replace("have 8", "have 9");
    /// assert_eq!(rules.check(&transcript)?[0].code, "wrong-total-pick");
    /// # Ok::<(), cherryo::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a script fails, or too few of the transcript's lines are recognised to follow the game.
    #[cfg(feature = "check")]
    pub fn check(&self, transcript: &str) -> Result<Vec<Finding>> {
        use crate::check::{Checker, KnownGame};
        self.with_game(None, |game| {
            let mut checker = Checker::new(&game.rules, None)?;
            Ok(checker
                .check(transcript.as_bytes(), KnownGame::default())?
                .findings)
        })
    }

    /// Works out the odds when every seat plays the default strategy, as `cherryo odds` does.
    ///
    /// ```
    /// let odds = cherryo::Rules::load("classic", &["seats=2"])?.odds()?;
    /// assert!(odds.is_exact && (odds.win[0] - 0.518720469).abs() < 1e-9);
    /// # Ok::<(), cherryo::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a script fails, or a game is too long even to sample.
    #[cfg(feature = "analysis")]
    pub fn odds(&self) -> Result<Odds> {
        use crate::analysis::odds::{self, Method};
        self.with_game(None, |game| {
            let simulator = &mut crate::analysis::Simulator::new(&game.rules)?;
            let figures = odds::OddsJob {
                games: None,
                seed: 0,
                executor: &(),
            }
            .of_new_game(simulator)?;
            Ok(Odds {
                win: figures.win.iter().map(|win| win.value).collect(),
                mean_rounds: figures.rounds.map(|rounds| rounds.mean.value),
                is_exact: matches!(figures.method, Method::Exact { .. }),
            })
        })
    }

    /// Tries every spin and answer in every position, as `cherryo rules lint` does.
    ///
    /// ```
    /// let rules = cherryo::Rules::load("assignment", &["spinner={1: null, 3: null}", "cherries=9"])?;
    /// assert_eq!(rules.lint()?[0].code, "cannot-end");
    /// # Ok::<(), cherryo::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the script's set-up fails.
    #[cfg(feature = "analysis")]
    pub fn lint(&self) -> Result<Vec<Finding>> {
        self.with_game(None, |game| crate::analysis::lint::lint(&game.rules, &()))
    }

    /// Compiles the rules and runs `job` on the game, on a thread whose stack is large enough for scripts.
    fn with_game<T: Send>(
        &self,
        seats: Option<usize>,
        job: impl FnOnce(&mut Game) -> Result<T> + Send,
    ) -> Result<T> {
        threads::on_large_stack(|| job(&mut Game::new(&self.0.validate(seats)?)?))?
    }
}

/// Returns the keys that are allowed under `grading`. A build without the grader does not know them all, so it allows
/// anything.
fn grading_shape() -> Shape {
    #[cfg(feature = "grader")]
    return Shape::Keys(Vec::from_iter(
        [
            crate::check::CheckOptions::keys(),
            crate::grader::grading::keys(),
        ]
        .into_iter()
        .flatten(),
    ));
    #[cfg(not(feature = "grader"))]
    Shape::Anything
}

/// Loads the rules that `choice` names, and also checks their `grading` section.
pub fn load(choice: &RulesChoice, host: &dyn Host) -> Result<Arc<rules::Rules>> {
    let rules = choice.load(host)?;
    check_grading(&rules)?;
    Ok(rules)
}

/// Checks the `grading` section. Every job does this, so that a mistake there shows before a class is being marked.
fn check_grading(rules: &rules::Rules) -> Result<()> {
    grading_shape().check(rules.grading()?)
}

pub fn within_limit(name: &str, text: &str, limit: usize) -> Result<()> {
    if text.len() > limit {
        let cause = format!("the {name} may be {} at most", limits::size(limit));
        return Err(Error::new(cause));
    }
    Ok(())
}

fn source(name: &str, text: &str, limit: usize) -> Result<Arc<Source>> {
    within_limit(name, text, limit)?;
    Source::decode(name, text.as_bytes())
}

pub fn parse_log(text: &str) -> Result<Log> {
    Log::parse(&source("log", text, limits::LOG_BYTES)?, Path::new(""))
}

/// Returns overrides which record that a log is played under the caller's rules, and not the rules that it names.
fn own_rules() -> Overrides {
    Overrides {
        rules: Some(String::new()),
        ..Overrides::default()
    }
}
