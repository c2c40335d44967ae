// Air is a single layer that scatters once, as thick along a ray as Chapman's function says.
#include <tafoni/render/globe.h>

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/work.h"
#include "render/optics.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace tafoni {
namespace {

/// Air softens shadows, so an airless world is lit from farther round, which shows its relief.
constexpr glm::vec3 sun_through_air = {-0.58F, 0.34F, 0.7403F};
constexpr glm::vec3 sun_in_vacuum = {-0.72F, 0.26F, 0.6434F};
constexpr glm::vec3 sunlight = {1.42F, 1.38F, 1.36F};
constexpr glm::vec3 space = {0.001F, 0.0012F, 0.002F};

/// Optical depths straight up. They are a third of Earth's, so that the ground shows.
constexpr glm::vec3 air_depth = {0.006F, 0.017F, 0.042F};
constexpr float air_glow = 0.42F;
/// In radii. It is several times Earth's, or the glow would be thinner than a pixel.
constexpr float scale_height = 0.006F;
/// The most air that a ray to the ground crosses, over that straight up.
constexpr float grazing_air = 16;

/// The spread of the waves' slopes, and how bright the sun's glint on them is.
constexpr float wave_slope = 0.13F;
constexpr glm::vec3 glint = {0.1F, 0.105F, 0.085F};

float air_along(float cosine) {
    return grazing_air / ((grazing_air - 1) * std::max(cosine, 0.0F) + 1);
}

/// What `air` times the air straight up adds to a ray, and how it dims what lies `behind`.
glm::vec3 through_air(const glm::vec3& behind, float air, float sun_height) {
    const glm::vec3 passed = glm::exp(-air_depth * air);
    const float daylight = math::smoothstep(-0.22F, 0.5F, sun_height);
    return behind * passed + (1.0F - passed) * sunlight * (air_glow * daylight);
}

glm::vec3 ground_in_air(const Pixel& color, const glm::vec3& normal, const glm::vec3& up) {
    const glm::vec3& sun = sun_through_air;
    const float sun_height = glm::dot(up, sun);
    const glm::vec3 beam =
        sunlight * glm::exp(-air_depth * air_along(sun_height)) * math::smoothstep(-0.03F, 0.08F, sun_height);
    const glm::vec3 sky = glm::vec3(0.05F, 0.07F, 0.11F) * math::smoothstep(-0.2F, 0.3F, sun_height) + 0.006F;
    const float tilt = 1 - glm::dot(up, glm::normalize(sun + glm::vec3(0, 0, 1)));
    const glm::vec3 mirrored =
        (1 - static_cast<float>(color.alpha) / 255) * glint * std::exp(-2 * tilt / (wave_slope * wave_slope));
    const glm::vec3 lit =
        light_of(color) * (beam * std::max(glm::dot(normal, sun), 0.0F) + sky) + beam * mirrored;
    return through_air(lit, air_along(up.z), sun_height);
}

/// Dust is about as bright at the limb as in the middle (Lommel and Seeliger).
glm::vec3 ground_in_vacuum(const Pixel& color, const glm::vec3& normal, const glm::vec3& up) {
    const float facing = std::max(glm::dot(normal, sun_in_vacuum), 0.0F) *
                         math::smoothstep(-0.08F, 0.06F, glm::dot(up, sun_in_vacuum));
    const float dusty = 2 * facing / (facing + std::max(normal.z, 0.05F));
    return light_of(color) * (sunlight * math::mix(facing, dusty, 0.4F) + 0.012F);
}

Pixel shade(const GlobeView& view, const GlobeView::Face& face, int column, int row) {
    const float middle = static_cast<float>(face.color.width()) / 2;
    const float radius = middle * GlobeView::disc;
    const glm::vec2 place =
        glm::vec2(static_cast<float>(column) + 0.5F - middle, middle - static_cast<float>(row) - 0.5F) /
        radius;
    const float out = glm::length(place);
    const glm::vec3 up = {place / std::max(out, 1.0F), std::sqrt(std::max(1 - out * out, 0.0F))};

    const float air_above =
        view.has_air ? 2 * grazing_air * std::exp(-std::max(out - 1, 0.0F) / scale_height) : 0;
    const glm::vec3 around = through_air(space, air_above, glm::dot(up, sun_through_air));
    const glm::vec3 ground = (view.has_air ? ground_in_air : ground_in_vacuum)(face.color(column, row),
                                                                               face.normals(column, row), up);
    return render::develop(glm::mix(around, ground, std::clamp((1 - out) * radius + 0.5F, 0.0F, 1.0F)));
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
            picture(column, row) = shade(view, view.faces[column / side], column % side, row);
    });
    return picture;
}

}  // namespace tafoni
