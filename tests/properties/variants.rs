//! Generators of random rule sets and players.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::engine::error::Source;
use crate::engine::log::parse_players;
use crate::engine::play::Overrides;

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
fn on_dice(face) {
    this.say("stole", #{count: this.pick(this.draw("die", [1, 2, face.amount])), victim: this});
}
fn on_nap(face) {
    this.say("nobody_to_rob");
    this.players[face.amount % this.players.len()].skip_turn();
}
fn on_jump(face) {
    this.say("nobody_to_rob");
    this.players[face.amount % this.players.len()].plays_next();
}
fn on_leave(face) {
    this.say("nobody_to_rob");
    if this.basket == face.amount + 1 { this.sit_out(); }
}
fn on_tie(face) {
    this.say("nobody_to_rob");
    if this.basket > face.amount { this.share_win(this.players.filter(|p| p.basket > 0)); }
}
fn first_by_lot() { this.draw("first", this.players).plays_next(); }
fn bonus(face) { if this.basket == this.setting("lucky")[0] { this.pick(1); } }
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

/// House rules that suit any number of seats from two up.
const HOUSE_RULES: [&str; 5] = [
    "teams=[[1, 2]]",
    "by_seat.2={cherries: 3, basket: 1}",
    "hooks.set_up=first_by_lot",
    "hooks.after_spin=bonus",
    "standings_at=after_heading",
];

fn seats(counts: RangeInclusive<usize>) -> impl Strategy<Value = String> {
    prop::collection::vec(select(&NAMES[..]), counts).prop_map(|seats| seats.join(","))
}

#[derive(Debug)]
pub struct Variant {
    rules: &'static str,
    sets: Vec<String>,
    seats: String,
}

impl Variant {
    pub fn with(mut self, set: String) -> Self {
        self.sets.push(set);
        self
    }

    pub fn overrides(&self) -> Overrides {
        let players = parse_players(&Source::new("", "").place(0..0), &self.seats).unwrap();
        Overrides {
            rules: Some(self.rules.to_owned()),
            sets: self.sets.clone(),
            players,
        }
    }
}

pub fn built_in() -> impl Strategy<Value = Variant> {
    select(crate::engine::rules::builtin_names()).prop_flat_map(|rules| {
        let fewest_seats = if rules == "partners" { 4 } else { 1 };
        seats(fewest_seats..=8).prop_map(move |seats| Variant {
            rules,
            sets: Vec::new(),
            seats,
        })
    })
}

/// Generates `--set` values for faces with these effects, a tree of up to `most_cherries`, and an overshoot rule.
fn spinner(
    effects: &'static [&'static str],
    most_cherries: i32,
) -> impl Strategy<Value = Vec<String>> {
    let faces = prop::collection::vec((select(effects), 0..6, 0..4), 0..6);
    let overshoot = select(vec!["refuse", "win", "bust"]);
    (1..=most_cherries, overshoot, faces).prop_map(|(cherries, overshoot, faces)| {
        let face = |(n, (effect, amount, weight))| {
            format!("spinner.f{n}={{effect: {effect}, amount: {amount}, weight: {weight}}}")
        };
        let mut sets = vec![
            format!("cherries={cherries}"),
            format!("overshoot={overshoot}"),
        ];
        sets.extend(faces.into_iter().enumerate().map(face));
        sets
    })
}

fn scripted(
    seats: impl Strategy<Value = String>,
    spinner: impl Strategy<Value = Vec<String>>,
) -> impl Strategy<Value = Variant> {
    let house_rules = subsequence(&HOUSE_RULES[..], 0..=3);
    (seats, spinner, house_rules).prop_map(|(seats, mut sets, house_rules)| {
        sets.push(format!("script={SCRIPT}"));
        sets.push("counters={pot: {max: 40}, mine: {scope: player, min: -99, max: 99}}".to_owned());
        sets.push("settings.lucky=[3, 5]".to_owned());
        if seats.contains(',') {
            sets.extend(house_rules.into_iter().map(str::to_owned));
        }
        Variant {
            rules: "steal",
            sets,
            seats,
        }
    })
}

pub fn random() -> impl Strategy<Value = Variant> {
    const EFFECTS: &[&str] = &[
        "pick", "take", "spill", "steal", "gift", "dare", "pot", "dice", "nap", "jump", "leave",
        "tie",
    ];
    scripted(seats(1..=8), spinner(EFFECTS, 24))
}

/// Generates variants with few enough states to solve quickly.
pub fn small() -> impl Strategy<Value = Variant> {
    const EFFECTS: &[&str] = &[
        "pick", "take", "steal", "gift", "dare", "dice", "nap", "jump", "leave", "tie",
    ];
    scripted(Just("C,C,C".to_owned()), spinner(EFFECTS, 4))
}

/// Generates three-seat variants in which no effect touches another player's basket.
pub fn solitary() -> impl Strategy<Value = Variant> {
    spinner(&["pick", "take", "spill"], 7).prop_map(|sets| Variant {
        rules: "assignment",
        sets,
        seats: "C,C,C".to_owned(),
    })
}
