format: 1
rules: "../rules/little-ones.yaml"
set: [cherries=8]
players: [Timmy, computer, Sally, computer]
spins:
  - [3, 3, 3, 4]
  - [3, 3, 3, 3]
  - [1]
