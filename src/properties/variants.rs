//! Random rule sets and players.

use proptest::prelude::*;
use proptest::sample::select;

use crate::base::error::Source;
use crate::log::parse_seats;
use crate::play::Overrides;

/// Effects that use every part of the API between them.
const SCRIPT: &str = r#"
fn on_gift(face) {
    let friend = this.choose("victim", this.players);
    this.say("stole", #{count: friend.pick(this.put_back(face.amount)), victim: friend});
}
fn on_dare(face) {
    this.pick(face.amount);
    this.say("nobody_to_rob");
    if this.players[0].choose("victim", [1, 2]) == 2 { this.spin_again(); }
}
fn on_pot(face) {
    if this.count("pot") + face.amount > 40 { return this.all_lose(); }
    this.add_count("pot", face.amount);
    this.set_count("mine", this.count("pot") - this.tree - 20);
    if this.count("mine") == 0 { this.all_win(); }
    this.say("stole", #{count: this.count("mine"), victim: this});
}
fn strategy_leader(question, options) { options[this.basket % options.len()] }
"#;

const NAMES: [&str; 11] = [
    "C",
    "C",
    "C",
    "C:random",
    "Mary Ann:7",
    "Zoë",
    "No",
    "007",
    "Round 2",
    "{name}",
    "You picked 4",
];

fn seats() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&NAMES[..]), 1..=8).prop_map(|seats| seats.join(","))
}

#[derive(Debug)]
pub struct Variant {
    rules: &'static str,
    sets: Vec<String>,
    seats: String,
}

impl Variant {
    pub fn overrides(&self) -> Overrides {
        let players = parse_seats(&Source::new("", "").place(0..0), &self.seats).unwrap();
        Overrides {
            rules: Some(self.rules.to_owned()),
            sets: self.sets.clone(),
            players,
        }
    }
}

pub fn built_in() -> impl Strategy<Value = Variant> {
    (select(crate::rules::builtin_names()), seats()).prop_map(|(rules, seats)| Variant {
        rules,
        sets: Vec::new(),
        seats,
    })
}

pub fn random() -> impl Strategy<Value = Variant> {
    let effects = ["pick", "take", "spill", "steal", "gift", "dare", "pot"];
    let faces = prop::collection::vec((select(effects.to_vec()), 0..6, 0..4), 0..6);
    (seats(), 1..25, select(vec!["refuse", "win", "bust"]), faces).prop_map(
        |(seats, cherries, overshoot, faces)| {
            let face = |(n, (effect, amount, weight))| {
                format!("spinner.f{n}={{effect: {effect}, amount: {amount}, weight: {weight}}}")
            };
            let mut sets = vec![
                format!("cherries={cherries}"),
                format!("overshoot={overshoot}"),
                format!("script={SCRIPT}"),
            ];
            sets.push(
                "counters={pot: {max: 40}, mine: {scope: player, min: -99, max: 99}}".to_owned(),
            );
            sets.extend(faces.into_iter().enumerate().map(face));
            Variant {
                rules: "steal",
                sets,
                seats,
            }
        },
    )
}
