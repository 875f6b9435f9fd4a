# yaml-language-server: $schema=cherryo.schema.json
# A rule variant. It runs as it is; take the # off a line to change something.
format: 2
extends: PARENT
description: My house rules.

# seats: 4                  # 1 to 8
# cherries: 10              # on each tree, 1 to 1000
# overshoot: refuse         # a spin that is too high: refuse, win, pass or bust

spinner:
  # dog: {amount: 3}        # change a face
  # spill: {weight: 0}      # its share of the spinner; 0 never lands
  # sun: {effect: ripen, amount: 1}    # add a face, which runs `on_ripen` in the script

script: SCRIPT
# strategy: first           # how computers answer questions

messages:
  # cry: "Cherry-O!"        # reword a line; `cherryo rules show` lists them all
  ripen: "The sun is out. You pick {count} {count|cherry|cherries} and spin again."
