#pragma once

#include "pile/form.h"

namespace tafoni::pile {

/// The space that a pile fills, in metres. Where there is ground, it carries on below.
class Region {
public:
    /// `site` must be settled. Throws an Error for a figure with no inside, or a region off the ground's
    /// edge.
    Region(const PileSite& site, const Context& context);

    [[nodiscard]] const Ground& ground() const { return ground_; }

    /// About the distance to its surface: positive inside, and negative outside.
    [[nodiscard]] double depth_at(const glm::dvec3& point) const;

    /// Numbers the separate parts of a figure. A built-in region is all part 0.
    [[nodiscard]] std::uint32_t part_at(const glm::dvec3& point) const {
        return form_.part_at ? form_.part_at(point) : 0;
    }

    /// False only if no part of it above the ground is within `radius`.
    [[nodiscard]] bool may_reach(const glm::dvec3& point, double radius) const;

    /// Whether it rises from the ground, wherever that is.
    [[nodiscard]] bool stands() const { return form_.stands; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }
    /// As it would be if it were straight, and on flat ground.
    [[nodiscard]] const glm::dvec3& size() const { return form_.size; }
    /// Whether the ground ends before it does.
    [[nodiscard]] bool is_cut_off() const;
    [[nodiscard]] double steepest_ground() const { return steepest_ground_; }

private:
    Ground ground_;
    Form form_;
    Box bounds_;
    double steepest_ground_ = 0;
};

}  // namespace tafoni::pile
