format: 1
rules: press-your-luck
players: [Timmy, computer, "computer:bold", "computer:cautious"]
spins:
  - 3
  - {next: stop}
  - 1
  - {next: spin}
  - 4
  - {next: stop}
  - 4
  - {next: spin}
  - spill
  - dog
  - spill
  - spill
  - spill
  - 4
  - {next: stop}
  - spill
  - dog
  - bird
  - 1
  - {next: stop}
  - 4
  - {next: spin}
  - bird
  - 4
  - {next: stop}
  - bird
  - 4
  - {next: stop}
  - 2
  - {next: spin}
  - 1
  - {next: spin}
  - 3
  - {next: stop}
  - 1
