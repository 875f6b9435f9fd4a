//! The one test of a spinner's shares: a sequential likelihood-ratio test, which may be consulted after every spin.
//!
//! Each rival says that some faces have their weight multiplied. Under a fair spinner a rival's likelihood ratio is a
//! martingale with mean 1, so by Ville's inequality it ever reaches `k` with a chance of at most `1/k`.

use crate::engine::rules::{Faces, Rules};
use crate::engine::text::list;
use crate::engine::verdict::{Code, Finding, FindingKind};

use super::spinner::RANGE_HELP;

const FACTORS: [f64; 3] = [0.0, 0.55, 1.6];
/// A fair spinner is accused at most once in this many programs.
const FALSE_ALARM_ODDS: f64 = 100_000.0;
/// A rival is given up when it is this many times less likely than fairness.
const DISMISSAL_ODDS: f64 = 50.0;

pub struct Fairness<'a> {
    rules: &'a Rules,
    rivals: Vec<Rival>,
    spins: usize,
}

struct Rival {
    faces: Faces,
    factor: f64,
    log_ratio: f64,
}

impl<'a> Fairness<'a> {
    pub fn new(rules: &'a Rules, suspects: impl IntoIterator<Item = Faces>) -> Self {
        let suspects = suspects
            .into_iter()
            .filter(|&faces| rules.chance_of(faces) < 1.0);
        let rivals = suspects.flat_map(|faces| {
            FACTORS.map(|factor| Rival {
                faces,
                factor,
                log_ratio: 0.0,
            })
        });
        Self {
            rules,
            rivals: rivals.collect(),
            spins: 0,
        }
    }

    /// Notes a spin that was one of `faces`.
    pub fn add(&mut self, faces: Faces) {
        self.spins += 1;
        for rival in &mut self.rivals {
            let extra = |faces| (rival.factor - 1.0) * self.rules.chance_of(faces);
            let ratio = (1.0 + extra(faces & rival.faces) / self.rules.chance_of(faces))
                / (1.0 + extra(rival.faces));
            rival.log_ratio += ratio.max(0.0).ln();
        }
    }

    pub fn is_decided(&self) -> bool {
        self.rivals
            .iter()
            .all(|rival| rival.log_ratio < -DISMISSAL_ODDS.ln())
            || self.proven().is_some()
    }

    fn proven(&self) -> Option<&Rival> {
        let likeliest = self
            .rivals
            .iter()
            .max_by(|a, b| a.log_ratio.total_cmp(&b.log_ratio));
        likeliest
            .filter(|rival| rival.log_ratio >= (FALSE_ALARM_ODDS * self.rivals.len() as f64).ln())
    }

    pub fn too_common(&self) -> Option<Faces> {
        self.proven()
            .filter(|rival| rival.factor > 1.0)
            .map(|rival| rival.faces)
    }

    pub fn finding(&self) -> Option<Finding> {
        let rival = self.proven()?;
        let names = list(
            rival.faces.iter().map(|face| &self.rules.faces[face].name),
            "or",
        );
        let (spins, share) = (self.spins, 100.0 * self.rules.chance_of(rival.faces));
        let (code, message) = if rival.factor == 0.0 {
            (
                Code::MissingFace,
                format!("a {names} never comes up in {spins} spins"),
            )
        } else {
            let how = if rival.factor > 1.0 {
                "often"
            } else {
                "seldom"
            };
            (
                Code::UnevenFaces,
                format!(
                    "a {names} comes up too {how} over {spins} spins: its share should be {share:.0}%"
                ),
            )
        };
        Some(Finding::new(FindingKind::Spinner, code, message).help(RANGE_HELP))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::Disk;
    use crate::engine::game::{Chance, Spinner};
    use crate::engine::rules::RulesChoice;

    /// How many of 200 seeded programs with this spinner are accused.
    fn accused(set: &str) -> usize {
        let load = |sets: &[String]| RulesChoice::new(None, sets).load(&Disk).unwrap();
        let (fair, spinner) = (load(&[]), Spinner::new(&load(&[set.to_owned()])));
        let is_accused = |&seed: &u64| {
            let mut test = Fairness::new(&fair, fair.live_faces().map(Faces::from));
            let mut chance = Chance::new(seed);
            while !test.is_decided() && test.spins < 2_000 {
                test.add(spinner.spin(&mut chance).into());
            }
            test.finding().is_some()
        };
        (0..200).filter(is_accused).count()
    }

    #[test]
    fn a_fair_spinner_passes_and_a_doubled_or_missing_face_does_not() {
        assert_eq!(accused("spinner.dog.weight=1"), 0);
        assert_eq!(accused("spinner.dog.weight=0"), 200);
        assert!(accused("spinner.dog.weight=2") >= 198);
    }
}
