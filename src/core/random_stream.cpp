#include "core/random_stream.h"

#include "core/vector_math.h"

namespace tafoni {

glm::dvec3 RandomStream::direction() {
    // Rejection sampling in the unit ball.
    for (;;) {
        const glm::dvec3 point = {between(-1, 1), between(-1, 1), between(-1, 1)};
        const double length = math::length(point);
        if (length > 0.01 && length <= 1) return point / length;
    }
}

glm::dvec3 RandomStream::tilted(const glm::dvec3& direction, double amount) {
    return math::normalize(direction + amount * this->direction());
}

glm::dmat3 RandomStream::rotation() {
    const glm::dvec3 first = direction();
    const glm::dvec3 second = perpendicular_to(first, direction());
    return {first, second, math::cross(first, second)};
}

}  // namespace tafoni
