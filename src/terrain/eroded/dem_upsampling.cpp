#include "terrain/eroded/dem_upsampling.h"

#include "relief/erode.h"
#include "relief/pins.h"
#include "relief/pipeline.h"
#include "relief/upsample.h"

#include <cassert>

namespace tafoni::terrain {
namespace {

/// A copy of `around` over `region`, with the DEM's heights as ground and its roughness as firmness.
relief::LandGrid dem_as_land(const Region& region, const Grid<float>& heights, const Grid<float>& roughness,
                             const relief::CachedLand& around) {
    const Region whole = {0, 0, heights.width(), heights.height()};
    const Region nodes = overlap(whole, region);
    relief::LandGrid land(region);
    relief::copy_into(view_of(around, region), land);
    copy(part_of(heights.view(), whole, nodes), land.ground.view(nodes));
    copy(part_of(roughness.view(), whole, nodes), land.firmness.view(nodes));
    return land;
}

}  // namespace

relief::LandGrid upsample_dem(const relief::LevelStyle& style, float sea_level, const Grid<float>& heights,
                              const Grid<float>& roughness, const relief::CachedLand& around,
                              const Region& band) {
    assert(roughness.width() == heights.width() && roughness.height() == heights.height());
    assert(band.x == 0 && band.width == 2 * heights.width() - 1);
    // A pin is a DEM node whose height must be kept. Pins just outside the band also affect it.
    const Region pin_region =
        overlap(band.grown(relief::pin_radius), {0, 0, 2 * heights.width() - 1, 2 * heights.height() - 1});
    const Region region = pin_region.grown(relief::erosion_radius(style.level) + 2);
    relief::LandGrid land = relief::upsample_land(
        style, sea_level, dem_as_land(relief::parents_of(style.level, region), heights, roughness, around),
        region);
    // Erosion lowers a copy of the ground. Every node has a mobility of 1, and so may move freely.
    relief::TargetHeights targets = {land.ground.clone(), {region, 1}};
    relief::erode(style.level, targets.mobility, targets.heights, land);

    // Warp the eroded surface smoothly so that it passes through the DEM's nodes.
    std::vector<relief::Pin> pins;
    for (auto z = static_cast<int>((pin_region.z + 1) / 2); z <= pin_region.last_z() / 2; ++z) {
        for (int x = 0; x < heights.width(); ++x) {
            pins.push_back({region.index(2 * x, 2 * z), heights(x, z)});
            land.surface[pins.back().node] = heights(x, z);
        }
    }
    relief::fit_to_pins(style.level, pins, targets, land);
    land.ground = std::move(targets.heights);
    return land;
}

}  // namespace tafoni::terrain
