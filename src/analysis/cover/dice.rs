//! Finds a game's dice, and the line that shows each outcome of each die.
//!
//! A *die* is anything that takes a random number. Its *probe* is a short game that leads up to its first draw. The
//! grader plays the probe through a program, and learns from the next lines which outcome a random number gave: in the
//! assignment, `You picked 2 cherries.` shows a 2.

use std::sync::Arc;

use super::{PlannedGame, Table, random_game};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::Rules;
use crate::engine::state::{Asked, Input, Question};

/// Dice are looked for in this many random games at each table.
const GAMES_SEARCHED: u64 = 20;

/// The limit on different dice, since each takes dozens of runs of a program to learn. A deck of cards counts as a new
/// die after each card is dealt.
const MOST_DICE: usize = 8;

/// Anything that takes a random number: the spinner, or one of the script's draws.
#[derive(Clone, PartialEq)]
pub enum Die {
    Spinner,
    Script(Arc<Question>),
}

/// A short game that leads to the first draw of a die, and what the rules print there for each outcome.
pub struct DieProbe {
    pub die: Die,
    pub before: PlannedGame,
    pub outcomes: Vec<DieOutcome>,
}

/// One outcome of a die, or several that do and print the same.
pub struct DieOutcome {
    pub inputs: Vec<Input>,
    /// The outcome's names, with any aliases.
    pub names: Vec<String>,
    pub chance: f64,
    /// The game up to the first line after the draw. Dice that are rolled together all show this outcome.
    pub after: PlannedGame,
    /// The first line of this outcome that is not printed for every outcome.
    pub line: String,
}

impl Die {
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

/// Returns a probe for each die, in the order in which they can be learnt. The inner error says why a program's draws
/// cannot be worked out from its lines.
pub fn die_probes(game: &mut Game, tables: &[Arc<Table>]) -> Result<Result<Vec<DieProbe>, String>> {
    let mut starts: Vec<(Die, PlannedGame)> = Vec::new();
    for table in tables {
        let start = PlannedGame::start(game, table)?;
        for seed in 0..GAMES_SEARCHED {
            let whole = random_game(game, &start, &|part| part.first_free_choice.is_none(), seed)?;
            note_first_draws(game, &whole, &mut starts)?;
            if starts.len() > MOST_DICE {
                return Ok(Err(format!(
                    "the rules draw from more than {MOST_DICE} different lists"
                )));
            }
        }
    }
    starts.sort_by_key(|(_, before)| before.draws.len());
    let mut probes = Vec::new();
    for (die, before) in starts {
        match outcomes(game, &die, &before)? {
            Ok(outcomes) => probes.push(DieProbe {
                die,
                before,
                outcomes,
            }),
            Err(why) => return Ok(Err(why)),
        }
    }
    Ok(Ok(probes))
}

/// Updates `starts`, which holds the shortest known game that leads to each die, from the game `whole`.
fn note_first_draws(
    game: &mut Game,
    whole: &PlannedGame,
    starts: &mut Vec<(Die, PlannedGame)>,
) -> Result<()> {
    let mut before = PlannedGame::start(game, &whole.table)?;
    for choice in &whole.choices {
        if let Some(die) = before.next_die() {
            match starts.iter_mut().find(|(known, _)| *known == die) {
                Some((_, known)) if before.choices.len() < known.choices.len() => {
                    *known = before.clone()
                }
                Some(_) => {}
                None => starts.push((die, before.clone())),
            }
        }
        let Some(input) = choice.input_in(&before.state) else {
            break;
        };
        before.play(game, input)?;
    }
    Ok(())
}

/// Returns the outcomes of the die that `before` is about to draw. The inner error names two that print the same.
fn outcomes(
    game: &mut Game,
    die: &Die,
    before: &PlannedGame,
) -> Result<Result<Vec<DieOutcome>, String>> {
    let rules = &before.table.rules;
    let lines_before = before.lines(game)?.len();
    let mut results = Vec::new();
    for input in before.options(game)? {
        let after = roll_all_alike(game, die, before, input)?;
        let lines = after.lines(game)?.split_off(lines_before);
        let texts = Vec::from_iter(
            lines
                .iter()
                .flat_map(|line| line.text.lines())
                .map(str::to_owned),
        );
        results.push((input, after, texts));
    }
    let is_shared = |text: &String| results.iter().all(|(.., texts)| texts.contains(text));
    let mut outcomes: Vec<DieOutcome> = Vec::new();
    for (input, after, texts) in &results {
        let line = texts
            .iter()
            .find(|text| !is_shared(text))
            .cloned()
            .unwrap_or_default();
        let mut names = vec![die.name_of(rules, *input)];
        names.extend(
            input
                .face()
                .iter()
                .flat_map(|&face| rules.faces[face].aliases.clone()),
        );
        let chance = die.chance_of(rules, *input);
        match outcomes.iter_mut().find(|known| known.line == line) {
            None => outcomes.push(DieOutcome {
                inputs: vec![*input],
                names,
                chance,
                after: after.clone(),
                line,
            }),
            Some(twin) if !line.is_empty() && twin.after.state == after.state => {
                twin.inputs.push(*input);
                twin.names.extend(names);
                twin.chance += chance;
            }
            Some(twin) => {
                return Ok(Err(format!(
                    "the rules print the same for a {} as for a {}",
                    names[0], twin.names[0]
                )));
            }
        }
    }
    Ok(Ok(outcomes))
}

/// Plays `outcome`, and repeats it for each further draw of this die that comes before anything is printed. Any other
/// die among those draws gets its first outcome.
fn roll_all_alike(
    game: &mut Game,
    die: &Die,
    before: &PlannedGame,
    outcome: Input,
) -> Result<PlannedGame> {
    let mut after = before.clone();
    after.play(game, outcome)?;
    for _ in 0..MOST_DICE {
        if !after.is_between_draws() {
            break;
        }
        let input = if after.next_die().as_ref() == Some(die) {
            outcome
        } else {
            after.options(game)?[0]
        };
        after.play(game, input)?;
    }
    Ok(after)
}
