#include "relief/valleys.h"

#include <tafoni/core/bounds.h>

#include "core/math.h"
#include "relief/find.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tafoni::relief {
namespace {

/// Half-widths in cells. Narrower things do not show at this level, and wider ones are done.
constexpr Range floor_cells = {0.6, 4.5};
constexpr Range water_cells = {0.6, 2.6};
/// A floor is laid no wider than this at one level, and fades out over this many cells more.
constexpr float widest_floor = 2.2F;
constexpr float floor_fade = 1.0F;
/// Floors lean towards their river by this slope, and stand this share of its depth above it.
constexpr float floor_slope = 0.012F;
constexpr float freeboard = 0.7F;
/// Gullies that have grown less than this have no floor.
constexpr float floor_onset = 0.8F;
/// Rivers steeper than this are torrents, and have no floor.
constexpr float torrent_slope = 0.12F;

/// Calls `visit(node, half-width in cells)` for the channels whose half-width, `per_growth` metres times
/// their growth beyond `onset`, is within `cells`.
template <class Visit>
void for_each_channel(const Level& level, const Land& land, float per_growth, float onset, Range cells,
                      const Visit& visit) {
    if (per_growth <= 0) return;
    const auto area_at = [&](double half_width) {
        return static_cast<float>(1e6 * math::pow(onset + half_width * level.cell / per_growth, 16.0 / 7));
    };
    for (const int node : find_channels(land, area_at(cells.low), area_at(cells.high))) {
        visit(node, per_growth * (RiverSizes::growth(land.area[node]) - onset) / level.cell);
    }
}

}  // namespace

void lay_valley_floors(const Level& level, const Holds& holds, Field<float>& wished, Land& land) {
    std::vector<Stroke> strokes;
    std::vector<float> banks;
    for_each_channel(
        level, land, level.rivers.floor, floor_onset, floor_cells, [&](int node, float half_width) {
            int below = node;
            for (int step = 0; step < gauged_steps; ++step) below = land.receiver_of(below);
            const float slope = (land.surface[node] - land.surface[below]) / (gauged_steps * level.cell);
            const float laid =
                std::min(half_width * math::smoothstep(torrent_slope, 0.0F, slope), widest_floor);
            if (laid <= floor_cells.low / 2) return;
            strokes.push_back({node, laid, laid + floor_fade});
            banks.push_back(freeboard * RiverSizes::depth(level.rivers.half_width(land.area[node])));
        });
    for (const Reach& reach : nearest_channels(land, strokes)) {
        if (land.water[reach.node] != dry) continue;
        const float weight = math::smoothstep(reach.stroke->half_width + floor_fade,
                                              reach.stroke->half_width * 0.7F, reach.distance) *
                             (1 - holds[reach.node]);
        const float floor =
            reach.level + floor_slope * reach.distance * level.cell + banks[reach.stroke - strokes.data()];
        wished[reach.node] -= weight * std::max(wished[reach.node] - floor, 0.0F);
        land.firmness[reach.node] *= 1 - weight;
    }
}

void widen_rivers(const Level& level, const Holds& holds, Field<float>& wished, Land& land) {
    std::vector<Stroke> strokes;
    for_each_channel(level, land, level.rivers.water, 0, water_cells, [&](int node, float half_width) {
        if (land.area[node] >= level.rivers.least_area) strokes.push_back({node, half_width, half_width + 1});
    });
    for (const auto& [node, stroke, distance, water_level] : nearest_channels(land, strokes)) {
        const float half_width = stroke->half_width;
        if (is_standing(land.water[node]) || (land.role[node] & pinned) != 0) continue;
        const float across = distance / half_width;
        const float depth = RiverSizes::depth(half_width * level.cell);
        const float profile = water_level + depth * (across * across - 1);
        const float old = land.water[node] == dry ? wished[node] : land.ground[node];
        // A bank is also built up where it is low, since the next level finds the shore from its slope.
        const float shaped =
            across < 1 ? std::min(old, profile)
                       : std::clamp(old, std::min(profile, water_level + freeboard * depth), profile);
        const float carved = math::mix(shaped, old, holds[node]);
        if (across >= 1 || carved >= water_level) {
            if (land.water[node] == dry) wished[node] = carved;
            continue;
        }
        const bool is_river = land.area[node] >= level.rivers.least_area;
        // A lesser channel ends at the bank, unless it runs lower than the river and must find its own way.
        if (!is_river && land.role[node] != hillside && land.surface[node] < water_level) continue;
        if (!is_river && (land.water[node] == dry || land.role[node] != hillside))
            land.surface[node] = water_level;
        land.water[node] = river;
        land.ground[node] = carved;
        if (is_river) continue;
        land.role[node] = hillside;
        land.receiver[node] = nowhere;
        land.shift_x[node] = land.shift_z[node] = 0;
    }
}

}  // namespace tafoni::relief
