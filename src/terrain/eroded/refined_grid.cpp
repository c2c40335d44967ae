#include "terrain/eroded/refined_grid.h"

#include "relief/erode.h"
#include "relief/pins.h"
#include "relief/pipeline.h"
#include "relief/rough_ground.h"

namespace tafoni::terrain {
namespace {

relief::Land grid_as_land(const Region& region, const Grid<float>& heights, const Grid<float>& roughness,
                          const relief::KeptLand& around) {
    const Region nodes = {0, 0, heights.width(), heights.height()};
    relief::Land land(region);
    relief::copy_into(view_of(around, region), land);
    copy(heights.view(), land.ground.view(nodes));
    copy(roughness.view(), land.firmness.view(nodes));
    return land;
}

}  // namespace

relief::Land refined_grid(const relief::LevelStyle& style, float sea_level, const Grid<float>& heights,
                          const Grid<float>& roughness, const relief::KeptLand& around) {
    const Region region = Region{0, 0, 2 * heights.width() - 1, 2 * heights.height() - 1}.grown(
        relief::erosion_reach(style.level) + 2);
    relief::Land land = relief::rough_ground(
        style, sea_level, grid_as_land(relief::parents_of(region), heights, roughness, around), region);
    relief::Wishes wishes = {land.ground.clone(), {region, 1}};
    relief::erode(style.level, wishes.mobility, wishes.heights, land);

    std::vector<relief::Pin> pins;
    pins.reserve(heights.size());
    for (int z = 0; z < heights.height(); ++z) {
        for (int x = 0; x < heights.width(); ++x) {
            pins.push_back({region.index(2 * x, 2 * z), heights(x, z)});
            land.surface[pins.back().node] = heights(x, z);
        }
    }
    relief::meet_pins(style.level, pins, wishes, land);
    land.ground = std::move(wishes.heights);
    return land;
}

}  // namespace tafoni::terrain
