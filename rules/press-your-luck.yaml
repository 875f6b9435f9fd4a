format: 2
extends: assignment
description: Spin as often as you dare; a hazard loses what is in your hand.

spinner:
  1: {effect: hold}
  2: {effect: hold}
  3: {effect: hold}
  4: {effect: hold}
  bird: {effect: drop}
  dog: {effect: drop}
  spill: {effect: drop}

counters:
  hand: {scope: player, max: 1000}

settings:
  enough: 4

script: press-your-luck.rhai
strategy: steady

messages:
  hold: "You spun {amount} and hold {hand} {hand|cherry|cherries}."
  next: "Spin or stop? "
  bank: "You bank {count} {count|cherry|cherries}. You now have {basket} in your basket."
  drop: "A {face}! You drop {count} {count|cherry|cherries} and keep {basket} in your basket."
