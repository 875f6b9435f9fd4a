format: 2
description: Left-Center-Right, for three to six people.

seats: 3
min_seats: 3
max_seats: 6
kind: human

basket: 3          # chips at the start
overshoot: pass    # and no limit to how many one player holds
counters: {center: {max: 18}}
words: {score: chips, spin: roll}

spinner: {roll: {effect: roll}}
hooks: {before_turn: start_turn}

dialogue:
  opening: [welcome, ask_seats, {each_seat: [ask_name]}, deal]
  turn_start: []
  before_spin: []
  round_end: [standings]
  ending: [won]

messages:
  welcome: "Welcome to Left-Center-Right!"
  ask_seats:
    text: "How many players (3-6)? "
    retry: "Please enter a number from 3 to 6."
    rule: A number of players outside 3 to 6 is asked for again.
  ask_name: "Name of player {seat}: "
  deal: "Everyone starts with {basket} chips."
  round: "\n--- Round {round} ---"
  ready:
    text: "{name}, press ENTER to roll {dice} {dice|die|dice}."
    pause: true
    rule: A player rolls one die for each chip that they hold, up to three.
  skipped: {text: "{name} has no chips and is skipped.", rule: "A player with no chips is skipped, but stays in the game."}
  rolls: "{name} rolls: {dice}"
  passes:
    text: "  {name} passes a chip to {other}."
    rule: L passes a chip to the next player, and R to the one before.
  center: {text: "  {name} puts a chip in the center.", rule: C puts a chip in the center.}
  keeps: "  {name} keeps every chip."
  standings: {text: "Chips: {each:chips} | Center: {count.center}", rule: "Each L, C or R moves one chip."}
  chips: "{name} {basket}"
  won:
    text: "\n{name} is the only player with chips and wins the pot of {count.center}!"
    rule: As soon as a turn leaves only one player with chips, that player wins.

script: |
  fn dice_to_roll() { min(this.basket, 3) }
  fn start_turn() {
      if this.basket > 0 { return this.say("ready", #{dice: this.dice_to_roll()}); }
      this.say("skipped");
      this.end_turn();
  }
  fn on_roll(face) {
      let dice = [];
      for die in 0..this.dice_to_roll() { dice.push(this.draw("die", ["L", "C", "R", ".", ".", "."])); }
      this.say("rolls", #{dice: dice});
      if dice.all(|side| side == ".") { this.say("keeps"); }
      for side in dice {
          if side == "L" { this.pass_to(this.next); }
          if side == "R" { this.pass_to(this.previous); }
          if side == "C" { this.add_count("center", this.put_back(1)); this.say("center"); }
      }
  }
  fn pass_to(other) { other.pick(this.put_back(1)); this.say("passes", #{other: other}); }
  fn end_test() {
      let holders = this.players.filter(|player| player.basket > 0);
      if holders.len() == 1 { holders[0].win(); }
  }
