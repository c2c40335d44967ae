// The shapes that a region may have: built in, or from a file.
#pragma once

#include <tafoni/core/context.h>

#include "geometry/meshes.h"
#include "pile/ground.h"

#include <functional>

namespace tafoni::pile {

/// Whether the site has that built-in region.
bool is(const PileSite& site, RegionKind kind);

/// A picture's units are pixels, and not metres.
bool is_picture(const FigureInput& input);

bool is_scaled_mesh(const PileSite& site);

/// A region before it is cut to the ground's edge.
struct Form {
    /// `ground` is its height under the point.
    std::function<double(const glm::dvec3& point, double ground)> depth;
    glm::dvec3 size;
    /// With heights from the ground, if it `stands`.
    Box bounds;
    bool stands = true;
    /// How much of the bounds, all round, is only room for a heap to run down a slope.
    double runout = 0;
    /// For a figure: which of its loops or connected surfaces is nearest.
    std::function<std::uint32_t(const glm::dvec3& point)> part_at;
};

/// `site` must be settled. Throws an Error for a figure with no inside, or a path with no length.
Form form_of(const PileSite& site, const Ground& ground, const Context& context);

}  // namespace tafoni::pile
