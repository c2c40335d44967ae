// Renders a swatch: the preview of a PBR texture set, seen from above, with horizon-mapped shadows and a
// specular highlight. X is east (columns), Y up and Z south (rows).
#include <tafoni/render/swatch.h>

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/work.h"
#include "geometry/horizons.h"
#include "render/shading.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni {
namespace {

/// Towards the sun: north-west and 35 degrees up.
constexpr glm::vec3 swatch_sun = {-0.655F, 0.574F, -0.491F};
constexpr glm::vec3 swatch_sunlight = {1.45F, 1.36F, 1.2F};
constexpr glm::vec3 swatch_skylight = {0.27F, 0.3F, 0.36F};
/// The half-width of the penumbra, in rise over run.
constexpr float penumbra = 0.22F;
/// Each step of the search for a shadow's caster reaches this many times as far as the last.
constexpr double shadow_step_growth = 1.1;

/// Ambient occlusion with interreflection, which keeps pale hollows bright. For sky visibility V, the
/// geometric series of bounces sums to V / (1 - albedo * (1 - V)).
glm::vec3 multi_bounce_occlusion(float sky_visibility, const glm::vec3& albedo) {
    return sky_visibility / (1.0F - albedo * (1 - sky_visibility));
}

/// The sun's highlight and the sky's reflection, for an eye straight above.
glm::vec3 swatch_specular(const glm::vec3& normal, float roughness, float sun_visibility,
                          float sky_visibility) {
    const float n_dot_h = std::max(glm::dot(normal, glm::normalize(swatch_sun + glm::vec3(0, 1, 0))), 0.0F);
    const float highlight = render::ggx_specular(n_dot_h, std::max(roughness, 0.3F));
    const float grazing = (1 - roughness) * (1 - roughness) * std::pow(1 - normal.y, 4.0F);
    return swatch_sunlight * (highlight * sun_visibility) +
           swatch_skylight * ((0.5F * render::dielectric_f0 + grazing) * sky_visibility);
}

}  // namespace

Image render_swatch(const TextureSet& maps, const Context& context) {
    const auto matches_color_size = [&](const auto& map) {
        return map.width() == maps.color.width() && map.height() == maps.color.height();
    };
    if (!matches_color_size(maps.relief.heights) || !matches_color_size(maps.occlusion) ||
        !matches_color_size(maps.roughness))
        fail(ErrorKind::bad_value,
             "A swatch needs heights, occlusion and roughness of the size of its colours.");
    const Horizons horizons(maps.relief, maps.wraps);
    const glm::dvec2 sun_azimuth = {swatch_sun.x, swatch_sun.z};
    const auto sun_slope = static_cast<float>(swatch_sun.y / glm::length(sun_azimuth));
    Image picture(maps.color.width(), maps.color.height());
    parallel_for(context, picture.height(), [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        // The slope of each pixel's horizon towards the sun. A pixel is shadowed if that exceeds `sun_slope`.
        std::vector<float> horizon_slopes(picture.width());
        horizons.horizon_slopes(row, glm::normalize(sun_azimuth), shadow_step_growth, horizon_slopes);
        for (int column = 0; column < picture.width(); ++column) {
            const glm::vec3 normal = horizons.normal(column, row);
            const glm::vec3 albedo = linear_rgb(maps.color(column, row));
            const float sky_visibility = maps.occlusion(column, row).red / 255.0F;
            const float sun_visibility =
                math::smoothstep(sun_slope + penumbra, sun_slope - penumbra, horizon_slopes[column]);
            const glm::vec3 bounced = multi_bounce_occlusion(sky_visibility, albedo);
            // Direct sunlight, skylight, and sunlight that has bounced off the surroundings.
            const glm::vec3 light =
                swatch_sunlight * (sun_visibility * std::max(glm::dot(normal, swatch_sun), 0.0F)) +
                swatch_skylight * bounced +
                (0.75F * swatch_sun.y) * swatch_sunlight * (bounced - sky_visibility);
            picture(column, row) = render::tone_map(
                albedo * light + swatch_specular(normal, maps.roughness(column, row).red / 255.0F,
                                                 sun_visibility, sky_visibility));
            picture(column, row).alpha = maps.color(column, row).alpha;
        }
    });
    return picture;
}

}  // namespace tafoni
