// What someone on foot meets on the ground that is drawn: its height, water, trunks and boulders. Lengths are
// in metres, and heights are above the datum.
#pragma once

#include <tafoni/stream/frame.h>

namespace tafoni::viewer {

class Footing {
public:
    /// `models` are those of the frames' stones.
    Footing(const Datum& datum, std::span<const Model> models);

    /// The height of the ground, or of the water on it, above or below a position. None where nothing is
    /// drawn yet.
    [[nodiscard]] std::optional<double> height_at(const Frame& frame, const glm::dvec3& position) const;
    /// The depth of the water at a point of the drawn surface.
    [[nodiscard]] static double water_depth_at(const Frame& frame, const glm::dvec3& point);

    /// Where a level `step` from a point of the surface ends. It slides round trunks and boulders, and goes
    /// nowhere if the ground rises too steeply.
    [[nodiscard]] glm::dvec3 after_step(const Frame& frame, const glm::dvec3& from,
                                        const glm::dvec3& step) const;

    /// 0 if the next few metres along a heading are easy going, and more for each obstacle, cliff or water.
    [[nodiscard]] double hindrance(const Frame& frame, const glm::dvec3& from,
                                   const glm::dvec3& heading) const;

private:
    /// The least level move that takes a walker at a point of the surface out of every obstacle.
    [[nodiscard]] glm::dvec3 way_out(const Frame& frame, const glm::dvec3& point) const;

    Datum datum_;
    /// For each model, the radius that stops a walker, over its scale.
    std::vector<double> obstacle_radii_;
    std::vector<bool> is_plant_;
};

}  // namespace tafoni::viewer
