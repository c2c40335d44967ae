// Keeps the terrain's LOD quadtree supplied with root tiles as the camera moves. Level 0 is the coarsest, and
// each tile is drawn in 4 x 4 squares, called pieces.
#pragma once

#include "stream/quadtree.h"

namespace tafoni::stream {

/// The tiles that a quadtree starts from: a sphere's whole level 0, or a plane's tiles around the eye.
class RootTiles {
public:
    /// `datum` is the plane or sphere at height 0. `spacings` holds the metres between height samples at each
    /// level. `horizon` is the metres to which a plane is drawn, and is not used on a sphere.
    RootTiles(const Datum& datum, std::span<const double> spacings, double horizon);

    /// Requests the roots that the eye needs, adds those that have arrived, and drops those left behind.
    /// Returns false while a root within the horizon is missing.
    bool update(const glm::dvec3& eye, TileStore& store, Quadtree& tree);

    /// On a sphere, the lowest height in any root tile.
    [[nodiscard]] double min_height() const { return min_height_; }

private:
    bool update_sphere(TileStore& store, Quadtree& tree);
    bool update_plane(const glm::dvec2& eye, TileStore& store, Quadtree& tree) const;

    Datum datum_;
    /// The roots' level. On a plane, it is the finest whose pieces are large enough for the horizon.
    int level_ = 0;
    /// On a plane, in metres: the distance to the horizon, a root's side, and the distance from the eye that
    /// roots must cover.
    double horizon_;
    double tile_size_;
    double cover_radius_;
    double min_height_ = 0;
};

}  // namespace tafoni::stream
