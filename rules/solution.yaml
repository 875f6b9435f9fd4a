format: 1
extends: assignment
description: The same game, in the dialogue of the instructor's outline.

ask_age: true
final_standings: 2

computers:
  others: UNKNOWN

messages:
  row: "Player {seat} {name}, ({basket}) is a {kind}. {picture}"
  cry: "Hi Ho Cherry-O!, you win"
  won:
    human: "Congratulations {name}, you won the game in {round} rounds."
    computer: "{name}, a computer, won the game in {round} rounds."
    free: true
