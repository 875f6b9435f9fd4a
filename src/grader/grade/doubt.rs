//! Decides whether a fault in a run may be our doing, because the program took our answers or our random numbers in
//! another way than we meant them. Such a program goes to a person.

use crate::analysis::cover::PlannedGame;
use crate::check::KnownGame;
use crate::engine::error::{Error, Result};
use crate::engine::text::shared_length;
use crate::engine::transcript::{Glyphs, Level, Line, same_at};
use crate::engine::verdict::FindingKind;
use crate::grader::steer::{Driver, PlayedRun, Steering};

/// Returns an error if a fault in this run may be our doing. The person is then shown this run.
pub fn rule_out(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    played: &PlayedRun,
) -> Result<()> {
    let Some(reason) = reason_for_doubt(driver, steering, planned, played)? else {
        return Ok(());
    };
    driver.last_run = Some(played.run.clone());
    Err(Error::new(reason).help("try it by hand"))
}

fn reason_for_doubt(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    played: &PlayedRun,
) -> Result<Option<&'static str>> {
    let PlayedRun { run, typed } = played;
    if typed.was_refused || typed.had_to_guess && run.tokens_taken() == 0 {
        return Ok(Some("we could not tell how to answer its first questions"));
    }
    if typed.may_have_misanswered {
        return Ok(Some(
            "it asks in its own words, and does not offer the answers that the rules have",
        ));
    }
    let Steering::Draws(map) = steering else {
        return Ok(None);
    };
    // A program that prints several turns at once looks the same as this.
    if map.dice.iter().any(|die| die.takes_several_calls()) {
        return Ok(Some(
            "it takes several random numbers before it prints, and we could not tell which belong to which draw",
        ));
    }
    let due = planned.lines(&mut driver.game)?;
    if map.is_contradicted(&planned.draws, &due, played)
        || is_right_for_other_draws(driver, planned, &due, played)?
    {
        return Ok(Some(
            "one random number does not always give it the same outcome; it may have two different dice, or draw in another order",
        ));
    }
    Ok(None)
}

/// Whether the program played a game that the rules allow, but with other draws than it was given. The transcript is
/// read as `check` reads one, knowing nothing of the plan.
fn is_right_for_other_draws(
    driver: &mut Driver,
    planned: &PlannedGame,
    due_lines: &[Line],
    played: &PlayedRun,
) -> Result<bool> {
    let transcript = played.run.transcript();
    let known = KnownGame {
        lineup: Some(&played.typed.lineup),
        ..KnownGame::default()
    };
    let reading = driver.checker.read(&transcript, known)?;
    if reading
        .findings
        .iter()
        .any(|it| it.kind == FindingKind::Rules)
    {
        return Ok(false);
    }
    let game = &mut driver.game;
    let shown = PlannedGame::of_inputs(game, &planned.table, &reading.inputs)?;
    let same_inputs = shared_length(&planned.inputs, &shown.inputs);
    if PlannedGame::of_inputs(game, &planned.table, &planned.inputs[..same_inputs])?
        .next_die()
        .is_none()
    {
        return Ok(false);
    }
    // Other draws may print the same, as 2 and 5 do for 3 and 4 where only the sum is shown. So a line has to differ.
    let shown_lines = shown.lines(game)?;
    let same_lines = shared_length(
        due_lines.iter().map(|line| &line.text),
        shown_lines.iter().map(|line| &line.text),
    );
    let Some(other) = shown_lines.get(same_lines) else {
        return Ok(false);
    };
    let tells_of_a_draw = match due_lines.get(same_lines) {
        Some(due) => due.message == other.message,
        None => planned.next_die().is_some(),
    };
    let is_printed = |text: &str| {
        transcript
            .lines()
            .any(|line| same_at(Level::Words, &Glyphs::default(), line, text))
    };
    Ok(tells_of_a_draw && other.text.trim().lines().all(is_printed))
}
