//! Allows for a program that takes a random number which changes nothing, or takes one sooner than the rules do.
//!
//! A program may draw `rand() % 1` when one stick is left, or pick the computer's move before it asks for the player's.
//! It is right, and yet it wants a number that the planned game does not have. So it is given spare numbers. If it
//! prints the same whichever they are, it is not blamed for taking them.

use std::ops::Range;

use super::judge::{Judgement, judge};
use crate::analysis::cover::PlannedGame;
use crate::engine::error::{Error, Result};
use crate::grader::program::{Exit, Run, RunEvent};
use crate::grader::steer::{Driver, PlannedRun, PlayedRun, Steering};

/// A program gets at most this many spare numbers. It may draw afresh after each of two bad answers.
const MOST_SPARE: usize = 4;

/// A spare number is taken to change nothing once this many tokens have all given the same output.
const TOKENS_TRIED: u64 = 12;

/// Judges again a game in which the run `stopped` wanted a number too many. Returns `None` if that is the program's
/// fault.
pub fn judge_again(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    stopped: &Run,
) -> Result<Option<Judgement>> {
    // A number that is taken early belongs to a draw that is about to come, so the game is played on through that.
    let mut longer = planned.clone();
    for _ in 0..MOST_SPARE {
        let Some(next) = with_next_draw(driver, steering, &longer)? else {
            break;
        };
        longer = next;
    }
    let end = longer.draws.len();
    let is_longer = end > planned.draws.len();
    // The planned game itself has just been played with no spare number.
    let fewest = if is_longer { 0 } else { 1 };
    for count in fewest..=MOST_SPARE {
        let Some(played) = play_if_unchanged(driver, steering, &longer, end..end + count)? else {
            break;
        };
        let mut judgement = judge(driver, steering, &longer, played)?;
        if judgement.wants_a_number {
            continue;
        }
        if is_longer {
            // What goes wrong after the planned game's end is left for a longer game to show.
            let last_line = Some(stopped.output().text.lines().count());
            judgement.fault.take_if(|fault| fault.line > last_line);
            judgement.format.retain(|finding| finding.line <= last_line);
        }
        judgement.has_spare_numbers = true;
        return Ok(Some(judgement));
    }
    Ok(None)
}

/// Returns an error, which sends the program to a person, if the game that went wrong goes well once a number that
/// changes nothing is put before one of its last draws. Such a number throws all the later draws out of step.
pub fn rule_out_a_wasted_number(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
) -> Result<()> {
    for place in (0..planned.draws.len()).rev().take(MOST_SPARE) {
        if let Some(played) = play_if_unchanged(driver, steering, planned, place..place + 1)?
            && judge(driver, steering, planned, played)?.fault.is_none()
        {
            let cause = "it takes a random number that changes nothing, where the rules take none";
            return Err(Error::new(cause).help("try it by hand"));
        }
    }
    Ok(())
}

/// Returns the game one draw further on, if a draw comes next and the program can be given an outcome for it.
fn with_next_draw(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
) -> Result<Option<PlannedGame>> {
    if planned.next_die().is_none() {
        return Ok(None);
    }
    for input in planned.options(&mut driver.game)? {
        let mut longer = planned.clone();
        longer.play(&mut driver.game, input)?;
        if steering.can_play(&longer) {
            return Ok(Some(longer));
        }
    }
    Ok(None)
}

/// Plays a game with spare numbers put among its draws, at the indices `spare`. Returns the run if their values make no
/// difference to it. A value that the program throws away, as it does in a loop that draws until a move is legal, is left
/// out of the comparison.
fn play_if_unchanged(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    spare: Range<usize>,
) -> Result<Option<PlayedRun>> {
    let Steering::Draws(map) = steering else {
        return Ok(None);
    };
    let run = PlannedRun::of(planned);
    let mut play = |token| {
        let plan = map.run_plan_with_spare(&run.draws, spare.clone(), token);
        driver.play(&run.table, &run.answers, &plan)
    };
    if spare.is_empty() {
        return play(1).map(Some);
    }
    let (mut used, mut thrown_away) = (Vec::new(), Vec::new());
    for token in 1..=TOKENS_TRIED {
        let played = play(token)?;
        if draws_straight_after_a_spare_number(&played.run) {
            thrown_away.push(played);
        } else {
            used.push(played);
        }
        if !print_the_same(&used) {
            return Ok(None);
        }
    }
    let runs = if used.is_empty() { thrown_away } else { used };
    Ok(if print_the_same(&runs) {
        runs.into_iter().next()
    } else {
        None
    })
}

fn draws_straight_after_a_spare_number(run: &Run) -> bool {
    let is_spare = |event: &RunEvent| event.draw().is_some_and(|draw| !draw.took_token);
    let Some(last_spare) = run.events.iter().rposition(is_spare) else {
        return false;
    };
    match run.events.get(last_spare + 1) {
        Some(next) => next.draw().is_some(),
        None => run.exit == Exit::OutOfTokens,
    }
}

fn print_the_same(runs: &[PlayedRun]) -> bool {
    runs.array_windows()
        .all(|[one, next]| output_up_to_an_answer(&one.run) == output_up_to_an_answer(&next.run))
}

/// Returns what a run printed, up to the first answer after its last draw. A number that was taken early shows only
/// after that answer.
fn output_up_to_an_answer(run: &Run) -> String {
    let last_draw = run.events.iter().rposition(|event| event.draw().is_some());
    let (earlier, later) = run.events.split_at(last_draw.unwrap_or(0));
    let is_answer = |event: &&RunEvent| matches!(event, RunEvent::Typed(line) if !line.is_empty());
    let before_the_answer = later.iter().take_while(|event| !is_answer(event));
    earlier
        .iter()
        .chain(before_the_answer)
        .filter_map(RunEvent::printed)
        .collect()
}
