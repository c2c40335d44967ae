#include "viewer/sky.h"

#include "core/math.h"

#include <glm/ext/matrix_transform.hpp>

namespace tafoni::viewer {
namespace {

/// Metres over which the Earth's air thins by a factor of e.
constexpr double earth_air_height = 8000;

}  // namespace

glm::dmat4 Outdoors::to_eye() const {
    return glm::lookAt(glm::dvec3(0), view.forward, view.up);
}

glm::dvec2 Outdoors::half_view() const {
    const double half_height = std::tan(math::radians(view.field_of_view / 2));
    return {half_height * view.width / view.height, half_height};
}

void Outdoors::apply(gl::Program& program) const {
    program.use();
    program.set("to_eye", glm::mat4(to_eye()));
    program.set("half_view", glm::vec2(half_view()));
    program.set("pixel_angle", 2 * half_view().y / view.height);
    program.set("centre", glm::vec3(centre));
    program.set("radius", radius);
    program.set("plane_horizon", plane_horizon);
    program.set("air", has_air ? 1.0 : 0.0);
    program.set("air_height", earth_air_height * std::clamp(std::sqrt(radius / earth_radius), 0.04, 2.0));
    program.set("sun", glm::vec3(sun));
}

void SkyPainter::draw(const Outdoors& outdoors) {
    outdoors.apply(program_);
    glBindVertexArray(nothing_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace tafoni::viewer
