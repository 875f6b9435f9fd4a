# Its script says messages that the frame also has, and it skips turns all the same.
extends: assignment
seats: 2
spinner:
  nap: {effect: missed_turn}
  swap: {effect: turn}
hooks: {set_up: open}
messages:
  turn: "Now {name}:"
  before_play: "Baskets out, {name}."
  missed_turn: "A {face} for {name}."
  ask_seats: "Swap seats ({options})? "
script: |
  fn open() { this.say("before_play"); }
  fn on_missed_turn(face) { this.say(face.message); this.skip_turn(); }
  fn on_turn(face) { if this.choose("ask_seats", ["yes", "no"]) == "yes" { this.pick(1); } }
