#include "relief/valleys.h"

#include "core/math.h"
#include "relief/channel_widths.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// The range of half-widths, in cells (node spacings), of the floors that one level lays. Narrower floors are
/// too small for its grid, and a coarser level has already laid wider ones.
constexpr Range floor_half_widths = {0.6, 4.5};
/// A floor's half-width is at most this many cells at one level, and it fades out over this many cells more.
constexpr float max_floor_half_width = 2.2F;
constexpr float floor_fade = 1.0F;
/// Floors slope towards their river by this much, and stand above it by this fraction of its depth.
constexpr float floor_slope = 0.012F;
constexpr float freeboard = 0.7F;
/// Channels whose *growth* (drainage area in km² to the power 7/16) is below this have no floor.
constexpr float min_floor_growth = 0.8F;
/// Rivers steeper than this are torrents, and have no floor.
constexpr float torrent_slope = 0.12F;

/// A dry channel cuts a ravine once it drains this many nodes.
constexpr float min_ravine_nodes = 400;
/// A ravine's half-width in cells, from the smallest to the fully grown.
constexpr float narrowest_ravine = 1.3F;
constexpr float widest_ravine = 2.3F;
/// The half-width of its floor in cells, and the slope of the walls that it clears.
constexpr float ravine_floor = 0.7F;
constexpr float ravine_clearing_slope = 0.55F;

struct Ravine {
    float depth;     ///< In metres below the ground.
    float clearing;  ///< From 0 to 1.
};

/// The slope of the channel downstream of a node. `cell` is the grid's spacing.
float channel_slope(const LandGrid& land, int node, float cell) {
    int downstream = node;
    for (int step = 0; step < slope_steps; ++step) downstream = land.receiver_of(downstream);
    return (land.surface[node] - land.surface[downstream]) / (slope_steps * cell);
}

}  // namespace

void lay_valley_floors(const LevelParams& level, const PinWeights& pin_weights,
                       NodeField<float>& target_heights, LandGrid& land) {
    std::vector<ChannelSegment> segments;
    // For each segment, the floor's height above the channel.
    std::vector<float> floor_heights;
    for_each_channel(
        level, land, level.rivers.floor_half_width, min_floor_growth, floor_half_widths,
        [&](int node, float half_width) {
            const float slope = channel_slope(land, node, level.cell);
            const float laid_half_width =
                std::min(half_width * math::smoothstep(torrent_slope, 0.0F, slope), max_floor_half_width);
            if (laid_half_width <= floor_half_widths.low / 2) return;
            segments.push_back({node, laid_half_width, laid_half_width + floor_fade});
            floor_heights.push_back(freeboard * RiverSizes::depth(level.rivers.half_width(land.area[node])));
        });
    for (const NearestSegment& nearest : nearest_channels(land, segments)) {
        if (land.water[nearest.node] != dry) continue;
        const float weight = math::smoothstep(nearest.segment->half_width + floor_fade,
                                              nearest.segment->half_width * 0.7F, nearest.distance) *
                             (1 - pin_weights[nearest.node]);
        const float floor = nearest.level + floor_slope * nearest.distance * level.cell +
                            floor_heights[nearest.segment - segments.data()];
        target_heights[nearest.node] -= weight * std::max(target_heights[nearest.node] - floor, 0.0F);
        land.firmness[nearest.node] *= 1 - weight;
    }
}

void cut_ravines(const LevelParams& level, NodeField<float>& target_heights, LandGrid& land) {
    if (level.ravine_walls == 0 && level.ravine_clearing == 0) return;
    std::vector<ChannelSegment> segments;
    std::vector<Ravine> ravines;
    const float min_area = min_ravine_nodes * level.cell * level.cell;
    for (const int node : find_channels(land, min_area, level.rivers.min_area)) {
        if (land.water[node] != dry) continue;
        // A ravine is fully grown at about ten times the least area. It is deepest in steep, firm ground.
        const float maturity = std::min(std::sqrt(std::sqrt(land.area[node] / min_area)) - 0.8F, 1.0F);
        const float half_width = math::mix(narrowest_ravine, widest_ravine, maturity);
        const float wall_slope = level.ravine_walls * maturity *
                                 std::min(channel_slope(land, node, level.cell) + 0.15F, 0.7F) *
                                 std::min(land.firmness[node] + 0.2F, 1.5F);
        segments.push_back({node, half_width, half_width});
        ravines.push_back(
            {wall_slope * half_width * level.cell, level.ravine_clearing * std::min(2 * maturity, 1.0F)});
    }
    for (const NearestSegment& nearest : nearest_channels(land, segments)) {
        if (land.water[nearest.node] != dry) continue;
        const Ravine& ravine = ravines[nearest.segment - segments.data()];
        const float inside = 1 - nearest.distance / nearest.segment->half_width;
        float& height = target_heights[nearest.node];
        // Clearing what stands above the channel's own bed joins hollows into one floor.
        const float wall = nearest.level + ravine_clearing_slope *
                                               std::max(nearest.distance - ravine_floor, 0.0F) * level.cell;
        height -= ravine.clearing * math::smoothstep(0.0F, 0.7F, inside) * std::max(height - wall, 0.0F);
        height -= ravine.depth * inside * (0.5F + 0.5F * inside);
        land.firmness[nearest.node] *= 1 - 0.6F * ravine.clearing * inside;
    }
}

}  // namespace tafoni::relief
