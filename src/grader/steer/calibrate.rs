//! Finds which numbers give which face, by dealing each a few times and reading what the program makes of it.

use std::collections::{BTreeMap, HashSet};

use super::numbers::Number;
use super::sites::Purpose;
use super::{Attempt, Driver, Played, Steering, Table};
use crate::check::Turn;
use crate::engine::error::Result;
use crate::engine::game::Chance;
use crate::engine::rules::{FaceId, Faces, Rules, Seat};

/// The first look deals this many numbers for each unit of the spinner's weight.
const FEW_PER_WEIGHT: u32 = 3;
/// If those do not fall exactly as the weights say, this many show how they do fall.
const MANY: u32 = 420;
/// Short games keep baskets low, where no face is refused and no game is won.
const ROUNDS_PER_GAME: usize = 4;
/// A number that fills baskets for others may add this fraction of a whole one.
const FILLINGS_TO_A_BASKET: i32 = 3;
/// A number whose turns still fit unlike faces after this many is given to the one that fits most.
const MOST_TRIES: usize = 10;
/// The share of turns that must agree with their number's face. Chance alone gives about half.
const AGREEMENT: f64 = 0.8;
/// One broken rule among all of a number's turns may be our misreading.
const BREAKS_TO_BE_FAULTY: usize = 2;
const TURNS_TO_JUDGE_BY: usize = 40;
const MOST_GAMES: usize = 150;
const MOST_HANGS: usize = 14;
/// Seeds are compared over this many dates.
const DATES: usize = 4;

/// A program's spinner, as it was found to be.
pub struct Wheel {
    /// Each number, by the faces that it gives. Faces that the program does not tell apart share theirs.
    numbers: BTreeMap<Faces, Vec<Number>>,
    /// Whether its own generator gives the same numbers again within a game, or in every game.
    pub reseeds: bool,
    pub has_fixed_seed: bool,
    /// Whether some number broke a rule again and again. It may be one that is never dealt for a face.
    pub has_faulty_number: bool,
}

/// What the turns of one number have shown.
#[derive(Clone, Default)]
struct Tries {
    count: usize,
    /// The faces that each turn fitted, and how many of those turns broke a rule.
    fits: Vec<Faces>,
    broken: usize,
    was_rejected: bool,
    /// What its last turn added to the basket.
    gain: i32,
}

struct Calibration<'a> {
    rules: &'a Rules,
    numbers: Vec<Number>,
    tries: Vec<Tries>,
    /// How many legal turns must agree before a number is left alone.
    confirmations: usize,
    games: usize,
    /// Games in which the turns were not as many as the spins.
    games_out_of_step: usize,
    /// What its own generators gave first in each game: for anything, as for a seed, and for a spin.
    first_naturals: Vec<(u64, u64)>,
    reseeds: bool,
}

impl Wheel {
    pub(super) fn find(driver: &mut Driver) -> Result<Attempt> {
        let rules = driver.rules();
        let weight: u32 = rules.faces.iter().map(|face| face.weight).sum();
        let mut wheel = None;
        for (count, confirmations) in [((FEW_PER_WEIGHT * weight).min(MANY), 2), (MANY, 1)] {
            let mut calibration = Calibration::new(&rules, count, confirmations);
            calibration.run(driver)?;
            if let Some(why) = calibration.doubt(driver) {
                return Ok(Attempt::Unsteerable(why.to_owned()));
            }
            let found = wheel.insert(calibration.wheel());
            if found.is_exactly_fair(&rules) || driver.learnt.hangs > 0 {
                break;
            }
        }
        Ok(wheel.map_or(Attempt::Unsteerable(String::new()), |wheel| {
            Attempt::Steered(Steering::Numbers(wheel))
        }))
    }

    /// The faces that some number gives.
    pub fn faces(&self) -> Faces {
        self.numbers
            .keys()
            .fold(Faces::default(), |all, &faces| all | faces)
    }

    /// A number for each of `faces`, up to the first that none gives.
    pub(super) fn numbers_for(&self, faces: &[FaceId]) -> Vec<Number> {
        let number = |(index, &face): (usize, &FaceId)| {
            let pools = self.numbers.iter().filter(|(faces, _)| faces.has(face));
            let (_, numbers) = pools.min_by_key(|(faces, _)| faces.len())?;
            Some(numbers[index % numbers.len()])
        };
        faces.iter().enumerate().map_while(number).collect()
    }

    pub fn number_count(&self) -> usize {
        self.numbers.values().map(Vec::len).sum()
    }

    /// Each face, with those that it cannot be told from, and how many of the numbers give them.
    pub fn shares(&self, rules: &Rules) -> BTreeMap<Faces, usize> {
        let mut shares = BTreeMap::new();
        for face in rules.live_faces() {
            let mut group = Faces::from(face);
            for _ in self.numbers.keys() {
                group = self
                    .numbers
                    .keys()
                    .filter(|pool| pool.overlaps(group))
                    .fold(group, |group, &pool| group | pool);
            }
            let within = self.numbers.iter().filter(|(pool, _)| pool.overlaps(group));
            shares.insert(group, within.map(|(_, numbers)| numbers.len()).sum());
        }
        shares
    }

    /// Whether the shares were measured closely enough to accuse a program by.
    pub fn is_measured(&self) -> bool {
        self.number_count() >= MANY as usize * 3 / 4
    }

    fn is_exactly_fair(&self, rules: &Rules) -> bool {
        let due = |faces| rules.chance_of(faces) * self.number_count() as f64;
        self.shares(rules)
            .into_iter()
            .all(|(faces, count)| (count as f64 - due(faces)).abs() < 0.5)
    }
}

impl Tries {
    /// The faces that fit most of its turns, and how many that is.
    fn likeliest(&self, rules: &Rules) -> (Faces, usize) {
        let votes = |face| self.fits.iter().filter(|faces| faces.has(face)).count();
        let most = rules.live_faces().map(votes).max().unwrap_or(0);
        (
            rules
                .live_faces()
                .filter(|&face| most > 0 && votes(face) == most)
                .collect(),
            most,
        )
    }

    fn is_settled(&self, rules: &Rules, confirmations: usize) -> bool {
        let (faces, votes) = self.likeliest(rules);
        let is_clear = votes == self.fits.len()
            && votes >= confirmations + self.broken.min(1)
            && are_alike(rules, faces);
        let never_shows = self.fits.is_empty() && self.count > confirmations;
        is_clear || never_shows || self.was_rejected || self.count >= MOST_TRIES
    }
}

/// Whether these faces all do the same thing.
fn are_alike(rules: &Rules, faces: Faces) -> bool {
    let deeds: HashSet<_> = faces
        .iter()
        .map(|face| (&rules.faces[face].effect.name, rules.faces[face].amount))
        .collect();
    deeds.len() == 1
}

impl<'a> Calibration<'a> {
    fn new(rules: &'a Rules, count: u32, confirmations: usize) -> Self {
        Self {
            rules,
            numbers: Number::all(count).collect(),
            tries: vec![Tries::default(); count as usize],
            confirmations,
            games: 0,
            games_out_of_step: 0,
            first_naturals: Vec::new(),
            reseeds: false,
        }
    }

    fn run(&mut self, driver: &mut Driver) -> Result<()> {
        let table = Table::of_kinds(self.rules, []);
        let mut chance = Chance::new(0);
        while self.games < MOST_GAMES
            && driver.learnt.hangs < MOST_HANGS
            && !driver.is_out_of_time()
        {
            if self.games >= DATES && !self.numbers.iter().any(|&number| self.is_open(number)) {
                break;
            }
            let deal = self.deal(&mut chance);
            driver.date += 1;
            let played = driver.play_numbers(&table, &deal, None)?;
            let reading = driver.read(&played, &table, None)?;
            self.add(&played, &reading.turns);
            if played.spin_count() == 0
                || self
                    .agreement()
                    .is_some_and(|agreement| agreement < AGREEMENT)
            {
                break;
            }
        }
        Ok(())
    }

    fn is_open(&self, number: Number) -> bool {
        !self.tries[number.place as usize].is_settled(self.rules, self.confirmations)
    }

    /// The numbers for one game: first those that are open and have been tried least.
    fn deal(&self, chance: &mut Chance) -> Vec<Number> {
        let tries = |number: Number| &self.tries[number.place as usize];
        let mut waiting = self.numbers.clone();
        waiting.sort_by_cached_key(|&it| (!self.is_open(it), tries(it).count, chance.bits()));
        let mut waiting = waiting.into_iter().peekable();

        let filler = self.filler();
        let mut has_cherries = vec![false; self.rules.seat_count()];
        let mut deal = Vec::new();
        for seat in (0..ROUNDS_PER_GAME).flat_map(|_| self.rules.seats()) {
            let Some(&next) = waiting.peek() else { break };
            // Hazards look alike at an empty basket, so one is filled before a second try.
            let may_be_hazard = tries(next).count > 0 && tries(next).gain <= 0;
            let number = match filler {
                Some(filler) if may_be_hazard && !has_cherries[seat.index()] => filler,
                _ => waiting.next().unwrap_or(next),
            };
            has_cherries[seat.index()] = tries(number).gain > 0;
            deal.push(number);
        }
        deal
    }

    /// The number that adds most to a basket, while leaving it low.
    fn filler(&self) -> Option<Number> {
        let most = self.rules.cherries(Seat::FIRST) / FILLINGS_TO_A_BASKET;
        let gain = |number: &Number| self.tries[number.place as usize].gain;
        let is_fit = |number: &Number| (1..=most).contains(&gain(number)) && !self.is_open(*number);
        self.numbers.iter().copied().filter(is_fit).max_by_key(gain)
    }

    fn add(&mut self, played: &Played, turns: &[Turn]) {
        self.games += 1;
        self.games_out_of_step +=
            usize::from(!(turns.len()..=turns.len() + 1).contains(&played.spin_count()));
        let naturals: Vec<u64> = played.spins().map(|call| call.request.natural).collect();
        let first_call = played.calls.first().map(|call| call.request.natural);
        self.first_naturals
            .extend(first_call.zip(naturals.first().copied()));
        self.reseeds |= HashSet::<&u64>::from_iter(&naturals).len() + 1 < naturals.len();

        for number in played
            .calls
            .iter()
            .filter(|call| call.was_rejected)
            .filter_map(|call| call.number)
        {
            self.tries[number.place as usize].was_rejected = true;
        }
        let largest = self
            .rules
            .faces
            .iter()
            .map(|face| face.amount)
            .max()
            .unwrap_or(0);
        let is_low = |seat: Seat, basket: i32| {
            i64::from(basket) + largest < i64::from(self.rules.cherries(seat)) || basket == 0
        };
        for (index, call) in played.spins().enumerate() {
            let Some(tries) = call
                .number
                .map(|number| &mut self.tries[number.place as usize])
            else {
                continue;
            };
            match turns.get(index) {
                Some(turn)
                    if !is_low(turn.seat, turn.before)
                        || !turn.is_confirmed && !turn.breaks_a_rule =>
                {
                    continue;
                }
                Some(turn) => {
                    tries.fits.push(turn.faces);
                    tries.gain = turn.after - turn.before;
                    tries.broken += usize::from(turn.breaks_a_rule);
                }
                None => {}
            }
            tries.count += 1;
        }
    }

    /// The share of turns that fit their number's likeliest face, once there are enough to tell.
    fn agreement(&self) -> Option<f64> {
        let repeated = self.tries.iter().filter(|tries| tries.fits.len() > 1);
        let turns: usize = repeated.clone().map(|tries| tries.fits.len()).sum();
        let agreeing: usize = repeated.map(|tries| tries.likeliest(self.rules).1).sum();
        (turns >= TURNS_TO_JUDGE_BY.min(self.numbers.len())).then(|| agreeing as f64 / turns as f64)
    }

    /// Why the program cannot be said to have been steered, if it cannot.
    fn doubt(&self, driver: &Driver) -> Option<&'static str> {
        let is_first_look = self.confirmations > 1;
        if !driver
            .learnt
            .sites
            .values()
            .any(|&purpose| purpose == Purpose::Spin)
        {
            Some(
                "its spins do not come from `rand`, `random` or a standard engine, and it does not read CHERRYO_SPINS",
            )
        } else if 4 * self.games_out_of_step > self.games {
            Some("it does not take one random number for each spin")
        } else if self
            .agreement()
            .map_or(is_first_look, |agreement| agreement < AGREEMENT)
        {
            Some("the same random number does not always give it the same face")
        } else {
            driver
                .is_out_of_time()
                .then_some("time ran out while its spinner was being learnt")
        }
    }

    fn wheel(&self) -> Wheel {
        let mut numbers = BTreeMap::<Faces, Vec<Number>>::new();
        let mut misfits = Vec::new();
        for (&number, tries) in self
            .numbers
            .iter()
            .zip(&self.tries)
            .filter(|(_, tries)| !tries.was_rejected && tries.count > 0)
        {
            let (faces, _) = tries.likeliest(self.rules);
            if are_alike(self.rules, faces) && 2 * tries.broken <= tries.fits.len() {
                numbers.entry(faces).or_default().push(number);
            } else {
                misfits.push((
                    faces,
                    number,
                    tries.fits.is_empty() || 2 * tries.broken > tries.fits.len(),
                ));
            }
        }
        // A number that crashes, or mostly breaks a rule, is a face that has gone wrong. If some face has
        // no number of its own, it is that one.
        let found = numbers
            .keys()
            .fold(Faces::default(), |all, &faces| all | faces);
        let lacking: Faces = self
            .rules
            .live_faces()
            .filter(|&face| !found.has(face))
            .collect();
        for (faces, number, has_gone_wrong) in misfits {
            let blamed = if has_gone_wrong { lacking } else { faces };
            let candidates = [faces & lacking, blamed, faces];
            if let Some(faces) = candidates.into_iter().find(|faces| !faces.is_empty()) {
                numbers.entry(faces).or_default().push(number);
            }
        }
        let has_fixed_seed = self.first_naturals.len() >= DATES
            && self
                .first_naturals
                .windows(2)
                .all(|pair| pair[0] == pair[1]);
        Wheel {
            numbers,
            reseeds: self.reseeds,
            has_fixed_seed,
            has_faulty_number: self.tries.iter().any(|it| it.broken >= BREAKS_TO_BE_FAULTY),
        }
    }
}
