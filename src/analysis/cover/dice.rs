//! A game's dice, and the lines that show each outcome of a die.
//!
//! A *die* is anything that takes a random number. A *probe* is a short game that leads up to one of its draws. The
//! grader plays the probe through a program, and learns from the next lines which outcome a random number gave: in the
//! assignment, `You picked 2 cherries.` shows a 2.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::PlannedGame;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::Rules;
use crate::engine::state::{Asked, Input, Question};
use crate::engine::text::list;

/// A roll is followed for at most this many draws.
const MOST_DRAWS_IN_A_ROLL: usize = 9;

/// The limit on the ways in which the other dice of a roll may fall, since each way is played for each outcome.
const MOST_ROLLS: usize = 100;

const MOST_OPTIONS_LISTED: usize = 6;

/// Anything that takes a random number: the spinner, or one of the script's draws.
#[derive(Clone, PartialEq)]
pub enum Die {
    Spinner,
    Script(Arc<Question>),
}

/// A short game that leads to a draw of a die, and what the rules print there for each outcome.
pub struct DieProbe {
    pub die: Die,
    pub before: PlannedGame,
    pub outcomes: Vec<DieOutcome>,
}

/// One outcome of a die, or several that always do and print the same.
pub struct DieOutcome {
    pub inputs: Vec<Input>,
    /// The outcome's names, with any aliases.
    pub names: Vec<String>,
    pub chance: f64,
    /// One roll for each way in which the other dice may fall. There is always at least one.
    pub rolls: Vec<Roll>,
}

/// A draw, with the draws that follow it before anything is printed. Dice of one kind all show the same outcome.
pub struct Roll {
    /// The game up to the next choice after the roll.
    pub after: PlannedGame,
    /// What the rules print from the roll to that choice, without blank lines.
    pub lines: Vec<String>,
    /// The first of `lines` that no other outcome of the die prints.
    pub unique_line: Option<String>,
}

impl Die {
    /// Returns how a report refers to this die, as in ``the draw `take` (1, 2 or 3)``.
    pub fn description(&self) -> String {
        match self {
            Self::Spinner => "the spinner".to_owned(),
            Self::Script(question) if question.options.len() <= MOST_OPTIONS_LISTED => {
                format!(
                    "the draw `{}` ({})",
                    question.name,
                    list(&question.options, "or")
                )
            }
            Self::Script(question) => format!("the draw `{}`", question.name),
        }
    }

    pub fn name_of(&self, rules: &Rules, outcome: Input) -> String {
        match (self, outcome) {
            (Self::Script(question), Input::Answer(option)) => question.options[option].to_string(),
            (_, Input::Spin(face)) => rules.faces[face].name.clone(),
            _ => String::new(),
        }
    }

    fn chance_of(&self, rules: &Rules, outcome: Input) -> f64 {
        match (self, outcome) {
            (Self::Script(question), Input::Answer(option))
                if let Asked::Chance { lots } = &question.asked =>
            {
                lots.iter().filter(|&&lot| lot == option).count() as f64 / lots.len() as f64
            }
            (_, Input::Spin(face)) => rules.chance_of(face.into()),
            _ => 0.0,
        }
    }
}

impl DieProbe {
    /// Creates the probe for the die that `before` is about to draw. Each of `groups` holds the inputs of one outcome.
    /// Returns `None` if too many other dice are rolled with it.
    pub(super) fn new(
        game: &mut Game,
        die: &Die,
        before: PlannedGame,
        groups: &[Vec<Input>],
    ) -> Result<Option<Self>> {
        let rules = &before.table.rules;
        let mut outcomes = Vec::new();
        for inputs in groups {
            let Some(rolls) = Roll::all(game, &before, inputs[0])? else {
                return Ok(None);
            };
            let mut names = Vec::new();
            for &input in inputs {
                names.push(die.name_of(rules, input));
                if let Some(face) = input.face() {
                    names.extend(rules.faces[face].aliases.clone());
                }
            }
            outcomes.push(DieOutcome {
                inputs: inputs.clone(),
                names,
                chance: inputs.iter().map(|&it| die.chance_of(rules, it)).sum(),
                rolls,
            });
        }
        find_unique_lines(&mut outcomes);
        Ok(Some(Self {
            die: die.clone(),
            before,
            outcomes,
        }))
    }

    /// Whether this probe shows every outcome of its die.
    pub fn is_complete(&self) -> bool {
        self.outcomes.len() > 1 && self.outcomes.iter().all(DieOutcome::is_shown)
    }

    /// Returns how many draws make up the roll that gives `outcome`.
    pub fn draws_in_roll(&self, outcome: &DieOutcome) -> usize {
        outcome.rolls[0].after.draws.len() - self.before.draws.len()
    }
}

impl DieOutcome {
    /// Whether the lines tell this outcome from all the others, however the other dice fall.
    pub fn is_shown(&self) -> bool {
        self.rolls.iter().all(|roll| roll.unique_line.is_some())
    }
}

impl Roll {
    /// Returns every roll that starts with `outcome` as the next draw of `before`, or `None` if there are too many.
    pub(super) fn all(
        game: &mut Game,
        before: &PlannedGame,
        outcome: Input,
    ) -> Result<Option<Vec<Self>>> {
        let lines_before = before.lines(game)?.len();
        let mut rolls = Vec::new();
        let mut untried = vec![(before.clone(), outcome)];
        while let Some((mut after, input)) = untried.pop() {
            after.play(game, input)?;
            let drawn = &after.draws[before.draws.len()..];
            if after.is_between_draws() && drawn.len() < MOST_DRAWS_IN_A_ROLL {
                let next_die = after.next_die();
                let inputs = match drawn.iter().find(|it| Some(&it.die) == next_die.as_ref()) {
                    Some(same_die) => vec![same_die.outcome],
                    None => after.options(game)?,
                };
                untried.extend(inputs.into_iter().rev().map(|it| (after.clone(), it)));
            } else if rolls.len() == MOST_ROLLS {
                return Ok(None);
            } else {
                rolls.push(Self::new(game, after, lines_before)?);
            }
        }
        Ok(Some(rolls))
    }

    fn new(game: &mut Game, after: PlannedGame, lines_before: usize) -> Result<Self> {
        let printed = after.lines(game)?.split_off(lines_before);
        let lines = printed.iter().flat_map(|line| line.text.lines());
        let lines = lines.filter(|text| !text.trim().is_empty());
        Ok(Self {
            after,
            lines: lines.map(str::to_owned).collect(),
            unique_line: None,
        })
    }
}

fn find_unique_lines(outcomes: &mut [DieOutcome]) {
    let mut outcomes_printing = FxHashMap::<String, usize>::default();
    for outcome in outcomes.iter() {
        let lines = FxHashSet::from_iter(outcome.rolls.iter().flat_map(|roll| &roll.lines));
        for line in lines {
            *outcomes_printing.entry(line.clone()).or_default() += 1;
        }
    }
    for roll in outcomes.iter_mut().flat_map(|outcome| &mut outcome.rolls) {
        let is_unique = |line: &&String| outcomes_printing[*line] == 1;
        roll.unique_line = roll.lines.iter().find(is_unique).cloned();
    }
}
