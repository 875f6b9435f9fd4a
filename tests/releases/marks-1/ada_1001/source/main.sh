exec cherryo play
