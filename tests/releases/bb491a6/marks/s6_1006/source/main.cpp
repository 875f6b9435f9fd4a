#define BUG CANNOT_WIN
#include "game.h"
