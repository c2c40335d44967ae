#include "planet/planet_heights.h"

#include "planet/amplitudes.h"
#include "relief/crags.h"
#include "relief/magnify.h"
#include "relief/narrow_rivers.h"

#include <cassert>

namespace tafoni::planet {

PlanetHeights::PlanetHeights(const PlanetBase& base, std::size_t cache_bytes)
    : base_(base),
      fractal_(base.erosion
                   ? SphereFractal(std::bind_front(&PlanetHeights::read_eroded, this),
                                   base.erosion->last_level(), base.scale.finest_level(),
                                   base.erosion->fine_detail(),
                                   std::bind_front(&PlanetHeights::finish_fine_level, this))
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

void PlanetHeights::finish_fine_level(int level, int sheet, const Region& region,
                                      GridView<float> heights) const {
    base_.height_modifier()(level, sheet, region, heights);
    const relief::GroundStyle style = base_.erosion->fine_ground(level, sheet);
    if (style.crags.relief == 0) return;
    const int eroded = base_.erosion->last_level();
    const auto read_rock = [&](const Region& nodes) {
        relief::NodeField<float> rock = relief::open_rock(tile_cache_->read(eroded, sheet, nodes.grown(1)),
                                                          base_.erosion->level_params(eroded).cell);
        relief::fade_crags_at_edges(sheet_near(eroded, nodes), rock);
        return rock;
    };
    relief::add_fine_crags(
        style, relief::magnified(relief::Interpolation::linear, read_rock, level - eroded, region), heights);
}

}  // namespace tafoni::planet
