#include "planet/eroded/erosion_model.h"

#include "core/curve.h"
#include "planet/amplitudes.h"
#include "planet/hypsometry.h"
#include "relief/drainage_network.h"
#include "relief/narrow_rivers.h"
#include "relief/upsample.h"

#include <cassert>

namespace tafoni::planet {
namespace {

/// Noise that breaks mountain belts up into massifs, by the spacing of the level that adds it.
constexpr Curve massif_noise = {{{1024, 0}, {4096, 0.04}, {16384, 0.1}}};
/// Even plains are slightly rugged.
constexpr float min_ruggedness = 0.02F;
/// A lake needs the drainage area of this many nodes.
constexpr float min_lake_nodes = 4;
/// Scales the roughness of plains, by spacing. The continents already have their coasts, and roughness at
/// coarse levels would only fray them.
constexpr Curve plain_roughness_scale = {{{2048, 1}, {16384, 0.3}}};
/// The base level's cell size in metres, on a planet of Earth's size.
constexpr double earth_base_cell = 28000;
/// Scales the islands that break off coasts, relative to those of flat terrain.
constexpr double island_scale = 0.5;

relief::LandscapeParams landscape_params_of(const PlanetParams& params, const PlanetScale& scale) {
    return {.seed = params.seed,
            .relief = params.relief,
            .roughness = params.roughness,
            .erosion = params.erosion,
            .lakes = params.lakes,
            .islands = params.elevation.value || !scale.has_sea()
                           ? 0
                           : island_scale * params.islands * params.islands,
            .sea_level = scale.sea_level(),
            .highest = std::max(9000 * params.relief, params.elevation.value ? 20000.0 : 0),
            .ground = relief::ground_controls(params)};
}

std::vector<relief::LevelStyle> level_styles_of(const relief::LandscapeParams& landscape,
                                                const PlanetScale& scale) {
    std::vector<relief::LevelStyle> styles;
    for (int level = base_level; scale.cell_size(level) >= relief::finest_drained_spacing; ++level) {
        relief::LevelStyle& style =
            styles.emplace_back(relief::level_style(landscape, level, scale.cell_size(level)));
        style.level.min_lake_area = min_lake_nodes * style.level.cell * style.level.cell;
        // The curve is evaluated at the cell size that this level has on a planet of Earth's size. Coasts
        // then fray by the same angle, and the ocean keeps its fraction, whatever the radius.
        const auto weight =
            static_cast<float>(plain_roughness_scale(std::ldexp(earth_base_cell, base_level - level)));
        style.roughening.everywhere *= weight;
        style.roughening.coastal *= weight * weight;
    }
    return styles;
}

SphereGrid uneroded_base_heights(const PlanetParams& params, const PlanetScale& scale,
                                 const Continents& continents, const RegionFunction& modifier) {
    SphereGrid heights =
        refined(*continents.heights, base_level, displacement_steps(params, scale), modifier);
    if (scale.has_sea() && !params.elevation.value) set_sea_level(heights, params.ocean);
    return heights;
}

}  // namespace

ErosionModel::ErosionModel(const PlanetParams& params, const PlanetScale& scale, const Continents& continents,
                           const ClimateGrids& climate, RegionFunction modifier, const Context& context)
    : scale_(scale),
      landscape_(landscape_params_of(params, scale)),
      styles_(level_styles_of(landscape_, scale)),
      ruggedness_(continents.ruggedness, last_level(),
                  noise_schedule(Random(params.seed).fork("massifs"),
                                 [&](int level) { return massif_noise(scale.spacing(level)); })),
      runoff_(std::make_shared<SphereGrid>(relative_runoff(climate)), last_level(), smooth_schedule()),
      modifier_(std::move(modifier)) {
    SphereGrid runoff = read_whole_level(std::bind_front(&SphereFractal::read, &runoff_), base_level);
    for (float& value : runoff.values()) value = std::max(value, 0.0F);
    base_sheets_ =
        carve_major_rivers(params, scale, level_params(base_level),
                           uneroded_base_heights(params, scale, continents, modifier_), runoff, context);
    const auto read_heights = [&](int /*level*/, int sheet, const Region& region, GridView<float> out) {
        const relief::LandView land = view_of(base_sheets_[sheet], region);
        copy(land.ground, out);
        relief::carve_narrow_rivers(level_params(base_level), land, out);
    };
    base_heights_ = read_whole_level(read_heights, base_level);
}

relief::LevelStyle ErosionModel::style(int level, int sheet) const {
    assert(level >= base_level && level <= last_level());
    relief::LevelStyle style = styles_[level - base_level];
    style.level.random = style.level.random.fork("sheet", sheet);
    style.ground.random = style.ground.random.fork("sheet", sheet);
    return style;
}

RefinementSchedule ErosionModel::fine_detail() const {
    return [this](int level) {
        return relief::fine_detail_style(landscape_, relief::Interpolation::butterfly, level,
                                         scale_.cell_size(level));
    };
}

relief::GroundStyle ErosionModel::fine_ground(int level, int sheet) const {
    relief::GroundStyle style = relief::ground_style(landscape_, level, scale_.cell_size(level));
    style.random = style.random.fork("sheet", sheet);
    return style;
}

relief::LocalConditions ErosionModel::conditions(int level, int sheet, const Region& region) const {
    // Nodes beyond the sheet are copied from the sheets that own them, so they need no conditions.
    const Region in_sheet = clipped(region, sheet_side(level) + 1);
    // Reads `fractal` over the region, and maps each value through `remap`.
    const auto read_field = [&](const SphereFractal& fractal, const auto& remap) {
        relief::NodeField<float> field =
            in_sheet == region ? relief::NodeField<float>(region) : relief::NodeField<float>(region, 0);
        fractal.read(level, sheet, in_sheet, field.view(in_sheet));
        std::transform(field.begin(), field.end(), field.begin(), remap);
        return field;
    };
    // `yield` is the runoff at each node. `owned` is the part of the sheet in and around the region.
    relief::LocalConditions conditions = {
        .yield = read_field(runoff_, [](float value) { return std::max(value, 0.0F); }),
        .owned = clipped(region.aligned(2).grown(4 * relief::network_margin), sheet_side(level))};
    if (const float steepness = styles_[level - base_level].steepness; steepness > 0) {
        conditions.steepness = read_field(ruggedness_, [steepness](float ruggedness) {
            const float weight = std::min(std::max(ruggedness, 0.0F), 1.0F);
            return steepness * (min_ruggedness + (1 - min_ruggedness) * weight * weight);
        });
    }
    return conditions;
}

relief::LandGrid ErosionModel::uneroded_land(int level, int sheet, const relief::LandGrid& parent,
                                             const Region& region) const {
    relief::LandGrid land = relief::upsample_land(style(level, sheet), scale_.sea_level(), parent, region,
                                                  sheet_near(level, region));
    const Region in_sheet = clipped(region, sheet_side(level) + 1);
    modifier_(level, sheet, in_sheet, land.ground.view(in_sheet));
    return land;
}

}  // namespace tafoni::planet
