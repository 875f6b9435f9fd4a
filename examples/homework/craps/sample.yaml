rules: rules.yaml
spins:
  - [{bet: 3}, roll, {die: 3}, {die: 4}]
  - [{bet: 20}]
  - [{bet: 5}, roll, {die: 2}, {die: 2}, roll, {die: 6}, {die: 3}, roll, {die: 3}, {die: 4}]
  - [{bet: 4}, roll, {die: 5}, {die: 1}, roll, {die: 6}, {die: 5}, roll, {die: 2}, {die: 4}]
  - [{bet: 1}, roll, {die: 1}, {die: 2}]
  - [{bet: 0}]
