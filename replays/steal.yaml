format: 1
rules: steal
players: [Timmy, computer, "computer:random", computer]
spins:
  - fox
  - 4
  - 2
  - dog
  - 3
  - bird
  - fox
  - {victim: 2}
  - fox
  - {victim: 3}
  - dog
  - bird
  - 1
  - 2
  - fox
  - {victim: 3}
  - 4
  - 2
  - 2
  - dog
  - 1
  - 4
  - bird
  - dog
  - fox
  - {victim: 3}
  - 2
  - bird
  - 1
  - 1
  - fox
  - {victim: 1}
  - bird
  - bird
  - spill
  - 2
