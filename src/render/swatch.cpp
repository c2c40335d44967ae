#include <tafoni/render/swatch.h>

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/work.h"
#include "geometry/horizons.h"
#include "render/optics.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni {
namespace {

/// Towards the sun: north-west and 35 degrees up.
constexpr glm::vec3 sun = {-0.655F, 0.574F, -0.491F};
constexpr glm::vec3 sunlight = {1.45F, 1.36F, 1.2F};
constexpr glm::vec3 skylight = {0.27F, 0.3F, 0.36F};
/// The spread, in rise over run, between full sun and full shadow.
constexpr float penumbra = 0.22F;
/// Each look for what casts a shadow is this many times as far as the last.
constexpr double shadow_growth = 1.1;

/// The sky's light after it has bounced among surfaces of this albedo, which keeps pale hollows warm.
glm::vec3 with_bounces(float open_sky, const glm::vec3& albedo) {
    return open_sky / (1.0F - albedo * (1 - open_sky));
}

/// The sun's highlight and the sky's reflection, for an eye straight above.
glm::vec3 gloss(const glm::vec3& normal, float roughness, float sunshine, float open_sky) {
    const float aim = std::max(glm::dot(normal, glm::normalize(sun + glm::vec3(0, 1, 0))), 0.0F);
    const float highlight = render::highlight(aim, std::max(roughness, 0.3F));
    const float grazing = (1 - roughness) * (1 - roughness) * std::pow(1 - normal.y, 4.0F);
    return sunlight * (highlight * sunshine) +
           skylight * ((0.5F * render::plain_reflectance + grazing) * open_sky);
}

}  // namespace

Image render_swatch(const TextureSet& maps, const Context& context) {
    const auto fits = [&](const auto& map) {
        return map.width() == maps.color.width() && map.height() == maps.color.height();
    };
    if (!fits(maps.relief.heights) || !fits(maps.occlusion) || !fits(maps.roughness))
        fail(ErrorKind::bad_value,
             "A swatch needs heights, occlusion and roughness of the size of its colours.");
    const Horizons horizons(maps.relief, maps.wraps);
    const glm::dvec2 bearing = {sun.x, sun.z};
    const auto sun_rise = static_cast<float>(sun.y / glm::length(bearing));
    Image picture(maps.color.width(), maps.color.height());
    parallel_for(context, picture.height(), [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        std::vector<float> rises(picture.width());
        horizons.steepest_rises(row, glm::normalize(bearing), shadow_growth, rises);
        for (int column = 0; column < picture.width(); ++column) {
            const glm::vec3 normal = horizons.normal(column, row);
            const glm::vec3 albedo = light_of(maps.color(column, row));
            const float open_sky = maps.occlusion(column, row).red / 255.0F;
            const float sunshine = math::smoothstep(sun_rise + penumbra, sun_rise - penumbra, rises[column]);
            const glm::vec3 bounced = with_bounces(open_sky, albedo);
            const glm::vec3 light = sunlight * (sunshine * std::max(glm::dot(normal, sun), 0.0F)) +
                                    skylight * bounced + (0.75F * sun.y) * sunlight * (bounced - open_sky);
            picture(column, row) = render::develop(
                albedo * light + gloss(normal, maps.roughness(column, row).red / 255.0F, sunshine, open_sky));
            picture(column, row).alpha = maps.color(column, row).alpha;
        }
    });
    return picture;
}

}  // namespace tafoni
