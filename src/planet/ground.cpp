#include "planet/ground.h"

#include "planet/amplitudes.h"
#include "relief/threads.h"

namespace tafoni::planet {

Ground::Ground(const Base& base, std::size_t cache_bytes)
    : base_(base),
      fractal_(base.erosion
                   ? Fractal(std::bind_front(&Ground::read_drained, this), base.erosion->last_level(),
                             base.scale.finest_level(), base.erosion->grain(), base.touch())
                   : Fractal(base.shape.heights, base.scale.finest_level(),
                             displacement_steps(base.params, base.scale), base.touch())) {
    if (base.erosion) atlas_.emplace(*base.erosion, cache_bytes);
}

void Ground::read_drained(int level, int sheet, const Region& region, GridView<float> out) const {
    if (level <= base_level) return base_.erosion->base_ground().read(level, sheet, region, out);
    const relief::Land land = atlas_->read(level, sheet, region);
    copy(land.ground.view(), out);
    relief::cut_threads(base_.erosion->level(level), view_of(land, region), out);
}

}  // namespace tafoni::planet
