format: 1
rules: "../rules/shown-acorn.yaml"
players: [{name: Timmy, kind: human, age: 6}, computer, {name: Zoë, kind: human, age: 9}]
spins:
  - 3
  - jay
  - 1
  - 1
  - jay
  - wind
  - 5
  - 1
  - raid
  - nap
  - raid
  - raid
  - raid
  - 5
  - jay
  - raid
  - wind
  - wind
  - 1
  - jay
  - 5
  - 2
  - wind
  - 5
