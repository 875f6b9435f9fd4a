format: 2
extends: assignment
description: The boxed game, where a spin that is too high still wins.

overshoot: win
