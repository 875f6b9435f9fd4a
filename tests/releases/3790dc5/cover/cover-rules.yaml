format: 1
seats: 4
cherries: 6
overshoot: refuse
spinner:
  1:
    effect: pick
    amount: 1
    aliases:
    - one
  2:
    effect: pick
    amount: 2
    aliases:
    - two
  3:
    effect: pick
    amount: 3
    aliases:
    - three
  4:
    effect: pick
    amount: 4
    aliases:
    - four
  bird:
    effect: take
    amount: 2
  dog:
    effect: take
    amount: 2
  spill:
    effect: spill
    aliases:
    - bucket
strategy: random
ask_age: true
default_age: 5
standings_at: before_heading
final_standings: 1
computers:
  names:
  - Alphie
  - Bettie
  - Deltie
  - Gammie
  others: Computer {number}
  naming: in_order
words:
  human: human
  computer: computer
  human_key: H
  computer_key: C
  in_basket: '*'
  on_tree: O
  between: ' '
messages:
  welcome: Welcome to Hi Ho! Cherry-O
  ask_seats: 'How many will play? '
  ask_kind: 'Is player {seat} a human or computer (H/C): '
  ask_name: 'Please enter your name: '
  ask_age:
    text: 'Please enter your age: '
    free: true
  seated:
    human: Welcome {name}, aged {age}.
    computer: Player {seat} will be {name}.
  before_play: 'Press ENTER to begin: '
  round: Round {round}
  turn:
    human: Player {seat} {name}, it is your turn.
    computer: Player {seat} {name}, A computer Player
  missed_turn:
    text: Player {seat} {name} misses a turn.
    free: true
  before_spin:
    text: 'Press ENTER to spin: '
    accept:
    - Press Enter to spin
  after_turn: null
  standings: 'The baskets:'
  row: 'Player {seat}: {name} {basket} a {kind} {picture}'
  after_standings: 'Press ENTER to continue: '
  cry:
    text: Hi Ho! Cherry-O, you win.
    free: computer
  won:
    text: You won the game in {round} rounds.
    free: computer
  shared_win:
    text: '{winners} won the game in {round} rounds.'
    free: true
  all_won:
    text: You all won the game in {round} rounds.
    free: true
  all_lost:
    text: You all lost the game in {round} rounds.
    free: true
  pick: You picked {count} cherries. You now have {basket} cherries.
  spill: You spilled your basket. You now have {basket} cherries.
  take:
    text: A {face} took {count} cherries. You now have {basket} cherries.
    free: true
  refuse:
    text: You spun {amount} but need exactly {tree}. You now have {basket} cherries.
    free: true
  bust:
    text: You spun {amount} and your basket tipped over. You now have {basket} cherries.
    free: true
grading:
  match: words
  compiler: g++
  flags: -g -O3 -Wpedantic -Wall -Wextra -Wmisleading-indentation -Wunused -Wuninitialized -Wshadow -Wconversion -D_FORTIFY_SOURCE=2 -std=c++17
  rubric:
    rules:
      points: 25
      each: 8
    format:
      points: 10
      each: 2
    run:
      points: 10
      each: 5
    spinner:
      points: 5
      each: 5
  cues:
    seats:
    - how many
    - number of
    name:
    - name
    - called
    age:
    - age
    - old
    pause:
    - press
    - hit enter
    - hit return
    - enter to
    - return to
    - any key
    again:
    - play again
    - another game
    - y n
    agree:
    - y
    - yes
    decline:
    - n
    - no
description: Asks ages, and opens each round with the standings.
script:
- |
  // A face with `effect: pick` runs `on_pick`, and `this` is the player who spun.

  fn on_pick(face) {
      if face.amount <= this.tree || this.overshoot == "win" {
          this.say(face.message, #{count: this.pick(face.amount)});
      } else if this.overshoot == "bust" {
          this.put_back(this.basket);
          this.say("bust");
      } else {
          this.say("refuse");
      }
  }

  fn on_take(face) {
      this.say(face.message, #{count: this.put_back(face.amount)});
  }

  fn on_spill(face) {
      this.say(face.message, #{count: this.put_back(this.basket)});
  }

  // The spinner comes first in case one spin fills two baskets.
  fn end_test() {
      if this.is_full { return this.win(); }
      for player in this.opponents {
          if player.is_full { return player.win(); }
      }
  }
