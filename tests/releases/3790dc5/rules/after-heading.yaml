# It changes one of the three keys that its parent has, and undoes another.
extends: ages.yaml
standings_at: after_heading
ask_age: no
messages:
  after_standings: {text: "Go on? "}
  before_spin: "Spin! "
  after_turn: "--"
