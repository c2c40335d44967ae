// The centre line of a river near one of its nodes, as a curve measured by arc length. Lengths are in cells
// (node spacings), and vectors are along the grid's axes.
#pragma once

#include "relief/land_grid.h"

#include <glm/vec2.hpp>

#include <array>
#include <cmath>

namespace tafoni::relief {

/// How many nodes upstream and downstream a `RiverCourse` reads. It looks one further for tributaries.
inline constexpr int course_steps = 4;

/// The vector turned by a right angle, on either kind of grid.
inline glm::vec2 turned_left(const Neighbourhood& metric, const glm::vec2& v) {
    const float half_shear = metric.shear / 2;
    return glm::vec2(-v.y - half_shear * v.x, v.x + half_shear * v.y) /
           std::sqrt(1 - half_shear * half_shear);
}

class RiverCourse {
public:
    /// Upstream, the course follows the largest tributary. Past its ends it runs straight on.
    RiverCourse(const LandGrid& land, int node);

    /// The unit vector across, to the left.
    [[nodiscard]] const glm::vec2& normal() const { return normal_; }
    /// How far along `normal` the chord between the points `arc` upstream and downstream passes from the
    /// node's own. On a bend of radius r it is arc² / 2r, towards the inner bank.
    [[nodiscard]] float sag(float arc) const;
    /// How far along `normal` a point lies that is `offset` from the node.
    [[nodiscard]] float across(const glm::vec2& offset) const;

private:
    /// The points from the node's own outwards, relative to it, and their distances along the course.
    struct Arm {
        std::array<glm::vec2, course_steps + 1> points{};
        std::array<float, course_steps + 1> arcs{};
        int count = 1;

        [[nodiscard]] glm::vec2 at(float arc) const;
    };

    template <class NextDirection>
    [[nodiscard]] Arm follow(const LandGrid& land, int node, const NextDirection& next_direction) const;
    [[nodiscard]] float dot(const glm::vec2& a, const glm::vec2& b) const {
        return metric_.dot(a.x, a.y, b.x, b.y);
    }

    Neighbourhood metric_;
    glm::vec2 own_;
    Arm upstream_;
    Arm downstream_;
    glm::vec2 normal_;
};

}  // namespace tafoni::relief
