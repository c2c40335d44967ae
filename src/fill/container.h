#pragma once

#include "fill/solid.h"
#include "fill/track.h"

#include <glm/common.hpp>

namespace tafoni::fill {

/// The space to fill.
struct Container {
    /// It has no height in two dimensions. An outline's is its canvas.
    Box box;
    bool periodic = false;
    double measure = 1;
    /// The radius of the largest ball that fits.
    double depth = 0.5;

    // In two or three dimensions. The form is about `centre`.
    Form form;
    glm::dvec3 centre = {0, 0, 0};
    std::shared_ptr<const Solid> wall;  ///< Null if periodic.
    std::vector<glm::dvec3> boundary_points;
    /// Of an outline or a mesh, as `thicknesses_of` gives them.
    std::vector<double> thicknesses;

    /// In one dimension.
    Track track;

    /// The image of `point` within the box.
    [[nodiscard]] glm::dvec3 wrapped(glm::dvec3 point) const;

    /// Calls `visit` with each shift by whole periods that brings `point` within `range` of `target` on every
    /// axis. Without periods, that can only be no shift.
    template <class Visit>
    void for_each_shift(const glm::dvec3& point, double range, const Box& target, const Visit& visit) const {
        const glm::dvec3 least = target.low - range - point;
        const glm::dvec3 most = target.high + range - point;
        const glm::dvec3 period = box.size();
        glm::ivec3 first(0);
        glm::ivec3 last(0);
        for (int axis = 0; axis < 3; ++axis) {
            const bool may_wrap =
                periodic && period[axis] > 0 && (least[axis] <= -period[axis] || most[axis] >= period[axis]);
            if (may_wrap) {
                first[axis] = static_cast<int>(std::ceil(least[axis] / period[axis]));
                last[axis] = static_cast<int>(std::floor(most[axis] / period[axis]));
            } else if (least[axis] > 0 || most[axis] < 0) {
                return;
            }
        }
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) visit(glm::dvec3(x, y, z) * period);
            }
        }
    }
};

/// 0 if the parameters leave it open.
int dimensions_of(const ContainerParams& container);

Container make_container(const FillParams& params, int dimensions, const Context& context);

}  // namespace tafoni::fill
