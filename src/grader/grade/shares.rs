//! Judges whether each outcome of a die comes up as often as it should.
//!
//! Counting the outcomes of evenly spread tokens is enough for nearly every program. If those counts look wrong, up to
//! 800 random tokens are sampled, and a z-test on each outcome decides. Only that test can give a finding.

use crate::engine::error::Result;
use crate::engine::rules::Words;
use crate::engine::text::list;
use crate::engine::verdict::{Code, Finding, FindingKind};

pub const RANGE_HELP: &str =
    "check the range of your random number, and what each value in it stands for";

/// For a fair die, an outcome's count among evenly spread tokens is within this much of its expected count.
const ROUNDING: f64 = 2.0;

const BATCH: usize = 200;
const MOST_BATCHES: usize = 4;

/// The z-score beyond which a die is unfair. A fair die exceeds it less than once in 30,000 gradings, over all its
/// sides and batches.
const UNFAIR: f64 = 4.9;

/// Sampling stops early once every outcome has come up and every z-score is within this much of 0.
const FAIR: f64 = 2.0;

/// An outcome that never came up is reported as missing if the chance of that with a fair die is below this.
const CHANCE_OF_MISSING: f64 = 1e-7;

/// An outcome, or a group of outcomes that act alike, with the chance that it should have.
pub struct Share {
    pub names: Vec<String>,
    pub chance: f64,
}

/// Whether the `counts` from evenly spread tokens are all close to what a fair die would give.
pub fn are_even(shares: &[Share], counts: &[usize]) -> bool {
    let total: usize = counts.iter().sum();
    let is_near = |(chance, &count): (f64, &usize)| {
        count > 0 && (count as f64 - chance * total as f64).abs() <= ROUNDING
    };
    chances(shares).zip(counts).all(is_near)
}

/// Samples in batches, and returns a finding if the die is unfair. `sample` makes one random draw and returns the index
/// of its outcome in `shares`, or `None` for any other outcome.
pub fn test(
    shares: &[Share],
    words: &Words,
    mut sample: impl FnMut() -> Result<Option<usize>>,
) -> Result<Option<Finding>> {
    let mut counts = vec![0; shares.len()];
    for _ in 0..MOST_BATCHES {
        for _ in 0..BATCH {
            if let Some(place) = sample()? {
                counts[place] += 1;
            }
        }
        if let Some(finding) = unfairness(shares, &counts, words) {
            return Ok(Some(finding.help(RANGE_HELP)));
        } else if z_scores(shares, &counts).all(|z| z.abs() < FAIR) && !counts.contains(&0) {
            break;
        }
    }
    Ok(None)
}

/// Returns the chances of `shares`, scaled to add up to 1.
fn chances(shares: &[Share]) -> impl Iterator<Item = f64> {
    let total: f64 = shares.iter().map(|share| share.chance).sum();
    shares.iter().map(move |share| share.chance / total)
}

fn z_scores(shares: &[Share], counts: &[usize]) -> impl Iterator<Item = f64> {
    let total = counts.iter().sum::<usize>() as f64;
    let z_score = move |(chance, &count): (f64, &usize)| {
        (count as f64 - chance * total) / (total * chance * (1.0 - chance)).sqrt().max(1.0)
    };
    chances(shares).zip(counts).map(z_score)
}

fn unfairness(shares: &[Share], counts: &[usize], words: &Words) -> Option<Finding> {
    let total: usize = counts.iter().sum();
    let spin = &words.spin;
    let is_missing = |&(place, chance): &(usize, f64)| {
        counts[place] == 0 && (1.0 - chance).powf(total as f64) < CHANCE_OF_MISSING
    };
    let missing = Vec::from_iter(
        chances(shares)
            .enumerate()
            .filter(is_missing)
            .flat_map(|(place, _)| &shares[place].names),
    );
    if !missing.is_empty() {
        let message = format!("{} never comes up, in {total} {spin}s", list(missing, "or"));
        return Some(Finding::new(
            FindingKind::Spinner,
            Code::MISSING_FACE,
            message,
        ));
    }
    let (place, z) = z_scores(shares, counts)
        .enumerate()
        .max_by(|(_, a), (_, b)| a.abs().total_cmp(&b.abs()))?;
    let how = if z > 0.0 { "often" } else { "seldom" };
    let due = chances(shares).nth(place)? * total as f64;
    let names = list(&shares[place].names, "or");
    let message = format!(
        "{names} comes up too {how}: {} times in {total} {spin}s, where about {due:.0} would be fair",
        counts[place]
    );
    (z.abs() > UNFAIR).then(|| Finding::new(FindingKind::Spinner, Code::UNEVEN_FACES, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::Disk;
    use crate::engine::game::SeededRng;
    use crate::engine::rules::RulesChoice;

    /// Returns how many of 200 seeded programs get a finding, if their die has these sides where it should have 0 to 5.
    fn accused(sides: &[usize]) -> usize {
        let rules = RulesChoice::new(None, &[]).load(&Disk).unwrap();
        let shares = Vec::from_iter((0..6).map(|side| Share {
            names: vec![side.to_string()],
            chance: 1.0 / 6.0,
        }));
        let is_accused = |&seed: &u64| {
            let mut rng = SeededRng::new(seed);
            test(&shares, &rules.words, || {
                Ok(Some(sides[rng.below(sides.len())]))
            })
            .unwrap()
            .is_some()
        };
        (0..200).filter(is_accused).count()
    }

    #[test]
    fn a_fair_die_passes_and_a_doubled_or_missing_side_does_not() {
        assert_eq!(accused(&[0, 1, 2, 3, 4, 5]), 0);
        assert_eq!(accused(&[0, 1, 2, 3, 4]), 200);
        assert!(accused(&[0, 1, 2, 3, 4, 5, 5]) >= 195);
    }
}
