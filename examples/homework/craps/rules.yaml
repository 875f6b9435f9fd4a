format: 2
description: Craps, for one person who tries to double $10.

max_seats: 1
kind: human

basket: 10         # dollars at the start
cherries: 20       # and the goal
overshoot: pass
counters: {bet: {max: 20}, point: {max: 12}}
words: {score: money, spin: roll}

spinner: {roll: {effect: roll}}
hooks: {before_turn: place_bet}

dialogue:
  opening: [welcome]
  round_start: []
  turn_start: []
  before_spin: []
  round_end: []
  ending: []

messages:
  welcome: "Welcome to Craps. You have ${basket}."
  bet:
    text: "Your bet (0 to quit)? "
    retry: "You can bet from 0 to {basket}."
    rule: A bet that is not a whole number from 0 to what the player holds is asked for again.
  leave: {text: "You leave with ${basket}.", rule: A bet of 0 leaves the table.}
  rolled: "You rolled {first} + {second} = {sum}"
  point: {text: "The point is {count.point}.", rule: "A first roll of 4, 5, 6, 8, 9 or 10 is the point."}
  win:
    text: "You win! You have ${basket}."
    rule: A first roll of 7 or 11 wins, and so does the point. A win adds the bet to the player's money.
  lose:
    text: "You lose. You have ${basket}."
    rule: A first roll of 2, 3 or 12 loses. After the point is set, only a 7 does. A loss takes the bet, once.
  broke: {text: "You are broke.", rule: At $0 the program ends.}
  doubled: {text: "You doubled your money!", rule: "At ${cherries} or more the program ends."}

script: |
  fn place_bet() {
      this.set_count("bet", this.choose("bet", 0..=this.basket));
      if this.count("bet") == 0 { this.say("leave"); this.all_lose(); }
  }
  fn on_roll(face) {
      let first = this.draw("die", 1..=6);
      let second = this.draw("die", 1..=6);
      let sum = first + second;
      this.say("rolled", #{first: first, second: second, sum: sum});
      let point = this.count("point");
      if point == 0 {
          if sum in [7, 11] { return this.win_bet(); }
          if sum in [2, 3, 12] { return this.lose_bet(); }
          this.set_count("point", sum);
          this.say("point");
      }
      if sum == point { this.win_bet(); } else if sum == 7 { this.lose_bet(); } else { this.spin_again(); }
  }
  fn win_bet() {
      this.pick(this.count("bet"));
      this.set_count("point", 0);
      this.say("win");
      if this.is_full { this.say("doubled"); this.win(); }
  }
  fn lose_bet() {
      this.put_back(this.count("bet"));
      this.set_count("point", 0);
      this.say("lose");
      if this.basket == 0 { this.say("broke"); this.all_lose(); }
  }
