format: 1
extends: assignment
description: Asks ages, and opens each round with the standings.
ask_age: true
standings_at: before_heading
final_standings: 1
cherries: 6
messages:
  ask_seats: "How many will play? "
  standings: "The baskets:"
  before_play: "Press ENTER to begin: "
  seated: {human: "Welcome {name}, aged {age}."}
