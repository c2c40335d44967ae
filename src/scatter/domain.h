// The domain over which stones or asteroids are scattered: all of 3D space, the plane Y = 0, or a sphere
// about the origin. The last two are called surfaces. Random candidate positions are generated in the cells
// of a grid on a chart (a flat coordinate system that covers all or part of the domain). Lengths are in
// metres.
#pragma once

#include "core/vector_math.h"
#include "geometry/meshes.h"

#include <glm/ext/vector_int3_sized.hpp>

#include <cassert>
#include <span>
#include <vector>

namespace tafoni::scatter {

/// The region that a caller asks to sample: a box that may be rotated about the origin. On a surface its Y
/// axis is up, and its height is unbounded.
struct QueryBox {
    glm::dmat3 axes = glm::dmat3(1);  ///< The columns are the box's axes in world space.
    Box box;                          ///< In the coordinates of `axes`.

    /// Converts a world position to the coordinates of `axes`.
    [[nodiscard]] glm::dvec3 local(const glm::dvec3& position) const { return position * axes; }
};

/// A point in one of a domain's charts, in metres. On a surface its Y is 0.
struct ChartPoint {
    int chart = 0;  ///< The cube face on a sphere, and otherwise 0.
    glm::dvec3 coords = {0, 0, 0};
};

/// A cell of a uniform grid on a chart.
struct ChartCell {
    int chart = 0;
    glm::i64vec3 index = {0, 0, 0};  ///< The cell starts at chart coordinates `index` x cell size.
};

/// 3D space and the plane each have one chart, the identity. A sphere has six: the gnomonic projections (from
/// its centre) onto the faces +Y, -Y, +X, -X, +Z and -Z of the cube around it. On a face, X and Z run from
/// -radius to radius.
class SamplingDomain {
public:
    /// `radius` is the sphere's, or 0 for the plane and for 3D space.
    explicit SamplingDomain(int dimensions, double radius = 0) : dimensions_(dimensions), radius_(radius) {
        assert(dimensions == 2 || (dimensions == 3 && radius == 0));
    }

    [[nodiscard]] int dimensions() const { return dimensions_; }
    [[nodiscard]] bool is_sphere() const { return radius_ > 0; }
    [[nodiscard]] double radius() const { return radius_; }

    /// The columns are the chart's X axis, its normal and its Z axis.
    [[nodiscard]] const glm::dmat3& frame(int chart) const;
    /// The point's 3D position on the chart's own plane, which for a sphere is a face of the cube.
    [[nodiscard]] glm::dvec3 on_chart(const ChartPoint& point) const;
    /// The point's 3D position in the domain.
    [[nodiscard]] glm::dvec3 position(const ChartPoint& point) const;
    /// The inverse of `position`, for surfaces only.
    [[nodiscard]] ChartPoint chart_point_of(const glm::dvec3& position) const;
    /// The area in the domain of one square metre of the chart at `point`. It is 0 beyond the chart's edge.
    [[nodiscard]] double area_scale(const ChartPoint& point) const;

    /// For surfaces only: a box around the positions, grown by `margin`. On a sphere, the positions must lie
    /// well within one hemisphere.
    [[nodiscard]] QueryBox box_around(std::span<const glm::dvec3> positions, double margin) const;
    /// Whether `position` lies in the query's box grown by `margin`. The box is half open: it includes its
    /// low sides and excludes its high ones.
    [[nodiscard]] bool contains(const QueryBox& query, const glm::dvec3& position, double margin) const;

    /// Every grid cell that comes within `margin` of the query, and possibly a few more.
    [[nodiscard]] std::vector<ChartCell> cells(const QueryBox& query, double margin, double cell_size) const;

private:
    /// The axis-aligned bounds of the part of the sphere that lies in the query.
    [[nodiscard]] Box cap_bounds(const QueryBox& query, double margin) const;
    /// Chart coordinates that bound the part of the sphere within `box`.
    [[nodiscard]] Box project_to_chart(int chart, const Box& box) const;

    int dimensions_;
    double radius_;
};

}  // namespace tafoni::scatter
