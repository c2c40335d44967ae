#include "relief/large_fields.h"

namespace tafoni::relief {
namespace {

template <class T>
Grid<T> kept_field(Field<T> field, const Context& context) {
    const Region& region = field.region();
    Grid<T> grid(region.width, region.height);
    for_each_band(context, region,
                  [&](const Region& band) { copy(field.view(band), part_of(grid.view(), region, band)); });
    return grid;
}

}  // namespace

KeptLand kept(Land land, const Context& context) {
    KeptLand whole(LandView{});
    whole.region = land.region;
    whole.ground = kept_field(std::move(land.ground), context);
    whole.surface = kept_field(std::move(land.surface), context);
    whole.area = kept_field(std::move(land.area), context);
    whole.runoff = kept_field(std::move(land.runoff), context);
    whole.firmness = kept_field(std::move(land.firmness), context);
    whole.shift_x = kept_field(std::move(land.shift_x), context);
    whole.shift_z = kept_field(std::move(land.shift_z), context);
    whole.receiver = kept_field(std::move(land.receiver), context);
    whole.water = kept_field(std::move(land.water), context);
    whole.role = kept_field(std::move(land.role), context);
    return whole;
}

}  // namespace tafoni::relief
