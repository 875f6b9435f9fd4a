format: 2
extends: assignment
description: Fill every basket together before the ninth bird lands.

spinner:
  1: {effect: share}
  2: {effect: share}
  3: {effect: share}
  4: {effect: share}
  bird: {effect: land}
  dog: {amount: 1}
  spill: {effect: take, amount: 2}

counters:
  birds: {max: 100}

settings:
  flock: 9

script: team.rhai
strategy: fullest-tree

messages:
  spun: "You spun {amount}."
  tree: "Pick from which player's tree ({options})? "
  share: "{name} picked {count} {count|cherry|cherries} and now has {basket}."
  take: "The {face} cost you {count} {count|cherry|cherries}. You now have {basket}."
  land: "A bird landed. That makes {count.birds} of {flock}."
  cry: "Hi Ho! Cherry-O, you all win."
