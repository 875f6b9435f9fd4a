format: 2
description: Rock, Paper, Scissors, first to 3.
max_seats: 1
kind: human
cherries: 3
counters: {computer: {max: 3}, number: {min: 1, max: 6, start: 1}}
words: {score: score, spin: throw}
spinner: {throw: {effect: play}}
dialogue:
  opening: [welcome]
  round_start: []
  turn_start: [heading]
  before_spin: []
  turn_end: []
  round_end: []
  ending: []
messages:
  welcome: "Welcome to Rock, Paper, Scissors!"
  heading: {text: "Round {count.number}", rule: "A tie is replayed, so the round number goes up only after a round that somebody wins."}
  move: {text: "Your move: ", retry: "Invalid move.", rule: "Any word but rock, paper or scissors is refused and asked for again."}
  chose: {text: "Computer chose {pick}.", rule: "The computer picks rock, paper or scissors, each equally likely."}
  tie: {text: "It's a tie!", rule: "The same move on both sides is a tie."}
  you_round: {text: "You win the round!", rule: "Rock beats scissors, scissors beats paper, paper beats rock."}
  cpu_round: {text: "Computer wins the round!", rule: "Rock beats scissors, scissors beats paper, paper beats rock."}
  tally: {text: "Score: You {basket}, Computer {count.computer}", rule: "The winner of a round gets one point. The score is not printed after a tie."}
  you_match: {text: "You win the match!", rule: "The first to 3 wins takes the match."}
  cpu_match: {text: "Computer wins the match!", rule: "The first to 3 wins takes the match."}
script: |
  fn on_play(face) {
      let mine = this.choose("move", ["rock", "paper", "scissors"]);
      let theirs = this.draw("computer", ["rock", "paper", "scissors"]);
      this.say("chose", #{pick: theirs});
      if mine == theirs { this.say("tie"); return; }
      let beats = #{rock: "scissors", scissors: "paper", paper: "rock"};
      if beats[mine] == theirs { this.pick(1); this.say("you_round"); }
      else { this.add_count("computer", 1); this.say("cpu_round"); }
      this.say("tally");
      this.add_count("number", 1);
      if this.is_full { this.say("you_match"); this.win(); }
      else if this.count("computer") == 3 { this.say("cpu_match"); this.all_lose(); }
  }
