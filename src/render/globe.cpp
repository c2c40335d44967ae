// Shades a planet seen from space, from orthographic images of its colours and normals. Each `Face` is one
// view of the planet, as a disc in a square image. Vectors are in view space: X right, Y up and Z towards the
// eye. The atmosphere is a single layer that scatters once, with an air mass along each ray that approximates
// Chapman's function.
#include <tafoni/render/globe.h>

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/work.h"
#include "render/shading.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace tafoni {
namespace {

/// Directions towards the sun. Air softens shadows, so an airless world is lit from farther to the side,
/// which shows its relief.
constexpr glm::vec3 sun_through_air = {-0.58F, 0.34F, 0.7403F};
constexpr glm::vec3 sun_in_vacuum = {-0.72F, 0.26F, 0.6434F};
constexpr glm::vec3 globe_sunlight = {1.42F, 1.38F, 1.36F};
constexpr glm::vec3 globe_background = {0.001F, 0.0012F, 0.002F};

/// The atmosphere's vertical optical depth in red, green and blue: a third of Earth's, so that the ground
/// shows.
constexpr glm::vec3 optical_depth = {0.006F, 0.017F, 0.042F};
/// The brightness of the light that the air scatters towards the eye, relative to sunlight.
constexpr float air_glow = 0.42F;
/// The atmosphere's scale height in planet radii. It is several times Earth's, or the glow would be thinner
/// than a pixel.
constexpr float scale_height = 0.006F;
/// The air mass of a ray that grazes the ground, relative to a vertical ray.
constexpr float grazing_air_mass = 16;

/// The spread of the waves' slopes, and how bright the sun's glint on them is.
constexpr float wave_slope = 0.13F;
constexpr glm::vec3 sea_glint = {0.1F, 0.105F, 0.085F};

/// The relative air mass of a ray, from the cosine of its zenith angle.
float air_mass(float cosine) {
    return grazing_air_mass / ((grazing_air_mass - 1) * std::max(cosine, 0.0F) + 1);
}

/// Attenuates the radiance `behind` along a ray through the atmosphere, and adds the sunlight that is
/// scattered into the ray.
glm::vec3 through_air(const glm::vec3& behind, float path_air_mass, float sin_sun_elevation) {
    const glm::vec3 transmittance = glm::exp(-optical_depth * path_air_mass);
    const float daylight = math::smoothstep(-0.22F, 0.5F, sin_sun_elevation);
    return behind * transmittance + (1.0F - transmittance) * globe_sunlight * (air_glow * daylight);
}

/// The radiance of the ground through the atmosphere: diffuse sun and sky light, plus the sun's glint on
/// water, which `color` marks with an alpha of 0. `up` is the sphere's normal, and `normal` the terrain's.
glm::vec3 shade_with_atmosphere(const Pixel& color, const glm::vec3& normal, const glm::vec3& up) {
    const glm::vec3& sun = sun_through_air;
    const float sin_sun_elevation = glm::dot(up, sun);
    const glm::vec3 direct_sunlight = globe_sunlight *
                                      glm::exp(-optical_depth * air_mass(sin_sun_elevation)) *
                                      math::smoothstep(-0.03F, 0.08F, sin_sun_elevation);
    const glm::vec3 sky =
        glm::vec3(0.05F, 0.07F, 0.11F) * math::smoothstep(-0.2F, 0.3F, sin_sun_elevation) + 0.006F;
    // Wave slopes are Gaussian. 1 - cos(angle) is about slope^2 / 2, for the slope that mirrors the sun to
    // the eye.
    const float half_slope_squared = 1 - glm::dot(up, glm::normalize(sun + glm::vec3(0, 0, 1)));
    const glm::vec3 specular = (1 - static_cast<float>(color.alpha) / 255) * sea_glint *
                               std::exp(-2 * half_slope_squared / (wave_slope * wave_slope));
    const glm::vec3 lit =
        linear_rgb(color) * (direct_sunlight * std::max(glm::dot(normal, sun), 0.0F) + sky) +
        direct_sunlight * specular;
    return through_air(lit, air_mass(up.z), sin_sun_elevation);
}

/// Blends Lambert's law with that of Lommel and Seeliger, by which dust is about as bright at the limb as in
/// the middle.
glm::vec3 shade_airless(const Pixel& color, const glm::vec3& normal, const glm::vec3& up) {
    const float lambert = std::max(glm::dot(normal, sun_in_vacuum), 0.0F) *
                          math::smoothstep(-0.08F, 0.06F, glm::dot(up, sun_in_vacuum));
    const float lommel_seeliger = 2 * lambert / (lambert + std::max(normal.z, 0.05F));
    return linear_rgb(color) * (globe_sunlight * math::mix(lambert, lommel_seeliger, 0.4F) + 0.012F);
}

/// One pixel of a face: the disc, with an antialiased edge, over the atmosphere's glow.
Pixel shade_globe_pixel(const GlobeView& view, const GlobeView::Face& face, int column, int row) {
    const float half_side = static_cast<float>(face.color.width()) / 2;
    const float radius = half_side * GlobeView::disc;
    // The pixel's position in planet radii from the disc's centre, with Y up.
    const glm::vec2 position =
        glm::vec2(static_cast<float>(column) + 0.5F - half_side, half_side - static_cast<float>(row) - 0.5F) /
        radius;
    const float from_centre = glm::length(position);
    const glm::vec3 up = {position / std::max(from_centre, 1.0F),
                          std::sqrt(std::max(1 - from_centre * from_centre, 0.0F))};

    // A ray that misses the planet crosses the atmosphere twice, inwards and outwards. Its air mass falls
    // exponentially with its altitude.
    const float limb_air_mass =
        view.has_air ? 2 * grazing_air_mass * std::exp(-std::max(from_centre - 1, 0.0F) / scale_height) : 0;
    const glm::vec3 backdrop = through_air(globe_background, limb_air_mass, glm::dot(up, sun_through_air));
    const glm::vec3 ground = (view.has_air ? shade_with_atmosphere : shade_airless)(
        face.color(column, row), face.normals(column, row), up);
    return render::tone_map(
        glm::mix(backdrop, ground, std::clamp((1 - from_centre) * radius + 0.5F, 0.0F, 1.0F)));
}

}  // namespace

Image render_globe(const GlobeView& view, const Context& context) {
    const int side = view.faces.empty() ? 0 : view.faces.front().color.width();
    const auto fits = [side](const GlobeView::Face& face) {
        return face.color.width() == side && face.color.height() == side && face.normals.width() == side &&
               face.normals.height() == side;
    };
    if (side == 0 || !std::ranges::all_of(view.faces, fits))
        fail(ErrorKind::bad_value,
             "A view of a globe needs faces whose colours and normals are squares of one size.");
    Image picture(side * static_cast<int>(view.faces.size()), side);
    parallel_for(context, side, [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        for (int column = 0; column < picture.width(); ++column)
            picture(column, row) = shade_globe_pixel(view, view.faces[column / side], column % side, row);
    });
    return picture;
}

}  // namespace tafoni
