format: 1
rules: cover-rules.yaml
players: [Timmy, computer, computer, computer]
spins:
  - [3, dog, spill, bird]
  - [4, 2, 4, 1]
  - [dog, 3, 3, 3]
  - [1, dog, 1, bird]
  - [1, bird, 3, dog]
  - [3]
