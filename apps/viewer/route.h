// A smooth line for the camera to follow.
#pragma once

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace tafoni::viewer {

class Route {
public:
    /// A curve through the points. Throws an Error of kind `bad_input` unless two differ in X or Z.
    explicit Route(std::span<const glm::dvec3> points);

    /// In metres, as seen from above.
    [[nodiscard]] double length() const { return distances_.back(); }
    /// The point at a distance along it, which is clamped to its ends.
    [[nodiscard]] glm::dvec3 at(double distance) const;
    /// Whether any Y is not 0.
    [[nodiscard]] bool has_heights() const;

private:
    std::vector<glm::dvec3> points_;  ///< Close enough together to be joined by straight lines.
    std::vector<double> distances_;
};

}  // namespace tafoni::viewer
