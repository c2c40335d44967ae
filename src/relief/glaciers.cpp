#include "relief/glaciers.h"

#include "core/math.h"
#include "relief/find_nodes.h"
#include "relief/nearest_channel.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// The smallest catchment that holds a glacier, in square metres, and a trough's half-width in metres at 1
/// km².
constexpr float min_glacier_area = 6e5F;
constexpr float trough_half_width = 420;
/// The fraction of a trough's width that is level.
constexpr float trough_floor = 0.3F;
constexpr float floor_firmness = 0.4F;
constexpr float wall_firmness = 1.8F;

}  // namespace

void carve_troughs(const LevelParams& level, NodeField<float>& target_heights, LandGrid& land) {
    if (level.trough_weight == 0) return;
    std::vector<ChannelSegment> segments;
    const float scale = level.landform_scale;
    for (const int node : find_channels(land, min_glacier_area * scale * scale)) {
        const float half_width =
            std::min(scale * trough_half_width *
                         std::sqrt(RiverSizes::growth(land.area[node] / (scale * scale))) / level.cell,
                     float{max_segment_radius});
        if (half_width > 0.7F) segments.push_back({node, half_width, half_width});
    }
    for (const auto& [node, segment, distance, floor] : nearest_channels(land, segments)) {
        if (land.water[node] != dry) continue;
        const float across = distance / segment->half_width;
        const float weight = level.trough_weight * math::smoothstep(1.0F, trough_floor, across);
        target_heights[node] -= weight * std::max(target_heights[node] - floor, 0.0F);
        land.firmness[node] =
            math::mix(land.firmness[node], math::mix(floor_firmness, wall_firmness, across * across),
                      level.trough_weight);
    }
}

}  // namespace tafoni::relief
