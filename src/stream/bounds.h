#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace tafoni::stream {

struct Bounds {
    glm::dvec3 low = glm::dvec3(INFINITY);
    glm::dvec3 high = glm::dvec3(-INFINITY);

    [[nodiscard]] glm::dvec3 centre() const { return (low + high) * 0.5; }
    [[nodiscard]] double radius() const { return glm::distance(low, high) / 2; }
    [[nodiscard]] Bounds grown(double margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] double distance_to(const glm::dvec3& point) const {
        return glm::distance(point, glm::clamp(point, low, high));
    }
};

}  // namespace tafoni::stream
