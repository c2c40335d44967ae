#include "planet/shape.h"

#include "core/math.h"
#include "core/work.h"
#include "planet/amplitudes.h"
#include "planet/craters.h"
#include "planet/hypsometry.h"
#include "planet/tectonics.h"

namespace tafoni::planet {
namespace {

using math::smoothstep;

constexpr std::string_view stage = "shaping continents";

/// Continents are shaped at this level, whose cells are half a degree wide.
constexpr int shape_level = 7;

/// An error in the ocean's share that is not worth a second try.
constexpr double negligible_share = 0.005;
constexpr int levelling_attempts = 6;

/// The share of an airless world that lava floods, and how much of the relief there shows through.
constexpr double flooded_share = 0.24;
constexpr float showing_through_lava = 0.1F;
/// It rises this many metres higher in some regions than in others.
constexpr double lava_unevenness = 4200;

/// In the most rugged land, neighbours of the base differ by this many metres on a planet of Earth's size.
constexpr float rugged_step = 520;

std::shared_ptr<const Globe> shared(Globe globe) {
    return std::make_shared<const Globe>(std::move(globe));
}

/// Heights and vigour, from how far `inland(index)` each vertex is.
template <class Inland>
std::pair<Globe, Globe> raise_land(const PlanetParams& params, const Scale& scale, const Tectonics& plates,
                                   const Inland& inland) {
    const int level = plates.crust.level();
    // Its zero lines are the crests that a belt breaks up into.
    const Globe folds = noise(Random(params.seed).fork("folds"), level, 5, 0.62);
    const auto stature = static_cast<float>(scale.stature());
    const auto hills = static_cast<float>(0.5 * params.mountains);
    Globe heights(level);
    Globe vigour(level);
    for (int i = 0; i < heights.size(); ++i) {
        const float far_inland = inland(i);
        const float crest = std::max(1 - 1.5F * std::abs(folds[i]), 0.0F);
        const float upland = hills * std::max(far_inland, 0.0F) * std::max(folds[i], 0.0F);
        const float belt = std::max(plates.belts[i], 0.0F) * (0.45F + 0.55F * crest * crest) + 0.3F * upland;
        heights[i] = stature * height_of(far_inland, belt, plates.seabed[i]);
        vigour[i] = std::min(1.9F * belt + upland, 1.0F);
    }
    return {std::move(heights), std::move(vigour)};
}

/// Whether `hidden_sea` is a good enough guess at what detail does to them.
bool has_usual_coasts(const PlanetParams& params) {
    const auto shaping = [](const PlanetParams& of) {
        return std::tuple(of.radius, of.plates, of.islands, of.relief, of.roughness);
    };
    return shaping(params) == shaping({});
}

std::pair<Globe, Globe> invented_land(const PlanetParams& params, const Scale& scale,
                                      const Context& context) {
    const Tectonics plates = tectonics_of(params, shape_level);
    const Ranking ranking(plates.crust);
    const auto flooded_to = [&](double share) {
        const auto ocean = static_cast<float>(share);
        // A small sea is a shallow one.
        const float per_sea = 1 / std::max(ocean, 0.6F);
        const float per_land = 1 / (1 - ocean);
        return raise_land(params, scale, plates, [&](int index) {
            const float above = ranking.share_below(plates.crust[index]) - ocean;
            return above * (above > 0 ? per_land : per_sea);
        });
    };
    std::pair<Globe, Globe> land = flooded_to(params.ocean);
    // `eroded` levels its sea again. Otherwise detail may move the coasts, and the sea is measured on a finer
    // level.
    if (params.method == PlanetMethod::eroded || !scale.has_sea()) return land;
    if (has_usual_coasts(params) && std::abs(hidden_sea(land.first)) < negligible_share) return land;
    double share = params.ocean;
    for (int attempt = 0; attempt < levelling_attempts; ++attempt) {
        report_progress(context, stage, static_cast<double>(attempt) / levelling_attempts);
        const Globe fine = refined(land.first, base_level + 1, displacement_steps(params, scale));
        const double excess = Ranking(fine).share_below(0) - params.ocean;
        share = std::clamp(share - excess, 0.0, 0.999);
        land = flooded_to(share);
        if (std::abs(excess) < negligible_share) break;
    }
    return land;
}

std::pair<Globe, Globe> classic_land(const PlanetParams& params, const Scale& scale) {
    const Steps steps = displacement_steps(params, scale);
    const relief::Refinement first = steps(0);
    const Globe corners = tabulate(0, [&](int index) {
        return first.amplitude.everywhere * static_cast<float>(2 * first.random.uniform(index) - 1);
    });
    Globe heights = refined(corners, shape_level, steps);
    if (scale.has_sea()) level_sea(heights, params.ocean);
    return {heights, tabulate(shape_level, [&](int index) {
                return smoothstep(0.0F, first.amplitude.everywhere, heights[index]);
            })};
}

/// The mask gives the coasts, and plates the mountains.
std::pair<Globe, Globe> painted_land(const PlanetParams& params, const Scale& scale, const GivenWorld& given,
                                     const Context& context) {
    constexpr int blur_level = 6;
    const Globe mask = given.base();
    report_progress(context, stage, 0.2);
    const Globe near = blurred(mask, 3);
    const Globe around = refined(blurred(thinned(near, blur_level), 24), base_level, smooth_steps());
    const Globe fraying =
        noise(Random(params.seed).fork("fraying"), base_level, std::clamp(given.level(), 3, base_level), 0.6);
    const Globe swells = noise(Random(params.seed).fork("swells"), base_level, 4, 0.6);
    report_progress(context, stage, 0.4);
    return raise_land(params, scale, tectonics_of(params, base_level), [&](int i) {
        // Noise moves a coast within its own pixel, and no farther.
        const float side = mask[i] + 0.8F * std::clamp(fraying[i], -1.0F, 1.0F) > 0 ? 1.0F : -1.0F;
        const float wide = std::max(side * around[i] + 0.25F, 0.0F) * (0.55F + 0.3F * swells[i]);
        return side * std::clamp(std::max(side * near[i], 0.0F) * (0.07F + wide), 0.01F, 1.0F);
    });
}

std::pair<Globe, Globe> surveyed_land(const PlanetParams& params, const Scale& scale,
                                      const GivenWorld& given) {
    Globe heights = given.base();
    const int missing_levels = std::max(base_level - given.level(), 0);
    const Globe steps = blurred(tabulate(base_level,
                                         [&](int index) {
                                             float sum = 0;
                                             for (const int beside : heights.neighbours(index))
                                                 sum +=
                                                     std::abs(std::max(heights[beside], scale.sea_level()) -
                                                              std::max(heights[index], scale.sea_level()));
                                             return sum / 6;
                                         }),
                                2);
    const auto coarseness = static_cast<float>(math::pow(1.5, missing_levels));
    if (missing_levels > 0) {
        const Globe detail =
            noise(Random(params.seed).fork("detail"), base_level, std::max(given.level() + 1, 3), 0.7);
        for (int i = 0; i < heights.size(); ++i) {
            // Never so much that land becomes sea.
            const float most = std::min(static_cast<float>(params.roughness) * coarseness * steps[i],
                                        0.5F * std::abs(heights[i] - scale.sea_level()));
            heights[i] += most * std::clamp(detail[i], -1.5F, 1.5F);
        }
    }
    const auto per_step = static_cast<float>(coarseness * params.relief / (rugged_step * scale.stature()));
    return {std::move(heights),
            tabulate(base_level, [&](int index) { return std::min(steps[index] * per_step, 1.0F); })};
}

/// Levels the lowlands, and returns where.
Globe flood_with_lava(const Random& random, Globe& heights, double stature) {
    const Globe smooth = blurred(heights, 10);
    Globe broad = smooth;
    const Globe crust = noise(random, heights.level(), 1, 0.5);
    for (int i = 0; i < heights.size(); ++i)
        broad[i] += static_cast<float>(lava_unevenness * stature) * crust[i];
    const float shore = Ranking(broad).value_above(flooded_share);
    Globe maria(heights.level());
    for (int i = 0; i < heights.size(); ++i) {
        const float depth = shore - broad[i] - 0.35F * (heights[i] - smooth[i]);
        maria[i] = smoothstep(0.0F, static_cast<float>(420 * stature), depth);
        const float lava = shore - (broad[i] - smooth[i]);
        heights[i] += maria[i] * (1 - showing_through_lava) * std::max(lava - heights[i], 0.0F);
    }
    return maria;
}

std::pair<Globe, Globe> land_of(const PlanetParams& params, const Scale& scale, const GivenWorld* given,
                                const Context& context) {
    if (given)
        return given->is_mask() ? painted_land(params, scale, *given, context)
                                : surveyed_land(params, scale, *given);
    return params.method == PlanetMethod::classic ? classic_land(params, scale)
                                                  : invented_land(params, scale, context);
}

}  // namespace

Shape shape_of(const PlanetParams& params, const Scale& scale, const GivenWorld* given,
               const Context& context) {
    report_progress(context, stage, 0);
    auto [heights, vigour] = land_of(params, scale, given, context);
    report_progress(context, stage, 1);
    Shape shape = {.vigour = shared(std::move(vigour))};
    // The user's world has its own large craters.
    if (params.craters > 0 && !given) {
        Craters(params, scale).stamp_all(Craters::Effect::height, heights);
        if (!params.air)
            shape.maria = shared(flood_with_lava(Random(params.seed).fork("lava"), heights, scale.stature()));
        if (scale.has_sea()) level_sea(heights, params.ocean);
    }
    shape.heights = shared(std::move(heights));
    return shape;
}

}  // namespace tafoni::planet
