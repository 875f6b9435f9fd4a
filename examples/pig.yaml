format: 2
extends: assignment
description: Pig. Roll as often as you dare, but a 1 loses the turn's points.
seats: 2
cherries: 100
spinner:
  1: {effect: oink}
  2: {effect: roll}
  3: {effect: roll}
  4: {effect: roll}
  5: {effect: roll, amount: 5}
  6: {effect: roll, amount: 6}
  bird: null
  dog: null
  spill: null
counters:
  points: {scope: player, max: 110}
settings: {hold_at: 20}
strategy: careful
words: {score: score, spin: roll}
messages:
  oink: "Oink! You stay on {basket}."
  rolled: "You rolled {amount}, for {count.points} this turn."
  next: "Roll or hold? "
script: |
  fn on_roll(face) {
    this.add_count("points", face.amount);
    this.say("rolled");
    let points = this.count("points");
    if points < this.tree && this.choose("next", ["roll", "hold"]) == "roll" { return this.spin_again(); }
    this.pick(points);
    this.set_count("points", 0);
  }
  fn on_oink(face) { this.set_count("points", 0); this.say("oink"); }
  fn strategy_careful(question, options) {
    if this.count("points") < this.setting("hold_at") { "roll" } else { "hold" }
  }
