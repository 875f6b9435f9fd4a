format: 1
rules: classic
players: [Timmy, computer, computer, computer]
spins:
  - 1
  - bird
  - spill
  - dog
  - bird
  - 1
  - 2
  - bird
  - 4
  - 1
  - bird
  - 2
  - 3
  - 4
  - 1
  - 4
  - 2
  - dog
  - dog
  - bird
  - 3
