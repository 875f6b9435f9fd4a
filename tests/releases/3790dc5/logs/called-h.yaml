format: 1
rules: assignment
set: [cherries=4]
players: [H, computer]
spins:
  - dog
  - 4
