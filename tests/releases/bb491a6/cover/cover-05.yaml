format: 1
rules: "../rules/little-ones.yaml"
set: [cherries=8]
players: [Timmy, Sally, Maya, Omar]
spins:
  - [3, 3, 3, 4]
  - [3, 3, 3, 3]
  - [bird, dog, 1, 4]
  - [1, 3, spill, bird]
  - [3, 3, dog, 2]
  - [3, 2, dog, 1]
