format: 2
description: Beetle, for two people.
min_seats: 2
max_seats: 2
seats: 2
kind: human
cherries: 7
words: {score: parts, spin: roll}
counters:
  body: {max: 1, scope: player}
  head: {max: 1, scope: player}
  leg: {max: 2, scope: player}
  eye: {max: 1, scope: player}
  feeler: {max: 1, scope: player}
  tail: {max: 1, scope: player}
spinner:
  1: {effect: part, amount: 1}
  2: {effect: part, amount: 2}
  3: {effect: part, amount: 3}
  4: {effect: part, amount: 4}
  5: {effect: part, amount: 5}
  6: {effect: part, amount: 6}
dialogue:
  opening: [welcome, {each_seat: [ask_name]}]
  round_start: []
  turn_start: []
  before_spin: [before_spin]
  turn_end: [status]
  round_end: []
  ending: [won]
messages:
  welcome: "Welcome to Beetle!"
  ask_name: "Player {seat}, enter your name: "
  before_spin: {text: "{name}, press ENTER to roll.", pause: true}
  rolled: "You rolled a {face}."
  got: {text: "You got: {part}.", rule: "A part that is needed and allowed is added. A beetle has two legs and one of everything else."}
  need_body: {text: "You need a body first.", rule: The body comes before every other part.}
  need_head: {text: "You need a head first.", rule: The head comes before the eye and the feeler.}
  enough: {text: "You don't need another {part}.", rule: A beetle has two legs and one of everything else.}
  status: "{name} has {basket} of 7 parts."
  won: {text: "{name} wins!", rule: The first to have all 7 parts wins at once.}
script: |
  fn on_part(face) {
      let part = ["body", "head", "leg", "eye", "feeler", "tail"][face.amount - 1];
      let most = if part == "leg" { 2 } else { 1 };
      this.say("rolled");
      if part != "body" && this.count("body") == 0 { return this.say("need_body"); }
      if (part == "eye" || part == "feeler") && this.count("head") == 0 { return this.say("need_head"); }
      if this.count(part) >= most { return this.say("enough", #{part: part}); }
      this.add_count(part, 1);
      this.pick(1);
      this.say("got", #{part: part});
  }
  fn end_test() { if this.is_full { this.win(); } }
