//! Simulated programs, whose printed games go through `check` and then the tests of the spinner.

use rayon::prelude::*;

use super::SpinCounts;
use crate::check::{Checker, Known};
use crate::disk::Disk;
use crate::engine::game::{Chance, Game};
use crate::engine::rules::{FaceId, RulesChoice};
use crate::engine::state::Input;
use crate::engine::transcript::{Cast, Narrator, Position};
use crate::grader::grade::policy::WATCHED_GAMES;
use crate::threads;

/// Given a run's seed, gives its spins.
type Generator = fn(u32) -> Box<dyn FnMut() -> usize>;

/// `rand()` as glibc computes it: each value is the sum of those 3 and 31 before it.
fn glibc_rand(seed: u32) -> impl FnMut() -> u32 {
    let mut values = vec![seed.max(1)];
    (1..31).for_each(|at| values.push((16_807 * u64::from(values[at - 1]) % 2_147_483_647) as u32));
    values.extend_from_within(..3);
    let mut next = move || {
        values.push(values[values.len() - 31].wrapping_add(values[values.len() - 3]));
        values[values.len() - 1] >> 1
    };
    (0..310).for_each(|_| _ = next());
    next
}

const GLIBC: Generator = |seed| {
    let mut rand = glibc_rand(seed);
    Box::new(move || rand() as usize % 7)
};

/// `std::default_random_engine` under `std::uniform_int_distribution`.
const MINSTD: Generator = |seed| {
    let mut value = u64::from(seed);
    Box::new(move || {
        value = value * 16_807 % 2_147_483_647;
        ((value - 1) / (2_147_483_646 / 7)).min(6) as usize
    })
};

const IDEAL: Generator = |seed| {
    let mut chance = Chance::new(seed.into());
    Box::new(move || chance.below(7))
};

/// A 4 has `TENTHS` tenths of the weight of each other face.
fn tilted<const TENTHS: usize>(seed: u32) -> Box<dyn FnMut() -> usize> {
    let mut chance = Chance::new(seed.into());
    Box::new(move || {
        [0, 1, 2, 4, 5, 6]
            .get(chance.below(60 + TENTHS) / 10)
            .copied()
            .unwrap_or(3)
    })
}

/// Our own words; one vague line for every free message; and words that name only the bird.
const WORDINGS: [&[&str]; 3] = [
    &[],
    &["messages.take=Bad luck.", "messages.refuse=Bad luck."],
    &[
        "spinner.dog.message=bust",
        "messages.bust=Woof! You now have {basket}.",
        "messages.refuse=Too many.",
    ],
];

fn transcript(game: &mut Game, mut spin: impl FnMut() -> usize) -> String {
    let rules = game.rules.clone();
    let cast = &Cast::new(&rules, &[]);
    let narrator = Narrator {
        rules: &rules,
        cast,
    };
    let mut events = Vec::new();
    let state = game.start(&mut events).unwrap();
    let mut at = Position::at_start(state);
    let mut lines = [narrator.seating(), narrator.tell(&events, &mut at)].concat();
    while at.state.ending().is_none() && at.round < 200 {
        lines.extend(narrator.lead_in(&at));
        events.clear();
        game.step(&mut at.state, Input::Spin(FaceId::at(spin())), &mut events)
            .unwrap();
        lines.extend(narrator.tell(&events, &mut at));
    }
    lines.iter().map(ToString::to_string).collect()
}

/// What each of `count` programs is first accused of. The tests are consulted after every game.
fn accusations(count: u32, generator: Generator, changes: &[&str]) -> Vec<String> {
    let rules = RulesChoice::new(None, &[]).load(&Disk).unwrap();
    let printer = |wording: &[&str]| {
        let sets: Vec<String> = wording
            .iter()
            .chain(changes)
            .map(ToString::to_string)
            .collect();
        Game::new(&RulesChoice::new(None, &sets).load(&Disk).unwrap()).unwrap()
    };
    let program = |(checker, printers): &mut (Checker, [Game; 3]), number: u32| {
        let mut tally = SpinCounts::new(&rules);
        // Runs a second apart, as when a program is seeded from the real clock.
        (0..WATCHED_GAMES as u32).find_map(|run| {
            let text = transcript(
                &mut printers[number as usize % 3],
                generator(1_700_000_000 + 1_000 * number + run),
            );
            tally.add(&checker.check(&text, &Known::default()).unwrap().turns);
            tally
                .findings()
                .first()
                .map(|finding| finding.code.to_string())
        })
    };
    let tools = || (Checker::new(&rules, None).unwrap(), WORDINGS.map(printer));
    threads::together(2, || {
        (0..count)
            .into_par_iter()
            .map_init(tools, program)
            .flatten()
            .collect()
    })
    .unwrap()
}

#[test]
fn the_model_of_rand_gives_glibcs_values() {
    let mut rand = glibc_rand(1);
    assert_eq!(
        [rand(), rand(), rand()],
        [1_804_289_383, 846_930_886, 1_681_692_777]
    );
}

#[test]
fn fair_programs_are_not_accused_and_unfair_ones_are() {
    for generator in [GLIBC, MINSTD, IDEAL] {
        assert_eq!(accusations(6, generator, &[]), [""; 0]);
    }
    // In the vague wording a 4 cannot be told from other refusals, so it seems only rare.
    assert_eq!(
        accusations(3, tilted::<0>, &[]),
        ["missing-face", "uneven-faces", "missing-face"]
    );
    assert_eq!(
        accusations(3, |seed| Box::new(move || seed as usize % 2), &[]),
        ["reseeds"; 3]
    );
}

#[test]
fn a_face_is_not_missing_because_no_total_follows_it() {
    // No standings follow the winning pick.
    let pick = "messages.pick=Yum! {count} more.";
    assert_eq!(accusations(3, IDEAL, &[pick]), [""; 0]);
    // Nothing ever bears out a spill.
    let spill = ["messages.spill=Oh dear.", "messages.row=Waiting."];
    assert_eq!(accusations(1, IDEAL, &spill), [""; 0]);
}

/// Measures what `docs/marking.md` promises.
#[test]
#[ignore = "a measurement that takes minutes"]
fn false_alarms_and_power() {
    let mut alarms = 0;
    for (name, generator, count) in [
        ("glibc rand() % 7", GLIBC, 5_100),
        ("default_random_engine", MINSTD, 2_550),
        ("xoshiro256++", IDEAL, 2_550),
    ] {
        let accused = accusations(count, generator, &[]).len();
        println!("{name}: {accused} of {count} accused");
        alarms += accused;
    }
    let tilts: [(&str, Generator); 7] = [
        ("0", tilted::<0>),
        ("0.5", tilted::<5>),
        ("0.6", tilted::<6>),
        ("0.7", tilted::<7>),
        ("1.3", tilted::<13>),
        ("1.5", tilted::<15>),
        ("2", tilted::<20>),
    ];
    for (weight, generator) in tilts {
        println!(
            "one face at {weight} times its weight: {} of 100 caught",
            accusations(100, generator, &[]).len()
        );
    }
    let costly = "script=fn on_pick(face) {\n if face.amount > this.tree { this.put_back(2); return this.say(\"vague\") } this.say(\"pick\", #{count: this.pick(face.amount)}) }";
    let caught = accusations(100, IDEAL, &[costly, "messages.vague=Bad luck."]);
    println!(
        "a refused pick that silently costs 2: {} of 100 caught",
        caught.len()
    );
    assert!(alarms <= 10, "that is not under 1 in 1,000");
}
