format: 2
description: Slot Machine
max_seats: 1
kind: human
basket: 100
cherries: 1000
overshoot: pass
counters: {bet: {max: 1000000}, total_bet: {max: 1000000}, total_won: {max: 1000000}}
settings: {fruit: [Cherries, Oranges, Plums, Bells, Melons, Bars]}
words: {score: money, spin: spin}
spinner: {pull: {effect: pull}}
hooks: {before_turn: place_bet}
dialogue:
  opening: [welcome]
  round_start: []
  turn_start: [money]
  before_spin: []
  turn_end: []
  round_end: []
  ending: [total_bet, total_won, leave]
messages:
  welcome: "Welcome to the Slot Machine!"
  money: {text: "You have ${basket}.", rule: "The player starts with $100. Each round the bet is taken and any winnings are added."}
  bet:
    text: "Enter your bet: "
    retry: "Invalid bet."
    rule: A bet is at least 1 and at most what the player has.
  reels: {text: "{a} | {b} | {c}", rule: Each of three reels shows one of the six words at random.}
  jackpot: {text: "Jackpot! You win ${prize}.", rule: Three alike pay 3 times the bet.}
  pair: {text: "Two match! You win ${prize}.", rule: Any two alike pay 2 times the bet.}
  nothing: {text: "No match. You lose ${count.bet}.", rule: With no two alike the bet is lost.}
  broke: {text: "You are broke!", rule: With no money left the game stops.}
  again: {text: "Play again (y/n)? ", rule: A player who still has money is asked whether to go on.}
  total_bet: {text: "Total bet: ${count.total_bet}", rule: The total bet is the sum of all valid bets.}
  total_won: {text: "Total won: ${count.total_won}", rule: The total won is the sum of all payouts.}
  leave: {text: "You leave with ${basket}.", rule: The money left is printed last.}
script: |
  fn place_bet() { this.set_count("bet", this.choose("bet", 1..=min(this.basket, 1024))); }
  fn on_pull(face) {
      let bet = this.count("bet");
      this.put_back(bet);
      this.add_count("total_bet", bet);
      let a = this.draw("reel", this.setting("fruit"));
      let b = this.draw("reel", this.setting("fruit"));
      let c = this.draw("reel", this.setting("fruit"));
      this.say("reels", #{a: a, b: b, c: c});
      let prize = 0;
      if a == b && b == c { prize = 3 * bet; this.say("jackpot", #{prize: prize}); }
      else if a == b || b == c || a == c { prize = 2 * bet; this.say("pair", #{prize: prize}); }
      else { this.say("nothing"); }
      this.pick(prize);
      this.add_count("total_won", prize);
      if this.basket == 0 { this.say("broke"); this.all_lose(); }
      else if this.choose("again", ["y", "n"]) == "n" { this.win(); }
  }
