format: 2
description: Dice Blackjack
max_seats: 1
kind: human
cherries: 1000
overshoot: pass
counters: {wins: {max: 1000}, losses: {max: 1000}}
words: {score: total, spin: roll}
spinner: {deal: {effect: deal}}
dialogue:
  opening: [welcome]
  round_start: [round]
  turn_start: []
  before_spin: []
  turn_end: []
  round_end: []
  ending: [thanks]
messages:
  welcome: "Welcome to Dice Blackjack!"
  round: "Round {round}"
  dealt: {text: "You rolled {first} and {second}. Your total is {total}.", rule: "Each round starts with the sum of two dice."}
  hit: {text: "Hit or stand? (h/s): ", retry: "Invalid choice.", rule: "You are asked while your total is under 21. At 21 you stand automatically."}
  rolled: {text: "You rolled {die}. Your total is {total}.", rule: "A hit adds one die."}
  bust: {text: "You bust!", rule: "Over 21 you bust, and the dealer does not roll."}
  dealer: {text: "Dealer rolled {die}. Dealer total is {total}.", rule: "The dealer starts from 0 and rolls until the total is 17 or more."}
  dealer_bust: {text: "Dealer busts!", rule: "The dealer busts over 21."}
  win: {text: "You win the round.", rule: "You win if the dealer busts or your total is higher."}
  lose: {text: "Dealer wins the round.", rule: "The dealer wins if you bust or the dealer's total is higher."}
  push: {text: "Push.", rule: "Equal totals are a push."}
  tally: {text: "Wins: You {count.wins}, Dealer {count.losses}", rule: "The round's winner gets one win. A push gives nobody a win."}
  more: "Play again? (y/n): "
  thanks: "Thanks for playing!"
script: |
  fn on_deal(face) {
      let a = this.draw("die", 1..=6);
      let b = this.draw("die", 1..=6);
      let total = a + b;
      this.say("dealt", #{first: a, second: b, total: total});
      while total < 21 && this.choose("hit", ["h", "s"]) == "h" {
          let d = this.draw("die", 1..=6);
          total += d;
          this.say("rolled", #{die: d, total: total});
      }
      if total > 21 { this.say("bust"); this.lose_round(); }
      else {
          let dealer = 0;
          while dealer < 17 {
              let d = this.draw("die", 1..=6);
              dealer += d;
              this.say("dealer", #{die: d, total: dealer});
          }
          if dealer > 21 { this.say("dealer_bust"); this.win_round(); }
          else if total > dealer { this.win_round(); }
          else if total < dealer { this.lose_round(); }
          else { this.say("push"); }
      }
      this.say("tally");
      if this.choose("more", ["y", "n"]) == "n" { this.all_lose(); }
  }
  fn win_round() { this.say("win"); this.add_count("wins", 1); }
  fn lose_round() { this.say("lose"); this.add_count("losses", 1); }
