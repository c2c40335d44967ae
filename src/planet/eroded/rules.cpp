#include "planet/eroded/rules.h"

#include "core/curve.h"
#include "planet/amplitudes.h"
#include "planet/hypsometry.h"
#include "relief/rough_ground.h"
#include "relief/skeleton.h"
#include "relief/threads.h"

namespace tafoni::planet {
namespace {

/// Breaks belts of mountains up into massifs, by the spacing of the level that adds it.
constexpr Curve massif_noise = {{{1024, 0}, {4096, 0.04}, {16384, 0.1}}};
/// Even plains roll a little.
constexpr float least_vigour = 0.02F;
/// A lake needs the rain of this many nodes.
constexpr float least_lake_nodes = 4;
/// The coasts of continents are drawn already. Levels coarser than this only fray them.
constexpr Curve share_of_plain_roughness = {{{2048, 1}, {16384, 0.3}}};
/// In metres, on a planet of Earth's size.
constexpr double earth_base_cell = 28000;
/// Islands break off a coast as they do on the endless plane, but less.
constexpr double island_share = 0.5;

relief::Temper temper_of(const PlanetParams& params, const Scale& scale) {
    return {.seed = params.seed,
            .relief = params.relief,
            .roughness = params.roughness,
            .erosion = params.erosion,
            .lakes = params.lakes,
            .islands = params.elevation.value || !scale.has_sea()
                           ? 0
                           : island_share * params.islands * params.islands,
            .highest = std::max(9000 * params.relief, params.elevation.value ? 20000.0 : 0)};
}

std::vector<relief::LevelStyle> styles_of(const relief::Temper& temper, const Scale& scale) {
    std::vector<relief::LevelStyle> styles;
    for (int level = base_level; scale.cell(level) >= relief::finest_drained_spacing; ++level) {
        relief::LevelStyle& style =
            styles.emplace_back(relief::level_style(temper, level, scale.cell(level)));
        style.level.least_lake_area = least_lake_nodes * style.level.cell * style.level.cell;
        // By angle, since it is the ocean's share of a planet of any size that must be kept.
        const auto share =
            static_cast<float>(share_of_plain_roughness(std::ldexp(earth_base_cell, base_level - level)));
        style.roughening.everywhere *= share;
        style.roughening.coastal *= share * share;
    }
    return styles;
}

Globe base_heights(const PlanetParams& params, const Scale& scale, const Shape& shape,
                   const RegionTask& touch) {
    Globe heights = refined(*shape.heights, base_level, displacement_steps(params, scale), touch);
    if (scale.has_sea() && !params.elevation.value) level_sea(heights, params.ocean);
    return heights;
}

}  // namespace

ErosionRules::ErosionRules(const PlanetParams& params, const Scale& scale, const Shape& shape,
                           const ClimateGlobes& climate, RegionTask touch, const Context& context)
    : scale_(scale),
      temper_(temper_of(params, scale)),
      styles_(styles_of(temper_, scale)),
      vigour_(shape.vigour, last_level(),
              noise_steps(Random(params.seed).fork("massifs"),
                          [&](int level) { return massif_noise(scale.spacing(level)); })),
      yield_(std::make_shared<Globe>(river_yield(climate)), last_level(), smooth_steps()),
      touch_(std::move(touch)) {
    Globe yield = whole_level(std::bind_front(&Fractal::read, &yield_), base_level);
    for (float& share : yield.values()) share = std::max(share, 0.0F);
    base_ = carve_great_rivers(params, scale, level(base_level), base_heights(params, scale, shape, touch_),
                               yield, context);
    const auto read_ground = [&](int /*level*/, int sheet, const Region& region, GridView<float> out) {
        const relief::LandView land = view_of(base_[sheet], region);
        copy(land.ground, out);
        relief::cut_threads(level(base_level), land, out);
    };
    base_ground_ = whole_level(read_ground, base_level);
}

relief::LevelStyle ErosionRules::style(int level, int sheet) const {
    relief::LevelStyle style = styles_[level - base_level];
    style.level.random = style.level.random.fork("sheet", sheet);
    return style;
}

Steps ErosionRules::grain() const {
    return [this](int level) {
        return relief::grain_style(temper_, relief::Interpolation::butterfly, level, scale_.cell(level));
    };
}

relief::Conditions ErosionRules::conditions(int level, int sheet, const Region& region) const {
    // Ghosts take their owners' results, so they need no conditions of their own.
    const Region own = clipped(region, side_of(level) + 1);
    const auto field_of = [&](const Fractal& fractal, const auto& change) {
        relief::Field<float> field =
            own == region ? relief::Field<float>(region) : relief::Field<float>(region, 0);
        fractal.read(level, sheet, own, field.view(own));
        std::transform(field.begin(), field.end(), field.begin(), change);
        return field;
    };
    relief::Conditions conditions = {
        .yield = field_of(yield_, [](float share) { return std::max(share, 0.0F); }),
        .own = clipped(region.aligned(2).grown(4 * relief::skeleton_margin), side_of(level))};
    if (const float steepness = styles_[level - base_level].steepness; steepness > 0) {
        conditions.steepness = field_of(vigour_, [steepness](float vigour) {
            const float share = std::min(std::max(vigour, 0.0F), 1.0F);
            return steepness * (least_vigour + (1 - least_vigour) * share * share);
        });
    }
    return conditions;
}

relief::Land ErosionRules::rough_land(int level, int sheet, const relief::Land& parent,
                                      const Region& region) const {
    relief::Land land = relief::rough_ground(style(level, sheet), scale_.sea_level(), parent, region);
    const Region own = clipped(region, side_of(level) + 1);
    touch_(level, sheet, own, land.ground.view(own));
    return land;
}

}  // namespace tafoni::planet
