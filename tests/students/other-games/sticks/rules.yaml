format: 2
description: The Game of Sticks
min_seats: 2
max_seats: 2
by_seat:
  1: {kind: human, name: You}
  2: {kind: computer, name: Computer}
strategy: random
cherries: 1000
overshoot: pass
counters: {sticks: {max: 100}}
words: {score: score, spin: turn}
spinner: {move: {effect: move}}
hooks: {set_up: lay_table}
dialogue:
  opening: [welcome]
  round_start: []
  turn_start: [table]
  before_spin: []
  turn_end: []
  round_end: []
  ending: []
messages:
  welcome: "Welcome to the Game of Sticks!"
  pile:
    text: "How many sticks are on the table (10-100)? "
    retry: "Please enter a number between 10 and 100."
    rule: The table starts with 10 to 100 sticks. Any other number is asked for again.
  first: {human: "You go first.", computer: "The computer goes first.", rule: A fair coin decides who starts.}
  table:
    text: "\nThere {count.sticks|is|are} {count.sticks} {count.sticks|stick|sticks} on the table."
    rule: Before every turn the number of sticks left is printed.
  how_many:
    text: "How many sticks do you take (1-3)? "
    retry: "You can't take that many."
    rule: You take 1 to 3 sticks, and never more than are left.
  takes:
    text: "The computer takes {n}."
    rule: The computer takes 1 to 3 sticks at random, and never more than are left.
  last:
    human: "You took the last stick. You lose!"
    computer: "The computer took the last stick. You win!"
    rule: Whoever takes the last stick loses.
script: |
  fn lay_table() {
      this.set_count("sticks", this.choose("pile", 10..=100));
      let starter = if this.draw("coin", ["you", "computer"]) == "you" { this } else { this.next };
      starter.say("first");
      starter.plays_next();
  }
  fn on_move(face) {
      let most = min(3, this.count("sticks"));
      let n = if this.seat == 1 { this.choose("how_many", 1..=most) } else { this.draw("take", 1..=most) };
      if this.seat == 2 { this.say("takes", #{n: n}); }
      this.add_count("sticks", -n);
      if this.count("sticks") == 0 { this.say("last"); this.next.win(); }
  }
