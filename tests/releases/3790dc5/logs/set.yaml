format: 1
rules: assignment
set: [ask_age=true, standings_at=after_heading, final_standings=2, cherries=5]
players: [{name: Ann, kind: human, age: 7}, computer]
spins:
  - dog
  - 4
  - bird
  - 3
  - 4
  - dog
  - 3
  - dog
  - 4
  - spill
  - 4
  - bird
  - bird
  - spill
  - spill
  - 4
  - 4
  - 3
  - 2
  - 2
  - bird
  - bird
  - 4
  - dog
  - 1
  - 3
  - 2
