//! Holds a game's odds round by round, and combines the odds of independent seats into those of the race between them.
//!
//! A seat ends the race in round 5 if its own game ends in round 5, every earlier seat is still going after round 5,
//! and every later seat is still going after round 4. The seats are independent, so those chances multiply.

use std::collections::BTreeMap;

use super::figures::{Elapsed, Estimate, Figures, LengthDistribution, Method};
use crate::analysis::explore::Outcome;
use crate::engine::rules::Seat;

/// What happens in one round.
#[derive(Clone, Default)]
pub struct Round {
    /// The chance that the game ends in this round, for each outcome.
    pub endings: BTreeMap<Outcome, f64>,
    /// The expected number of spins in this round.
    pub spins: f64,
    /// The chance that the game is still going after this round.
    pub going_on: f64,
}

pub struct RoundOdds {
    /// The first rounds. Round 0 is whatever comes before the first round opens.
    pub rounds: Vec<Round>,
    /// The odds of every later round, given that the game reaches that round.
    pub later: Round,
}

impl Round {
    pub fn ended(&self) -> f64 {
        self.endings.values().sum()
    }

    /// Returns the chance of a real ending in this round, which leaves out `Outcome::Never`.
    fn finished(&self) -> f64 {
        let finishes = self
            .endings
            .iter()
            .filter(|&(&outcome, _)| outcome != Outcome::Never);
        finishes.map(|(_, chance)| chance).sum()
    }

    /// Adds the endings and spins of `other`, which is reached with this chance.
    fn add(&mut self, other: &Self, chance: f64) {
        for (&outcome, ending) in &other.endings {
            *self.endings.entry(outcome).or_default() += chance * ending;
        }
        self.spins += chance * other.spins;
    }

    /// Combines one round of a race, from each seat's own round and its chance of reaching that round.
    fn race(seats: &[(Self, f64)]) -> Self {
        let mut race = Self {
            going_on: 1.0,
            ..Self::default()
        };
        for (place, (round, _)) in seats.iter().enumerate() {
            let later_seats_go_on: f64 = seats[place + 1..]
                .iter()
                .map(|(_, reached)| reached)
                .product();
            race.add(round, race.going_on * later_seats_go_on);
            race.going_on *= round.going_on;
        }
        race
    }
}

impl RoundOdds {
    /// Returns the odds of a race in which `seats` take turns in order, until the first of their own games ends.
    pub fn race(seats: &[Self]) -> Self {
        let length = seats
            .iter()
            .map(|seat| seat.rounds.len())
            .max()
            .unwrap_or(0);
        let mut reached = vec![1.0; seats.len()];
        let mut rounds = Vec::new();
        for number in 0..length {
            let mut turns = Vec::new();
            for (seat, reached) in seats.iter().zip(&mut reached) {
                let round = seat.round(number, *reached);
                let was_reached = std::mem::replace(reached, round.going_on);
                turns.push((round, was_reached));
            }
            rounds.push(Round::race(&turns));
        }
        let later: Vec<_> = seats.iter().map(|seat| (seat.later.clone(), 1.0)).collect();
        Self {
            rounds,
            later: Round::race(&later),
        }
    }

    /// Returns each seat's chance of winning the race. This is far quicker than working out its rounds with `race`.
    pub fn chances_in_race(seats: &[&Self]) -> Vec<f64> {
        let listed_rounds = seats
            .iter()
            .map(|seat| seat.rounds.len())
            .max()
            .unwrap_or(0);
        let mut wins = vec![0.0; seats.len()];
        // For each seat, the chance that its own game has not ended.
        let mut going = vec![1.0; seats.len()];
        // Every round after the listed ones is alike, so the first of them stands for the whole geometric series.
        let all_go_on: f64 = seats.iter().map(|seat| seat.later.going_on).product();
        let repeats = if all_go_on < 1.0 {
            1.0 / (1.0 - all_go_on)
        } else {
            0.0
        };
        for number in 0..=listed_rounds {
            let weight = if number == listed_rounds {
                repeats
            } else {
                1.0
            };
            for (place, seat) in seats.iter().enumerate() {
                let (round, scale) = match seat.rounds.get(number) {
                    Some(round) => (round, 1.0),
                    None => (&seat.later, going[place]),
                };
                let others: f64 = going[..place].iter().chain(&going[place + 1..]).product();
                for (outcome, chance) in &round.endings {
                    for winner in Seat::all(seats.len()).filter(|&it| outcome.is_win_for(it)) {
                        wins[winner] += weight * others * scale * chance;
                    }
                }
                going[place] = scale * round.going_on;
            }
        }
        wins
    }

    fn round(&self, number: usize, reached: f64) -> Round {
        self.rounds.get(number).cloned().unwrap_or_else(|| {
            let mut round = Round {
                going_on: reached * self.later.going_on,
                ..Round::default()
            };
            round.add(&self.later, reached);
            round
        })
    }

    pub fn figures(&self, seats: usize, elapsed: Elapsed, method: Method) -> Figures {
        let mut total = Round::default();
        self.rounds.iter().for_each(|round| total.add(round, 1.0));

        // The later rounds are a geometric series.
        let left = self.rounds.last().map_or(0.0, |round| round.going_on);
        let hazard = self.later.ended();
        let (repeats, hazard) = if hazard > 0.0 {
            (left / hazard, hazard)
        } else {
            (0.0, 1.0)
        };
        total.add(&self.later, repeats);

        let finished = self.rounds.iter().map(Round::finished);
        let lengths =
            LengthDistribution::new(elapsed, finished, repeats * self.later.finished(), hazard);
        Figures::new(
            method,
            seats,
            &total.endings,
            lengths,
            Estimate::exact(total.spins + elapsed.spins as f64),
        )
    }
}
