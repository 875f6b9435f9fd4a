format: 1
rules: "../rules/little-ones.yaml"
set: [cherries=8]
players: [Timmy, computer, computer, computer]
spins:
  - [2, dog, spill, bird]
  - [spill, 1, 4, 3]
  - [1, 2, dog, 2]
  - [spill, dog, 2, 4]
  - [bird, 1, 2, dog]
  - [4, 4, 2]
