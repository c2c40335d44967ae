#include "viewer/sky.h"

#include "asset/clouds.h"
#include "core/math.h"
#include "core/vector_math.h"

#include <glm/ext/matrix_transform.hpp>

namespace tafoni::viewer {
namespace {

/// The metres of height over which the Earth's air thins by a factor of e.
constexpr double earth_scale_height = 8000;
/// In metres a second.
constexpr glm::dvec3 cloud_velocity = {9, 0, 3};
constexpr double moon_elevation = 0.6;  ///< In radians.
/// The eye adapts to the night by this factor.
constexpr double night_exposure = 4;

/// The atmosphere's thickness grows as the square root of the planet's radius, within limits.
double scale_height_of(const SkyEnvironment& environment) {
    return earth_scale_height * std::clamp(std::sqrt(environment.planet_radius / earth_radius), 0.04, 2.0);
}

/// 1 for an eye low in an atmosphere, and 0 for one in space, which sees day and night at once.
double immersion_of(const SkyEnvironment& environment) {
    const double height = glm::length(environment.planet_centre) - environment.planet_radius;
    return environment.has_air ? math::smoothstep(5.0, 1.5, height / scale_height_of(environment)) : 0;
}

/// The moon rises only once the sun has left the highest peaks.
double moon_amount_of(const SkyEnvironment& environment) {
    return immersion_of(environment) *
           math::smoothstep(-0.07, -0.17, glm::dot(environment.sun, environment.up()));
}

double exposure_of(const SkyEnvironment& environment) {
    const double darkness = math::smoothstep(0.35, -0.2, glm::dot(environment.sun, environment.up()));
    return std::pow(night_exposure, immersion_of(environment) * darkness * std::sqrt(darkness));
}

void set_clouds(const SkyEnvironment& environment, gl::Program& program) {
    const auto& [clouds, origin, axes] = environment.weather;
    const glm::dvec3 eye = (environment.view.eye - origin) * axes - cloud_velocity * environment.time +
                           glm::dvec3(clouds.offset.x, 0, clouds.offset.y);
    program.set("cloud_cover", environment.has_air ? clouds.cover : 0);
    program.set("cloud_layer", glm::vec2(clouds.base, clouds.thickness));
    program.set("cloud_axes", glm::mat3(glm::transpose(axes)));
    program.set("cloud_origin", glm::vec3(glm::mod(eye, cloud_period)));
    program.set("fair_weather", glm::vec3(axes[1]));
}

}  // namespace

glm::dmat4 SkyEnvironment::view_rotation() const {
    return glm::lookAt(glm::dvec3(0), view.forward, view.up);
}

glm::dvec2 SkyEnvironment::tan_half_fov() const {
    const double half_height = std::tan(math::radians(view.field_of_view / 2));
    return {half_height * view.width / view.height, half_height};
}

glm::dvec3 SkyEnvironment::up() const {
    return glm::normalize(-planet_centre);
}

glm::dvec3 SkyEnvironment::key_light() const {
    if (moon_amount_of(*this) == 0) return sun;
    return up() * std::sin(moon_elevation) - perpendicular_to(up(), sun) * std::cos(moon_elevation);
}

SkyRenderer::SkyRenderer()
    : sky_program_({"sky.vert"}, {"atmosphere.glsl", "tone_mapping.glsl", "sky.frag"}),
      adaptation_program_({"sky.vert"}, {"tone_mapping.glsl", "adaptation.frag"}),
      noise_(gl::make_texture(GL_TEXTURE_3D, GL_REPEAT)) {
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, cloud_noise_side, cloud_noise_side, cloud_noise_side, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, cloud_noise().data());
    gl::add_mipmaps(GL_TEXTURE_3D);
}

void SkyRenderer::apply(const SkyEnvironment& environment, gl::Program& program) const {
    program.use();
    program.set("view_rotation", glm::mat4(environment.view_rotation()));
    program.set("tan_half_fov", glm::vec2(environment.tan_half_fov()));
    program.set("pixel_angle", 2 * environment.tan_half_fov().y / environment.view.height);
    program.set("planet_centre", glm::vec3(environment.planet_centre));
    program.set("planet_radius", environment.planet_radius);
    program.set("plane_horizon", environment.plane_horizon);
    program.set("air_amount", environment.has_air ? 1.0 : 0.0);
    program.set("scale_height", scale_height_of(environment));
    program.set("sun", glm::vec3(environment.sun));
    program.set("key_light", glm::vec3(environment.key_light()));
    program.set("moon_amount", moon_amount_of(environment));
    program.set("exposure", exposure_of(environment));
    program.set("time", environment.time);
    program.bind("noise", noise_unit, noise_, GL_TEXTURE_3D);
    set_clouds(environment, program);
}

void SkyRenderer::draw(const SkyEnvironment& environment) {
    apply(environment, sky_program_);
    glBindVertexArray(empty_vertex_array_);
    gl::draw_full_screen();
}

void SkyRenderer::draw_pass(const RenderTarget& target, gl::Program& program) const {
    target.bind_copy(program, scene_unit);
    glBindVertexArray(empty_vertex_array_);
    glDisable(GL_DEPTH_TEST);
    gl::draw_full_screen();
    glEnable(GL_DEPTH_TEST);
}

void SkyRenderer::adapt_eye(const RenderTarget& target, const SkyEnvironment& environment) {
    adaptation_program_.use();
    adaptation_program_.set("adaptation", immersion_of(environment));
    target.take_copy();
    // The colours are bound last, and so to the active unit.
    target.bind_copy(adaptation_program_, scene_unit);
    gl::add_mipmaps(GL_TEXTURE_2D);
    draw_pass(target, adaptation_program_);
}

}  // namespace tafoni::viewer
