#include "planet/guided_land.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/work.h"
#include "planet/directions.h"
#include "planet/fractal.h"
#include "planet/input_map.h"

namespace tafoni::planet {
namespace {

/// As shares of the guide's length: how far outlines wander, the blur that takes out the brush's marks, and
/// the one that tells large forms from small.
constexpr double painted_outline_warp = 0.15;
constexpr double painted_brush_blur = 0.08;
constexpr double painted_large_forms = 0.35;
/// On a planet of Earth's size, land is fully mountainous from this height in metres.
constexpr Range painted_mountain_heights = {250, 3200};
/// Ranges and basins differ from the painting by up to this share of its height above the sea.
constexpr float range_prominence = 0.75F;

/// The coarsest level whose cells are at most that wide, but no coarser than a few faces across.
int level_within(double metres, const PlanetScale& scale) {
    int level = 2;
    while (level < base_level && scale.spacing(level) > metres) ++level;
    return level;
}

/// A blur of about that deviation in metres.
SphereGrid blurred_over(SphereGrid grid, double deviation, const PlanetScale& scale) {
    // One pass has a variance of 3/7 of a cell squared.
    while (grid.level() > 2 && deviation > 3 * scale.spacing(grid.level()))
        grid = decimated(blurred(grid, 3), grid.level() - 1);
    const double cells = std::min(deviation / scale.spacing(grid.level()), 6.0);
    const auto passes = static_cast<int>(std::lround(cells * cells * 7 / 3));
    return refined(blurred(std::move(grid), passes), base_level, smooth_schedule());
}

SphereGrid loosened_painting(const PlanetParams& params, const PlanetScale& scale) {
    const Random random = Random(params.seed).fork("outlines");
    const int coarsest = level_within(params.guide / 2, scale);
    const auto noise = [&](int axis) {
        return sphere_noise(random.fork("axis", axis), base_level, coarsest, 0.68);
    };
    const std::array warp = {noise(0), noise(1), noise(2)};
    const std::vector<glm::dvec3> directions = all_directions(base_level);
    const double reach = painted_outline_warp * std::min(params.guide / scale.radius(), 1.0);
    const auto warped = [&](int i) {
        return directions[i] + reach * glm::dvec3(warp[0][i], warp[1][i], warp[2][i]);
    };
    return tabulate(base_level, [&](int i) {
        return sample_map(params.elevation.value->heights, lat_lon_of(warped(i)));
    });
}

}  // namespace

std::pair<SphereGrid, SphereGrid> guided_land(const PlanetParams& params, const PlanetScale& scale,
                                              const Context& context) {
    if (const double least = std::ceil(scale.spacing(base_level) / 1000); params.guide < 1000 * least) {
        fail(ErrorKind::bad_value,
             "guide: {} m is too short for this planet. Give at least {}km, such as {:.0f}km.", params.guide,
             least, std::ceil(scale.radius() / 4000));
    }
    const SphereGrid painting = loosened_painting(params, scale);
    throw_if_stopped(context);
    // The sea's floor is kept out of the blur, which would drown the coasts.
    const float sea = scale.has_sea() ? scale.sea_level() : std::ranges::min(painting.values());
    const SphereGrid above_sea =
        blurred_over(tabulate(base_level, [&](int i) { return std::max(painting[i] - sea, 0.0F); }),
                     painted_brush_blur * params.guide, scale);
    const SphereGrid shelf =
        blurred_over(tabulate(base_level, [&](int i) { return std::min(painting[i] - sea, 0.0F); }),
                     painted_brush_blur * params.guide, scale);
    // The zero lines of this noise are the crests of the ranges.
    const SphereGrid folds = sphere_noise(Random(params.seed).fork("folds"), base_level,
                                          std::max(level_within(0.6 * params.guide, scale), 4), 0.62);
    const SphereGrid crests =
        tabulate(base_level, [&](int i) { return std::max(1 - 1.5F * std::abs(folds[i]), 0.0F); });
    const SphereGrid mean_crests = blurred_over(crests, painted_large_forms * params.guide, scale);
    throw_if_stopped(context);

    const auto prominence = static_cast<float>(range_prominence * std::min(params.roughness, 1.3));
    SphereGrid heights(base_level);
    SphereGrid ruggedness(base_level);
    for (int i = 0; i < heights.size(); ++i) {
        const auto mountainous =
            static_cast<float>(math::smoothstep(painted_mountain_heights.low, painted_mountain_heights.high,
                                                above_sea[i] / scale.height_scale()));
        const float land = above_sea[i] * (1 + prominence * (crests[i] - mean_crests[i]));
        heights[i] =
            sea + (painting[i] > sea ? land * math::smoothstep(-4 * land - 1, land, land + 2 * shelf[i]) + 1
                                     : shelf[i] - 1);
        ruggedness[i] =
            std::min(std::sqrt(mountainous) * (0.45F + 0.75F * crests[i]) + 0.12F * crests[i], 1.0F);
    }
    return {std::move(heights), std::move(ruggedness)};
}

}  // namespace tafoni::planet
