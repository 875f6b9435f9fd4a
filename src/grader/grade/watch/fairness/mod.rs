//! Tests the spins that a program has shown against what the rules predict.
//!
//! Each test is a likelihood ratio, averaged over the ways to be unfair. For a correct program that is a
//! martingale of mean 1, so by Ville's inequality it ever reaches [`ODDS`] with a chance of at most
//! 1 in [`ODDS`], however often it is looked at.

mod wording;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::check::Turn;
use crate::engine::limits;
use crate::engine::rules::{FaceId, Faces, Rules};
use crate::engine::verdict::Finding;

/// Three tests at these odds accuse a correct program less than once in 1,000.
const ODDS: f64 = 4_000.0;
/// The ways to be unfair: some faces' weights multiplied by one of these, or each spin repeating an earlier
/// one with one of these chances.
const TILTS: [f64; 7] = [0.0, 0.25, 0.5, 0.7, 1.4, 2.0, 4.0];
const STICKINESS: [f64; 3] = [0.3, 0.6, 0.95];
/// How far back that earlier spin may be. Seeding once a round repeats the same seat's last spin.
const LAGS: usize = limits::SEATS;
/// The chance given beforehand that a rule is broken at any one basket size.
const SUSPICION: f64 = 0.1;
/// A basket size is left out if no total bears out this share of its turns. They may all be one face's.
const MOST_UNCONFIRMED: f64 = 0.07;

pub struct SpinCounts {
    rules: Arc<Rules>,
    baskets: BTreeMap<i32, Basket>,
    /// Each face, and each group of faces with one effect.
    suspects: Vec<Faces>,
}

/// The spins from one basket size.
#[derive(Default)]
struct Basket {
    /// How often each set of faces was seen, and the total that it led to.
    spins: BTreeMap<Faces, (usize, i32)>,
    /// How often each set came one, two or more spins after each other.
    pairs: [BTreeMap<(Faces, Faces), usize>; LAGS],
    legal: Faces,
    /// Leaving out only the faulty turns would make their face look rare, so all from here are left out.
    is_spoilt: bool,
    /// Turns that are not counted, since nothing shows what they left.
    unconfirmed: usize,
}

impl Basket {
    /// Whether its counted spins are a fair sample of all its spins.
    fn is_sound(&self) -> bool {
        let counted: usize = self.spins.values().map(|&(count, _)| count).sum();
        let all = counted + self.unconfirmed;
        !self.is_spoilt && self.unconfirmed as f64 <= MOST_UNCONFIRMED * all as f64
    }

    /// Whatever the wording, a spin's true face is in the set that was read. Joining the sets that
    /// overlap gives outcomes whose chances are known.
    fn outcome(&self, mut faces: Faces) -> Faces {
        while let Some(more) = self
            .spins
            .keys()
            .find(|other| other.overlaps(faces) && **other | faces != faces)
        {
            faces = faces | *more;
        }
        faces
    }

    fn outcomes(&self) -> Vec<(Faces, f64)> {
        self.spins
            .iter()
            .map(|(&faces, &(count, _))| (self.outcome(faces), count as f64))
            .collect()
    }
}

impl SpinCounts {
    pub fn new(rules: &Arc<Rules>) -> Self {
        let like = |face: FaceId| {
            rules.live_faces().filter(move |&other| {
                rules.faces[other].effect.name == rules.faces[face].effect.name
            })
        };
        let mut suspects: Vec<Faces> = rules
            .live_faces()
            .flat_map(|face| [Faces::from_iter([face]), like(face).collect()])
            .collect();
        suspects.sort();
        suspects.dedup();
        suspects.retain(|&faces| faces != rules.live_faces().collect());

        Self {
            rules: rules.clone(),
            baskets: BTreeMap::new(),
            suspects,
        }
    }

    pub fn add(&mut self, game: &[Turn]) {
        for (place, turn) in game.iter().enumerate() {
            let basket = self.baskets.entry(turn.before).or_default();
            if !turn.is_confirmed && !turn.breaks_a_rule {
                basket.unconfirmed += 1;
                continue;
            }
            basket.is_spoilt |= turn.breaks_a_rule;
            if !turn.breaks_a_rule {
                basket.legal = basket.legal | turn.faces;
            }
            // Common generators give nearly the same first number for neighbouring seeds.
            if place > 0 && !turn.breaks_a_rule {
                basket.spins.entry(turn.faces).or_insert((0, turn.after)).0 += 1;
                for (pairs, earlier) in basket.pairs.iter_mut().zip(game[..place].iter().rev()) {
                    *pairs.entry((earlier.faces, turn.faces)).or_default() += 1;
                }
            }
        }
    }

    /// Each basket size and face that no legal turn has shown.
    pub fn unseen(&self, baskets: &[i32]) -> Vec<(i32, FaceId)> {
        let is_seen = |basket, face| {
            self.baskets
                .get(&basket)
                .is_some_and(|seen| seen.legal.has(face))
        };
        let all = baskets
            .iter()
            .flat_map(|&basket| self.rules.live_faces().map(move |face| (basket, face)));
        all.filter(|&(basket, face)| !is_seen(basket, face))
            .collect()
    }

    /// Where several tests fail, the one that explains the spins best is charged.
    pub fn findings(&self) -> Vec<Finding> {
        let mut sound: Vec<_> = self
            .baskets
            .iter()
            .filter(|(_, basket)| basket.is_sound())
            .map(|(&size, basket)| (size, basket))
            .collect();
        let each: Vec<f64> = sound
            .iter()
            .map(|(_, basket)| self.tilted(&basket.outcomes()).0)
            .collect();
        let totals: f64 = each
            .iter()
            .map(|&ratio| log_sum(&[ratio + SUSPICION.ln(), (1.0 - SUSPICION).ln()]))
            .sum();
        let pooled = |sound: &[(i32, &Basket)]| {
            self.tilted(
                &sound
                    .iter()
                    .flat_map(|(_, basket)| basket.outcomes())
                    .collect::<Vec<_>>(),
            )
        };
        let (bias, _) = pooled(&sound);
        let (repeats, lag) = self.sticky(&sound);

        if repeats >= ODDS.ln().max(bias).max(totals) {
            return vec![wording::repeats(lag)];
        }
        let mut findings = Vec::new();
        if totals >= ODDS.ln().max(bias) {
            let worst = largest(&each);
            let (size, basket) = sound[worst];
            findings.push(self.wrong_totals(size, basket));
            sound = sound
                .into_iter()
                .zip(&each)
                .filter(|&(_, &ratio)| ratio < 0.0)
                .map(|(basket, _)| basket)
                .collect();
        }
        if let (ratio, suspect) = pooled(&sound)
            && ratio >= ODDS.ln()
        {
            findings.push(self.bias(suspect, &sound));
        }
        findings
    }

    fn chance(&self, faces: Faces) -> f64 {
        self.rules.chance_of(faces)
    }

    /// The log likelihood ratio for a tilted spinner, and the faces most likely to be tilted.
    fn tilted(&self, outcomes: &[(Faces, f64)]) -> (f64, Faces) {
        let mut ratios = Vec::new();
        for &suspect in &self.suspects {
            let shares: Vec<_> = outcomes
                .iter()
                .map(|&(faces, count)| (self.chance(faces & suspect) / self.chance(faces), count))
                .collect();
            for tilt in TILTS {
                let scale = 1.0 + (tilt - 1.0) * self.chance(suspect);
                ratios.push((
                    shares
                        .iter()
                        .map(|(share, count)| {
                            count * ((1.0 + (tilt - 1.0) * share).max(0.0) / scale).ln()
                        })
                        .sum::<f64>(),
                    suspect,
                ));
            }
        }
        let likeliest = ratios
            .iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(Faces::default(), |&(_, suspect)| suspect);
        (
            log_mean(&ratios.iter().map(|&(ratio, _)| ratio).collect::<Vec<_>>()),
            likeliest,
        )
    }

    /// The log likelihood ratio for a spinner that repeats itself, and the likeliest number of spins between repeats.
    fn sticky(&self, sound: &[(i32, &Basket)]) -> (f64, usize) {
        let at_lag = |lag: usize| {
            let mut ratios = STICKINESS.map(|_| 0.0);
            for (_, basket) in sound {
                for (&(earlier, faces), &count) in &basket.pairs[lag] {
                    let outcome = basket.outcome(faces);
                    let lift = self.chance(earlier & outcome)
                        / self.chance(earlier)
                        / self.chance(outcome);
                    for (ratio, stick) in ratios.iter_mut().zip(STICKINESS) {
                        *ratio += count as f64 * (1.0 - stick + stick * lift).ln();
                    }
                }
            }
            log_mean(&ratios)
        };
        let ratios: [f64; LAGS] = std::array::from_fn(at_lag);
        (log_mean(&ratios), 1 + largest(&ratios))
    }
}

/// The place of the first of the largest.
fn largest(ratios: &[f64]) -> usize {
    (0..ratios.len())
        .rev()
        .max_by(|&a, &b| ratios[a].total_cmp(&ratios[b]))
        .unwrap_or(0)
}

fn log_sum(logs: &[f64]) -> f64 {
    let most = logs.iter().copied().fold(f64::MIN, f64::max);
    most + logs.iter().map(|log| (log - most).exp()).sum::<f64>().ln()
}

fn log_mean(logs: &[f64]) -> f64 {
    log_sum(logs) - (logs.len().max(1) as f64).ln()
}

#[cfg(test)]
mod tests;
