//! Finds out whether a program's spins depend on earlier ones, as they do if it keeps a shuffled list or draws ahead.
//!
//! Such a program may be right, but a token does not always give it the same face, so nothing could be measured.

use super::sites::deal;
use crate::analysis::cover::Table;
use crate::engine::error::Result;
use crate::engine::transcript::words;
use crate::grader::steer::Driver;

/// A mistake in the rules can change the second spin after one face or two. Dependence changes it after nearly all.
const CHANGED_TO_BE_SURE: usize = 6;
const UNCHANGED_TO_BE_SURE: usize = 4;

/// Gives the second seat one token after each of two others for the first, and sees whether it says the same.
pub fn spins_depend_on_earlier_ones(
    driver: &mut Driver,
    table: &Table,
    sites: &[u64],
) -> Result<bool> {
    if table.players.len() < 2 {
        return Ok(false);
    }
    let mut second_spin = |first: u64, second: u64| -> Result<Vec<String>> {
        let played = driver.play_freely(table, &deal(sites, vec![first, second]))?;
        Ok(gist(played.run.output().words_for(1).1))
    };
    let (mut changed, mut unchanged) = (0, 0);
    let mut token = 0;
    while changed < CHANGED_TO_BE_SURE && unchanged < UNCHANGED_TO_BE_SURE {
        token += 3;
        let said = second_spin(token - 2, token)?;
        // Words that change by themselves show nothing, and nor does a run that failed before them.
        let after_another = second_spin(token - 1, token)?;
        let has_both = !said.is_empty() && !after_another.is_empty();
        if has_both && said != after_another && said == second_spin(token - 2, token)? {
            changed += 1;
        } else {
            unchanged += 1;
        }
    }
    Ok(changed == CHANGED_TO_BE_SURE)
}

/// A line's words and its first number. A later number is a total, which a mistake may carry from seat to seat.
fn gist(line: &str) -> Vec<String> {
    let (numbers, mut gist): (Vec<_>, Vec<_>) = words(line)
        .map(|word| word.text.to_owned())
        .partition(|word| word.parse::<i64>().is_ok());
    gist.extend(numbers.into_iter().next());
    gist
}
