/* hash.h: a digest of a world's state, for telling whether two runs agree. */
#pragma once
#include "sim/world.h"

uint64_t world_hash(const World *world);
