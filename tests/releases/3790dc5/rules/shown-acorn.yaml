format: 1
seats: 4
cherries: 12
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
  4: null
  bird: null
  dog: null
  spill: null
  5:
    effect: pick
    amount: 5
  jay:
    effect: jay
    amount: 3
  wind:
    effect: wind
  nap:
    effect: nap
  raid:
    effect: raid
strategy: random
ask_age: false
default_age: 5
standings_at: round_end
final_standings: 1
computers:
  names:
  - Chip
  - Hazel
  - Nutmeg
  - Pecan
  - Filbert
  others: Computer {number}
  naming: in_order
words:
  human: human
  computer: computer
  human_key: y
  computer_key: n
  in_basket: '@'
  on_tree: .
  between: ''
messages:
  welcome: |-
    ==================
        ACORN DASH
    ==================
  ask_seats: null
  ask_kind: 'Is squirrel {seat} a person? (y/n) '
  ask_name: 'Name: '
  ask_age:
    text: 'Please enter your age: '
    free: true
  seated: null
  before_play: null
  round: |2-

    --- Day {round} ---
  turn: null
  missed_turn: '{name} is asleep. Zzz.'
  before_spin: '{name}, press ENTER to spin...'
  after_turn: null
  standings: |2-

    Squirrel   Nest  Oak
    ------------------------------------
  row: '{name} {basket} {tree}  [{picture}]'
  after_standings: null
  cry: null
  won: |2-

    {name} is ready for winter after {round} days and {count.spins} spins!
  shared_win:
    text: '{winners} won the game in {round} rounds.'
    free: true
  all_won:
    text: You all won the game in {round} rounds.
    free: true
  all_lost:
    text: You all lost the game in {round} rounds.
    free: true
  pick: '  {name} now has {basket} {basket|acorn|acorns}.'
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
  spun: '{name} spins a {amount}.'
  spun_hazard: '{name} spins the {what}.'
  bounce: '  Too many! {name} bounces back to {basket} {basket|acorn|acorns}.'
  jay: '  The jay takes {count} {count|acorn|acorns}, leaving {basket}.'
  jay_empty: '  The nest is empty, so the jay flies off.'
  wind: '  Half the nest blows away, leaving {basket}.'
  nap: '  {name} will miss a turn.'
  raid: '  {name} takes an acorn from {victim} and now has {basket}.'
  raid_empty: '  {victim} has nothing to take.'
  roster2: |2-

    Today's 2 squirrels: {a}, {b}
  roster3: |2-

    Today's 3 squirrels: {a}, {b}, {c}
  roster4: |2-

    Today's 4 squirrels: {a}, {b}, {c}, {d}
  roster5: |2-

    Today's 5 squirrels: {a}, {b}, {c}, {d}, {e}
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
  ignore:
  - How many squirrels
  - 'Leader:'
  - Play again?
  - Goodbye!
description: Acorn Dash
hooks:
  set_up: roster
  after_spin: tally
counters:
  spins:
    max: 9999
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
- |
  fn roster() {
      let p = this.players; let m = #{}; let k = ["a","b","c","d","e"];
      for i in 0..p.len() { m[k[i]] = p[i]; }
      this.say("roster" + p.len(), m);
  }
  fn tally(face) { this.add_count("spins", 1); }
  fn on_pick(face) {
      this.say("spun");
      let over = face.amount - this.tree;
      this.pick(face.amount);
      if over > 0 { this.put_back(over); this.say("bounce"); } else { this.say("pick"); }
  }
  fn hazard(face) { this.say("spun_hazard", #{what: face.name.to_upper()}); }
  fn on_jay(face) {
      this.hazard(face);
      let n = this.put_back(face.amount);
      if n == 0 { this.say("jay_empty"); } else { this.say("jay", #{count: n}); }
  }
  fn on_wind(face) { this.hazard(face); this.put_back(this.basket - this.basket / 2); this.say("wind"); }
  fn on_nap(face) { this.hazard(face); this.skip_turn(); this.say("nap"); }
  fn on_raid(face) {
      this.hazard(face);
      let v = this.players[this.seat % this.players.len()];
      if v.basket == 0 { return this.say("raid_empty", #{victim: v}); }
      v.put_back(1); this.pick(1);
      this.say("raid", #{victim: v});
  }
