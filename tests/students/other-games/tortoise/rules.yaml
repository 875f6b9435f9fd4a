format: 2
description: The Tortoise and the Hare
min_seats: 2
max_seats: 2
by_seat:
  1: {kind: computer, name: tortoise, settings: {moves: [3,3,3,3,3,-6,-6,1,1,1]}}
  2: {kind: computer, name: hare, settings: {moves: [0,0,9,9,-12,1,1,1,-2,-2]}}
basket: 1
cherries: 30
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
      let step = this.draw(if this.seat == 1 { "tortoise" } else { "hare" }, this.setting("moves"));
      if step > 0 { this.pick(step); } else { this.put_back(min(-step, this.basket - 1)); }
      if this.seat == 1 { return; }
      let t = this.previous;
      this.say("tick", #{t: t.basket, h: this.basket});
      if t.basket == this.basket { this.say("ouch"); }
      if t.is_full && this.is_full { this.say("tie"); this.share_win(this.players); }
      else if t.is_full { this.say("tortoise_wins"); t.win(); }
      else if this.is_full { this.say("hare_wins"); this.win(); }
  }
