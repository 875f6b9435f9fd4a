rules: rules.yaml
players: [Ada, computer]
spins:
  - [5, {again: r}, 3, {again: x}, {again: h}]
  - [6, {again: r}, 6, {again: r}, 4, {again: r}, 5, {again: h}]
  - [4, {again: r}, 1]
  - [1]
  - [6, {again: r}, 5, {again: r}, 6, {again: r}, 2, {again: r}, 6, {again: r}, 4, {again: r}, 6, {again: r}, 5, {again: r}, 6, {again: h}]
  - [3, {again: r}, 5, {again: r}, 1]
  - [6, {again: r}, 6, {again: r}, 5, {again: r}, 6, {again: r}, 4, {again: h}]
  - [2, {again: r}, 6, {again: r}, 6, {again: r}, 5, {again: r}, 4, {again: h}]
  - [5, {again: r}, 6, {again: r}, 4, {again: r}, 6, {again: h}]
