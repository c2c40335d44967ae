#include "rock/dice.h"

#include "geometry/shading.h"

namespace tafoni::rock {

glm::dvec3 Dice::direction() {
    for (;;) {
        const glm::dvec3 point = {between(-1, 1), between(-1, 1), between(-1, 1)};
        const double length = glm::length(point);
        if (length > 0.01 && length <= 1) return point / length;
    }
}

glm::dvec3 Dice::tilted(const glm::dvec3& direction, double amount) {
    return glm::normalize(direction + amount * this->direction());
}

glm::dmat3 Dice::rotation() {
    const glm::dvec3 first = direction();
    const glm::dvec3 second = square_to(first, direction());
    return {first, second, glm::cross(first, second)};
}

}  // namespace tafoni::rock
