//! Says what a failed test found, in counts that a student can check.

use std::collections::BTreeMap;

use super::{Basket, SpinCounts};
use crate::engine::rules::Faces;
use crate::engine::text::{list, thousands};
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};

/// The spins that left one total in a basket, and the faces that could have.
#[derive(Default)]
struct SpinsToTotal {
    count: usize,
    faces: Faces,
}

pub fn repeats(lag: usize) -> Finding {
    let (what, when) = match lag {
        1 => (
            "the spinner keeps landing on the same face, spin after spin".to_owned(),
            "spin",
        ),
        _ => (format!("the same {lag} spins keep coming round"), "round"),
    };
    Finding::new(FindingKind::Spinner, Code::Reseeds, what).help(format!(
        "seed the generator once, at the start, and not before each {when}"
    ))
}

impl SpinCounts {
    pub(super) fn bias(&self, suspect: Faces, sound: &[(i32, &Basket)]) -> Finding {
        let mut spins = 0.0;
        let mut seen = 0.0;
        let mut due = 0.0;
        for (_, basket) in sound {
            let alike = basket.outcome(suspect);
            let outcomes = basket.outcomes();
            let here: f64 = outcomes.iter().map(|&(_, count)| count).sum();
            seen += outcomes
                .iter()
                .filter(|(faces, _)| faces.overlaps(alike))
                .map(|&(_, count)| count)
                .sum::<f64>();
            spins += here;
            due += here * self.chance(alike);
        }
        let names = list(
            suspect.iter().map(|face| &self.rules.faces[face].name),
            "or",
        );
        let how = if seen == 0.0 {
            "never comes up"
        } else if seen < due {
            "comes up too seldom"
        } else {
            "comes up too often"
        };
        let code = if seen == 0.0 {
            Code::MissingFace
        } else {
            Code::UnevenFaces
        };
        let message = format!(
            "a {names} {how}: {seen} of {} spins could be one, where a fair spinner gives about {due:.0}",
            thousands(spins)
        );
        Finding::new(FindingKind::Spinner, code, message)
            .help("check the range of the random number, and which face each value gives")
    }

    pub(super) fn wrong_totals(&self, size: i32, basket: &Basket) -> Finding {
        let mut totals = BTreeMap::<i32, SpinsToTotal>::new();
        for (&faces, &(count, after)) in &basket.spins {
            let total = totals.entry(after).or_default();
            total.count += count;
            total.faces = total.faces | faces;
        }
        let spins: usize = totals.values().map(|total| total.count).sum();
        let due = |total: &SpinsToTotal| spins as f64 * self.chance(total.faces);
        let excess = |total: &SpinsToTotal| total.count as f64 - due(total);
        let (after, worst) = totals
            .into_iter()
            .max_by(|(_, one), (_, other)| excess(one).total_cmp(&excess(other)))
            .unwrap_or_default();
        let count = worst.count;
        let due = due(&worst);
        let message = format!(
            "with {size} in the basket, {count} of {spins} spins left {after}, where the rules give about {due:.0}"
        );
        let help = format!(
            "each turn could be legal, but not so many; \
             see what every face does to a basket of {size}"
        );
        Finding::new(FindingKind::Rules, Code::UnlikelyTotals, message).help(help)
    }
}
