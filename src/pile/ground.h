#pragma once

#include <tafoni/pile/params.h>

#include "geometry/polytope.h"

namespace tafoni::pile {

/// What a pile stands on, in metres. The cells of a grid split from north-east to south-west, as those of a
/// terrain's mesh do.
class Ground {
public:
    /// Throws an Error of kind `bad_input` for a grid that has no surface.
    explicit Ground(const PileGround& params);

    [[nodiscard]] bool exists() const { return exists_; }
    [[nodiscard]] bool is_flat() const { return !field_; }
    [[nodiscard]] Rectangle extent() const;
    [[nodiscard]] glm::dvec2 middle() const { return (extent().low + extent().high) / 2.0; }

    /// Beyond the extent, that of its nearest point. 0 where there is no ground.
    [[nodiscard]] double height_at(const glm::dvec2& place) const;

    [[nodiscard]] double altitude_of(const glm::dvec3& point) const {
        return point.y - height_at({point.x, point.z});
    }

    struct Lie {
        Range heights;
        /// No slope is steeper.
        double steepest = 0;
    };
    [[nodiscard]] Lie lie_of(const Rectangle& area) const;

    /// They cover as much of `area` as the ground does, and are anticlockwise from above.
    [[nodiscard]] std::vector<Polygon> facets_under(const Rectangle& area) const;

private:
    /// The north-west node of the cell at a place, or of the nearest.
    [[nodiscard]] glm::ivec2 cell_at(const glm::dvec2& place) const;
    [[nodiscard]] glm::dvec3 node(int column, int row) const;

    bool exists_;
    std::shared_ptr<const Heightfield> field_;
    glm::dvec2 origin_ = {0, 0};
};

}  // namespace tafoni::pile
