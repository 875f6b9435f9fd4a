format: 2
description: Knock Out, for two to four people.
seats: 3
min_seats: 2
max_seats: 4
kind: human
cherries: 1000
overshoot: pass
words: {score: score, spin: roll}
counters:
  number: {max: 9, scope: player}
  out: {max: 1, scope: player}
spinner: {roll: {effect: roll}}
hooks: {set_up: choose_numbers}
dialogue:
  opening: [welcome, ask_seats, {each_seat: [ask_name]}]
  round_start: []
  turn_start: []
  before_spin: [before_spin]
  turn_end: []
  round_end: []
  ending: [won, ask_again, thanks]
messages:
  welcome: "Welcome to Knock Out!"
  ask_seats: {text: "How many players? ", retry: "Please enter a number from 2 to 4.", rule: Two to four play.}
  ask_name: "Player {seat}, enter your name: "
  number: {text: "{name}, choose your knock-out number: ", retry: "Please enter a number from 6 to 9.", rule: A knock-out number is from 6 to 9.}
  before_spin: {text: "{name}, press ENTER to roll.", pause: true, rule: Players who are out take no more turns.}
  rolled: "{name} rolled {sum}."
  out: {text: "{name} is knocked out!", rule: Whoever rolls their own number is out.}
  won: {text: "{name} wins!", rule: The last player left wins at once.}
  ask_again: "Play again? (y/n) "
  thanks: "Thanks for playing!"
script: |
  fn choose_numbers() {
      for p in this.players { p.set_count("number", p.choose("number", 6..=9)); }
  }
  fn on_roll(face) {
      let sum = this.draw("die", 1..=6) + this.draw("die", 1..=6);
      this.say("rolled", #{sum: sum});
      if sum == this.count("number") { this.say("out"); this.set_count("out", 1); this.sit_out(); }
  }
  fn end_test() {
      let left = this.players.filter(|p| p.count("out") == 0);
      if left.len() == 1 { left[0].win(); }
  }
