format: 2
description: The handout's game, which ends on an exact count.

seats: 4
min_seats: 1
max_seats: 8
kind: ask

cherries: 10
basket: 0
overshoot: refuse

spinner:
  1: {effect: pick, amount: 1, aliases: [one]}
  2: {effect: pick, amount: 2, aliases: [two]}
  3: {effect: pick, amount: 3, aliases: [three]}
  4: {effect: pick, amount: 4, aliases: [four]}
  bird: {effect: take, amount: 2}
  dog: {effect: take, amount: 2}
  spill: {effect: spill, aliases: [bucket]}

script: assignment.rhai
strategy: random

default_age: 5

dialogue:
  opening: [welcome, ask_seats, {each_seat: [ask_kind, ask_name, seated]}, before_play]
  round_start: [round]
  turn_start: [turn]
  before_spin: [before_spin]
  turn_end: [after_turn]
  round_end: [standings, {each_seat: [row]}, after_standings]
  ending: [cry, won]

computers:
  names: [Alphie, Bettie, Deltie, Gammie]
  others: "Computer {number}"
  naming: in_order

words:
  human: human
  computer: computer
  human_key: H
  computer_key: C
  yes_key: y
  no_key: n
  unnamed: "Player {seat}"
  score: basket
  spin: spin
  in_basket: "*"
  on_tree: O
  between: " "

messages:
  welcome: "Welcome to Hi Ho! Cherry-O"
  ask_start: "Ready to play (y/n)? "
  declined: "Goodbye."
  ask_seats: null
  ask_kind: "Is player {seat} a human or computer (H/C): "
  ask_name: "Please enter your name: "
  ask_age: {text: "Please enter your age: ", free: true}
  seated:
    human: "Welcome {name}."
    computer: "Player {seat} will be {name}."
    rule: The first computer to sit down takes the first name in the handout's list, the second the second, and so on.
  before_play: {text: null, pause: true}
  round: {text: "Round {round}", rule: Rounds are numbered from 1. A new one begins when every player has had a turn.}
  turn:
    human: "Player {seat} {name}, it is your turn."
    computer: "Player {seat} {name}, A computer Player"
    rule: Players take turns in the order of their seats.
  missed_turn: {text: "Player {seat} {name} misses a turn.", free: true}
  before_spin: {text: "Press ENTER to spin: ", pause: true, accept: ["Press Enter to spin"]}
  after_turn: null
  standings: null
  row:
    text: "Player {seat}: {name} {basket} a {kind} {picture}"
    rule: After each round, a row shows what each player's basket holds.
  after_standings: {text: "Press ENTER to continue: ", pause: true}
  cry: {text: "Hi Ho! Cherry-O, you win.", free: computer}
  won:
    text: "You won the game in {round} rounds."
    free: computer
    rule: "The first to have all {cherries} cherries wins at once. The round in which they win counts."
  shared_win: {text: "{winners} won the game in {round} rounds.", free: true}
  all_won: {text: "You all won the game in {round} rounds.", free: true}
  all_lost: {text: "You all lost the game in {round} rounds.", free: true}
  ask_again: "Play again (y/n)? "

  # The script says these.
  pick:
    text: "You picked {count} cherries. You now have {basket} cherries."
    rule: A number picks that many cherries from the tree, and puts them in the basket.
  spill:
    text: "You spilled your basket. You now have {basket} cherries."
    rule: A spill puts every cherry in the basket back on the tree.
  take:
    text: "A {face} took {count} cherries. You now have {basket} cherries."
    free: true
    rule: A bird or a dog puts cherries back on the tree. If the basket holds too few, it loses all that it has.
  refuse:
    text: "You spun {amount} but need exactly {tree}. You now have {basket} cherries."
    free: true
    rule: "A spin that would pass {cherries} picks nothing."
  bust:
    text: "You spun {amount} and your basket tipped over. You now have {basket} cherries."
    free: true
    rule: "A spin that would pass {cherries} empties the basket."

grading:
  match: words
  compiler: g++
  flags: >-
    -g -O3 -Wpedantic -Wall -Wextra -Wmisleading-indentation -Wunused -Wuninitialized -Wshadow
    -Wconversion -D_FORTIFY_SOURCE=2 -std=c++17
  memory: 1024
  rubric:
    rules: {points: 25, each: 8}
    format: {points: 10, each: 2}
    run: {points: 10, each: 5}
    spinner: {points: 5, each: 5}
  # Phrases that show what a prompt in a student's own words wants.
  cues:
    seats: [how many, number of]
    name: [name, called]
    age: [age, old]
    pause: [press, hit enter, hit return, enter to, return to, any key]
    again: [play again, another game, y n]
    agree: [y, "yes"]
    decline: [n, "no"]
