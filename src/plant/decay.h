// What becomes of a plant that has died.
#pragma once

#include "plant/skeleton.h"

namespace tafoni::plant {

/// Standing dead: twigs and thin limbs have broken off, and fronds have sunk.
Skeleton dead_skeleton(const Skeleton& living, const PlantShape& shape, RandomStream& random);

/// A log with stubs, which lies along X with its middle at the origin. A plant without wood is flattened.
Skeleton fallen_skeleton(const Skeleton& living, RandomStream& random);

}  // namespace tafoni::plant
