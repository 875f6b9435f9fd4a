#define BUG NEGATIVE_BASKET
#include "game.h"
