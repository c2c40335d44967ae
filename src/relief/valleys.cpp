#include "relief/valleys.h"

#include <tafoni/core/bounds.h>

#include "core/math.h"
#include "relief/find_nodes.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// The ranges of half-width, in cells (node spacings), that one refinement level carves. Narrower features
/// are too small for its grid, and a coarser level has already carved wider ones.
constexpr Range floor_half_widths = {0.6, 4.5};
constexpr Range river_half_widths = {0.6, 2.6};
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

/// Calls `visit(node, half_width)` for each channel node whose half-width in cells is within `cells`, where
///   half_width = width_coefficient * (growth - min_growth) / level.cell.
template <class Visit>
void for_each_channel(const LevelParams& level, const LandGrid& land, float width_coefficient,
                      float min_growth, Range cells, const Visit& visit) {
    if (width_coefficient <= 0) return;
    // The inverse: the drainage area in m² at which a channel has this half-width.
    const auto area_at = [&](double half_width) {
        return static_cast<float>(
            1e6 * math::pow(min_growth + half_width * level.cell / width_coefficient, 16.0 / 7));
    };
    for (const int node : find_channels(land, area_at(cells.low), area_at(cells.high))) {
        visit(node, width_coefficient * (RiverSizes::growth(land.area[node]) - min_growth) / level.cell);
    }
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
            int downstream = node;
            for (int step = 0; step < slope_steps; ++step) downstream = land.receiver_of(downstream);
            const float slope = (land.surface[node] - land.surface[downstream]) / (slope_steps * level.cell);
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

void widen_rivers(const LevelParams& level, const PinWeights& pin_weights, NodeField<float>& target_heights,
                  LandGrid& land) {
    std::vector<ChannelSegment> segments;
    for_each_channel(level, land, level.rivers.water_half_width, 0, river_half_widths,
                     [&](int node, float half_width) {
                         if (land.area[node] >= level.rivers.min_area)
                             segments.push_back({node, half_width, half_width + 1});
                     });
    for (const auto& [node, segment, distance, water_level] : nearest_channels(land, segments)) {
        const float half_width = segment->half_width;
        if (is_standing(land.water[node]) || (land.role[node] & pinned) != 0) continue;
        const float relative_distance = distance / half_width;
        const float depth = RiverSizes::depth(half_width * level.cell);
        // A parabolic cross-section.
        const float profile = water_level + depth * (relative_distance * relative_distance - 1);
        const float old_height = land.water[node] == dry ? target_heights[node] : land.ground[node];
        // Within the river the ground is only lowered. On the bank, low ground is also raised, because the
        // next level finds the shoreline from the bank's slope.
        const float shaped =
            relative_distance < 1
                ? std::min(old_height, profile)
                : std::clamp(old_height, std::min(profile, water_level + freeboard * depth), profile);
        const float carved = math::mix(shaped, old_height, pin_weights[node]);
        if (relative_distance >= 1 || carved >= water_level) {
            if (land.water[node] == dry) target_heights[node] = carved;
            continue;
        }
        // The node is under water. If it is on a river's own course, it stays in the channel network. Any
        // other node becomes plain river water, with no receiver.
        const bool carries_river = land.area[node] >= level.rivers.min_area;
        // A small tributary ends at the bank. But one that runs lower than the river's surface cannot drain
        // into it, and is left as it is.
        if (!carries_river && land.role[node] != hillslope && land.surface[node] < water_level) continue;
        if (!carries_river && (land.water[node] == dry || land.role[node] != hillslope))
            land.surface[node] = water_level;
        land.water[node] = river;
        land.ground[node] = carved;
        if (carries_river) continue;
        land.role[node] = hillslope;
        land.receiver[node] = nowhere;
        land.shift_x[node] = land.shift_z[node] = 0;
    }
}

}  // namespace tafoni::relief
