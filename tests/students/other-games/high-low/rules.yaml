format: 2
description: High-Low
max_seats: 1
kind: human
basket: 30
cherries: 60
overshoot: pass
counters: {card: {max: 13}, high: {max: 1}}
words: {score: points, spin: card}
spinner: {deal: {effect: deal}}
hooks: {set_up: first_card, before_turn: ask_guess}
dialogue: {opening: [welcome], round_start: [], turn_start: [], before_spin: [], turn_end: [], round_end: [], ending: [final]}
messages:
  welcome: "Welcome to High-Low!"
  points: {text: "Points: {basket}", rule: "You start with 30 points, and gain or lose 10 a guess."}
  card: {text: "The card is {count.card}.", rule: "The next card becomes the card of the next round."}
  guess: {text: "Higher, lower or quit (h/l/q)? ", retry: "Please enter h, l or q.", rule: "Anything but h, l or q is asked for again."}
  next_card: {text: "The next card is {drawn}.", rule: "A card is a random number from 1 to 13."}
  right: {text: "Correct! You gain 10 points.", rule: "A right guess gains 10 points."}
  wrong: {text: "Wrong! You lose 10 points.", rule: "A wrong guess loses 10 points."}
  same: {text: "Same card! No points change.", rule: "Equal cards change nothing."}
  target: {text: "You win!", rule: "The game ends at 60 points."}
  broke: {text: "You are out of points.", rule: "The game ends at 0 points."}
  quit: {text: "Thanks for playing.", rule: "q ends the game."}
  final: {text: "Final score: {basket}", rule: "Every game finishes with the final score."}
script: |
  fn first_card() { this.set_count("card", this.draw("card", 1..=13)); }
  fn ask_guess() {
      this.say("points");
      this.say("card");
      let g = this.choose("guess", ["h", "l", "q"]);
      if g == "q" { this.say("quit"); this.all_lose(); return; }
      this.set_count("high", if g == "h" { 1 } else { 0 });
  }
  fn on_deal(face) {
      let old = this.count("card");
      let c = this.draw("card", 1..=13);
      this.say("next_card", #{drawn: c});
      if c == old { this.say("same"); }
      else if (c > old) == (this.count("high") == 1) { this.pick(10); this.say("right"); }
      else { this.put_back(10); this.say("wrong"); }
      this.set_count("card", c);
      if this.is_full { this.say("target"); this.win(); }
      else if this.basket == 0 { this.say("broke"); this.all_lose(); }
  }
