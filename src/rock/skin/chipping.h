// Makes a rock's "chipped" surface: a sphere cut down to broken stone by planes, notches and concave dishes.
// The cuts are fitted to the skeleton, which is the rock's rough shape in voxels. All is in the body frame,
// where the stone is roughly a unit ball, with its longest axis along X and its shortest along Z.
#pragma once

#include "rock/skeleton/skeleton.h"
#include "rock/skin/batch.h"

namespace tafoni::rock {

/// The solid that cuts start from: a sphere in the body frame that is larger than any rock.
RadialSurface uncut_sphere();

/// The cuts that turn `uncut_sphere()` into broken stone round the skeleton.
std::vector<NotchCut> chip(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief,
                           const Random& random);

}  // namespace tafoni::rock
