format: 1
rules: "../rules/own-frame.yaml"
players: [Zoë, computer]
spins:
  - 1
  - 2
  - spill
  - 4
  - swap
  - {ask_seats: yes}
  - spill
  - 3
  - swap
  - {ask_seats: yes}
  - 2
  - 2
  - spill
  - 2
  - bird
  - 1
  - 2
  - 2
  - 1
  - nap
  - spill
  - 4
  - nap
  - bird
  - nap
  - 1
  - 1
