# A script may own any name that a later release gives a meaning to.
extends: assignment
seats: 2
spinner:
  card: {effect: card, amount: 2}
settings: {answer: yes}
strategy: best
messages:
  drew: "You drew {count}."
  keep: "Keep it ({options})? "
  missed_turn: "Nothing for {who}; {setting.answer}."
  shared_win: "Half of {winners}."
script: |
  fn draw(name, options) { options[this.basket % options.len()] }
  fn set_up() { 1 }
  fn after_spin(face) { this.put_back(face.amount) }
  fn skip_turn() { this.say("missed_turn", #{who: this, "setting.answer": this.setting("answer")}) }
  fn share_win(players) { this.say("shared_win", #{winners: players.len()}) }
  fn on_card(face) {
      let count = this.draw("card", [1, 2, 3]) + this.set_up();
      this.say("drew", #{count: count});
      if this.choose("keep", ["yes", "no"]) == this.setting("answer") {
          this.pick(count);
          this.share_win(this.players);
      } else {
          this.after_spin(face);
          this.skip_turn();
      }
  }
  fn strategy_best(question, options) { if this.basket < 4 { "yes" } else { "no" } }
