// The shapes that a pile's region (the solid that its rocks fill) may have, as approximate signed distance
// functions. A region is built in, or is a figure from a file: a 2D outline or a closed mesh. Lengths are in
// metres, with Y up. `from_above` takes a point to (X, Z), and `on_ground` takes that and a height back.
#pragma once

#include <tafoni/core/context.h>

#include "geometry/meshes.h"
#include "pile/centreline.h"
#include "pile/ground.h"

#include <functional>
#include <optional>

namespace tafoni::pile {

/// Whether the region is the built-in one of this kind, and not a file.
bool is_built_in(const PileSite& site, RegionKind kind);

/// Whether the figure is an outline traced from an image, whose units are pixels and not metres.
bool is_picture(const FigureInput& input);

/// Whether the region is a mesh that must be scaled to a given size or height.
bool is_scaled_mesh(const PileSite& site);

/// The top of a wall's body, on which its coping stands.
struct WallHead {
    std::shared_ptr<const Centreline> centreline;
    double altitude;  ///< Above the ground.
    double width;
    double end_inset;  ///< How far short of each end of the centreline the head stops.
    double coping;     ///< The height that is left for the coping.
};

/// A region before it is clipped to the ground's extent.
struct RegionShape {
    /// The approximate distance to the surface, positive inside. `ground_height` is the ground's height under
    /// `point`.
    std::function<double(const glm::dvec3& point, double ground_height)> depth;
    glm::dvec3 size;  ///< Length, height and depth, as if straight and on flat ground.
    /// If `follows_ground`, the heights of these bounds are measured from the ground.
    Box bounds;
    bool follows_ground = true;  ///< Whether the shape rises and falls with the ground.
    /// The horizontal margin of `bounds` that is only room for a heap to run down a slope.
    double runout = 0;
    /// For a region from a file: the index of its nearest loop or connected surface.
    std::function<std::uint32_t(const glm::dvec3& point)> part_at;
    /// Set for a wall that has a coping. `depth` then describes only the body below the coping.
    std::optional<WallHead> head;
};

/// Every automatic choice in `site` must have been resolved to a value, including `site.at`, the region's
/// position. Throws an Error for a figure with no inside, or a path with no length.
RegionShape region_shape_of(const PileSite& site, const GroundSurface& ground, const Context& context);

}  // namespace tafoni::pile
