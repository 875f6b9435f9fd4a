# What a rule set has when neither it nor a parent gives these keys.
standings_at: round_end

computers:
  naming: in_order

words:
  between: " "

messages:
  before_play: null
  missed_turn: {text: "Player {seat} {name} misses a turn.", free: true}
  shared_win: {text: "{winners} won the game in {round} rounds.", free: true}

grading:
  cues:
    agree: [y, "yes"]
    decline: [n, "no"]
