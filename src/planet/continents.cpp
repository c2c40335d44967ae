#include "planet/continents.h"

#include "core/math.h"
#include "core/simd_for.h"
#include "core/work.h"
#include "planet/amplitudes.h"
#include "planet/craters.h"
#include "planet/guided_land.h"
#include "planet/hypsometry.h"
#include "planet/tectonics.h"

namespace tafoni::planet {
namespace {

using math::smoothstep;

constexpr std::string_view continents_stage = "shaping continents";

/// Continents are shaped at this level, whose cells are half a degree wide.
constexpr int continent_level = 7;

/// An error in the ocean's fraction that is not worth another attempt.
constexpr double ocean_tolerance = 0.005;
constexpr int sea_level_attempts = 6;  ///< The most attempts to reach that fraction.

/// The fraction of an airless world that lava floods, and how much of the relief there shows through.
constexpr double maria_fraction = 0.24;
constexpr float relief_through_lava = 0.1F;
/// Lava rises this many metres higher in some regions than in others.
constexpr double lava_unevenness = 4200;

/// In the most rugged land, neighbouring vertices of the base level (the finest that is held for the whole
/// sphere) differ by this many metres, on a planet of Earth's size.
constexpr float rugged_height_step = 520;

std::shared_ptr<const SphereGrid> share_grid(SphereGrid grid) {
    return std::make_shared<const SphereGrid>(std::move(grid));
}

/// Turns a ranking of the vertices and the plates' mountain belts into heights and ruggedness, in that order.
/// `inland(index)` runs from -1 in the deepest sea, through 0 at the coast, to 1 on the thickest crust.
template <class Inland>
std::pair<SphereGrid, SphereGrid> raise_land(const PlanetParams& params, const PlanetScale& scale,
                                             const Tectonics& plates, const Inland& inland) {
    const int level = plates.crust.level();
    // The zero lines of this noise are the crests that a mountain belt breaks up into.
    const SphereGrid folds = sphere_noise(Random(params.seed).fork("folds"), level, 5, 0.62);
    const auto height_scale = static_cast<float>(scale.height_scale());
    const auto hills = static_cast<float>(0.5 * params.mountains);
    // The ranks wait in `heights`.
    SphereGrid heights = tabulate(level, inland);
    SphereGrid ruggedness(level);
    simd_for(heights.size(), [&](int i) {
        const float inland_rank = heights[i];
        const float crest = math::max(1 - 1.5F * std::abs(folds[i]), 0.0F);
        const float upland = hills * math::max(inland_rank, 0.0F) * math::max(folds[i], 0.0F);
        const float belt = math::max(plates.belts[i], 0.0F) * (0.45F + 0.55F * crest * crest) + 0.3F * upland;
        heights[i] = height_scale * hypsometric_height(inland_rank, belt, plates.seabed[i]);
        ruggedness[i] = math::min(1.9F * belt + upland, 1.0F);
    });
    return {std::move(heights), std::move(ruggedness)};
}

/// Whether the parameters that shape coasts have their default values. Only then is the quick estimate of the
/// sea's area accurate enough to skip measuring it on a finer level.
bool has_default_coasts(const PlanetParams& params) {
    const auto coast_params = [](const PlanetParams& candidate) {
        return std::tuple(candidate.radius, candidate.plates, candidate.islands, candidate.relief,
                          candidate.roughness);
    };
    return coast_params(params) == coast_params({});
}

/// Heights and ruggedness from plate tectonics, with the sea level set to give `params.ocean`.
std::pair<SphereGrid, SphereGrid> tectonic_land(const PlanetParams& params, const PlanetScale& scale,
                                                const Context& context) {
    const Tectonics plates = tectonics_of(params, continent_level);
    const AreaCdf cdf(plates.crust);
    // Builds the land with the thinnest `fraction` of the crust, by area, under the sea.
    const auto land_with_sea_fraction = [&](double fraction) {
        const auto ocean = static_cast<float>(fraction);
        // These map the ranks to [-1, 1]. A sea under 60% of the area stops short of -1, and so is shallower.
        const float sea_scale = 1 / std::max(ocean, 0.6F);
        const float land_scale = 1 / (1 - ocean);
        return raise_land(params, scale, plates, [&](int index) {
            const float above = cdf.fraction_below(plates.crust[index]) - ocean;
            return above * (above > 0 ? land_scale : sea_scale);
        });
    };
    std::pair<SphereGrid, SphereGrid> land = land_with_sea_fraction(params.ocean);
    // `eroded` sets its sea level again later. With other methods, detail may move the coasts, so the sea is
    // measured on a finer level and corrected.
    if (params.method == PlanetMethod::eroded || !scale.has_sea()) return land;
    if (has_default_coasts(params) && std::abs(sea_fraction_correction(land.first)) < ocean_tolerance)
        return land;
    double fraction = params.ocean;
    for (int attempt = 0; attempt < sea_level_attempts; ++attempt) {
        report_progress(context, continents_stage, static_cast<double>(attempt) / sea_level_attempts);
        const SphereGrid fine = refined(land.first, base_level + 1, displacement_steps(params, scale));
        const double excess = AreaCdf(fine).fraction_below(0) - params.ocean;
        fraction = std::clamp(fraction - excess, 0.0, 0.999);
        land = land_with_sea_fraction(fraction);
        if (std::abs(excess) < ocean_tolerance) break;
    }
    return land;
}

/// Heights and ruggedness from plain midpoint displacement of the icosahedron.
std::pair<SphereGrid, SphereGrid> classic_land(const PlanetParams& params, const PlanetScale& scale) {
    const RefinementSchedule schedule = displacement_steps(params, scale);
    const relief::Refinement first = schedule(0);
    const SphereGrid corners = tabulate(0, [&](int index) {
        return first.amplitude.everywhere * static_cast<float>(2 * first.random.uniform(index) - 1);
    });
    SphereGrid heights = refined(corners, continent_level, schedule);
    if (scale.has_sea()) set_sea_level(heights, params.ocean);
    return {heights, tabulate(continent_level, [&](int index) {
                return smoothstep(0.0F, first.amplitude.everywhere, heights[index]);
            })};
}

/// Heights and ruggedness for a land mask. The mask gives the coasts, and plate tectonics the mountains.
std::pair<SphereGrid, SphereGrid> mask_land(const PlanetParams& params, const PlanetScale& scale,
                                            const InputMap& input_map, const Context& context) {
    constexpr int blur_level = 6;
    // The mask is -1 at sea and 1 on land. Its blurs stand in for the distance from the coast.
    const SphereGrid mask = input_map.base_values();
    report_progress(context, continents_stage, 0.2);
    const SphereGrid narrow_blur = blurred(mask, 3);
    const SphereGrid wide_blur =
        refined(blurred(decimated(narrow_blur, blur_level), 24), base_level, smooth_schedule());
    const SphereGrid coast_noise = sphere_noise(Random(params.seed).fork("fraying"), base_level,
                                                std::clamp(input_map.level(), 3, base_level), 0.6);
    const SphereGrid width_noise = sphere_noise(Random(params.seed).fork("swells"), base_level, 4, 0.6);
    report_progress(context, continents_stage, 0.4);
    return raise_land(params, scale, tectonics_of(params, base_level), [&](int i) {
        // Noise moves a coast within its own pixel, and no farther.
        const float land_sign = mask[i] + 0.8F * std::clamp(coast_noise[i], -1.0F, 1.0F) > 0 ? 1.0F : -1.0F;
        // A vertex ranks as far inland where both blurs are near 1, and as deep sea where both are near -1.
        const float wide_agreement =
            std::max(land_sign * wide_blur[i] + 0.25F, 0.0F) * (0.55F + 0.3F * width_noise[i]);
        return land_sign *
               std::clamp(std::max(land_sign * narrow_blur[i], 0.0F) * (0.07F + wide_agreement), 0.01F, 1.0F);
    });
}

/// Heights and ruggedness for a DEM. Ruggedness follows the local relief, and noise stands in for the levels
/// that a coarse DEM lacks.
std::pair<SphereGrid, SphereGrid> dem_land(const PlanetParams& params, const PlanetScale& scale,
                                           const InputMap& input_map) {
    SphereGrid heights = input_map.base_values();
    const int missing_levels = std::max(base_level - input_map.level(), 0);
    // The mean height difference to a vertex's neighbours, with the sea as flat.
    const SphereGrid local_relief =
        blurred(tabulate(base_level,
                         [&](int index) {
                             float sum = 0;
                             for (const int neighbour : heights.neighbours(index))
                                 sum += std::abs(std::max(heights[neighbour], scale.sea_level()) -
                                                 std::max(heights[index], scale.sea_level()));
                             return sum / 6;
                         }),
                2);
    // A coarse DEM understates the relief by about this factor.
    const auto coarseness = static_cast<float>(math::pow(1.5, missing_levels));
    if (missing_levels > 0) {
        const SphereGrid detail = sphere_noise(Random(params.seed).fork("detail"), base_level,
                                               std::max(input_map.level() + 1, 3), 0.7);
        for (int i = 0; i < heights.size(); ++i) {
            // The noise is limited so that it never turns land into sea.
            const float amplitude =
                std::min(static_cast<float>(params.roughness) * coarseness * local_relief[i],
                         0.5F * std::abs(heights[i] - scale.sea_level()));
            heights[i] += amplitude * std::clamp(detail[i], -1.5F, 1.5F);
        }
    }
    const auto ruggedness_per_metre =
        static_cast<float>(coarseness * params.relief / (rugged_height_step * scale.height_scale()));
    return {std::move(heights), tabulate(base_level, [&](int index) {
                return std::min(local_relief[index] * ruggedness_per_metre, 1.0F);
            })};
}

/// Floods the lowlands of `heights` with lava, and returns the mask of those maria.
SphereGrid flood_with_lava(const Random& random, SphereGrid& heights, double height_scale) {
    // Lava covers the `maria_fraction` of the area where `flood_rank` is lowest. That is the smoothed height
    // plus broad noise, so the lava's level differs between regions.
    const SphereGrid smooth = blurred(heights, 10);
    SphereGrid flood_rank = smooth;
    const SphereGrid level_noise = sphere_noise(random, heights.level(), 1, 0.5);
    for (int i = 0; i < heights.size(); ++i)
        flood_rank[i] += static_cast<float>(lava_unevenness * height_scale) * level_noise[i];
    const float flood_threshold = AreaCdf(flood_rank).quantile(maria_fraction);
    SphereGrid maria(heights.level());
    for (int i = 0; i < heights.size(); ++i) {
        // Some of the fine relief is included, which makes the shores ragged.
        const float depth = flood_threshold - flood_rank[i] - 0.35F * (heights[i] - smooth[i]);
        maria[i] = smoothstep(0.0F, static_cast<float>(420 * height_scale), depth);
        const float lava_height = flood_threshold - (flood_rank[i] - smooth[i]);
        heights[i] += maria[i] * (1 - relief_through_lava) * std::max(lava_height - heights[i], 0.0F);
    }
    return maria;
}

std::pair<SphereGrid, SphereGrid> heights_and_ruggedness(const PlanetParams& params, const PlanetScale& scale,
                                                         const InputMap* input_map, const Context& context) {
    if (input_map && input_map->is_mask()) return mask_land(params, scale, *input_map, context);
    if (input_map)
        return params.guide > 0 ? guided_land(params, scale, context) : dem_land(params, scale, *input_map);
    return params.method == PlanetMethod::classic ? classic_land(params, scale)
                                                  : tectonic_land(params, scale, context);
}

}  // namespace

Continents make_continents(const PlanetParams& params, const PlanetScale& scale, const InputMap* input_map,
                           const Context& context) {
    report_progress(context, continents_stage, 0);
    auto [heights, ruggedness] = heights_and_ruggedness(params, scale, input_map, context);
    report_progress(context, continents_stage, 1);
    Continents continents = {.ruggedness = share_grid(std::move(ruggedness))};
    // An input map has its own large craters.
    if (params.craters > 0 && !input_map) {
        Craters(params, scale).stamp_all(Craters::Effect::height, heights);
        if (!params.air)
            continents.maria =
                share_grid(flood_with_lava(Random(params.seed).fork("lava"), heights, scale.height_scale()));
        if (scale.has_sea()) set_sea_level(heights, params.ocean);
    }
    continents.heights = share_grid(std::move(heights));
    return continents;
}

}  // namespace tafoni::planet
