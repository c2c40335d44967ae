// The region that a space filling packs with shapes: its bounds, its wall and its periodic boundary
// conditions. Lengths are in metres. A 1D container is a polyline, and a 2D one lies in the plane Y = 0.
#pragma once

#include "fill/polyline.h"
#include "fill/shape_sdf.h"

#include <glm/common.hpp>

namespace tafoni::fill {

struct Container {
    /// The bounds, which have no height in 2D. For an outline they are its canvas (the whole picture that it
    /// was drawn on).
    Box box;
    bool periodic = false;  ///< Whether shapes wrap round. If so, in 2D and 3D `box.low` is the origin.
    /// Length, area or volume.
    double measure = 1;
    /// The radius of the largest ball that fits.
    double inradius = 0.5;

    // Used in 2D and 3D. The geometry is relative to `centre`.
    ShapeGeometry geometry;
    glm::dvec3 centre = {0, 0, 0};
    std::shared_ptr<const ShapeSdf> wall;     ///< SDF of the solid outside. Null if periodic.
    std::vector<glm::dvec3> boundary_points;  ///< One on each connected component of the wall.
    /// The local thickness (the radius of the largest ball that fits and contains the point) at points spread
    /// evenly through the container, in ascending order. Empty unless the container is an outline or a mesh.
    std::vector<double> thicknesses;

    /// Used in 1D.
    ArcLengthPolyline polyline;

    /// The periodic image of `point` that lies within the box.
    [[nodiscard]] glm::dvec3 wrapped(glm::dvec3 point) const;

    /// Calls `visit` with each shift by whole periods that brings `point` within `range` of `target` on every
    /// axis. If the container is not periodic, only the zero shift is considered.
    template <class Visit>
    void for_each_periodic_shift(const glm::dvec3& point, double range, const Box& target,
                                 const Visit& visit) const {
        const glm::dvec3 min_shift = target.low - range - point;
        const glm::dvec3 max_shift = target.high + range - point;
        const glm::dvec3 period = box.size();
        glm::ivec3 first(0);
        glm::ivec3 last(0);
        for (int axis = 0; axis < 3; ++axis) {
            const bool may_wrap = periodic && period[axis] > 0 &&
                                  (min_shift[axis] <= -period[axis] || max_shift[axis] >= period[axis]);
            if (may_wrap) {
                first[axis] = static_cast<int>(std::ceil(min_shift[axis] / period[axis]));
                last[axis] = static_cast<int>(std::floor(max_shift[axis] / period[axis]));
            } else if (min_shift[axis] > 0 || max_shift[axis] < 0) {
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

/// The number of dimensions that the container's parameters imply, or 0 if they imply none.
int dimensions_of(const ContainerParams& container);

/// Builds the container that `params` describe. Throws if it is invalid.
Container make_container(const FillParams& params, int dimensions, const Context& context);

}  // namespace tafoni::fill
