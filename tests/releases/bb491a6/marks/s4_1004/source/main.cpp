#define BUG CRASHES_ON_SPILL
#include "game.h"
