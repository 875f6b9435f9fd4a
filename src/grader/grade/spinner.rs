//! What steering has observed of a program's spinner.

use crate::engine::rules::{Faces, Rules};
use crate::engine::text::list;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::grader::steer::Wheel;

/// A face is uneven if it has less or more than this of its share. A face that is doubled among
/// eight has 1.75, and rounding a hundred into seven gives 0.98 to 1.12.
const TOO_SELDOM: f64 = 0.6;
const TOO_OFTEN: f64 = 1.45;
const RANGE_HELP: &str = "check the range of the random number, and which face each value gives";

fn names(rules: &Rules, faces: Faces) -> String {
    list(faces.iter().map(|face| &rules.faces[face].name), "or")
}

fn missing_face(rules: &Rules, faces: Faces) -> Finding {
    let message = format!(
        "a {} never comes up: no random number gives it",
        names(rules, faces)
    );
    Finding::new(FindingKind::Spinner, Code::MissingFace, message).help(RANGE_HELP)
}

/// `faulty` faces broke a rule. Their numbers may have been misread, and are already charged.
pub fn findings(rules: &Rules, wheel: &Wheel, faulty: Faces) -> Vec<Finding> {
    let mut findings = Vec::new();
    if wheel.reseeds {
        let finding = Finding::new(
            FindingKind::Spinner,
            Code::Reseeds,
            "the generator is started afresh during the game, so spins repeat",
        );
        findings.push(
            finding.help("seed it once, at the start, and keep one engine for the whole game"),
        );
    }
    if wheel.has_fixed_seed {
        findings.push(fixed_seed());
    }
    if !wheel.is_measured() {
        return findings;
    }

    let total = wheel.number_count();
    let due = |faces| rules.chance_of(faces) * total as f64;
    let mut uneven: Vec<(Faces, usize)> = wheel.shares(rules).into_iter().collect();
    uneven
        .retain(|&(faces, count)| !(TOO_SELDOM..=TOO_OFTEN).contains(&(count as f64 / due(faces))));
    if uneven.iter().any(|(faces, _)| faces.overlaps(faulty)) {
        return findings;
    }
    let missing = uneven
        .iter()
        .filter(|&&(_, count)| count == 0)
        .fold(Faces::default(), |all, &(faces, _)| all | faces);
    if !missing.is_empty() {
        findings.push(missing_face(rules, missing));
    } else if let Some(&(faces, count)) = uneven.first() {
        let how = if count as f64 > due(faces) {
            "often"
        } else {
            "seldom"
        };
        let message = format!(
            "a {} comes up too {how}: {count} of {total} evenly spread random numbers give it, where about {:.0} should",
            names(rules, faces),
            due(faces),
        );
        findings
            .push(Finding::new(FindingKind::Spinner, Code::UnevenFaces, message).help(RANGE_HELP));
    }
    findings
}

pub fn fixed_seed() -> Finding {
    Finding::new(
        FindingKind::Spinner,
        Code::FixedSeed,
        "every run is the same game",
    )
    .help("seed the generator once, as in `srand(time(nullptr))`")
}
