format: 1
rules: "../rules/press-your-luck.yaml"
players: [{name: Zoë, kind: human, age: 6}, computer, "computer:random", computer]
spins:
  - 1
  - {next: stop}
  - dog
  - 3
  - {next: stop}
  - 4
  - {next: stop}
  - 3
  - {next: stop}
  - 1
  - {next: spin}
  - 2
  - {next: spin}
  - 1
  - {next: stop}
  - 1
  - {next: spin}
  - 2
  - {next: spin}
  - dog
  - bird
  - 3
  - {next: stop}
  - 4
  - {next: stop}
  - 1
  - {next: spin}
  - 1
  - {next: spin}
  - 3
  - {next: stop}
  - 1
  - {next: spin}
  - dog
  - 3
