// The surface that a pile stands on: none, the plane Y = 0, or a heightmap.
#pragma once

#include <tafoni/pile/params.h>

#include "geometry/polytope.h"

namespace tafoni::pile {

/// Lengths are in metres, with Y up, and 2D positions are (X, Z): east and south. A heightmap's cells are
/// split into triangles from north-east to south-west, as in a terrain's mesh.
class GroundSurface {
public:
    /// Throws an Error of kind `bad_input` for a grid that has no surface.
    explicit GroundSurface(const PileGround& params);

    [[nodiscard]] bool exists() const { return exists_; }
    [[nodiscard]] bool is_flat() const { return !heightmap_; }
    /// The rectangle that the heightmap covers, or a huge one if there is no heightmap.
    [[nodiscard]] Rectangle extent() const;
    [[nodiscard]] glm::dvec2 middle() const { return (extent().low + extent().high) / 2.0; }

    /// Positions outside the extent are clamped to it. Returns 0 if there is no ground.
    [[nodiscard]] double height_at(const glm::dvec2& position) const;

    /// A point's height above the ground.
    [[nodiscard]] double altitude_of(const glm::dvec3& point) const {
        return point.y - height_at({point.x, point.z});
    }

    struct HeightStats {
        Range heights;
        /// An upper bound on the gradient.
        double max_slope = 0;
    };
    [[nodiscard]] HeightStats height_stats(const Rectangle& area) const;

    /// Polygons of the ground, anticlockwise from above, that cover as much of `area` as the ground does.
    [[nodiscard]] std::vector<Polygon> facets_under(const Rectangle& area) const;

private:
    /// The north-west node of the cell that holds a position, or of the nearest cell.
    [[nodiscard]] glm::ivec2 cell_at(const glm::dvec2& position) const;
    /// The position of one of the heightmap's samples.
    [[nodiscard]] glm::dvec3 node(int column, int row) const;

    bool exists_;
    std::shared_ptr<const Heightfield> heightmap_;
    glm::dvec2 origin_ = {0, 0};  ///< The position of the heightmap's north-west node.
};

}  // namespace tafoni::pile
