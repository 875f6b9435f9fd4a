#define HABIT OWN_GENERATOR
#define BUG FOUR_FALLS_THROUGH
#include "game.h"
