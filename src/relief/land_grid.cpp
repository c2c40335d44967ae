#include "relief/land_grid.h"

#include <cassert>

namespace tafoni::relief {

LandGrid::LandGrid(const Region& nodes, const Neighbourhood& neighbours)
    : LandArrays{nodes,
                 NodeField<float>(nodes),
                 NodeField<float>(nodes),
                 NodeField<float>(nodes),
                 NodeField<float>(nodes),
                 NodeField<float>(nodes),
                 {nodes, 0},
                 {nodes, 0},
                 {nodes, 0},
                 {nodes, 0},
                 {nodes, nowhere},
                 {nodes, dry},
                 {nodes, hillslope}},
      neighbourhood(neighbours) {
    for (int direction = 0; direction < nowhere; ++direction) {
        offsets[direction] = steps[direction].z * nodes.width + steps[direction].x;
    }
}

CachedLand::CachedLand(const LandView& land)
    : LandArrays{land.region,
                 Grid<float>(land.ground),
                 Grid<float>(land.surface),
                 Grid<float>(land.area),
                 Grid<float>(land.runoff),
                 Grid<float>(land.firmness),
                 Grid<std::int8_t>(land.soil),
                 Grid<std::uint8_t>(land.sediment),
                 Grid<std::int8_t>(land.shift_x),
                 Grid<std::int8_t>(land.shift_z),
                 Grid<Direction>(land.receiver),
                 Grid<std::uint8_t>(land.water),
                 Grid<std::uint8_t>(land.role)} {}

void copy_into(const LandView& from, LandGrid& to) {
    if (from.region.size() == 0) return;
    assert(overlap(from.region, to.region) == from.region);
    copy(from.ground, to.ground.view(from.region));
    copy(from.surface, to.surface.view(from.region));
    copy(from.area, to.area.view(from.region));
    copy(from.runoff, to.runoff.view(from.region));
    copy(from.firmness, to.firmness.view(from.region));
    copy(from.soil, to.soil.view(from.region));
    copy(from.sediment, to.sediment.view(from.region));
    copy(from.shift_x, to.shift_x.view(from.region));
    copy(from.shift_z, to.shift_z.view(from.region));
    copy(from.receiver, to.receiver.view(from.region));
    copy(from.water, to.water.view(from.region));
    copy(from.role, to.role.view(from.region));
}

}  // namespace tafoni::relief
