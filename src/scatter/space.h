// Where things are sown: in all of space, on the plane, or on a sphere.
#pragma once

#include "geometry/meshes.h"

#include <glm/ext/vector_int3_sized.hpp>

#include <span>
#include <vector>

namespace tafoni::scatter {

/// A box that may be turned about the origin. On a surface its Y is up, and is not limited.
struct Area {
    glm::dmat3 axes = glm::dmat3(1);
    Box box;

    [[nodiscard]] glm::dvec3 local(const glm::dvec3& position) const { return position * axes; }
};

/// A place in one of a space's charts, in metres. On a surface its Y is 0.
struct ChartPlace {
    int chart = 0;
    glm::dvec3 at = {0, 0, 0};
};

struct Cell {
    int chart = 0;
    glm::i64vec3 index = {0, 0, 0};
};

/// Space and the plane are their own charts. A sphere has six: the faces of the cube around it.
class Space {
public:
    /// `radius` is that of a sphere, or 0.
    explicit Space(int dimensions, double radius = 0) : dimensions_(dimensions), radius_(radius) {}

    [[nodiscard]] int dimensions() const { return dimensions_; }
    [[nodiscard]] bool is_sphere() const { return radius_ > 0; }
    [[nodiscard]] double radius() const { return radius_; }

    /// A chart's X, its normal, and its Z.
    [[nodiscard]] const glm::dmat3& frame(int chart) const;
    /// On the chart itself, and then in the space.
    [[nodiscard]] glm::dvec3 on_chart(const ChartPlace& place) const;
    [[nodiscard]] glm::dvec3 position(const ChartPlace& place) const;
    /// Of a surface.
    [[nodiscard]] ChartPlace place_of(const glm::dvec3& position) const;
    /// The area that a square metre of the chart stands for. It is 0 beyond the chart's edge.
    [[nodiscard]] double share(const ChartPlace& place) const;

    /// Of a surface: one that holds all between these positions, and `margin` around them. On a sphere, they
    /// must lie well within one half of it.
    [[nodiscard]] Area area_around(std::span<const glm::dvec3> positions, double margin) const;
    /// The low sides belong to the area, and the high ones do not.
    [[nodiscard]] bool holds(const Area& area, const glm::dvec3& position, double margin) const;

    /// Every cell of that side that reaches within `margin` of the area, and a few more.
    [[nodiscard]] std::vector<Cell> cells(const Area& area, double margin, double side) const;

private:
    /// Around the part of the sphere that lies in the area, along the world's axes.
    [[nodiscard]] Box cap_bounds(const Area& area, double margin) const;
    /// The part of a chart that shows what the box holds of the sphere.
    [[nodiscard]] Box shadow_on(int chart, const Box& box) const;

    int dimensions_;
    double radius_;
};

}  // namespace tafoni::scatter
