//! Judges whether each outcome of a die comes up as often as it should.
//!
//! Evenly spread tokens settle that for nearly every program. If their counts look wrong, nothing is charged on those
//! alone: random ones are sampled, and a z-test decides.

use crate::engine::error::Result;
use crate::engine::rules::Words;
use crate::engine::text::list;
use crate::engine::verdict::{Code, Finding, FindingKind};

pub const RANGE_HELP: &str =
    "check the range of your random number, and what each value in it stands for";

/// Evenly spread tokens miss a fair share by no more than this many.
const ROUNDING: f64 = 2.0;

const BATCH: usize = 200;
const MOST_BATCHES: usize = 4;

/// A fair die is this many standard deviations out less than once in 30,000 gradings, over all its sides and batches.
const UNFAIR: f64 = 4.9;

/// With every share nearer than this, no more is sampled.
const FAIR: f64 = 2.0;

/// An outcome that a fair die would miss less often than this is missing.
const CHANCE_OF_MISSING: f64 = 1e-7;

pub struct Share {
    pub names: Vec<String>,
    pub chance: f64,
}

/// `counts` are of evenly spread tokens.
pub fn are_even(shares: &[Share], counts: &[usize]) -> bool {
    let total: usize = counts.iter().sum();
    let is_near = |(chance, &count): (f64, &usize)| {
        count > 0 && (count as f64 - chance * total as f64).abs() <= ROUNDING
    };
    chances(shares).zip(counts).all(is_near)
}

/// `sample` gives the place in `shares` of a random draw, if it is one of those.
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

/// Each outcome's chance among those that are judged.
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
            Code::MissingFace,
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
    (z.abs() > UNFAIR).then(|| Finding::new(FindingKind::Spinner, Code::UnevenFaces, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::Disk;
    use crate::engine::game::Chance;
    use crate::engine::rules::RulesChoice;

    /// How many of 200 seeded programs are accused, if their die has these sides where it should have 0 to 5.
    fn accused(sides: &[usize]) -> usize {
        let rules = RulesChoice::new(None, &[]).load(&Disk).unwrap();
        let shares = Vec::from_iter((0..6).map(|side| Share {
            names: vec![side.to_string()],
            chance: 1.0 / 6.0,
        }));
        let is_accused = |&seed: &u64| {
            let mut chance = Chance::new(seed);
            test(&shares, &rules.words, || {
                Ok(Some(sides[chance.below(sides.len())]))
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
