format: 2
description: Pig, for one person against the computer.

min_seats: 2
max_seats: 2
by_seat:
  1: {kind: human}
  2: {kind: computer, name: Computer}
strategy: hold-at-limit

cherries: 100
overshoot: pass
counters: {total: {max: 1000}}
settings: {limit: 20}
words: {score: score, spin: roll}

spinner:
  1: {effect: pig}
  2: {effect: add, amount: 2}
  3: {effect: add, amount: 3}
  4: {effect: add, amount: 4}
  5: {effect: add, amount: 5}
  6: {effect: add, amount: 6}

dialogue:
  opening: [welcome, {each_seat: [ask_name]}]
  round_start: []
  before_spin: []
  round_end: []
  ending: [won, ask_again, thanks]

messages:
  welcome: "Welcome to Pig!\nThe first player to reach {cherries} points wins."
  ask_name: "What is your name? "
  turn: "\n{name}'s turn."
  rolled:
    human: "You rolled a {face}. Turn total: {count.total}"
    computer: "{name} rolled a {face}. Turn total: {count.total}"
    rule: Any roll but a 1 is added to the turn total, which is then printed.
  pig:
    human: "You rolled a 1. Pig! No points this turn."
    computer: "{name} rolled a 1. Pig! No points this turn."
    rule: A 1 ends the turn with no points.
  again:
    text: "Roll again or hold (r/h)? "
    retry: "Please enter r or h."
    rule: The person is asked after every roll but a 1, and asked again after any answer but r or h.
  hold:
    human: "You hold and bank {count.total} points."
    computer: "{name} holds and banks {count.total} points."
    rule: "Holding banks the turn total. The computer holds once that is {setting.limit} or more."
  after_turn: {text: "Score: {each:score}", rule: "A score changes only when its player holds."}
  score: "{name} {basket}"
  won:
    text: "\n{name} wins, {basket} to {others:points}!"
    rule: "The first to have banked {cherries} or more wins at once."
  points: "{basket}"
  ask_again: "Play again (y/n)? "
  thanks: "Thanks for playing!"

script: |
  fn on_pig(face) { this.say("pig"); this.set_count("total", 0); }
  fn on_add(face) {
      this.add_count("total", face.amount);
      this.say("rolled");
      if this.choose("again", ["r", "h"]) == "r" { return this.spin_again(); }
      this.say("hold");
      this.pick(this.count("total"));
      this.set_count("total", 0);
  }
  fn end_test() { if this.is_full { this.win(); } }
  fn strategy_hold_at_limit(question, options) {
      if this.count("total") >= this.setting("limit") { "h" } else { "r" }
  }
