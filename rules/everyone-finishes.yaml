format: 2
extends: assignment
description: A full basket sits out, and play goes on until every basket is full.

hooks: {after_spin: rest_when_full}

script: everyone-finishes.rhai

messages:
  finished: "{name} has picked every cherry."
  cry: "Hi Ho! Cherry-O, you all win."
