format: 1
rules: cover-rules.yaml
players: [computer, computer, computer, computer]
spins:
  - [2, 2, 4, 2]
  - [bird, 2, 4, 3]
  - [2, bird, bird, 2]
  - [1, 1, 3, 1]
