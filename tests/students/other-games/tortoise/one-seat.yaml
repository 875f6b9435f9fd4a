format: 2
description: The Tortoise and the Hare
max_seats: 1
kind: computer
cherries: 1000
overshoot: pass
counters: {t: {min: 1, max: 30}, h: {min: 1, max: 30}}
words: {score: square, spin: move}
spinner: {move: {effect: move}}
dialogue: {opening: [welcome], round_start: [], turn_start: [], before_spin: [], turn_end: [], round_end: [], ending: [took]}
messages:
  welcome: "BANG!!! AND THEY'RE OFF!!!"
  tick:
    text: "Tick {round}: tortoise {t}, hare {h}"
    rule: Each animal moves as the table says, but never below square 1 or past square 30.
  ouch: {text: "OUCH!!!", rule: The tortoise bites whenever both are on the same square after a tick.}
  tortoise_wins: {text: "TORTOISE WINS!!! YAY!!!", rule: The tortoise wins if it alone is on 30 after a tick.}
  hare_wins: {text: "Hare wins. Yuch.", rule: The hare wins if it alone is on 30 after a tick.}
  tie: {text: "It's a tie.", rule: If both reach 30 in the same tick it is a tie.}
  took: {text: "The race took {round} ticks.", rule: The last line gives the number of the last tick.}
script: |
  fn on_move(face) {
      let t = max(1, min(30, this.count("t") + this.draw("tortoise", [3,3,3,3,3,-6,-6,1,1,1])));
      let h = max(1, min(30, this.count("h") + this.draw("hare", [0,0,9,9,-12,1,1,1,-2,-2])));
      this.set_count("t", t); this.set_count("h", h);
      this.say("tick", #{t: t, h: h});
      if t == h { this.say("ouch"); }
      if t == 30 && h == 30 { this.say("tie"); this.win(); }
      else if t == 30 { this.say("tortoise_wins"); this.win(); }
      else if h == 30 { this.say("hare_wins"); this.win(); }
  }
