// Space colonisation (Runions, Lane and Prusinkiewicz, 2007): wood grows towards attractors, which stand for
// free space, and uses each up as it arrives.
//
// An attractor pulls the joint that would carry it most cheaply, counting part of the path from the root as
// well as the distance. That is the balancing factor of Cuntz and others (2010), and it makes branches leave
// at an acute angle, where the nearest joint would send them off square.
#pragma once

#include "plant/skeleton.h"

namespace tafoni::plant {

struct Colonization {
    double step = 1;        ///< The length of each new segment, in metres.
    double balancing = 0;   ///< From 0 to 1: the cosine of the angle at which branches tend to leave.
    double wander = 0;      ///< How far each segment strays at random.
    double lowest_bud = 0;  ///< Of the wood that there is at the start, none sprouts below this height.
};

/// Grows the skeleton until it has reached every attractor that it can.
void colonize(Skeleton& skeleton, std::span<const glm::dvec3> attractors, const Colonization& rules,
              RandomStream& random);

}  // namespace tafoni::plant
