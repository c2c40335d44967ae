#include "planet/base.h"

#include "core/fail.h"
#include "core/work.h"

namespace tafoni::planet {
namespace {

const PlanetParams& checked(const PlanetParams& params) {
    validate(params);
    if (!params.elevation.value && !params.elevation.file.path.empty()) {
        fail(ErrorKind::bad_value,
             "The map '{}' has not been read. Call read_inputs, or put its heights in elevation.value.",
             params.elevation.file.path);
    }
    return params;
}

}  // namespace

Base::Base(const PlanetParams& planet_params, const Context& context)
    : params(checked(planet_params)),
      scale(params),
      given(params.elevation.value ? std::optional(GivenWorld(params.elevation.value, scale, context))
                                   : std::nullopt),
      shape(shape_of(params, scale, given ? &*given : nullptr, context)),
      craters(params, scale, shape.maria) {
    if (params.method != PlanetMethod::eroded) return;
    throw_if_stopped(context);
    erosion.emplace(params, scale, shape, climate(), touch(), context);
}

const ClimateGlobes& Base::climate() const {
    std::call_once(climate_made_, [this] { climate_.emplace(params, scale, *shape.heights); });
    return *climate_;
}

const Look& Base::look() const {
    std::call_once(look_made_, [this] { look_.emplace(params, scale, shape, craters); });
    return *look_;
}

RegionTask Base::touch() const {
    return [this](int level, int sheet, const Region& region, GridView<float> heights) {
        if (given) given->guide(level, sheet, region, heights);
        if (!given || level > given->level())
            craters.stamp(Craters::Effect::height, level, sheet, region, heights);
    };
}

}  // namespace tafoni::planet
