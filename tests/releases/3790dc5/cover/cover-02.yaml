format: 1
rules: cover-rules.yaml
players: [computer, Timmy, computer, Sally]
spins:
  - [1, 2, 3, 1]
  - [2, 2, 2, 4]
  - [1, dog, 2, 4]
  - [spill, spill, bird, spill]
  - [1, 1, spill, 1]
  - [dog, spill, 4, bird]
  - [2, 4, 2]
