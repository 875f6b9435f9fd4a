format: 1
rules: "../rules/assignment.yaml"
players: [{name: Zoë, kind: human, age: 6}, computer, "computer:random", computer]
spins:
  - 1
  - 2
  - dog
  - 3
  - spill
  - 4
  - dog
  - 3
  - spill
  - 1
  - 1
  - 2
  - dog
  - 1
  - 4
  - 1
  - 2
  - 2
