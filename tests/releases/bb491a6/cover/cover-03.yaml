format: 1
rules: "../rules/little-ones.yaml"
set: [cherries=8]
players: [computer, computer, computer, computer]
spins:
  - [1, 1, 2, 1]
  - [spill, bird, bird, dog]
  - [1, 1, 2, 3]
  - [dog, 3, 2, 2]
  - [4, spill, 2, spill]
  - [4, 3, 4, 3]
  - [2, 4, 3, 4]
  - [spill, 1]
