format: 1
rules: "../rules/shown-steal.yaml"
players: [{name: Timmy, kind: human, age: 6}, computer, {name: Zoë, kind: human, age: 9}]
spins:
  - 3
  - bird
  - 1
  - 1
  - bird
  - dog
  - 4
  - 1
  - fox
  - {victim: 1}
  - fox
  - {victim: 2}
  - fox
  - {victim: 1}
  - bird
  - fox
  - dog
  - dog
  - 1
  - bird
  - 4
  - 2
