#include "viewer/sky.h"

#include "core/math.h"

#include <glm/ext/matrix_transform.hpp>

namespace tafoni::viewer {
namespace {

/// The metres of height over which the Earth's air thins by a factor of e.
constexpr double earth_scale_height = 8000;

}  // namespace

glm::dmat4 SkyEnvironment::view_rotation() const {
    return glm::lookAt(glm::dvec3(0), view.forward, view.up);
}

glm::dvec2 SkyEnvironment::tan_half_fov() const {
    const double half_height = std::tan(math::radians(view.field_of_view / 2));
    return {half_height * view.width / view.height, half_height};
}

void SkyEnvironment::apply(gl::Program& program) const {
    program.use();
    program.set("view_rotation", glm::mat4(view_rotation()));
    program.set("tan_half_fov", glm::vec2(tan_half_fov()));
    program.set("pixel_angle", 2 * tan_half_fov().y / view.height);
    program.set("planet_centre", glm::vec3(planet_centre));
    program.set("planet_radius", planet_radius);
    program.set("plane_horizon", plane_horizon);
    program.set("air_amount", has_air ? 1.0 : 0.0);
    // The atmosphere's thickness grows as the square root of the planet's radius, within limits.
    program.set("scale_height",
                earth_scale_height * std::clamp(std::sqrt(planet_radius / earth_radius), 0.04, 2.0));
    program.set("sun", glm::vec3(sun));
}

void SkyRenderer::draw(const SkyEnvironment& environment) {
    environment.apply(program_);
    glBindVertexArray(empty_vertex_array_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace tafoni::viewer
