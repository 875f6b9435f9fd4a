format: 1
rules: "../rules/shown-after-heading.yaml"
players: [{name: Timmy, kind: human, age: 6}, computer, {name: Zoë, kind: human, age: 9}]
spins:
  - 3
  - bird
  - 1
  - 1
  - 4
  - bird
  - 4
  - 1
  - spill
  - dog
  - spill
  - spill
  - spill
  - 4
  - bird
  - spill
  - dog
  - bird
  - 1
  - 4
