# Format 1 had these three keys where format 2 has `dialogue`. Each value stands for the lists under it.
ask_age:
  false: {opening: [welcome, ask_seats, {each_seat: [ask_kind, ask_name, seated]}, before_play]}
  true: {opening: [welcome, ask_seats, {each_seat: [ask_kind, ask_name, ask_age, seated]}, before_play]}
standings_at:
  round_end:
    round_start: [round]
    round_end: [standings, {each_seat: [row]}, after_standings]
  before_heading:
    round_start: [standings, {each_seat: [row]}, after_standings, round]
    round_end: []
  after_heading:
    round_start: [round, standings, {each_seat: [row]}, after_standings]
    round_end: []
final_standings:
  0: {ending: [cry, won]}
  1: {ending: [cry, standings, {each_seat: [row]}, after_standings, won]}
  2:
    ending:
      [cry, standings, {each_seat: [row]}, after_standings, standings, {each_seat: [row]}, after_standings, won]
