format: 1
rules: press-your-luck
players: [{name: Timmy, kind: human, age: 6}, computer, "computer:random", computer]
spins:
  - spill
  - dog
  - spill
  - bird
  - 2
  - {next: stop}
  - 1
  - {next: spin}
  - dog
  - 3
  - {next: stop}
  - 3
  - {next: spin}
  - 3
  - {next: stop}
  - dog
  - 1
  - {next: spin}
  - spill
  - 4
  - {next: spin}
  - 4
