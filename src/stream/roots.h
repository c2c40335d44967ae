#pragma once

#include "stream/quadtree.h"

namespace tafoni::stream {

/// The tiles that a quadtree starts from: all of a sphere's level 0, or those of a plane around the eye.
class Roots {
public:
    /// `spacings` is as for the quadtree. `horizon` counts only on a plane.
    Roots(const Datum& datum, std::span<const double> spacings, double horizon);

    /// Adds those that the eye needs, as they arrive, and drops those left behind. False while one is missing
    /// this side of the horizon.
    bool tend(const glm::dvec3& eye, TileStore& store, Quadtree& tree);

    /// On a sphere, the lowest height in them.
    [[nodiscard]] double lowest() const { return lowest_; }

private:
    bool tend_sphere(TileStore& store, Quadtree& tree);
    bool tend_plane(const glm::dvec2& eye, TileStore& store, Quadtree& tree) const;

    Datum datum_;
    int level_ = 0;
    /// On a plane, the metres to the horizon, those across a root, and those around the eye that roots cover.
    double horizon_;
    double tile_size_;
    double cover_;
    double lowest_ = 0;
};

}  // namespace tafoni::stream
