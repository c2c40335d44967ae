// Gives a landscape's ground its tiling materials, and its water ripples.
#pragma once

#include <tafoni/asset/shot.h>

#include "render/shading_point.h"

namespace tafoni::render {

class GroundDetail {
public:
    /// Keeps a reference to `landscape`.
    explicit GroundDetail(const Landscape& landscape);

    /// Multiplies the ground's colour by the materials' variation about their mean, and adds their relief.
    /// Both fade where a pixel, `footprint` metres wide, would blur them. `u` is uniform in the unit square,
    /// and picks among the materials and projections that blend at the point.
    void apply(ShadingPoint& surface, const glm::vec3& point, float footprint, const glm::vec2& u) const;

    /// The normal of rippled water.
    [[nodiscard]] glm::vec3 water_normal(const glm::vec3& point, float footprint) const;

private:
    /// The point's place in the world, modulo a period so that it keeps its precision.
    [[nodiscard]] glm::vec3 anchored(const glm::vec3& point) const { return point + anchor_; }
    /// Null beyond the splat map.
    [[nodiscard]] const Splat::Tiling* tiling_at(const glm::vec3& point, float u) const;

    const Landscape& landscape_;
    glm::vec3 anchor_;
    std::vector<glm::vec3> mean_albedos_;  ///< Of each tiling.
};

}  // namespace tafoni::render
