#include "terrain/eroded/refined_grid.h"

#include "relief/erode.h"
#include "relief/pins.h"
#include "relief/pipeline.h"
#include "relief/rough_ground.h"

namespace tafoni::terrain {
namespace {

relief::Land grid_as_land(const Region& region, const Grid<float>& heights, const Grid<float>& roughness,
                          const relief::KeptLand& around) {
    const Region whole = {0, 0, heights.width(), heights.height()};
    const Region nodes = overlap(whole, region);
    relief::Land land(region);
    relief::copy_into(view_of(around, region), land);
    copy(part_of(heights.view(), whole, nodes), land.ground.view(nodes));
    copy(part_of(roughness.view(), whole, nodes), land.firmness.view(nodes));
    return land;
}

}  // namespace

relief::Land refined_grid(const relief::LevelStyle& style, float sea_level, const Grid<float>& heights,
                          const Grid<float>& roughness, const relief::KeptLand& around, const Region& band) {
    // Pins beside the band bend it too.
    const Region pinned =
        overlap(band.grown(relief::pin_radius), {0, 0, 2 * heights.width() - 1, 2 * heights.height() - 1});
    const Region region = pinned.grown(relief::erosion_reach(style.level) + 2);
    relief::Land land = relief::rough_ground(
        style, sea_level, grid_as_land(relief::parents_of(region), heights, roughness, around), region);
    relief::Wishes wishes = {land.ground.clone(), {region, 1}};
    relief::erode(style.level, wishes.mobility, wishes.heights, land);

    std::vector<relief::Pin> pins;
    for (auto z = static_cast<int>((pinned.z + 1) / 2); z <= pinned.last_z() / 2; ++z) {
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
