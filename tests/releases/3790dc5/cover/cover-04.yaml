format: 1
rules: cover-rules.yaml
players: [Timmy, computer, Sally, computer]
spins:
  - [2, 1, 2, 2]
  - [1, 1, 1, 1]
  - [bird, 4]
