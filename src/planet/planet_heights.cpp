#include "planet/planet_heights.h"

#include "planet/amplitudes.h"
#include "relief/narrow_rivers.h"

#include <cassert>

namespace tafoni::planet {

PlanetHeights::PlanetHeights(const PlanetBase& base, std::size_t cache_bytes)
    : base_(base),
      fractal_(base.erosion
                   ? SphereFractal(std::bind_front(&PlanetHeights::read_eroded, this),
                                   base.erosion->last_level(), base.scale.finest_level(),
                                   base.erosion->fine_detail(), base.height_modifier())
                   : SphereFractal(base.continents.heights, base.scale.finest_level(),
                                   displacement_steps(base.params, base.scale), base.height_modifier())) {
    if (base.erosion) tile_cache_.emplace(*base.erosion, cache_bytes);
}

void PlanetHeights::read_eroded(int level, int sheet, const Region& region, GridView<float> out) const {
    assert(base_.erosion && tile_cache_);
    if (level <= base_level) return base_.erosion->base_heights().read(level, sheet, region, out);
    const relief::LandGrid land = tile_cache_->read(level, sheet, region);
    copy(land.ground.view(), out);
    relief::carve_narrow_rivers(base_.erosion->level_params(level), view_of(land, region), out);
}

}  // namespace tafoni::planet
