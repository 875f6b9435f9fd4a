format: 2
description: Two-Dice Pig
min_seats: 2
max_seats: 2
by_seat:
  1: {kind: human, name: You}
  2: {kind: computer, name: Computer}
strategy: hold
cherries: 50
overshoot: pass
counters: {total: {max: 1000}}
settings: {limit: 20}
words: {score: score, spin: roll}
spinner: {roll: {effect: roll}}
dialogue:
  opening: [welcome]
  round_start: []
  turn_start: [turn]
  before_spin: []
  turn_end: [scores]
  round_end: []
  ending: [won]
messages:
  welcome: "Welcome to Two-Dice Pig!"
  turn: {human: "Your turn.", computer: "Computer's turn."}
  rolled: "{name} rolled {first} and {second}."
  total: {text: "Turn total: {count.total}", rule: "With no 1, the sum of the dice is added to the turn total, which starts each turn at 0."}
  pig: {text: "Pig out! Turn total lost.", rule: "Exactly one 1 loses the turn total and ends the turn."}
  snake: {text: "Snake eyes! Whole score lost.", rule: "Two 1s lose the whole score and end the turn."}
  again: {text: "Roll or hold? (r/h): ", retry: "Please enter r or h.", rule: "The human is asked after each safe roll, and again after any answer but r or h."}
  hold: {human: null, computer: "Computer holds.", rule: "The computer holds at {setting.limit} or more, or when holding would win."}
  scores: {text: "Score: {each:score}", rule: "Holding adds the turn total to the score. Two 1s reset it to 0."}
  score: "{name} {basket}"
  won: {human: "You win!", computer: "Computer wins!", rule: "The first to bank {cherries} or more wins."}
script: |
  fn on_roll(face) {
      let a = this.draw("die", 1..=6);
      let b = this.draw("die", 1..=6);
      this.say("rolled", #{first: a, second: b});
      if a == 1 && b == 1 { this.say("snake"); this.put_back(this.basket); this.set_count("total", 0); return; }
      if a == 1 || b == 1 { this.say("pig"); this.set_count("total", 0); return; }
      this.add_count("total", a + b);
      this.say("total");
      if this.choose("again", ["r", "h"]) == "r" { return this.spin_again(); }
      this.say("hold");
      this.pick(this.count("total"));
      this.set_count("total", 0);
  }
  fn end_test() { if this.is_full { this.win(); } }
  fn strategy_hold(question, options) {
      let t = this.count("total");
      if t >= this.setting("limit") || this.basket + t >= this.cherries { "h" } else { "r" }
  }
