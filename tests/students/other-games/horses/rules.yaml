format: 2
description: Horse Race
max_seats: 1
kind: human
cherries: 1000
overshoot: pass
counters: {bet: {max: 3}, a: {max: 12}, b: {max: 12}, c: {max: 12}}
words: {score: position, spin: step}
spinner: {run: {effect: run}}
hooks: {set_up: pick_horse}
dialogue: {opening: [welcome], round_start: [round], turn_start: [], before_spin: [], turn_end: [], round_end: [], ending: [ask_again, bye]}
messages:
  welcome: "Welcome to the Horse Race!"
  horse: {text: "Pick a horse (1-3): ", retry: "There is no such horse.", rule: "A number that is not 1, 2 or 3 is asked for again."}
  round: {text: "Round {round}", rule: "Rounds count from 1 in each race."}
  position: {text: "Horse {n}: {at}", rule: "Each horse starts at 0 and moves 1 to 3 steps a round."}
  photo: {text: "Photo finish!", rule: "Printed when several horses share the lead at the end."}
  winner: {text: "Horse {n} wins!", rule: "The race ends after the round in which a horse reaches 10. The furthest wins, and in a tie the lowest-numbered."}
  bet_won: {text: "You won your bet!", rule: "You win the bet if your horse wins."}
  bet_lost: {text: "You lost your bet.", rule: "You lose the bet if another horse wins."}
  ask_again: "Race again (y/n)? "
  bye: "Goodbye!"
script: |
  fn pick_horse() { this.set_count("bet", this.choose("horse", 1..=3)); }
  fn on_run(face) {
      let names = ["a", "b", "c"];
      let best = 0;
      let lead = 0;
      let tied = false;
      for i in 0..3 {
          this.add_count(names[i], this.draw("step", 1..=3));
          let at = this.count(names[i]);
          this.say("position", #{n: i + 1, at: at});
          if at > best { best = at; lead = i + 1; tied = false; }
          else if at == best { tied = true; }
      }
      if best < 10 { return; }
      if tied { this.say("photo"); }
      this.say("winner", #{n: lead});
      if lead == this.count("bet") { this.say("bet_won"); this.win(); }
      else { this.say("bet_lost"); this.all_lose(); }
  }
