#define BUG NONE
#include "game.h"
