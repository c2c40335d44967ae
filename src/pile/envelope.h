// The envelope of a pile: the surface that a ball touches as it rolls over the rocks from outside. In
// morphology, this is their closing. It follows the outer rocks, and bridges the gaps between them.
#pragma once

#include "pile/rock_tracer.h"

#include <functional>

namespace tafoni::pile {

/// A point's height above the ground. Huge where there is no ground.
using AltitudeFunction = std::function<double(const glm::dvec3& point)>;

struct EnvelopeOptions {
    double voxel;  ///< The spacing of the grid that the envelope is sampled on, in metres.
    /// The ball's radius, in voxels: from 2 to `max_ball_radius`.
    double ball_radius;
    /// How far the rocks are thickened, in metres, so that coarse voxels do not miss them.
    double inflation = 0;
};

inline constexpr double max_ball_radius = 5;

/// A finely meshed, closed manifold, which is cut off a little under the ground. It may have several parts,
/// including cavities, or none.
Mesh envelope_of(std::span<const TracedRock> rocks, const AltitudeFunction& altitude,
                 const EnvelopeOptions& options, const Context& context);

}  // namespace tafoni::pile
