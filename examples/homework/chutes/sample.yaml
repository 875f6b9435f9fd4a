rules: rules.yaml
set: [seats=2]
spins:
  - [{ask_seats: 5}]
  - [3, 6]
  - [6, 5]
  - [5, 1]
  - [4, 4]
  - [2]
