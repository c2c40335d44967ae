#include "planet/base.h"

#include "core/fail.h"
#include "core/work.h"

namespace tafoni::planet {
namespace {

const PlanetParams& validated_params(const PlanetParams& params) {
    validate(params);
    if (!params.elevation.value && !params.elevation.file.path.empty()) {
        fail(ErrorKind::bad_value,
             "The map '{}' has not been read. Call read_inputs, or put its heights in elevation.value.",
             params.elevation.file.path);
    }
    return params;
}

}  // namespace

PlanetBase::PlanetBase(const PlanetParams& planet_params, const Context& context)
    : params(validated_params(planet_params)),
      scale(params),
      input_map(params.elevation.value
                    ? std::optional(InputMap(params.elevation.value, params.guide, scale, context))
                    : std::nullopt),
      continents(make_continents(params, scale, input_map ? &*input_map : nullptr, context)),
      craters(params, scale, continents.maria) {
    if (params.method != PlanetMethod::eroded) return;
    throw_if_stopped(context);
    erosion.emplace(params, scale, continents, climate(), height_modifier(), context);
}

const ClimateGrids& PlanetBase::climate() const {
    std::call_once(climate_once_, [this] { climate_.emplace(params, scale, *continents.heights); });
    return *climate_;
}

const AppearanceModel& PlanetBase::appearance() const {
    std::call_once(appearance_once_, [this] { appearance_.emplace(params, scale, continents, craters); });
    return *appearance_;
}

RegionFunction PlanetBase::height_modifier() const {
    return [this](int level, int sheet, const Region& region, GridView<float> heights) {
        if (input_map) input_map->constrain(level, sheet, region, heights);
        if (!input_map || level > input_map->level())
            craters.stamp(Craters::Effect::height, level, sheet, region, heights);
    };
}

}  // namespace tafoni::planet
