//! Writes a game as the text of a log.

use super::{BadAnswer, PlayerSpec, player};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{Rules, RulesChoice, is_about_seats};
use crate::engine::state::{Input, State};

pub const INDENT: &str = "  ";

/// Formats an input that `state` is waiting for as an item of `spins`.
pub fn entry(rules: &Rules, state: &State, input: Input) -> String {
    match (input, state.question()) {
        (Input::Answer(option), Some(question)) => {
            let answer = question.options[option].to_string();
            format!("{{{}: {}}}", scalar(&question.name), scalar(&answer))
        }
        (Input::Spin(face), _) => scalar(&rules.faces[face].name),
        (Input::StartTurn, _) | (Input::Answer(_), None) => String::new(),
    }
}

/// Returns the whole text of a log for a game's inputs.
pub fn whole(
    rules: &RulesChoice,
    players: &[PlayerSpec],
    game: &mut Game,
    inputs: &[Input],
    bad_answers: &[BadAnswer],
) -> Result<String> {
    Ok([header(rules, players), entries(game, inputs, bad_answers)?].concat())
}

/// Formats the items of `spins`, with each round on one line. The game is replayed to find where rounds begin.
pub fn entries(game: &mut Game, inputs: &[Input], bad_answers: &[BadAnswer]) -> Result<String> {
    let rules = game.rules.clone();
    let bad_answers_at = |index: usize| {
        let here = bad_answers
            .iter()
            .filter(move |bad| bad.inputs_before == index);
        here.map(|bad| bad.entry(&rules))
    };
    let mut state = game.start(&mut Vec::new())?;
    let mut rounds = Vec::new();
    let mut round = Vec::new();
    for (index, &input) in inputs.iter().enumerate() {
        round.extend(bad_answers_at(index));
        if state.question().is_none() && state.order.rounds_begun > 0 {
            rounds.push(std::mem::take(&mut round));
        }
        if input != Input::StartTurn {
            round.push(entry(&rules, &state, input));
        }
        game.step(&mut state, input, &mut Vec::new())?;
    }
    round.extend(bad_answers_at(inputs.len()));
    rounds.push(round);
    rounds.retain(|round| !round.is_empty());
    Ok(rounds
        .iter()
        .map(|round| format!("{INDENT}- [{}]\n", round.join(", ")))
        .collect())
}

/// Rewrites a log from `whole` as one line that can be piped to a command.
pub fn on_one_line(log: &str) -> String {
    let (rounds, keys): (Vec<&str>, Vec<&str>) =
        log.lines().partition(|line| line.starts_with(INDENT));
    let keys = keys.into_iter().filter(|key| !key.starts_with("format:"));
    let entries = rounds
        .iter()
        .filter_map(|round| round.trim_start().strip_prefix("- [")?.strip_suffix(']'));
    format!(
        "{{{} [{}]}}",
        Vec::from_iter(keys).join(", "),
        Vec::from_iter(entries).join(", ")
    )
}

/// Formats everything above the spins. Paths in `rules` must be relative to the log's folder.
pub fn header(rules: &RulesChoice, players: &[PlayerSpec]) -> String {
    let mut text = format!("format: 1\nrules: {}\n", scalar(&rules.name));
    // The players set the number of seats.
    let sets = rules.sets.iter().filter(|set| !is_about_seats(set));
    let sets: Vec<String> = sets.map(|set| scalar(set.spelling())).collect();
    if !sets.is_empty() {
        text += &format!("set: [{}]\n", sets.join(", "));
    }
    let players: Vec<String> = players.iter().map(player_as_yaml).collect();
    format!("{text}players: [{}]\nspins:\n", players.join(", "))
}

fn player_as_yaml(spec: &PlayerSpec) -> String {
    match (&spec.name, spec.age, &spec.strategy) {
        (None, None, _) if spec.kind.is_human() => "{kind: human}".to_owned(),
        (None, Some(age), _) if spec.kind.is_human() => format!("{{kind: human, age: {age}}}"),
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

/// Formats text as a YAML scalar. Anything but plain words is quoted as a JSON string, which is also valid YAML.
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
