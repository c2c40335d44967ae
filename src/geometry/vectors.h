// Measures of a vector that glm keeps among its experimental extensions.
#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>

namespace tafoni {

inline double squared_length(const glm::dvec3& vector) {
    return glm::dot(vector, vector);
}

template <class T>
T least_of(const glm::vec<3, T>& vector) {
    return std::min({vector.x, vector.y, vector.z});
}

template <class T>
T most_of(const glm::vec<3, T>& vector) {
    return std::max({vector.x, vector.y, vector.z});
}

}  // namespace tafoni
