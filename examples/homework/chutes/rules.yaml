format: 2
description: Chutes and Ladders on 30 squares, for two to four people.

seats: 2
min_seats: 2
max_seats: 4
kind: human

cherries: 30
settings:
  jumps: [[3, 22], [5, 8], [11, 26], [20, 29], [17, 4], [19, 7], [21, 9], [27, 1]]
words: {score: square}

spinner:
  1: {effect: move, amount: 1}
  2: {effect: move, amount: 2}
  3: {effect: move, amount: 3}
  4: {effect: move, amount: 4}
  5: {effect: move, amount: 5}
  6: {effect: move, amount: 6}

dialogue:
  opening: [welcome, ask_start, ask_seats]
  round_start: []
  before_spin: []
  round_end: []
  ending: [won]

messages:
  welcome: "Chutes and Ladders"
  ask_start: {text: "Ready to play? (y/n) ", rule: Any answer but y ends the program.}
  declined: "Maybe next time."
  ask_seats:
    text: "How many players? "
    retry: "Sorry, 2 to 4 can play."
    rule: A number of players outside 2 to 4 is asked for again.
  turn:
    text: "\nTurn {turn}: Player {seat} is on square {basket}. Press ENTER to spin."
    pause: true
    rule: Each turn is one spin, by the next player. Turns are numbered from 1 through the whole game.
  move:
    text: "You spun a {face} and move to {basket}."
    rule: "A spin moves a player that many squares, as long as that does not pass {cherries}."
  too_far:
    text: "You spun a {face}, which is too far. Stay on {basket}."
    rule: "A spin that would pass {cherries} moves nobody."
  ladder: {text: "A ladder! Climb to {basket}.", rule: "Ladders go from 3 to 22, 5 to 8, 11 to 26 and 20 to 29."}
  chute: {text: "A chute! Slide to {basket}.", rule: "Chutes go from 17 to 4, 19 to 7, 21 to 9 and 27 to 1."}
  won: {text: "\nPlayer {seat} wins after {turn} turns!", rule: "The first to reach {cherries} wins."}

script: |
  fn on_move(face) {
      if face.amount > this.tree { return this.say("too_far"); }
      this.pick(face.amount);
      this.say("move");
      let square = this.basket;
      for jump in this.setting("jumps") {
          if jump[0] == square { this.jump_to(jump[1]); }
      }
  }
  fn jump_to(square) {
      if square > this.basket {
          this.pick(square - this.basket);
          this.say("ladder");
      } else {
          this.put_back(this.basket - square);
          this.say("chute");
      }
  }
  fn end_test() { if this.is_full { this.win(); } }
