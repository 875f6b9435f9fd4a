//! Writes the spins read from a transcript as a log.

use super::CheckResult;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::log::{self, PlayerSpec};
use crate::engine::rules::{PlayerKind, Role, RulesChoice};
use crate::engine::state::Input;
use crate::engine::text::list;
use crate::engine::transcript::Player;

/// Returns the log's text, and the numbers of the transcript's lines at which a face had to be guessed.
pub fn to_log(
    result: &CheckResult,
    game: &Game,
    choice: &RulesChoice,
) -> Result<(String, Vec<usize>)> {
    let rules = game.rules.with_seats(result.lineup.0.len())?;
    let game = &mut Game::new(&rules)?;
    let spec = |player: &Player| match player.kind {
        PlayerKind::Human => {
            let name = log::check_name(&player.name).unwrap_or("?");
            PlayerSpec::human(name, rules.asks(Role::AskAge).then_some(player.age))
        }
        PlayerKind::Computer => PlayerSpec::default(),
    };
    let players: Vec<_> = result.lineup.0.iter().map(spec).collect();
    let mut text = log::header(choice, &players);
    let mut guesses = Vec::new();
    let mut turns = result.turns.iter();
    let mut state = game.start(&mut Vec::new())?;
    for &input in &result.inputs {
        if input == Input::StartTurn {
            game.step(&mut state, input, &mut Vec::new())?;
            continue;
        }
        text += &format!("  - {}", log::entry(&rules, &state, input));
        if let Input::Spin(_) = input
            && let Some(turn) = turns.next()
            && turn.faces().len() > 1
        {
            let faces = list(
                turn.faces().iter().map(|face| &rules.faces[face].name),
                "or",
            );
            text += &format!("  # a guess: line {} fits {faces}", turn.line);
            guesses.push(turn.line);
        }
        text.push('\n');
        game.step(&mut state, input, &mut Vec::new())?;
    }
    Ok((text, guesses))
}
