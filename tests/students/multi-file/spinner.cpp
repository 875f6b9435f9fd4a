#include "spinner.h"

#include <random>

Face Spin() {
    static std::mt19937 engine{std::random_device{}()};
    return static_cast<Face>(engine() % 7);
}
