rules: rules.yaml
players: [Ann, Bob, Cy]
spins:
  - [{ask_seats: 2}]
  - [roll, {die: L}, {die: .}, {die: C}]
  - [roll, {die: .}, {die: .}, {die: .}]
  - [roll, {die: R}, {die: R}, {die: L}]
  - [roll, {die: C}, {die: .}]
  - [roll, {die: C}, {die: .}, {die: .}]
  - [roll, {die: C}]
