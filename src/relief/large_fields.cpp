#include "relief/large_fields.h"

namespace tafoni::relief {
namespace {

template <class T>
Grid<T> to_cached_grid(NodeField<T> field, const Context& context) {
    const Region& region = field.region();
    Grid<T> grid(region.width, region.height);
    for_each_band(context, region,
                  [&](const Region& band) { copy(field.view(band), part_of(grid.view(), region, band)); });
    return grid;
}

}  // namespace

CachedLand to_cached(LandGrid land, const Context& context) {
    CachedLand cached(LandView{});
    cached.region = land.region;
    cached.ground = to_cached_grid(std::move(land.ground), context);
    cached.surface = to_cached_grid(std::move(land.surface), context);
    cached.area = to_cached_grid(std::move(land.area), context);
    cached.runoff = to_cached_grid(std::move(land.runoff), context);
    cached.firmness = to_cached_grid(std::move(land.firmness), context);
    cached.soil = to_cached_grid(std::move(land.soil), context);
    cached.sediment = to_cached_grid(std::move(land.sediment), context);
    cached.shift_x = to_cached_grid(std::move(land.shift_x), context);
    cached.shift_z = to_cached_grid(std::move(land.shift_z), context);
    cached.receiver = to_cached_grid(std::move(land.receiver), context);
    cached.water = to_cached_grid(std::move(land.water), context);
    cached.role = to_cached_grid(std::move(land.role), context);
    return cached;
}

}  // namespace tafoni::relief
