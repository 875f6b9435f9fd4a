#pragma once

enum class Face { ONE, TWO, THREE, FOUR, BIRD, DOG, BUCKET };

Face Spin();
