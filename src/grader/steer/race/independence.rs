//! Finds out whether a program's spins depend on earlier ones, as they do if it keeps a shuffled list or draws ahead.
//!
//! Such a program may be right, but a token does not always give it the same face, so nothing could be measured.

use super::sites::burst_plan;
use crate::analysis::cover::Table;
use crate::engine::error::Result;
use crate::engine::transcript::words;
use crate::grader::steer::Driver;

/// How many trials must agree. A broken rule can change the second spin after one or two faces, whereas dependence
/// changes it after nearly all.
const CHANGED_TO_BE_SURE: usize = 6;
const UNCHANGED_TO_BE_SURE: usize = 4;

/// Whether the line that is printed for the second spin's token changes with the token of the first spin.
pub fn spins_depend_on_earlier_ones(
    driver: &mut Driver,
    table: &Table,
    sites: &[u64],
) -> Result<bool> {
    if table.players.len() < 2 {
        return Ok(false);
    }
    let mut second_spin = |first: u64, second: u64| -> Result<Vec<String>> {
        let played = driver.play_freely(table, &burst_plan(sites, vec![first, second]))?;
        Ok(words_and_first_number(played.run.output().words_for(1).1))
    };
    let (mut changed, mut unchanged) = (0, 0);
    let mut token = 0;
    while changed < CHANGED_TO_BE_SURE && unchanged < UNCHANGED_TO_BE_SURE {
        token += 3;
        let said = second_spin(token - 2, token)?;
        // A change proves nothing if the wording varies for the same tokens, or if a run failed before the line.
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

/// Returns a line's words and its first number. Later numbers are totals, which a faulty program may carry from one
/// seat to the next.
fn words_and_first_number(line: &str) -> Vec<String> {
    let (numbers, mut gist): (Vec<_>, Vec<_>) = words(line)
        .map(|word| word.text.to_owned())
        .partition(|word| word.parse::<i64>().is_ok());
    gist.extend(numbers.into_iter().next());
    gist
}
