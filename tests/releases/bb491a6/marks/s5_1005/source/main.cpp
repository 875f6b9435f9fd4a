#define BUG ZEROS_FOR_TREE
#include "game.h"
