format: 1
rules: "../rules/little-ones.yaml"
set: [cherries=8]
players: [computer, Timmy, computer, Sally]
spins:
  - [3, 3, 1, 3]
  - [1, 3, 3, 4]
  - [bird, dog, 3, 2]
  - [3, 1, 3, dog]
  - [1, 2, bird, bird]
  - [1]
