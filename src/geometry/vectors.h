// Measures of a vector that glm keeps among its experimental extensions.
#pragma once

#include "core/vector_math.h"

#include <glm/vec3.hpp>

#include <algorithm>

namespace tafoni {

inline double squared_length(const glm::dvec3& vector) {
    return math::dot(vector, vector);
}

template <class T>
T min_component(const glm::vec<3, T>& vector) {
    return std::min({vector.x, vector.y, vector.z});
}

template <class T>
T max_component(const glm::vec<3, T>& vector) {
    return std::max({vector.x, vector.y, vector.z});
}

}  // namespace tafoni
