format: 2
description: Chuck-a-Luck
max_seats: 1
kind: human
basket: 100
cherries: 200
overshoot: pass
counters: {bet: {max: 200}, number: {max: 6}}
words: {score: purse, spin: roll}
spinner: {roll: {effect: roll}}
hooks: {before_turn: place_bet}
dialogue: {opening: [welcome], round_start: [], turn_start: [], before_spin: [], turn_end: [], round_end: [], ending: [leave]}
messages:
  welcome: "Welcome to Chuck-a-Luck!"
  purse: {text: "You have ${basket}.", rule: "The purse starts at $100; a win is added to it and a lost bet is taken from it."}
  bet: {text: "Your bet: ", retry: "Invalid bet.", rule: "A bet must be from 1 to the whole purse, and is asked for until it is."}
  number: {text: "Your number (1-6): ", retry: "Invalid number.", rule: "The number must be from 1 to 6, and is asked for until it is."}
  dice: "Dice: {a} {b} {c}"
  matches: {text: "Matches: {n}", rule: Count the dice that show the player's number.}
  win: {text: "You win ${pay}.", rule: "One, two or three matches pay 1, 2 or 10 times the bet."}
  lose: {text: "You lose ${count.bet}.", rule: No match loses the bet.}
  broke: {text: "You are broke!", rule: At $0 the game ends.}
  rich: {text: "You are rich!", rule: At $200 or more the game ends.}
  again: {text: "Play again? (y/n) ", rule: A player who is neither broke nor rich is asked whether to go on.}
  leave: {text: "You leave with ${basket}.", rule: "However the game ends, the last line gives the purse."}
script: |
  fn place_bet() {
      this.say("purse");
      this.set_count("bet", this.choose("bet", 1..=this.basket));
      this.set_count("number", this.choose("number", 1..=6));
  }
  fn on_roll(face) {
      let a = this.draw("die", 1..=6);
      let b = this.draw("die", 1..=6);
      let c = this.draw("die", 1..=6);
      this.say("dice", #{a: a, b: b, c: c});
      let n = 0;
      for d in [a, b, c] { if d == this.count("number") { n += 1; } }
      this.say("matches", #{n: n});
      if n == 0 { this.put_back(this.count("bet")); this.say("lose"); }
      else {
          let pay = this.count("bet") * [0, 1, 2, 10][n];
          this.pick(pay);
          this.say("win", #{pay: pay});
      }
      this.set_count("bet", 0); this.set_count("number", 0);
      if this.basket == 0 { this.say("broke"); this.all_lose(); }
      else if this.is_full { this.say("rich"); this.win(); }
      else if this.choose("again", ["y", "n"]) == "n" { this.all_lose(); }
  }
