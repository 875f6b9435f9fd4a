format: 2
extends: assignment
description: A fox steals up to two cherries from an opponent.

spinner:
  fox: {effect: steal, amount: 2}

script: steal.rhai
strategy: leader

messages:
  victim: "A fox! Steal from which player ({options})? "
  stole: "The fox took {count} cherries from {victim}. You now have {basket} cherries."
  nobody_to_rob: "The fox found nothing. You now have {basket} cherries."
