format: 2
extends: assignment
description: Seat 1 has a shorter tree and is spared the spill.

settings:
  spared: false

by_seat:
  1: {cherries: 7, settings: {spared: true}}

script: little-ones.rhai

messages:
  spared: "Your basket wobbled, but nothing fell out. You now have {basket} cherries."
