//! Writes the spins read from a transcript as a log.

use std::path::Path;

use super::Reading;
use crate::base::error::Result;
use crate::base::text::list;
use crate::game::Game;
use crate::log::{self, Seat};
use crate::rules::Choice;
use crate::state::{Input, State};
use crate::transcript::Player;

/// The log's text, for saving at `path`, and the transcript's lines at which a face was guessed.
pub fn to_log(
    reading: &Reading,
    game: &mut Game,
    choice: &Choice,
    path: &Path,
) -> Result<(String, Vec<usize>)> {
    let rules = game.rules.clone();
    let seat = |player: &Player| match player.human {
        true => Seat::human(
            log::check_name(&player.name).unwrap_or("?"),
            rules.ask_age.then_some(player.age),
        ),
        false => Seat::default(),
    };
    let mut text = log::header(
        path,
        choice,
        &reading.cast.0.iter().map(seat).collect::<Vec<_>>(),
    );
    let (mut state, mut guesses) = (State::start(&rules), Vec::new());
    for turn in &reading.turns {
        let answers = turn
            .answers
            .iter()
            .map(|&option| Input::Answer(option.into()));
        for input in [Input::Spin(turn.face)].into_iter().chain(answers) {
            // After a broken rule the true game may go another way, and the log stops where it does.
            if !state.awaits(input) {
                return Ok((text, guesses));
            }
            text += &format!("  - {}", log::entry(&rules, &state, input));
            if matches!(input, Input::Spin(_)) && (turn.faces.len() > 1 || turn.faulty) {
                let faces = list(turn.faces.iter().map(|face| &rules.faces[face].name), "or");
                let why = if turn.faulty {
                    "breaks a rule".to_owned()
                } else {
                    format!("fits {faces}")
                };
                text += &format!("  # a guess: line {} {why}", turn.line);
                guesses.push(turn.line);
            }
            text.push('\n');
            game.step(&mut state, input, &mut Vec::new())?;
        }
    }
    Ok((text, guesses))
}
