format: 2
extends: assignment
description: The same game, in the dialogue of the instructor's outline.

dialogue:
  opening: [welcome, ask_seats, {each_seat: [ask_kind, ask_name, ask_age, seated]}, before_play]
  ending: [cry, standings, {each_seat: [row]}, after_standings, standings, {each_seat: [row]}, after_standings, won]

computers:
  others: UNKNOWN

messages:
  row: "Player {seat} {name}, ({basket}) is a {kind}. {picture}"
  cry: "Hi Ho Cherry-O!, you win"
  won:
    human: "Congratulations {name}, you won the game in {round} rounds."
    computer: "{name}, a computer, won the game in {round} rounds."
    free: true
