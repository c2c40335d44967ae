// The space that a pile fills: a solid such as a heap or a wall (its region), placed on its ground and
// clipped to the ground's extent.
#pragma once

#include "pile/region_shape.h"

namespace tafoni::pile {

/// Lengths are in metres, with Y up. Where there is ground, the region continues below it.
class RegionSolid {
public:
    /// Every automatic choice in `site` must have been resolved to a value. Throws an Error for an outline or
    /// mesh with no inside, or a region that lies off the ground.
    RegionSolid(const PileSite& site, const Context& context);

    [[nodiscard]] const GroundSurface& ground() const { return ground_; }

    /// The approximate signed distance to the region's surface: positive inside, and negative outside.
    [[nodiscard]] double depth_at(const glm::dvec3& point) const;

    /// For a region from a file: the index of the nearest loop of its outline, or connected surface of its
    /// mesh. Always 0 for a built-in region.
    [[nodiscard]] std::uint32_t part_at(const glm::dvec3& point) const {
        return shape_.part_at ? shape_.part_at(point) : 0;
    }

    /// A conservative test: false only if no part of the region above the ground is within `radius` of
    /// `point`.
    [[nodiscard]] bool may_intersect(const glm::dvec3& point, double radius) const;

    /// Whether the region rises from the ground, at whatever height the ground is.
    [[nodiscard]] bool follows_ground() const { return shape_.follows_ground; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// The size that the region would have if it were straight, and on flat ground.
    [[nodiscard]] const glm::dvec3& size() const { return shape_.size; }
    /// Set for a wall that has a coping.
    [[nodiscard]] const std::optional<WallHead>& head() const { return shape_.head; }
    /// Whether the region extends past the ground's edge.
    [[nodiscard]] bool is_cut_off() const;
    /// An upper bound on the gradient of the ground under the region.
    [[nodiscard]] double max_ground_slope() const { return max_ground_slope_; }

private:
    GroundSurface ground_;
    RegionShape shape_;
    Box bounds_;
    double max_ground_slope_ = 0;
};

}  // namespace tafoni::pile
