#define BUG NEVER_SPILLS
#include "game.h"
